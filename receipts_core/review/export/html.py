"""One HTML file that loads nothing and runs nothing."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from receipts_core.bundled import RESOURCES
from receipts_core.review.export.page import Page, one_line, place_of, web_address


def as_html(page: Page) -> str:
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Markup, which is a subclass, has been through here already.
        finalize=lambda value: one_line(value) if type(value) is str else value,
    )
    return environment.get_template("export.html").render(page=page, place_of=place_of, web_address=web_address)

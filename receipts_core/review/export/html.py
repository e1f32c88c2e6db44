"""One HTML file that loads nothing and runs nothing."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from receipts_core.bundled import RESOURCES
from receipts_core.review.editor.rating import tone_of
from receipts_core.review.export.page import one_line, place_of, web_address
from receipts_core.review.export.story import COMPUTED, RATED, Story


@cache
def templates() -> Environment:
    """Everything that is put into these is escaped."""
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Markup, which is a subclass, has been through here already.
        finalize=lambda value: one_line(value) if type(value) is str else value,
    )
    environment.globals.update(
        place_of=place_of, web_address=web_address, tone_of=tone_of, COMPUTED=COMPUTED, RATED=RATED
    )
    return environment


def as_article(story: Story, *, anchor: str = "source", level: int = 1) -> Markup:
    """For a page that includes story.css. `level` is that of the headline; each story in a page needs its `anchor`."""
    return Markup(templates().get_template("story.html").render(story=story, anchor=anchor, level=level))


def as_html(story: Story) -> str:
    return templates().get_template("export.html").render(story=story, article=as_article(story))

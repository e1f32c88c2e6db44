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
    """The Jinja environment, which escapes every value."""
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # `Markup`, a subclass of str, has been cleaned already.
        finalize=lambda value: one_line(value) if type(value) is str else value,
    )
    environment.globals.update(
        place_of=place_of, web_address=web_address, tone_of=tone_of, COMPUTED=COMPUTED, RATED=RATED
    )
    return environment


def as_article(story: Story, *, anchor: str = "source", level: int = 1) -> Markup:
    """The story as an HTML fragment that needs story.css. `level` is the headline's; `anchor` must be unique."""
    return Markup(templates().get_template("story.html").render(story=story, anchor=anchor, level=level))


def as_html(story: Story) -> str:
    return templates().get_template("export.html").render(story=story, article=as_article(story))

"""The widgets that make up each kind of result. Each entry is "module:name", imported when it is first needed."""

from pkgutil import resolve_name

from PySide6.QtWidgets import QWidget

from app.ui.results.run import Run
from app.ui.shell.window import Shell

# A `ResultView` subclass, by desk, or by "desk/kind" where one kind of run has its own.
RESULT_VIEWS: dict[str, str] = {
    "promise": "app.ui.promise.result:PromiseResultView",
    "promise/senate": "app.ui.senate.result:SenateResultView",
    "vote_claim": "app.ui.vote_claims.result:VoteClaimResultView",
    "briefing": "app.ui.briefing.result:BriefingResultView",
    "briefing/citations": "app.ui.citations.result:CitationsResultView",
    "log": "app.ui.logs.result:LogResultView",
}

# While a run of this desk and kind goes on: a widget that is made from its opening and `take`s each later event.
PREVIEWS: dict[str, str] = {"promise/check": "app.ui.promise.found:FoundSoFar"}

# Over every result, for what must be known before it is read. Called as the panels are.
WARNINGS: list[str] = ["app.ui.review.warnings:result_warnings", "app.ui.review.rating:rating_card"]

# Under every result, in this order. Each is called with (shell, run) and returns a widget, or None to stay out.
PANELS: list[str] = ["app.ui.review.bar:review_bar", "app.ui.follow_up.panel:follow_up_panel"]

# At the foot of every evidence card. Each is called with (shell, run, ref) and returns a small button, or None.
CARD_ACTIONS: list[str] = ["app.ui.review.bar:correct_button"]


def view_name(desk: str, job: str) -> str:
    return RESULT_VIEWS.get(f"{desk}/{job}") or RESULT_VIEWS[desk]


def preload(desk: str, job: str = "check") -> None:
    """Import all that a result needs. Called on a thread, it spares the window a stall at the first result."""
    for name in filter(None, (view_name(desk, job), PREVIEWS.get(f"{desk}/{job}"), *WARNINGS, *PANELS, *CARD_ACTIONS)):
        resolve_name(name)


def card_actions(shell: Shell, run: Run, ref: str) -> list[QWidget]:
    return [action for name in CARD_ACTIONS if (action := resolve_name(name)(shell, run, ref))]

"""How each verdict and each rule's outcome is drawn. A colour always comes with a sign."""

from typing import NamedTuple

from app.ui.theme.tokens import Tone
from receipts_core.briefing.referee.ruling import Verdict


class Style(NamedTuple):
    tone: Tone
    icon: str
    sign: str = ""
    """What follows the claim in running text."""


VERDICT_STYLES: dict[Verdict | None, Style] = {
    "contradicted": Style("bad", "cross", "✕"),
    "needs_check": Style("caution", "question", "?"),
    "plan": Style("accent", "history", "plan"),
    "verified": Style("good", "check", "✓"),
}
"""In the order in which they need attention."""

RULE_STYLES = {
    "passed": Style("good", "check"),
    "failed": Style("bad", "cross"),
    "overruled": Style("accent", "person"),
    "not_run": Style("neutral", "dash"),
}

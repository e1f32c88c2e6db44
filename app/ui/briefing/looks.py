"""How each verdict and each rule's outcome is drawn. A colour always comes with a sign."""

from typing import NamedTuple

from app.ui.theme.tokens import Tone
from receipts_core.briefing.referee.ruling import Verdict


class Look(NamedTuple):
    tone: Tone
    icon: str
    sign: str = ""
    """What follows the claim in running text."""


VERDICT_LOOKS: dict[Verdict | None, Look] = {
    "contradicted": Look("bad", "cross", "✕"),
    "needs_check": Look("caution", "question", "?"),
    "plan": Look("accent", "history", "plan"),
    "verified": Look("good", "check", "✓"),
}
"""In the order in which they need attention."""

RULE_LOOKS = {
    "passed": Look("good", "check"),
    "failed": Look("bad", "cross"),
    "overruled": Look("accent", "person"),
    "not_run": Look("neutral", "dash"),
}

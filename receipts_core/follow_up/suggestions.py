"""Questions to offer under a result. Each is one that the trace answers with no model."""

from receipts_core.follow_up.glossary import terms_in
from receipts_core.trace.events import RunFinished, RunStarted

_WHY = "Why this result?"
_PROCEDURE = ("cloture", "motion to table", "motion to proceed", "motion to discharge", "waive the Budget Act")


def suggestions(opening: RunStarted, ending: RunFinished) -> list[str]:
    result = ending.result
    if result.get("error"):
        return []
    if opening.desk == "log":
        return [
            "Which line decided?" if result.get("line") else _WHY,
            *["What went wrong?"] * bool(result.get("cause")),
        ]
    if opening.desk == "vote_claim":
        on_texts = (
            ["Which vote decided?", "What was the tally?"] if result.get("texts") and result.get("rollcalls") else []
        )
        return [_WHY, *on_texts, "What was searched?"]
    if opening.desk == "briefing":
        open_points = ending.awaits_review and "claims" in result
        return ["What needs my check?" if open_points else _WHY, "What was the evidence?", "What was searched?"]
    if not (cards := result.get("evidence")):
        return [_WHY, *["Which votes came closest?"] * bool(result.get("leads")), "What was searched?"]
    terms = [term.names[0] for term in terms_in(str(cards[0].get("act"))) if term.names[0] in _PROCEDURE]
    return [
        "Which vote decided?" if result.get("reading") in ("KEPT", "BROKE") else _WHY,
        f"Why did {cards[0].get('label')} {'count' if cards[0].get('weight') else 'not count'}?",
        "What was left out?",
        *(f"What does “{name}” mean?" for name in terms[:1]),
    ]

"""What each desk's stored result adds to the facts. It is read as the JSON that `--json` prints."""

from collections.abc import Callable

from receipts_core.follow_up.facts import Facts, Topic, facts_of
from receipts_core.record.senate.naming import number_and_name
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, RunFinished

StepOf = Callable[[str | None], int]
"""Gives the number of the last step that is about a ref."""

_SIDES = {"CONSISTENT": "for", "INCONSISTENT": "against"}
_LEADING = {"KEPT": "for", "BROKE": "against"}


def all_facts(trace: Trace, ending: RunFinished) -> Facts:
    facts, result = facts_of(trace, ending), ending.result
    steps = {fact.ref: fact.step for fact in facts.all if fact.ref}

    def step_of(ref: str | None) -> int:
        return steps.get(ref or "", trace.steps[-1].number)

    if "evidence" in result:
        _promise(facts, result, step_of)
    for lead in result.get("leads") or ():
        _lead(facts, lead if result["verdict"] else lead | {"reason": ""}, step_of)
    if trace.opening.desk == "vote_claim":
        _vote_claim(facts, result, step_of)
        return facts
    if trace.opening.desk == "log":
        _log(facts, result, step_of)
        return facts
    for claim in result.get("claims") or ([result] if result.get("rules") is not None else []):
        if claim["verdict"]:
            _claim(facts, claim, step_of)
    for seat in result.get("seats") or ():
        name, ref = seat["senator"]["name"], seat["senator"]["bioguide"]
        facts.people[name] = ref
        _add_finding(facts, seat["headline"], step_of(ref), ref=ref, verdict=seat["label"].lower())
    for reference in result.get("references") or ():
        _reference(facts, reference, step_of)
    return facts


def _add_finding(
    facts: Facts, text: str, step: int, topic: Topic = "step", ref: str | None = None, verdict: str = ""
) -> None:
    facts.add(text, step, topic, ref, verdicts=(verdict,), final=True)


def _card_name(card: Json) -> str:
    """A name for the card that tells apart provisions of one bill, which share a label."""
    guide = card.get("guide") or {}
    if guide.get("kind") == "provision":
        return f"The provision of {_bill(card)} on {guide['topic']}"
    return f"{card['section']} of {_bill(card)}" if card.get("section") else _bill(card)


def _bill(item: Json) -> str:
    guide = item.get("guide") or {}
    topic = None if guide.get("kind") == "provision" else guide.get("topic")
    return number_and_name(item["label"], item.get("name") or item["label"], topic=topic)


def _describe(facts: Facts, card: Json, step: int) -> None:
    """Add the card's names, and what the vote guide says of it, to the facts."""
    ref, guide = card["item_id"], card.get("guide")
    facts.name(ref, card["label"], card["title"], card.get("name"))
    if guide:
        facts.name(ref, guide["topic"], *guide["names"])
        writer = guide["written_by"] or "a model"
        said = f"{_card_name(card)}: backing it meant {guide['yea']}. (Vote guide, written by {writer}.)"
        _add_finding(facts, said, step, "guide", ref)


def _lead(facts: Facts, card: Json, step_of: StepOf) -> None:
    ref, side = card["item_id"], _SIDES.get(card["alignment"])
    likely = f"If it were on the point, it would likely count {side} the position." if side else ""
    said = f"{_card_name(card)} is only a lead. {card['reason']} {card['act']} {likely}"
    _add_finding(facts, said, step_of(ref), "lead", ref)
    _describe(facts, card, step_of(ref))


def _promise(facts: Facts, result: Json, step_of: StepOf) -> None:
    decided = False
    for card in result["evidence"]:
        ref, label, side = card["item_id"], _card_name(card), _SIDES.get(card["alignment"])
        step = step_of(ref)
        for vote in card["rollcalls"]:
            if vote["id"] == card["governing_rollcall"] and vote["tally"]:
                yeas, nays = (sum(party.get(way, 0) for party in vote["tally"].values()) for way in ("Yea", "Nay"))
                outcome = f" Result: {vote['result']}." if vote["result"] else ""
                _add_finding(
                    facts,
                    f"Roll call {vote['id']}, on {_bill(card)}: {yeas} Yeas, {nays} Nays.{outcome}",
                    step,
                    "tally",
                )
        if not (side and card["weight"]):
            why = card["gate_reason"] or (
                "It takes no side on the position."
                if card["alignment"] == "NEUTRAL"
                else "Receipts could not tell which side it is on."
            )
            _add_finding(facts, f"{label} did not count. {why}", step, "left_out", ref)
            _add_finding(facts, f"{label}: {card['act']}", step, ref=ref)
            continue
        rollcall = f" (roll call {card['governing_rollcall']})" if card["governing_rollcall"] else ""
        act = f"{card['act'].rstrip('.')}{rollcall}."
        # The evidence is stored with the most telling card first.
        if not decided and side == _LEADING.get(result["reading"]):
            decided = True
            _add_finding(facts, f"{label} weighed most, and counts {side} the position. {act}", step, "deciding", ref)
            _add_finding(facts, f"The words relied on are: “{card['quote']}”", step, "deciding", ref)
        else:
            _add_finding(facts, f"{label} counts {side} the position. {act}", step, "cause", ref)
            _add_finding(facts, f"The words relied on are: “{card['quote']}”", step, ref=ref)
        if "provision" in card["flags"]:
            _add_finding(
                facts, f"{label} is one part of a broad bill, and the vote was on the whole.", step, "cause", ref
            )
        _add_finding(facts, f"{label} was read with a confidence of {card['confidence']:.2f}.", step, "weight")
    for card in result["evidence"]:
        _describe(facts, card, step_of(card["item_id"]))


def _vote_claim(facts: Facts, result: Json, step_of: StepOf) -> None:
    resting = {vote["id"] for vote in result["rollcalls"]}
    for sentence in result["context"]:
        _add_finding(facts, sentence, step_of(None), "cause")
    for total in result["totals"]:
        _add_finding(facts, f"{total['label']}: {len(total['rollcalls']):,} roll calls.", step_of(None), "tally")
    for exhibit in result["texts"]:
        text, match = exhibit["text"], exhibit["match"]
        ref, step = text["ref"], step_of(text["ref"])
        facts.name(ref, text["label"], text["name"].partition(", the ")[2])
        if not match["side"] or match["certainty"] == "possible":
            _add_finding(
                facts, f"{_bill(text)} was close, and was not counted. {match['reason']}", step, "left_out", ref
            )
        for vote in text["votes"]:
            position = vote["position"] or "not in office"
            said = f"Roll call {vote['id']}, on {text['name']} ({vote['motion']['words']})"
            _add_finding(
                facts,
                f"{said}: the senator's position was {position}.",
                step,
                "deciding" if vote["id"] in resting else "step",
                ref,
            )
            _add_finding(facts, f"{said}: {vote['result']}.", step, "tally", ref)


def _log(facts: Facts, result: Json, step_of: StepOf) -> None:
    verdict, step = str(result.get("status")), step_of("answer")
    if result.get("line"):
        _add_finding(facts, f"Line {result['line']} decided it: “{result['quote']}”", step, "deciding", verdict=verdict)
    if result.get("cause_line"):
        words = f": “{result['cause']}”" if result.get("cause") else "."
        _add_finding(
            facts, f"Line {result['cause_line']} best explains the failure{words}", step, "cause", verdict=verdict
        )


def _claim(facts: Facts, claim: Json, step_of: StepOf) -> None:
    ref = str(claim["ref"])
    step, verdict = step_of(ref), str(claim["verdict"]).replace("needs_check", "needs your check")
    number = ref.removeprefix("C")
    facts.name(ref, f"claim {number}", claim["text"])
    topic: Topic = "left_out" if verdict == "needs your check" else "deciding"
    _add_finding(facts, f"Claim {number} (“{claim['text']}”): {verdict}. {claim['reason']}", step, topic, ref, verdict)
    for quote in claim["quotes"]:
        _add_finding(facts, f"{quote['source']} says: “{quote['text']}”", step, "cause", ref)


def _reference(facts: Facts, reference: Json, step_of: StepOf) -> None:
    number, outcome = reference["number"], reference["outcome"].replace("_", " ")
    ref = f"reference-{number}"
    facts.name(ref, f"reference {number}", reference["text"])
    topic: Topic = "deciding" if outcome == "matches" else "left_out"
    verdict = "" if outcome == "matches" else "needs your check"
    _add_finding(facts, f"Reference {number}: {outcome}. {reference['reason']}", step_of(ref), topic, ref, verdict)

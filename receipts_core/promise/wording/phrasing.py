"""Chooses and fills in the sentences of resources/wording.toml."""

import re
import tomllib
from collections.abc import Sequence

from receipts_core.bundled import RESOURCES
from receipts_core.matching.proposals import Text
from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.wording import names
from receipts_core.record.guide.entry import Entry
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Sponsorship, Vote, support
from receipts_core.text.dates import in_words
from receipts_core.text.phrases import capitalized

_WORDING = tomllib.loads((RESOURCES / "wording.toml").read_text(encoding="utf-8"))
ANSWERS: dict[str, dict[str, str]] = _WORDING["answers"]
CAVEATS: dict[str, str] = _WORDING["caveats"]
SENATE: dict[str, str] = _WORDING["senate"]
GATES: dict[str, str] = _WORDING["gates"]
HOLDS: dict[str, str] = _WORDING["holds"]
DROPS: dict[str, str] = _WORDING["drops"]
FLAGS: dict[str, str] = _WORDING["flags"]
TESTS: dict[str, str] = _WORDING["tests"]
EFFECTS: dict[str, str] = _WORDING["effects"]
ALIGNMENTS: dict[str, str] = _WORDING["alignments"]
OUTCOMES = {True: "passed", False: "failed", None: "open"}
"""Of a test in a review."""

FATES = {
    "law": "became law",
    "passed": "passed the Senate without a roll call",
    None: "has had no roll-call vote in the Senate",
}
_LONGEST_TWO_ACTS = 260
"""Characters. A headline with longer names than this leaves them to the cards."""


def answer(key: str, **blanks: str) -> dict[str, str]:
    """The label, headline and next step of one answer."""
    return {part: sentence.format(**blanks) for part, sentence in ANSWERS[key].items()}


def vote_in_words(vote: Vote) -> str:
    did = {"Not Voting": "did not vote", None: "was not in office for the vote"}.get(vote.position)
    return f"{did or f'voted {vote.position}'} on {vote.motion.words} on {in_words(vote.date)}"


def _sponsorship_in_words(sponsorship: Sponsorship) -> str:
    when = (
        f" {'on or about' if sponsorship.date_proxied else 'on'} {in_words(sponsorship.date)}"
        if sponsorship.date
        else ""
    )
    return f"{sponsorship.role}ed it{when}"


def telling_vote(votes: Sequence[Vote]) -> Vote | None:
    """The vote to speak of where none governs."""
    telling = [vote for vote in votes if vote.motion.yea] or votes
    return next((vote for vote in telling if vote.switch), telling[-1] if telling else None)


def act(exhibit: Exhibit, counted: Sequence[Vote], governing: Vote | None) -> str:
    """What the senator did about one item. A split vote names both votes and says which governs."""
    shown = governing or telling_vote(exhibit.votes)
    deeds = [_sponsorship_in_words(exhibit.sponsorship)] if exhibit.sponsorship else []
    other_way = [vote for vote in counted if governing and support(vote) != support(governing)]
    deeds += [vote_in_words(vote) for vote in (*other_way[-1:], shown) if vote]
    fate = exhibit.sponsorship.fate if exhibit.sponsorship else None
    sentence = "; ".join(deeds if exhibit.votes else [*deeds, f"it {FATES[fate]}"]) + "."
    if governing and other_way:
        sentence += f" The vote on {governing.motion.words} on {in_words(governing.date)} governs."
    if governing and governing.motion.yea < 0:
        sentence += f" That is a vote {'for' if support(governing) > 0 else 'against'} the text."
    return capitalized(sentence)


def standing(card: Card) -> str:
    """What a card counts as, in a word or two."""
    return "Set aside" if card.gate else ALIGNMENTS[card.alignment]


def effect_of(card: Card) -> str | None:
    """None for a text that was set aside without being read."""
    unread = card.gate and card.effect == "NOT_EVALUATED"
    return None if unread else f"The text {EFFECTS[card.effect]}. {card.reason}".strip()


def heading(card: Card) -> str:
    """A card's first line. A provision is named by its subject and section, and then by its bill."""
    return _heading(names.in_full(card), names.is_provision(card), card.guide, card.section)


def heading_of(text: Text) -> str:
    """The same, for a text that has no card."""
    return _heading(names.in_full(text), text.provision, text.entry, text.section)


def _heading(name: str, provision: bool, entry: Entry | None, section: str | None) -> str:
    if provision:
        part = ", ".join(filter(None, (entry.topic if entry else None, section)))
        name = f"{part}, in {name}" if part else f"a provision of {name}"
    elif (subject := names.one_subject(entry)) and subject not in name:
        name = f"{name} ({subject})"
    return capitalized(name)


def guide_line(card: Card) -> str | None:
    """What the vote guide says of the vote that is shown, and who wrote that."""
    if not (entry := card.guide):
        return None
    vote = card.governing_vote or telling_vote(card.rollcalls)
    # On a motion to table, a Yea is against the text.
    side = entry.nay if vote and vote.motion.yea < 0 else entry.yea
    among = ", among other things," if entry.kind == "provision" else ""
    return f"A Yea was{among} for {side}. (Vote guide, written by {entry.written_by or 'a model'}.)"


def deed(card: Card) -> str:
    """What the senator did, short enough for a headline."""
    name = names.in_full(card)
    if vote := card.governing_vote or next((v for v in card.rollcalls if v.switch and card.gate), None):
        return wire.voted(vote, name)
    if card.sponsorship:
        fate = "; no vote on it counts" if card.rollcalls else f", which {FATES[card.sponsorship.fate]}"
        return f"{card.sponsorship.role}ed {name}{fate}"
    return f"took no position on {name}"


def _other_side(result: PromiseResult) -> str:
    """The weightiest act that counts the other way from the first card, or nothing."""
    others = (card for card in result.evidence if card.weight and card.alignment != result.evidence[0].alignment)
    return next(map(deed, others), "")


def _answer_key(result: PromiseResult, case: Case, vehicle: Card | None) -> str:
    undisputed = case.review is None and result.review_cause != "failed_review"
    if case.position_only and undisputed and result.reading in ("KEPT", "BROKE"):
        return "acted_for" if result.reading == "KEPT" else "acted_against"
    if result.state == "decided":
        with_source, without = ("kept", "acted_for") if result.verdict == "KEPT" else ("broke", "acted_against")
        key = with_source if case.promise.said_at and not case.position_only else without
        return f"{key}_so_far" if result.verdict == "KEPT" and case.interpretation.refrains else key
    if vehicle and vehicle.alignment == "INCONSISTENT" and (result.state == "ranked" or result.hold):
        return "ranked_provision" if result.state == "ranked" else "contrary_provision"
    if result.state == "ranked" and len(deed(result.evidence[0]) + _other_side(result)) <= _LONGEST_TWO_ACTS:
        return "ranked_named"
    return result.review_cause or result.hold or ("vehicle" if vehicle and result.state == "gated" else result.state)


def _caveats(result: PromiseResult, case: Case) -> tuple[str, ...]:
    review = case.review
    unreviewed = review is None and result.reading in ("KEPT", "BROKE")
    applies = {
        "other_promises": bool(result.other_promises),
        "reviewed": result.reviewed,
        "not_reviewed": unreviewed and (result.state == "decided" or case.position_only),
        "judge_fault": bool(review and review.fault),
        "no_source": not case.promise.said_at and bool(result.evidence),
        "no_date": not case.promise.date and bool(result.evidence),
        "precondition": not result.hold and any("precondition_unknown" in card.flags for card in result.evidence),
        "by_words_alone": case.by_words_alone and not case.sample,
        "left_unread": result.left_unread > 0 and bool(result.evidence),
    }
    blanks = {"reviewer": review and review.reviewer, "fault": review and review.fault}
    return tuple(CAVEATS[key].format(wording=case.interpretation.wording, **blanks) for key in applies if applies[key])


def _unweighed_bill(result: PromiseResult) -> Card | None:
    """The broad bill on the point whose vote on passage has not been counted."""
    direct = (card for card in result.evidence if card.relevance.match == "direct" and card.weight is None)
    passages = (card for card in direct if card.governing_vote and card.governing_vote.motion.substance)
    return next((c for c in passages if c.gate == "vehicle" or (not c.gate and "provision" in c.flags)), None)


def worded(result: PromiseResult, case: Case, vehicle: Card | None, *, firm_vote_first: bool) -> PromiseResult:
    """The result with its label, headline, next step and caveats."""
    key = _answer_key(result, case, vehicle)
    if key == "vehicle" and vehicle and firm_vote_first:
        key = "beside_broad_bill"
    # A provision that already counts has no button left to press, so the next step must name what holds the verdict.
    counts = key == "contrary_provision" and firm_vote_first and result.evidence[0] == vehicle
    unweighed = _unweighed_bill(result) if counts and result.hold == "vehicle" else None
    key = "provision_and_broad_bill" if unweighed else key
    broad_bill = unweighed or vehicle
    switched = next((card for card in result.evidence if card.gate == "leader_switch"), None)
    about = dict.fromkeys(("vehicle", "ranked_provision", "contrary_provision", "provision_and_broad_bill"), vehicle)
    telling = (about | {"procedural_switch": switched}).get(key, next(iter(result.evidence), None))
    act = deed(telling) if telling else ""
    if telling and "provision" in telling.flags and key not in about:
        act += ", a broad bill with a provision on this point"
    sentences = answer(
        key,
        name=case.senator.name,
        act=act,
        other_act=_other_side(result),
        broad_bill=names.in_full(broad_bill) if broad_bill else "",
        it="this promise" if case.promise.said_at and not case.position_only else "this position",
        way="for" if result.reading == "KEPT" else "against",
    )
    if counts and result.hold and not unweighed:
        sentences["next_step"] = ANSWERS[result.hold]["next_step"]
    # A name may end in a full stop of its own, and a comma goes inside a quotation.
    sentences["headline"] = re.sub(r"(’?”)([,.])", r"\2\1", sentences["headline"].replace("..", "."))
    return result.model_copy(update={**sentences, "caveats": _caveats(result, case)})

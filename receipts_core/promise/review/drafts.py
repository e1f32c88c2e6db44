"""Drafts of a counterargument and a request for comment. They state the senator's acts and never guess at reasons."""

from collections.abc import Iterator, Sequence

from receipts_core.promise.case import Case
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.review.story_cards import StoryCard, most_important, story_cards
from receipts_core.promise.wording import names
from receipts_core.record.senate import wire
from receipts_core.text.phrases import counted

_MOST_SENTENCES, _SOON_AFTER_DAYS = 3, 90
_WHOLE_TEXT = "The vote on {label} was on the whole text, and the roll call does not give {who}'s reasons."
_NO_RECORD = "Roll calls and sponsorships do not show what a senator did in committee or in negotiations."


def counterargument(case: Case, result: PromiseResult) -> str:
    """Draft the best case for the senator from the record or, if the promise reads as kept, the case against."""
    everything = story_cards(case, result)
    cards = [each for each in everything if not (each.card.gate or each.is_lead)]
    who, kept = wire.later_mention(case.senator), result.reading == "KEPT"
    disputed, answering = ("CONSISTENT", "INCONSISTENT") if kept else ("INCONSISTENT", "CONSISTENT")
    main = next((each for each in cards if each.card.alignment == disputed), None)
    answers = [each for each in cards if each.card.alignment == answering]
    if not answers and not kept:
        answers = [each for each in everything if each.is_rebuttal]
    answers.sort(key=_strength, reverse=True)
    weaknesses = list(_weaknesses(main, case, who, kept=kept)) if main else []
    sentences = list(_rebuttal(answers[0], main, who, kept=kept)) if answers else []
    sentences += weaknesses[: 1 if answers else 2]
    others = [each for each in answers[1:] if each.card.group != answers[0].card.group]
    if others:
        sentences.append(wire.sentence(who, others[0].clause))
    if len(sentences) < 2 and not kept:
        sentences.append(_NO_RECORD)
    return names.added_to(" ".join(sentences[:_MOST_SENTENCES]), [main.card] if main else [])


def _strength(told: StoryCard) -> tuple[bool, bool, bool, float]:
    """A sort key for the senator's best answer: binding text first, then their own bills, then direct matches."""
    card = told.card
    return "non_binding" not in card.flags, told.is_own_bill, "partial_match" not in card.flags, card.weight or 0


def _rebuttal(told: StoryCard, disputed: StoryCard | None, who: str, *, kept: bool) -> Iterator[str]:
    backing, vote = told.card.sponsorship, disputed.vote if disputed else None
    if told.vote or kept or not (backing and backing.date) or backing.date_proxied:
        yield wire.sentence(who, f"also {told.clause}")
    else:
        days = (backing.date - vote.date).days if vote else 0
        soon = 0 < days <= _SOON_AFTER_DAYS
        after = f", {counted(days, 'day')} after the vote on {disputed.card.label}" if disputed and soon else ""
        backed = f"{'introduced' if told.is_own_bill else 'cosponsored'} on {wire.date(backing.date)}"
        yield wire.sentence(who, f"can point to {told.name}, which the senator {backed}{after}")
    if words := told.official_words:
        yield words


def _weaknesses(told: StoryCard, case: Case, who: str, *, kept: bool) -> Iterator[str]:
    card, vote = told.card, told.vote
    exhibit = next(each for each in case.exhibits if each.text.item_id == card.item_id)
    if exhibit.traits.vehicle and not exhibit.traits.named:
        yield f"{card.label} dealt with many subjects at once, and a vote on it is not a stand on each of its parts."
    if "split_vote" in card.flags:
        yield f"{who} voted both ways on {card.label}."
    if vote and not vote.motion.substance:
        yield f"The vote on {card.label} was on procedure, not on the text itself."
    if vote and card.kind == "amendment" and not kept:
        yield f"{card.label} was an amendment, and a senator can back an aim and still keep it off a particular bill."
    if not vote:
        yield f"Putting one's name to a bill costs little, and {who} cast no vote on {card.label} that counts."
    elif card.kind == "nomination" and not kept:
        yield f"A vote on a nominee weighs the whole person, and the record does not say what decided {who}'s."
    elif vote.motion.substance and not kept:
        yield _WHOLE_TEXT.format(who=who, label=card.label)


def request_for_comment(case: Case, result: PromiseResult, reporter: str, refs: Sequence[str] | None = None) -> str:
    """Draft a letter to the senator's office about the acts in `refs` or the main ones. It reveals no rating."""
    cards = story_cards(case, result)
    listed = most_important(cards) if refs is None else [c for ref in refs for c in cards if c.card.item_id == ref]
    promise, who = case.promise, wire.later_mention(case.senator)
    title = f"Sen. {wire.plain_name(case.senator)}"
    when = f" on {wire.date(promise.date)}" if promise.date else ""
    attributed = f"this statement, attributed to the senator{when} ({promise.said_at})"
    statement = attributed if promise.said_at else "the senator's record on this position"
    acts = {wire.sentence(who, each.clause): (each.vote and each.vote.url) or each.card.url for each in listed}
    lines = [f"{n}. {act}" + (f"\n   {url}" if url else "") for n, (act, url) in enumerate(acts.items(), start=1)]
    found = "The Senate's record shows:" if lines else "I found no vote or bill on it in the Senate's record."
    parts = [
        f"Subject: Request for comment on {title}'s record",
        case.sample and "[Sample data: the senator and the votes are invented.]",
        f"To the office of {title}:",
        f"I am checking {statement}:",
        f"“{promise.text}”",
        found,
        *lines,
        "Before we publish, I would like to know:",
        "- Is anything above inaccurate or out of context?\n"
        "- How does the senator see this record in the light of the statement?\n"
        "- Are there other votes, bills or steps that we should weigh?",
        "Please reply by [deadline]. We will report your answer, or that we asked for one.",
        reporter.strip() or "[Your name]",
    ]
    return "\n\n".join(part for part in parts if part) + "\n"

"""Stage 10: narrate the frozen result. Nothing here can change it."""

import re
from collections.abc import Iterator

from receipts_core.errors import ReceiptsError
from receipts_core.promise import wording
from receipts_core.promise.guard import objection
from receipts_core.promise.proposals import Sentence
from receipts_core.promise.readers import Narrator
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.trace.tracer import Tracer

_MOST_CARDS_TOLD = 4
_VERDICT_WORDS = {"KEPT": re.compile(r"\b(kept|honou?red|fulfilled)\b"), "BROKE": re.compile(r"\b(broken?|violated)\b")}


def template(result: PromiseResult) -> Iterator[Sentence]:
    """A sentence for each of the most telling texts."""
    groups: dict[str, list[Card]] = {}
    for card in result.evidence:
        groups.setdefault(f"{card.group} {card.alignment} {card.gate}", []).append(card)
    for cards in list(groups.values())[:_MOST_CARDS_TOLD]:
        yield Sentence(text=_told(cards[0], copies=len(cards) > 1), item_ids=tuple(card.item_id for card in cards))


def _told(card: Card, copies: bool) -> str:
    name = wording.item_name(card)
    name = name[0].upper() + name[1:]
    if card.gate:
        return f"{name} was set aside. {card.gate_reason}"
    if card.alignment == "NOT_EVALUATED":
        return f"{name} is related, but the reader could not tell which way it cuts."
    again = " Other items have the same text, and count once with it." if copies else ""
    deed = wording.deed(card).replace(wording.item_name(card), "it")
    return f"As read, {wording.item_name(card)} {wording.EFFECTS[card.effect]}, and the senator {deed}.{again}"


def fault_in(sentence: Sentence, result: PromiseResult) -> str | None:
    """Why a narrator's sentence may not be shown beside this result."""
    cards = {card.item_id: card for card in result.evidence}
    quoted = [result.promise.text, *(words for card in cards.values() for words in (card.title, card.quote or ""))]
    if not set(sentence.item_ids) <= set(cards):
        return "it cites an item that is not in the evidence"
    if any(said.search(sentence.text.lower()) for verdict, said in _VERDICT_WORDS.items() if verdict != result.verdict):
        return "it states a verdict that the result does not have"
    return objection(sentence.text, first_level=True, withheld=result.state != "decided", quoted=quoted)


async def explain(tracer: Tracer, result: PromiseResult, narrator: Narrator | None = None) -> PromiseResult:
    await tracer.begin("explanation", "Explaining the result", state=result.state)
    told = await _narrated(tracer, result, narrator) if narrator and result.evidence else []
    outcome = "The narrator's explanation passed the guard." if told else "The template explanation stands."
    if not told:
        told = list(template(result))
        for sentence in told:
            tracer.narrate(sentence.text, sentence.item_ids)
    tracer.end(outcome)
    return result.model_copy(update={"explanation": tuple(told)})


async def _narrated(tracer: Tracer, result: PromiseResult, narrator: Narrator) -> list[Sentence]:
    """The narrator's sentences, each checked before it is shown. Empty if any fails."""
    told = []
    try:
        async for sentence in narrator.narrate(result):
            if fault := fault_in(sentence, result):
                tracer.note(f"A sentence was refused because {fault}.")
                return []
            tracer.narrate(sentence.text, sentence.item_ids)
            told.append(sentence)
    except ReceiptsError as error:
        tracer.note(f"The narrator failed: {error}")
        return []
    return told

"""Stage 10: narrate the frozen result. Nothing here can change it."""

import re
from collections.abc import Iterator

from receipts_core.errors import ReceiptsError
from receipts_core.promise.judgement import Sentence
from receipts_core.promise.readers.roles import Narrator
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.wording import names, phrasing
from receipts_core.record.senate import wire
from receipts_core.text.wording_guard import objection, overreach
from receipts_core.trace.tracer import Tracer

_MOST_CARDS_EXPLAINED = 4


def template(result: PromiseResult) -> Iterator[Sentence]:
    """The explanation without a model: a sentence for each of the most important texts."""
    who = wire.later_mention(result.senator) if result.senator else "The senator"
    groups: dict[str, list[Card]] = {}
    # A partial match that did not count is mentioned only if there is no other evidence.
    telling = [card for card in result.evidence if card.weight or "partial_match" not in card.flags]
    for card in telling or result.evidence:
        groups.setdefault(f"{card.group} {card.alignment} {card.gate}", []).append(card)
    for cards in list(groups.values())[:_MOST_CARDS_EXPLAINED]:
        text = _card_sentence(cards[0], who, copies=len(cards) > 1)
        yield Sentence(text=text, item_ids=tuple(card.item_id for card in cards))


def _card_sentence(card: Card, who: str, *, copies: bool = False) -> str:
    name = names.in_full(card)
    if "provision" in card.flags:
        name = f"{card.section or 'a provision'} of {name}"
    if card.gate:
        return f"{wire.sentence('Receipts', f'set aside {name}')} {card.gate_reason}"
    if card.alignment == "NOT_EVALUATED":
        return wire.sentence("Receipts", f"could not tell the effect of {name}")
    part = f"{card.section or 'A provision'} of that bill" if "provision" in card.flags else "That text"
    again = " The same text came up more than once, and counts once." if copies else ""
    return f"{wire.sentence(who, phrasing.deed(card))} {part} {phrasing.EFFECTS[card.effect]}.{again}"


def _linked(sentence: Sentence, result: PromiseResult) -> Sentence:
    """The sentence linked to every item that it names, whether or not the narrator cited it."""
    named = [
        c.item_id for c in result.evidence if re.search(rf"(?<![\w.]){re.escape(c.label)}(?![\w-])", sentence.text)
    ]
    return Sentence(text=sentence.text, item_ids=tuple(dict.fromkeys([*sentence.item_ids, *named])))


def fault_in(sentence: Sentence, result: PromiseResult) -> str | None:
    """Why a narrator's sentence may not be shown beside this result."""
    cited = [card for card in result.evidence if card.item_id in sentence.item_ids]
    if not cited or len(cited) < len(set(sentence.item_ids)) or not sentence.text.strip():
        return "it does not rest on an item in the evidence"
    facts = " ".join(
        f"{_card_sentence(card, 'The senator')} {card.label} {card.act} {phrasing.ALIGNMENTS[card.alignment]}"
        for card in cited
    )
    verdicts = [result.label.lower()] if result.state == "decided" else []
    return objection(sentence.text, first_level=True, withheld=not verdicts, quoted=result.quoted) or overreach(
        sentence.text, facts=facts, verdicts=verdicts, quoted=result.quoted
    )


async def explain(tracer: Tracer, result: PromiseResult, narrator: Narrator | None = None) -> PromiseResult:
    await tracer.begin("explanation", "Explaining the result", state=result.state)
    told = await _narrated(tracer, result, narrator) if narrator and result.evidence else []
    outcome = (
        "A model wrote the explanation, and each sentence was checked."
        if told
        else "Written from the evidence, with no model."
    )
    if not told:
        told = list(template(result))
        for sentence in told:
            tracer.narrate(sentence.text, sentence.item_ids)
    tracer.end(outcome)
    return result.model_copy(update={"explanation": tuple(told)})


async def _narrated(tracer: Tracer, result: PromiseResult, narrator: Narrator) -> list[Sentence]:
    """The narrator's sentences, each checked before it is shown. Empty if any fails."""
    told: list[Sentence] = []
    fault = None
    try:
        # Read a refused reply to its end anyway, so that it is cached and a repeat costs nothing.
        async for proposed in narrator.narrate(result):
            sentence = _linked(proposed, result)
            if not (fault := fault or fault_in(sentence, result)):
                tracer.narrate(sentence.text, sentence.item_ids)
                told.append(sentence)
    except ReceiptsError as error:
        tracer.note(f"The model failed, so its explanation is not used: {error}")
        return []
    if fault:
        tracer.note(f"The model's explanation is not used: a sentence was refused because {fault}.")
    return [] if fault else told

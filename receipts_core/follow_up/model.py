"""A model words the answer. Each sentence must rest on facts of the trace, and say no more than they do."""

from collections.abc import Sequence

from pydantic import Field

from receipts_core.follow_up import tuning
from receipts_core.follow_up.facts import Fact, Facts
from receipts_core.follow_up.glossary import terms_in
from receipts_core.follow_up.offline import overlap, refs_asked_about
from receipts_core.follow_up.result import AnswerSentence, FollowUp
from receipts_core.frozen import Frozen
from receipts_core.providers.language_model import LanguageModel
from receipts_core.text.wording_guard import objection, overreach

_NO_STEP = 0


class RefusedError(Exception):
    """The model's answer may not be shown. The message says why."""


class Cited(Frozen):
    text: str
    facts: list[int] = Field(max_length=20)


class Reply(Frozen):
    in_facts: bool
    sentences: list[Cited] = Field(max_length=tuning.MOST_SENTENCES)


def _chosen(question: str, facts: Facts) -> list[Fact]:
    """As many facts as fit, the most useful first."""
    refs = set(refs_asked_about(question, facts))

    def usefulness(fact: Fact) -> tuple[bool, bool, float, bool]:
        return fact.topic == "result", fact.ref in refs, overlap(question, fact.text), fact.final

    chosen, room = [], tuning.FACTS_FOR_A_MODEL
    for fact in sorted(facts.all, key=usefulness, reverse=True):
        if (room := room - len(fact.text)) < 0:
            break
        chosen.append(fact)
    terms = terms_in(" ".join([question, *(fact.text for fact in facts.on("result", "deciding")[:4])]))
    return chosen + [Fact(f"Glossary: {term.means}", _NO_STEP) for term in terms]


async def answer_with(
    model: LanguageModel, question: str, facts: Facts, earlier: Sequence[FollowUp]
) -> list[AnswerSentence]:
    """Ask the model, and check each sentence against the facts. Empty if the trace does not hold the answer."""
    shown = dict(enumerate(_chosen(question, facts), start=1))
    turns = earlier[-tuning.EARLIER_TURNS :]
    data = {
        "facts": [{"id": number, "text": fact.text} for number, fact in shown.items()],
        "earlier": [{"question": turn.question, "answer": turn.headline} for turn in turns],
        "question": question,
    }
    reply = await model.ask("follow_up", data, Reply)
    sentences = [sentence for sentence in reply.sentences if sentence.text.strip()] if reply.in_facts else []
    return [_checked(sentence, shown, facts) for sentence in sentences]


def _checked(sentence: Cited, shown: dict[int, Fact], facts: Facts) -> AnswerSentence:
    if not sentence.facts or not set(sentence.facts) <= set(shown):
        raise RefusedError("it does not rest on a step of the trace")
    cited = [shown[number] for number in sentence.facts]
    # Facts that code wrote may be repeated word for word. A reader's proposals are still guarded.
    quoted = [*facts.quoted, *(fact.text.removeprefix("Glossary: ") for fact in cited if not fact.proposed)]
    backing = " ".join(fact.text for fact in cited)
    verdicts = {verdict for fact in cited for verdict in fact.verdicts}
    if fault := objection(sentence.text, withheld=facts.withheld, quoted=quoted) or overreach(
        sentence.text, facts=backing, verdicts=verdicts, quoted=quoted
    ):
        raise RefusedError(fault)
    steps = sorted({fact.step for fact in cited} - {_NO_STEP})
    return AnswerSentence(text=sentence.text.strip(), steps=tuple(steps))

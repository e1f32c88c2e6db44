"""The common questions, answered with no model: by choosing among the facts, never by writing new ones."""

import re
from collections.abc import Iterable

from receipts_core.follow_up import result, tuning
from receipts_core.follow_up.facts import Fact, Facts, Topic
from receipts_core.follow_up.glossary import Term, term_called, terms_in
from receipts_core.follow_up.result import AnswerSentence
from receipts_core.text.phrases import padded_words

_DEFINE = re.compile(
    r" (?:what (?:exactly )?(?:is|s|are|does|do)(?: it mean to| meant by)?|whats|define|explain|meaning of)?"
    r" ?(?:an?|the)? ?\b(.+?)(?: means?| stands? for)?(?: here| exactly)? "
)
_MOTIVE = re.compile(
    r" (why (did|does|would)( \w+){1,3} (vote|oppose|support|back|sponsor|cosponsor|switch|lie|break)|motiv\w+"
    r"|liar|lying|lied?|hypocri\w+|corrupt|honest|dishonest|on purpose"
    r"|really (wants?|believes?|thinks?|means?)|thinking) "
)
_HYPOTHETICAL = re.compile(r" (what if|suppose|would (have|it|the|he|she|they)|will (he|she|they)|other senators?) ")
_ACTOR = re.compile(r" (?:did|does|has) (?:senator |sen )?(\w+)(?: \w+)? (?:vote|voted|sponsor|cosponsor|keep|break) ")
_CITATION = re.compile(r"\b(s|hr|[sh](?:j|con)?res|samdt|pn|claim|reference|line|step) ?(\d+)\b")
_INTENTS: list[tuple[str, tuple[Topic, ...]]] = [
    (r"who read|which (model|reader)|what (model|reader)|\b(ai|model|llm)\b", ("reader",)),
    (r"\bleads\b|\b(a|any|the) lead\b|closest|came close|(other|related|near\w*) votes", ("lead",)),
    (r"review|judge|counter ?argument|defen[cs]e|signed", ("review",)),
    (
        r"left out|set aside|dropp|ignor|exclu|skipp|\b(not|t) count",
        ("left_out", "lead"),
    ),
    (r"search|cover|look(ed)? (at|in)|(which|what) (record|sources?|dates|years|congress)", ("searched",)),
    (r"how (sure|certain|confident|strong|reliable)|confiden|weigh|\bscor|\bband\b", ("weight",)),
    (r"\bnext\b|what (should|can|do) i do|can i publish|what now", ("next",)),
    (r"went wrong|\bcause|why .*\bfail|the error", ("cause", "result")),
    (r"tally|margin|how many (senators )?vot|how close|did (it|the bill) pass", ("tally",)),
    (r"decid|govern|mattered|(which|what) (vote|line|bill|quote)|how did \w+( \w+)? vote", ("deciding",)),
    (r"when (was|did) .*vote", ("deciding",)),
    (r"what (does|would) (it|the bill|this bill) (do|say)|yea (was )?for", ("deciding", "guide")),
    (r"evidence|proof|receipt|which claims|counted", ("deciding", "cause")),
    (
        r"verdict|result|outcome|answer|conclu|summar|withh|\b(keep|kept|break|broke|broken|done)\b|^ why $",
        ("result", "deciding"),
    ),
    (r"why (is|was|did|does) (it|this|that)|^ (did|is|was) (it|this)", ("result", "deciding")),
]
_CLAIM_VERDICTS = {
    r"needs? (a |my |your )?check|unverified|not verified": "needs your check",
    r"contradict": "contradicted",
    r"verified": "verified",
    r"\bplans?\b": "plan",
}
_NOTHING: dict[Topic, str] = {
    "left_out": result.NOTHING_LEFT_OUT,
    "deciding": result.NOTHING_DECIDED,
    "lead": result.NO_LEADS,
}
_STOP_WORDS = frozenset(
    padded_words(
        "a about an and any are as at be because bill by can count counted did didn do does doesn for from happened"
        " he her here his how i in is isn it its me not of on one or s say says senator she so t tell"
        " that the their there they this to us vote voted was wasn were what when where which who why with you act"
    ).split()
)


def _content_words(text: str) -> set[str]:
    """The text's content words, shortened so that "tariffs" matches "tariff"."""
    return {word.removesuffix("s")[:6] for word in padded_words(text).split() if word not in _STOP_WORDS}


def overlap(question: str, text: str) -> float:
    asked = _content_words(question)
    return len(asked & _content_words(text)) / len(asked) if asked else 0


def _citations(text: str) -> list[tuple[str, str]]:
    # Remove the dots and spaces of "H. R. 815", and the 's of "what's 5", which is not a bill.
    plain = re.sub(r"\b([sh]|j|con)[. ]+(?=[a-z]{1,4}[. \d])", r"\1", re.sub(r"['’]s\b", "", text.lower()))
    plain = re.sub(r"\bc(?=\d+\b)", "claim ", plain)
    return _CITATION.findall(re.sub(r"(?<=[sh][jn])\.|(?<=con)\.|\.(?= ?\d)|#", "", plain))


def refs_asked_about(question: str, facts: Facts) -> list[str]:
    """The items or claims that the question names: by number, or else by words of their title."""
    if cited := set(_citations(question)):
        return [ref for ref, names in facts.names.items() if cited & {c for n in names for c in _citations(n)[:1]}]
    scores = {ref: overlap(question, " ".join(names)) for ref, names in facts.names.items()}
    best = max(scores.values(), default=0)
    return [ref for ref, score in scores.items() if score == best >= tuning.SHARED_WORDS]


def defined(question: str) -> Term | None:
    asked = _DEFINE.fullmatch(padded_words(question))
    return term_called(asked[1]) or term_called(asked[1].removesuffix(" vote")) if asked else None


def _is_off_topic(question: str, facts: Facts) -> bool:
    """Whether the question is hypothetical, or names someone or something that is not in this run."""
    words, asked_of = padded_words(question), padded_words(facts.subject)
    known = padded_words(
        " ".join([*(fact.text for fact in facts.all), *facts.quoted, *map(" ".join, facts.names.values())])
    )
    names = [padded_words(name) for name in re.findall(r"(?<=[\w,] )[A-Z][a-z]{2,}", question) if not terms_in(name)]
    actor = _ACTOR.search(words)
    return bool(
        _HYPOTHETICAL.search(words)
        or any(name not in known and name.strip() not in _STOP_WORDS for name in names)
        or (actor and actor[1] not in _STOP_WORDS and f" {actor[1]} " not in asked_of)
    )


def _as_sentences(facts: Iterable[Fact]) -> list[AnswerSentence]:
    steps: dict[str, list[int]] = {}
    for fact in facts:
        steps.setdefault(fact.text, []).append(fact.step)
    said = [AnswerSentence(text=text, steps=tuple(dict.fromkeys(numbers))) for text, numbers in steps.items()]
    shown, more = said[: tuning.MOST_SENTENCES], said[tuning.MOST_SENTENCES :]
    return shown + ([AnswerSentence(text=result.more_steps(len(more)), steps=more[0].steps)] if more else [])


def _about(refs: Iterable[str], facts: Facts) -> list[AnswerSentence]:
    """The facts on each ref: its outcome first, and then the reader's proposal."""
    found: list[Fact] = []
    for ref in refs:
        about = facts.about(ref)
        final = [fact for fact in about if fact.final]
        found += final + [fact for fact in about if not fact.final and (fact.proposed or not final)]
    return _as_sentences(found)


def answer_offline(question: str, facts: Facts) -> list[AnswerSentence]:
    """Answer with the facts that fit the question. Empty if the trace does not hold the answer."""
    words = padded_words(question)
    if term := defined(question):
        here = (
            fact for fact in facts.on("deciding", "cause", "left_out") if fact.final and term in terms_in(fact.text)
        )
        return [AnswerSentence(text=term.means), *_as_sentences(here)[:1]]
    if _MOTIVE.search(words):
        return [AnswerSentence(text=result.NO_MOTIVES)]
    if people := [ref for name, ref in facts.people.items() if f" {padded_words(name).split()[-1]} " in words]:
        return _about(people, facts)
    if _is_off_topic(question, facts):
        return []
    if cited := _citations(question):
        numbered = [f for f in facts.all if any(_is_numbered(f, *citation) for citation in cited)]
        return _about(refs_asked_about(question, facts), facts) or _as_sentences(numbered)
    if re.search(r" (this|that|the) (bill|vote|amendment|item|claim|one) ", words) and " count " in words:
        return _about(dict.fromkeys(fact.ref for fact in facts.all if fact.final and fact.ref), facts)
    return _by_intent(words, facts)


def _by_intent(words: str, facts: Facts) -> list[AnswerSentence]:
    pattern, topics = next(((pattern, topics) for pattern, topics in _INTENTS if re.search(pattern, words)), ("$", ()))
    # The words left after removing the question's pattern may name an item by its title.
    rest = re.sub(rf"\w*({pattern})\w*", " ", words)
    if verdict := next((verdict for said, verdict in _CLAIM_VERDICTS.items() if re.search(said, words)), None):
        rest = re.sub(rf"claims?|\w*({'|'.join(_CLAIM_VERDICTS)})\w*", " ", words)
        if not _content_words(rest) and (claims := [f for f in facts.all if f.ref and verdict in f.verdicts]):
            return _as_sentences(claims)
    if refs := refs_asked_about(rest, facts):
        return _about(refs, facts)
    if topics:
        # An answer that no vote decided is explained by what was weighed, or else by the votes that came closest.
        if topics == ("result", "deciding") and not facts.on("deciding"):
            weighed = [fact for fact in facts.on("weight") if fact.ref and not fact.final]
            return _as_sentences([*facts.on("result"), *weighed]) if weighed else _on_topics(("result", "lead"), facts)
        return _on_topics(topics, facts)
    # A one-word question is matched only against the result's facts, since it could match any step by chance.
    pool = facts.all if len(_content_words(words)) > 1 else [fact for fact in facts.all if fact.final]
    return _as_sentences(fact for fact in pool if overlap(words, fact.text) >= tuning.SHARED_WORDS)


def _is_numbered(fact: Fact, kind: str, number: str) -> bool:
    return (
        str(fact.step) == number if kind == "step" else kind == "line" and f" line {number} " in padded_words(fact.text)
    )


def _on_topics(topics: tuple[Topic, ...], facts: Facts) -> list[AnswerSentence]:
    found = [fact for topic in topics for fact in sorted(facts.on(topic), key=lambda fact: not fact.final)]
    # Where the result has a fact on an item, the earlier steps on that item add nothing.
    settled = {fact.ref for fact in found if fact.final}
    if said := _as_sentences(fact for fact in found if fact.final or not fact.ref or fact.ref not in settled):
        return said
    return (
        [AnswerSentence(text=_NOTHING[topics[0]]), *_as_sentences(facts.on("result")[:1])]
        if topics[0] in _NOTHING
        else []
    )

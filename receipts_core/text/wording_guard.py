"""Checks generated sentences for loaded or unsupported wording. Users' own words and quotes are exempt.

It works from lists of phrases, so it catches the usual ways of overstating and not every one. A rejected sentence is
replaced by one from a template, so a needless rejection costs little.
"""

import re
from collections.abc import Collection, Iterable

from receipts_core.english.negation import has_negation

_STATISTICS = re.compile(
    r"\b\d[\d.]* ?(%|percent)|\b0\.\d+|(?<![\w-])\d+ ?[-–] ?\d{1,2}(?![\w-])|\b\d+ (out of|of|to) \d{1,3}\b"
    r"|\b(confidence|probability|score)\b"
)
_MOTIVES = re.compile(
    r"\b(lied|liar|lying|hypocri\w+|betray\w*|caved|pander\w*|cynical\w*|deliberately|secretly|flip.flop\w*|dishonest\w*"
    r"|sold out|never (meant|intended)|(wanted|hoped|intended|meant) to|(to|would) (please|appease|placate)"
    r"|for political (reasons|gain)|bowed to|under pressure|motiv\w+|afraid|does(n't| not) care|in bad faith|on purpose"
    r"|(senator|he|she) (\w+ly )?(wants?|wanted|believe[sd]|fear(s|ed)|feels|felt|thinks|thought))\b"
)
# A bill can be about these, so they are rejected only when the quoted material does not mention them.
_INSINUATIONS = re.compile(r"\b(donor|lobbyist|corrupt|brib|special interest|re-?election|party loyalty)")
_EXCULPATORY = re.compile(
    r"\b(innocent|cleared|exonerat\w+|vindicat\w+|blameless|did nothing wrong|no wrongdoing|in good faith"
    r"|(not|n't|never) (break|broke|broken|violate\w*)|no evidence (of|that)|kept (his|her|their|the|this))\b"
    r"|n't (break|broken|violate)"
)

_PLEDGE = r"(promise|pledge|word|commitment|vow)"
_JOB = r"(job|task|work|run|build|check|tests?|deploy\w*|it)"
_IS = r"( (is|are|was|were|has been|have been|got|did|really|not))*"
_VERDICTS = {
    "kept": r"\bkept\b"
    rf"|\b(keeps?|honou?r(s|ed)?|fulfill?(s|ed)?|delivered on|true to|lived? up to)\b.{{0,25}}\b{_PLEDGE}"
    rf"|\b{_PLEDGE}\b.{{0,15}}\b(honou?red|fulfilled)\b",
    "broke": r"\b(broke|reneged?)\b"
    rf"|\b(break(s|ing)?|broken|violat\w+|breach\w*|back on|abandon\w*)\b.{{0,25}}\b{_PLEDGE}"
    rf"|\b{_PLEDGE}\b.{{0,15}}\b(broken|violated|abandoned|unkept|unfulfilled)\b",
    "acted for": r"\bacted (for|in favou?r|in line)\b",
    "acted against": r"\bacted (against|contrary)\b",
    "verified": r"\bverified\b|\b(claim|statement|report|it) (is|was)( not)? (true|correct|accurate|confirmed)\b",
    "contradicted": r"\bcontradicted\b|\b(claim|statement|report|it) (is|was)( not)? (false|wrong|untrue|refuted)\b",
    "done": rf"\b{_JOB}{_IS} (done|completed?|succe\w+)\b|\b(job|task|run|build){_IS} passed\b",
    "failed": rf"\b(job|task|work|run|build|deploy\w*){_IS} (failed|unsuccessful|a failure)\b",
}

# `_ACTS` maps a phrase that a model may write about an act to the phrase that the cited facts must then contain.
_FOR = r"voted (for|to advance)|voted yea|vote for the text"
_AGAINST = r"voted (against|nay)|vote against the text"
_AIM = r"(the|this|that) (position|goal)"
"""Models are prompted with the word "goal", and runs saved by release 1.0 use it too."""
_ACTS = {
    r"\bvot\w+ \W?(yea|yes|aye)\b|\b(yea|yes) vote": r"voted yea",
    r"\bvot\w+ \W?(nay|no)\b|\b(nay) vote": r"voted nay",
    r"\bvot(ed|ing) (for|in favou?r|to (advance|pass|confirm))|senator (supported|backed)": rf"{_FOR}|sponsored it",
    r"\bvot(ed|ing) (against|down)|senator (opposed|rejected|blocked)": _AGAINST,
    r"senator (also )?(co-?)?sponsored": r"sponsored it",
    r"senator (also )?(introduced|wrote|authored)": r"\bsponsored it",
    r"senator (did not vote|was absent|missed|skipped|abstained)": r"did not vote|voted present",
    rf"\b(advances?|furthers?|supports?) {_AIM}": r"supports the position|would advance the goal",
    rf"\b(hinders?|sets? back|undermines?|counter to) {_AIM}": r"counter to the position|would hinder the goal",
    r"\bconsistent with|\bin line with|\bcounts? (for|towards?) the (position|goal)": r"for the (position|goal)",
    r"\binconsistent with|\bat odds with the|\b(counts?|goes|went) against the (position|goal)": (
        r"against the (position|goal)"
    ),
}
_QUOTATION = re.compile(r'[“"]([^“”"]+)[”"]')
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


def _own_words(sentence: str, quoted: Iterable[str]) -> str:
    """The sentence without what it takes, word for word, from the user or the record."""
    own, sources = _plain(sentence), sorted(filter(None, map(_plain, quoted)), key=len, reverse=True)
    own = _QUOTATION.sub(lambda said: " " if any(said[1].strip(" .,") in text for text in sources) else said[0], own)
    for text in sources:
        # A one-word source, such as the title "Kept", stays in, since the model may have chosen that word itself.
        own = own.replace(text, " ") if " " in text else own
    return own


def objection(
    sentence: str, *, first_level: bool = False, withheld: bool = False, quoted: Iterable[str] = ()
) -> str | None:
    """Why the sentence may not be shown, or None. `quoted` is the text that came from the user or the record."""
    quoted = list(quoted)
    own, material = _own_words(sentence, quoted), _plain(" ".join(quoted))

    def introduces(phrases: re.Pattern[str]) -> bool:
        return any(found[0] not in material for found in phrases.finditer(own))

    if _MOTIVES.search(own) or introduces(_INSINUATIONS):
        return "it speaks of a motive"
    if first_level and introduces(_STATISTICS):
        return "it gives a statistic at the first level"
    if withheld and _EXCULPATORY.search(own):
        return "it suggests innocence where the verdict is only withheld"
    return None


def overreach(sentence: str, *, facts: str, verdicts: Collection[str], quoted: Iterable[str] = ()) -> str | None:
    """Why the sentence goes beyond the `facts` or the `verdicts` (in lower case), or None if it does not."""
    quoted = list(quoted)
    own, facts = _own_words(sentence, quoted), _plain(facts)
    known = " ".join([facts, *map(_plain, quoted)])
    for verdict, said in _VERDICTS.items():
        for found in re.finditer(said, own):
            if verdict not in verdicts or _negated(own, found):
                return "it states a verdict that the result does not have"
    for said, recorded in _ACTS.items():
        for found in re.finditer(said, own):
            denied = "did not vote" not in found[0] and _negated(own, found)
            if denied or not re.search(recorded, facts):
                return "it describes an act or an effect otherwise than the evidence does"
    if any(words.strip(" .,") not in known for words in _QUOTATION.findall(own)):
        return "it quotes words that are not in the evidence"
    if not set(_NUMBER.findall(own)) <= set(_NUMBER.findall(known)):
        return "it gives a number that is not in the evidence"
    return None


def _negated(own: str, found: re.Match[str]) -> bool:
    clause = re.split(r"[,;:]", own[: found.start()])[-1]
    return bool(has_negation(" ".join(clause.split()[-3:])) or re.search(r"\bnot\b", found[0]))

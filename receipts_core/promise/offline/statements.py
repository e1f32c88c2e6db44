"""Stage 1, offline: what kind of statement this is, and the clauses in it that promise something."""

import re
from dataclasses import dataclass
from typing import Literal

from receipts_core.promise.offline.lexicon import lexicon
from receipts_core.promise.proposals import Scope, Window
from receipts_core.promise.taxonomy import taxonomy


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_SPEAKER = r"\b(?:I|we|he|she)"
_COMMITS = _pattern(
    rf"(?:{_SPEAKER}(?:'ll| will| shall| would(?! like)|'d(?! like)|(?: am|'m| are|'re| is) (?:going to|gonna|determined to)"
    r"|(?: am|'m| are|'re| remain)(?: \w+ly)? committed to| (?:promise|pledge|vow|intend|plan|commit|swear)s? to"
    r"|(?= won't| refuse to| cannot support| can't support))|\bIll(?= )|^(?:will|(?:promised|pledged|vowed) to)"
    r"|\bcount on me to|\bmy (?:first|top) (?:priority|bill|act) (?:is|will be)(?: to)?) "
)
_HOLDS = _pattern(
    rf"{_SPEAKER}(?: have|'ve| do)?(?: always| long| \w+ly)?(?= (?:don't |not )?(?:support|oppos|back|favou?r|stand|want|reject))"
    rf"|{_SPEAKER}(?:'m| am|'re| are)(?: \w+ly)?(?= (?:for|against|opposed to|in favou?r of|fighting|voting|pushing|working to))"
    r"|\b(?:we|Congress|the Senate|America|Washington)(?: must| should| needs? to| ha(?:ve|s) to| ought to| need(?= an? ))"
    r"|\b(?:it's|it is) (?:long )?(?:past |high )?time (?:to|we|for)|^let's"
)
_SHOULD = _pattern(
    r"^(?:I (?:believe|think)(?: that)? )?(?P<none>no )?(?P<subject>.+?) (?:should|must|ought to|needs? to)"
    r"(?P<not>n't| not| never)? (?:be (?!allowed)(?P<passive>\w+(?:ed|en|lt|ut|pt|ade|aid))\b|(?:be able|be allowed|have) to)? ?(?P<rest>.*)"
)
_DESERVES = _pattern(r"^(?P<who>.+?) (?:deserves?|ha(?:ve|s) (?:a|the) right to) (?P<what>.+)")
_SLOGAN = _pattern(r"^(?:no|not (?:one|a|another))\b(?! (?:one|matter|doubt)\b(?! more))")
_SCHEDULE = _pattern(
    r"^(?:also )?(?:be (?:in|at|back in|back home|on the road|speaking|visiting|traveling|hosting|holding|joining|meeting|there)"
    r"|visit|travel|attend|tour|host|meet with|sit down with|speak (?:at|to|on)|appear|see you|stop by"
    r"|hold (?:an? |my |\w+ )?(?:town halls?|rally|press conference|office hours|meetings?|roundtable))\b"
)
_CREDIT = _pattern(
    rf"{_SPEAKER}(?: have|'ve| just| also| \w+ly)* (?:\w+ed|led|won|wrote|fought|got|brought|made|took|stood|kept|cut|built)\b"
    rf"|{_SPEAKER}(?: was| were| am|'m| are|'re)(?: \w+)? (?:proud|glad|pleased|honou?red|happy|thrilled|excited)\b"
)
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "twelve": 12}
_COUNTS |= {"thirty": 30, "sixty": 60, "ninety": 90, "hundred": 100}
_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366, "term": 2192}
_WITHIN = _pattern(
    rf"\b(?:within|(?:in|during|over|for) (?=(?:my|the) (?:first|next)))\s*(?:(?:my|the) (?:first|next) )?"
    rf"(?P<count>\d{{1,3}}|(?:one |a )?hundred|{'|'.join(_COUNTS)})? ?(?P<unit>{'|'.join(_DAYS)})s?\b"
    r"(?: (?:in|of taking) office| in the Senate)?|\bon (?:day one|my first day(?: in office)?)\b"
)
_BY_YEAR_END = _pattern(
    r"\b(?:(?:by|before) (?:the )?end of (?:the|this|(?P<next>next)) year|(?:by )?(?:this|(?P<following>next)) year"
    r"|by (?:year'?s?[- ]end|Christmas)|before the year is out|(?:by|before) the end of (?P<year>20\d\d))\b"
)
_CONDITION = _pattern(r"\b(?:(?:only )?if|as long as|so long as|provided that)\b[^,;]*?(?=,|;| I(?:'ll| will)|$)")
_BEING_ELECTED = _pattern(r"\b(?:re-?)?elect|\bI win\b|\bsend me\b|\bnecessary\b|\bneed be\b|\bI (?:have to|must)\b")
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bJr)(?<!\bSen)(?<!\bRes)(?<!\bNo)(?<!\bDr)(?<!\bv)[.!?]+[\"”]?\s+|\s*[;\n]\s*"
)


@dataclass(frozen=True)
class Clause:
    """One thing that the speaker undertakes or holds."""

    kind: Literal["commitment", "position"]
    wording: str
    """A whole statement of it, as near to the user's words as can be."""
    action: str
    """From its first verb on, without deadline or condition."""
    window: Window | None = None
    precondition: str | None = None


def tidy(statement: str) -> str:
    text = re.sub(r"[^\S\n]+", " ", statement.replace("’", "'").replace("‘", "'")).strip(' \n"“”')
    # Capitals tell the reader what is a name, so a statement that is all capitals tells it nothing.
    return re.sub(r"\b[a-z]{3,6}\b", _as_acronym, text.lower() if text.isupper() else text)


def _as_acronym(typed: re.Match[str]) -> str:
    """People type "ivf" and "nato"."""
    word = typed[0]
    ordinary = lexicon().tags(word) or taxonomy().knows(word)
    return word.upper() if taxonomy().is_acronym(word.upper()) and not ordinary else word


def scope_of(statement: str) -> Scope:
    found = clauses(statement)
    promises = [clause for clause in found if not _SCHEDULE.match(clause.action)]
    if promises:
        first = promises[0]
        reason = "it undertakes to do something." if first.kind == "commitment" else "it takes a side."
        return Scope(kind=first.kind, relative_deadline=bool(first.window and first.window.year is None), reason=reason)
    if found:
        return Scope(kind="schedule", reason="it says where the speaker will be.")
    if _CREDIT.search(tidy(statement)):
        return Scope(kind="credit_claim", reason="it speaks of something already done.")
    return Scope(kind="rhetoric", reason="it neither undertakes anything nor takes a side.")


def clauses(statement: str) -> list[Clause]:
    found = []
    for sentence in _SENTENCE_END.split(tidy(statement)):
        sentence, window = _without_deadline(sentence.strip(' .!"“”'))
        sentence, condition = _without_condition(sentence)
        for part in re.split(
            r",? (?:and|but|so|which is why|that's why) (?=(?:I|we)(?:'ll| will| won't| am|'m)\b)", sentence
        ):
            if opening := _opening(part):
                kind, action = opening
                actions = _split_actions(action)
                whole = len(actions) == 1 and part == sentence
                found += [
                    Clause(
                        kind, statement.strip() if whole and not found else f"I will {each}.", each, window, condition
                    )
                    for each in actions
                ]
    return found


def _without_deadline(sentence: str) -> tuple[str, Window | None]:
    if said := _WITHIN.search(sentence):
        count = (said["count"] or "1").lower().split()[-1]
        days = (int(count) if count.isdigit() else _COUNTS[count]) * _DAYS[(said["unit"] or "day").lower()]
        window = Window(days=min(days, 36_500))
    elif said := _BY_YEAR_END.search(sentence):
        ahead = int(bool(said["next"] or said["following"]))
        window = Window(year=int(said["year"])) if said["year"] else Window(years_ahead=ahead)
    else:
        return sentence, None
    return _cut(sentence, said), window


def _without_condition(sentence: str) -> tuple[str, str | None]:
    said = _CONDITION.search(sentence)
    if not said:
        return sentence, None
    # Everyone in the record was elected, and "as long as I am in the Senate" limits nothing.
    idle = _BEING_ELECTED.search(said[0]) or re.search(r"long as I(?: am|'m| serve| live| have)\b", said[0])
    return _cut(sentence, said), None if idle else said[0].strip()


def _cut(sentence: str, part: re.Match[str]) -> str:
    return " ".join(f"{sentence[: part.start()]} {sentence[part.end() :]}".split()).strip(" ,")


def _opening(sentence: str) -> tuple[Literal["commitment", "position"], str] | None:
    """The kind of a sentence that undertakes or holds something, and what."""
    if said := _COMMITS.search(sentence):
        return "commitment", sentence[said.end() :]
    if said := _HOLDS.search(sentence):
        action = sentence[said.end() :].strip()
        action = re.sub(r"^(?:for|in favou?r of)\b", "support", action)
        return "position", re.sub(r"^(?:against|opposed to)\b", "oppose", action)
    if said := _SHOULD.match(sentence):
        negated = "not " if bool(said["not"]) != bool(said["none"]) else ""
        subject = (
            said["subject"][0].lower() + said["subject"][1:] if said["subject"][1:2].islower() else said["subject"]
        )
        if said["passive"]:
            return "position", f"{negated}{said['passive']} {subject} {said['rest']}".strip()
        return "position", f"{negated}allow {subject} to {said['rest']}"
    if said := _DESERVES.match(sentence):
        return "position", f"provide {said['what']} for {said['who']}"
    first = sentence.partition(" ")[0].lower()
    imperative = _is_verb(first) and not first.endswith(("s", "ed", "ing")) and " " in sentence
    if _SLOGAN.match(sentence) or imperative or first in ("vote", "pass", "fight", "stand"):
        return "position", first + sentence[len(first) :]
    return None


def _is_verb(word: str) -> bool:
    return any(tag.startswith("verbs.") for tag in lexicon().tags(word))


def _split_actions(action: str) -> list[str]:
    """ "Cut taxes and secure the border" is two promises. "Protect and expand Medicare" is one."""
    actions = [""]
    pieces = re.split(r"(,? and (?:to |will |also )?|, )", action)
    for joint, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        verb, _, rest = piece.partition(" ")
        has_object = any(lexicon().is_searchable(word) for word in actions[-1].split()[1:])
        noun_too = any(tag.startswith("nouns.") for tag in lexicon().tags(verb)) and re.match(
            r"(on|of|for|to|in)\b", rest
        )
        starts_anew = (
            (_is_verb(verb) or verb in ("vote", "fight")) and not verb.endswith(("ed", "ing")) and not noun_too
        )
        if has_object and rest and starts_anew and (not verb.endswith("s") or verb.endswith("ss")):
            # "Never cut A or B and raise C" leaves it open how far the "never" reaches, so it is not split.
            if not re.match(r"(not|never|won't|oppose|vote against)\b", actions[0]):
                actions.append(piece)
                continue
        actions[-1] += joint + piece
    return actions

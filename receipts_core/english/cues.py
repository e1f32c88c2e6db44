"""Words that keep a sentence from asserting what it seems to: hedges, plans and denials."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from receipts_core.english.negation import FAILS_TO
from receipts_core.english.sentences import Span

Kind = Literal["hedge", "plan", "denial"]


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{words})\b".replace(" ", r"\s+"), re.IGNORECASE)


# These apply to the whole sentence, wherever they stand in it.
_RUMOUR = _any_of(
    r"rumou?r(?:s|ed)?|reportedly|allegedly|alleg(?:e[sd]?|ing)|allegations? that|supposedly|purported(?:ly)?"
    r"|unconfirmed|unverified|speculat(?:ion|ed?|es)|(?:sources|insiders?) (?:say|said|told|claim)"
    r"|(?:people|person|sources?) (?:familiar with|close to|briefed on)|(?:unnamed|anonymous) (?:sources?|officials?)"
    r"|according to (?:some )?(?:sources|reports)|(?:is|are|was|were) (?:said|thought|believed|understood|reported) to"
    r"(?! (?:the|an?|police|(?-i:[A-Z]\w*))\b)"
    r"|(?:could|has|have) not (?:yet )?(?:be|been) (?:independently )?(?:confirmed|verified)|unclear (?:whether|if)"
    r"|reports (?:suggest|claim)|claim(?:s|ed|ing)? (?:that|to have)"
    r"|(?:claims|claimed|claiming|insist(?:s|ed)|assert(?:s|ed)|contend(?:s|ed))"
    r"(?=,? [\"“]?(?-i:[A-Z]|the\b|it\b|he\b|she\b|they\b))"
    r"|(?:critics|opponents|activists|skeptics|sceptics|some(?: people)?|posts?|videos?|users)"
    r" (?:say|said|believe|argue|claim)s?"
    r"|(?:viral|facebook|social media) (?:posts?|videos?|messages?) (?:says?|said|shows?|states?)|conspiracy theor\w+"
)
_REFUTATION = _any_of(
    r"den(?:y|ies|ied|ying|ial)|refut(?:e[sd]?|ing)|debunk(?:s|ed)?|retract(?:s|ed)|untrue|unfounded|baseless|falsely"
    r"|(?:wrongly|incorrectly|mistakenly|erroneously)"
    r" (?:sa(?:id|ys?)|(?:report|stat|claim|believ|assert|describ|identifi|suggest|call)e?[sd]?)"
    r"|(?:not|n['’]t) (?:true|the case)"
    r"|(?:is|are|was|were|as|proved|be) (?:\w+ly )?(?:false|incorrect|wrong|inaccurate|a myth|a hoax)"
    r"|no (?:evidence|truth|proof|sign|indication)|contrary to|false (?:claims?|reports?)"
    r"|(?:myth|misconception|hoax) (?:is )?that|rated? (?:\w+ ){0,3}false"
    r"|(?:reject|dismiss|dispute)(?:s|e?d)? (?:\w+ )?(?:claims?|reports?|suggestions?|allegations?)"
)
# These apply to their own clause only.
_DOUBT = _any_of(
    r"(?-i:may|might|could)(?! not\b)|possibly|perhaps|probably|(?:un)?likely|potentially|apparently|whether"
    r"|possible(?= loss| that)|potential(?= loss| liabilit)"
    r"|(?:appears?|seems?|appeared|seemed) to|suspect(?:s|ed)|(?<!as\s)(?<!even\s)if|unless|would have"
    r"|(?-i:may|might) not|in talks|consider(?:s|ing)(?= \w+ing| an?\b)"
)
_FUTURE = _any_of(
    r"(?-i:will)(?!\.\w)|(?:plans?|planning|intends?|hopes?|hoping|wants|preparing) (?:to|on)"
    # "A scheme that aims to…" gives its purpose, which is a fact about it.
    r"|(?<!that\s)(?:aims?|aiming|seeks?|seeking) to"
    r"|plans? for|expects?|anticipates?|forecasts?|predicts?|projects (?:that|an?)|proposes?"
    r"|targeting|targets(?= \W?\d)"
    r"|(?:is|are) (?:\w+ly |now |also )?(?:expected|projected|predicted|forecast|scheduled|planned|slated|set|due|going"
    r"|poised|on track|about) (?:to|for)|(?:is|are) (?:planned|expected|projected)|(?:target|goal|aim) (?:of|is)"
    r"|(?:remains?|is|are) (?:still )?subject to|pending|seek(?:s|ing)(?= damages| approval| \W?\d)"
    r"|(?:pledges|promises|agrees|has agreed|have agreed|has pledged|has committed) to"
    r"|(?<!the\s)next year"
)
_PAST_PLAN = _any_of(
    r"(?:planned|aimed|intended|hoped|sought|pledged|promised|agreed|offered|committed|scheduled|slated|expected) to"
    r"|(?:was|were) (?:\w+ly )?(?:set|due|going|about) to|(?:was|were) to be|scheduled for|projected|predicted"
    r"|(?:agreement|deal|offer|bid|option|right) to(?= (?:sell|buy|acquire|purchase|merge|build|invest))"
    r"|authori[sz](?:ed|ation)|sought(?= damages| \W?\d)|guidance|outlook"
    r"|(?:has|have) (?:\w+ )?(?:orders|options|commitments) for"
    r"|planned|proposed|proposal to|would(?! later| go on| eventually| become| have| often| always)|should"
)
_NEGATION = re.compile(
    r"(?<![\w-])(?:not(?!\s+(?:only|just|least|until|more\s+than|less\s+than)\b|-)|never|neither|nor|none|cannot"
    r"|nobody"
    r"|no(?!\s*\.?\s*\d|\s+(?:more|less|fewer|later)\s+than|-)|without|yet\s+to|unable\s+to|instead\s+of|rather\s+than"
    rf"|{FAILS_TO}(?!\s+\W?\d)|abandoned|scrapped|called\s+off)\b|\w+ ?n['’]t\b",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(r"without|instead|rather", re.IGNORECASE)
_CONTRAST = r";|\b(?:but|while|whereas|although|though|however|because|despite)\b|,\s+and\b|\s[–—]\s|—"
_PURPOSE = re.compile(r"seeking|aiming|hoping|targeting")
# In "will resume after the union ended its strike", the strike has ended.
_PAST_CLAUSE = (
    r"(?:, (?:which|who)|\bafter(?: (?!be|being|is|are|has|have)[\w'’-]+){1,4}?) (?:\w+ed|laid|was|were|had|has been)\b"
)
_CLAUSE_END = re.compile(rf"{_CONTRAST}|{_PAST_CLAUSE}(?![^,]*,)")
_CLAUSE_START = re.compile(rf"{_CONTRAST}|[(:]|\b(?:and|which|who|whose|that|where|when|after|as)\b")
_PHRASE_END = re.compile(rf"{_CONTRAST}|,\s|\)")


@dataclass(frozen=True)
class Cue:
    """A word or phrase that makes part of a sentence a hedge, a plan or a denial."""

    kind: Kind
    words: str
    span: Span
    scope: Span
    """The part of the sentence that it applies to."""
    past: bool = False
    """A plan that is told as history: "was scheduled to open"."""


@lru_cache(maxsize=20_000)
def cues(text: str) -> tuple[Cue, ...]:
    """Every hedge, plan and denial in one sentence. A question mark counts as a hedge."""
    whole = Span(0, len(text))
    found = [_cue("hedge", match, whole) for match in _RUMOUR.finditer(text)]
    found += [_cue("denial", match, whole) for match in _REFUTATION.finditer(text)]
    found += [_cue("hedge", match, _clause(match)) for match in _DOUBT.finditer(text)]
    found += [_cue("plan", match, _clause(match)) for match in _FUTURE.finditer(text)]
    found += [_cue("plan", match, _clause(match), past=True) for match in _PAST_PLAN.finditer(text)]
    found += [_cue("denial", match, _negated_part(match)) for match in _NEGATION.finditer(text)]
    found = [cue for cue in found if not _in_title(text, cue.span)]
    if text.rstrip("\"'”’ ").endswith("?"):
        found.append(Cue("hedge", "?", Span(len(text) - 1, len(text)), whole))
    return tuple(found)


def refutation(text: str) -> str | None:
    """The words, if any, with which a sentence calls something untrue."""
    return match[0] if (match := _REFUTATION.search(text)) else None


def _cue(kind: Kind, match: re.Match[str], scope: Span, past: bool = False) -> Cue:
    return Cue(kind, " ".join(match[0].split()), Span(*match.span()), scope, past)


def _clause(match: re.Match[str]) -> Span:
    starts = [turn.end() for turn in _CLAUSE_START.finditer(match.string, 0, match.start())]
    # In "sued it, seeking $5m", the suit is a fact.
    if match.string.endswith(", ", 0, match.start()) and _PURPOSE.match(match[0]):
        starts.append(match.start())
    end = _CLAUSE_END.search(match.string, match.end())
    return Span(starts[-1] if starts else 0, end.start() if end else len(match.string))


def _negated_part(match: re.Match[str]) -> Span:
    if _PREPOSITION.match(match[0]):
        end = _PHRASE_END.search(match.string, match.end())
        return Span(match.start(), end.start() if end else len(match.string))
    return _clause(match)


def _in_title(text: str, cue: Span) -> bool:
    """Whether the cue is part of a name, such as the film "Never Again". Capitals show that, except in a headline."""
    in_prose = len(re.findall(r"\b[a-z]{4,}", text)) > 1
    follows_word = re.search(r"[a-z] [\"“]?$", text[: cue.start])
    beside_name = re.search(r"\b[A-Z]\w+ $", text[: cue.start]) or re.match(r" [A-Z]", text[cue.end :])
    return bool(in_prose and cue.of(text).istitle() and follows_word and beside_name)

"""Turns of speech, rewritten into the plain operators that the reader's grammar knows."""

import re
from collections.abc import Sequence

Rewrites = Sequence[tuple[re.Pattern[str], str]]


def _compiled(*rewrites: tuple[str, str]) -> Rewrites:
    return [(re.compile(pattern, re.IGNORECASE), replacement) for pattern, replacement in rewrites]


_OBJECT = r"((?:[^\s,;]+ ){1,9}?)"

_EVERYWHERE = _compiled(
    (r"\bmak(?:e|es|ing) (?:publicly available|public|available to the public)\b", "publish"),
    (rf"\bmak(?:e|es|ing) {_OBJECT}(?:publicly available|public)\b(?! \w)", r"publish \1"),
    (
        r"\bmak(?:e|es|ing) it (?:illegal|unlawful|a (?:federal )?(?:crime|felony|violation)|harder)(?: to| for)?\b",
        "prohibit",
    ),
    (r"\b(?:it is|is) (?:unlawful|illegal|a violation)\b", "prohibit"),
    (r"\b(warrant|permit|licen[sc]e)less\b", r"no \1 for"),
    (r"\b(tax|duty|tariff)[- ]free\b", r"no \1"),
    (r"\bfast[- ]track\w*", "expedite"),
    (r"\b(?:e\.g|i\.e)\.,? ", ""),
    (
        r"\brequir\w+ (?:\w+ ){0,3}?(?:advice and consent|approval|consent|permission|supermajority)\b.{0,80}? (?:to|before|for) ",
        "restrict ",
    ),
    (r"\bderegulat\w+", "repeal regulation of"),
    (r"\bdecriminaliz\w+", "legalize"),
    (
        r"\bextension of (?:the )?deadlines?(?: in| for)?|\bextend\w* (?:the |certain )?deadlines? (?:for|in)",
        "delay of",
    ),
    (r"\bin order to\b", "; to"),
    (r"\b(?:including|such as|for example,?) by\b", ", and"),
    (r"\b(?:with respect to|in relation to|as it relates to)\b", "relating to"),
    (r"\b(?:not|no) (?:later|less|more|fewer) than\b|\bnot only\b|\bno longer than\b|\bno\. ?(?=\d)", ""),
    (r"\bnon-U\.S\. national", "alien"),
    (r"\bprotections? (?:against|from)\b", "limits on"),
    (r"\(\w{1,2}\) ", ""),
)

_IN_PROMISES = _compiled(
    (r"\b(?:won't|wont|cannot|can't)\b", "not"),
    (r"\b(?:do|does|would|should|must)n't\b", "not"),
    (r"\bdo (?:everything|all|whatever)\b[^,;]{0,40}? to\b", ""),
    (r"\b(?:never|not) (?:stop|quit|give up|rest until|back down from) (?=\w+ing\b|\w+ (?:is|are|have)\b)", ""),
    (
        r"\bwork(?:ing)? (?:with|across|alongside) [^,;]{1,50}? to\b|\btooth and nail\b|\blike hell\b|\bevery (?:single )?day\b",
        "",
    ),
    (r"\b(?:in|on) the (?:U\.?S\.? )?Senate(?: floor)?\b|\bin (?:Congress|Washington)\b|\bonce and for all\b", ""),
    (r"\bvot(?:e|ing) (?:against|no on|nay on|down|no to)|\b(?:be|am) a no (?:vote )?on|\bsay no to", "oppose"),
    (r"\bvot(?:e|ing) (?:for|yes on|yea on|in favou?r of)|\b(?:be|am) a yes (?:vote )?on|\bsay yes to", "support"),
    (
        r"\b(?:fight(?:ing)?|stand(?:ing)?|push\w*|be|am|work(?:ing)?|speak\w*|mov\w+)(?: \w+ly| back| up| out| firm| hard)? against\b",
        "oppose",
    ),
    (r"\bstand(?:ing)? (?:up to|in the way of)\b|\bgo(?:ing)? after\b", "oppose"),
    (
        r"\b(?:fight(?:ing)?|stand(?:ing)?|push\w*|advocat\w+|press(?:ing)?)(?: \w+ly| up| hard)? (?:for|with|behind|by)\b",
        "support",
    ),
    (
        r"\b(?:lead(?:ing)? the (?:fight|charge|effort)|fight(?:ing)?|vot(?:e|ing)|work(?:ing)?|try|act)(?: \w+ly| hard)? to\b",
        "",
    ),
    (r"^ *((?:(?:always|not|never|keep|continue(?: to)?) +)*)fight(?:ing)?\b", r"\1oppose"),
    (r"\bmak(?:e|ing) (?:sure|certain)(?: that)?\b|\bsee to it that\b", "ensure"),
    (r"\bmak(?:e|ing) it easier(?: to| for)?\b", "allow"),
    (
        rf"\b(?:let(?:ting)?|allow(?:ing)?) {_OBJECT}(?:to )?(?:expire|lapse|die|run out|sunset|end|go away)\b",
        r"end \1",
    ),
    (
        rf"\b(?:keep|stop|prevent|save)(?:ing)? {_OBJECT}from (?:expiring|lapsing|ending|closing|being (?:cut|repealed|rolled back))",
        r"preserve \1",
    ),
    (rf"\b(?:bring|get)(?:ing|ting)? {_OBJECT}(?:back )?home\b", r"remove \1"),
    (rf"\b(?:keep|get|take|kick|pull)(?:ing|ting)? {_OBJECT}(?:out of|off of|off|away from)\b", r"remove \1from"),
    (
        rf"\b(?:take|shut|bring|drive|keep|hold|roll|scale|strike|tear)(?:ing)? {_OBJECT}(?:away|down|back|low)\b",
        r"reduce \1",
    ),
    (rf"\bkeep(?:ing)? {_OBJECT}from (?=\w+ing\b)", r"stop \1from "),
    (rf"\b(?:keep|put|make)(?:ing|ting)? {_OBJECT}(?:off[- ]limits|closed) (?:to|for)\b", r"protect \1from"),
    (rf"\b(?:mak(?:e|ing)|keep(?:ing)?) {_OBJECT}(?:illegal|a crime)\b", r"prohibit \1"),
    (rf"\bmak(?:e|ing) {_OBJECT}(?:more affordable|affordable|cheaper)\b", r"reduce the cost of \1"),
    (
        rf"\b(?:mak(?:e|ing)|forc(?:e|ing)|requir(?:e|ing)) {_OBJECT}(?:to )?pay (?:a (?:fee|price) )?for\b",
        r"impose a fee on \1for",
    ),
    (rf"\b(?:re)?open(?:ing)? (?:up )?{_OBJECT}(?:up )?(?:to|for) (.+)", r"allow \2 in \1"),
    (rf"\bclos(?:e|ing) {_OBJECT}to (.+)", r"prohibit \2 in \1"),
    (
        rf"\bget(?:ting)? {_OBJECT}(?:finished|built|done|passed|approved|completed|enacted|signed into law)\b",
        r"complete \1",
    ),
    (rf"\bget(?:ting)? {_OBJECT}(?:repealed|overturned|cancell?ed|banned|lifted)\b", r"repeal \1"),
    (rf"\bkeep(?:ing)? {_OBJECT}(?:on the books|in place|in force|in effect|intact|alive|going|flowing)\b", r"keep \1"),
    (r"^\W*not (?:one|a|another)(?: more| single| red)* (?:dollar|dime|penny|cent)s?(?: more)?", "no funding"),
    (
        r"\b(?:(?:a|an|any|the|every) (?:bill|law|amendment|measure|resolution|plan)|(?:a |an |any |the |every )?(?:legislation|effort|attempt|bills))s? (?:to|that(?: would| will)?) ",
        "",
    ),
    (r"\blet (?:them|anyone|Washington|Congress|Republicans|Democrats)\b", "let"),
)


def _rewritten(sentence: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites:
        sentence = pattern.sub(replacement, sentence)
    return " ".join(sentence.split())


def plain_legislation(sentence: str) -> str:
    return _rewritten(sentence, _EVERYWHERE)


def plain_promise(clause: str) -> str:
    return _rewritten(_rewritten(clause, _IN_PROMISES), _EVERYWHERE)

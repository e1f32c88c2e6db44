"""Cutting a claim's subject out of the words around it."""

import re

from receipts_core.vote_claims.parsing.acts import Act, search

_ASIDE = (
    r",? (?:which|even though|although|despite|while|when|after|before|according to|along with|alongside)\b.*"
    r"|, (?:an?|the|or|not|and|but|so|just|too|as|like|with|\w+ing|\w+ed)\b.*| [—–-]+ .*|—.*|[;:!?] .*| \(.*?\)"
)
_FLOURISH = r",? (?:in the senate|on the (?:senate )?floor|(?:yet )?again|too|anyway|at all|either|ever|since|is|then)$"
# After "her vote to ...", the subject runs until the sentence's own verb.
_PREDICATE = (
    r" (?:is|was|were|has|had|will|would|should|could|did|does|deserves?|shows?|showed|proves?|proved"
    r"|tells?|says|speaks"
    r"|means|meant|makes|made|came|cost|hurt|helped|puts?|sent|drew|surprised|angered|betrayed|remains|stands)\b.*"
)
_PRONOUN = r"\b(?:it|them|him|her|that|this|that one|(?:the|that|this) (?:bill|measure|law|resolution|nomination))$"
_SCENE = (
    r"^(?:(?:when|after|as|once|while|remember|on|as for|take)\b\W*)?"
    r"(?:it came to |(?:the senate|senators|congress|\w+s) (?:finally )?"
    r"(?:voted (?:on|for|(?=to))|tried (?=to)|moved (?=to)|had (?:a|the) chance (?=to)|\w+ (?:up |down |out )?))?"
)
_SCENE_ENDS = (
    r"\s(?:came (?:up|to|before)|was (?:up|on|confirmed|passed|approved)|got|passed|failed|became|hit|reached|went"
    r"|squeaked|sailed|only|would|is law)\b.*|[,:;?.!].{0,40}$"
)


def trimmed(words: str) -> str:
    """Without what a speaker adds after a subject: "…, which cut Medicaid"."""
    bare = re.sub(_ASIDE, "", f" {words}", flags=re.IGNORECASE).strip(" ,\"'")
    return re.sub(_FLOURISH, "", bare, flags=re.IGNORECASE).replace('"', "")


def subject_of(act: Act) -> str:
    subject = trimmed(act.after)
    if search(r"^(?:'s)?\s*(?:\w+ )?$", act.before) and act.before.startswith("'s"):
        first, _, rest = subject.partition(" ")
        second, _, rest = rest.partition(" ")
        subject = " ".join(filter(None, [first, second, re.sub(_PREDICATE, "", f" {rest}").strip()]))
    return subject


def with_antecedent(subject: str, earlier: str) -> str:
    """In "When the farm bill came up, Smith voted no", the subject stands before the senator."""
    pronoun = search(_PRONOUN, subject)
    if subject and not (pronoun and len(subject.split()) <= 4):
        return subject
    meant = re.sub(_SCENE_ENDS, "", re.sub(_SCENE, "", earlier.strip(), flags=re.IGNORECASE)).strip(" ,")
    if not meant:
        return ""
    lead = subject[: pronoun.start()] if pronoun else ""
    # "Had a chance to repeal the rule, and voted to keep it": the pronoun stands for the rule alone.
    return lead + (re.sub(r"^to \w+ ", "", meant) if lead else meant)

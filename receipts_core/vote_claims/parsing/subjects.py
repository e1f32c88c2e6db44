"""Cutting a claim's subject out of the words around it."""

import re

from receipts_core.vote_claims.parsing.acts import ActPhrase, search

_ASIDE = (
    r",? (?:which|even though|although|despite|while|when|after|before|according to|along with|alongside)\b.*"
    r"|, (?:an?|the|or|not|and|but|so|just|too|as|like|with|\w+ing|\w+ed)\b.*| [—–-]+ .*|—.*|[;:!?] .*| \(.*?\)"
)
_FILLER = r",? (?:in the senate|on the (?:senate )?floor|(?:yet )?again|too|anyway|at all|either|ever|since|is|then)$"
# After "her vote to ...", the subject runs until the sentence's own verb.
_PREDICATE = (
    r" (?:is|was|were|has|had|will|would|should|could|did|does|deserves?|shows?|showed|proves?|proved"
    r"|tells?|says|speaks"
    r"|means|meant|makes|made|came|cost|hurt|helped|puts?|sent|drew|surprised|angered|betrayed|remains|stands)\b.*"
)
_PRONOUN = r"\b(?:it|them|him|her|that|this|that one|(?:the|that|this) (?:bill|measure|law|resolution|nomination))$"
# These two find "the farm bill" in "When the Senate voted on the farm bill," and "When the farm bill came up,".
_BEFORE_THE_BILL = (
    r"^(?:(?:when|after|as|once|while|remember|on|as for|take)\b\W*)?"
    r"(?:it came to |(?:the senate|senators|congress|\w+s) (?:finally )?"
    r"(?:voted (?:on|for|(?=to))|(?:tried|moved) (?=to)|\w+ (?:up |down |out )?))?"
)
_AFTER_THE_BILL = (
    r"\s(?:came (?:up|to|before)|was (?:up|on|confirmed|passed|approved)|got|passed|failed|became|hit|reached)"
    r"\b.*|[,:;?.!].{0,40}$"
)


def trimmed(words: str) -> str:
    """The subject without what a speaker adds after it, such as ", which cut Medicaid"."""
    bare = re.sub(_ASIDE, "", f" {words}", flags=re.IGNORECASE).strip(" ,\"'")
    return re.sub(_FILLER, "", bare, flags=re.IGNORECASE).replace('"', "")


def subject_of(act: ActPhrase) -> str:
    subject = trimmed(act.after)
    if search(r"^(?:'s)?\s*(?:\w+ )?$", act.before) and act.before.startswith("'s"):
        first, _, rest = subject.partition(" ")
        second, _, rest = rest.partition(" ")
        subject = " ".join(filter(None, [first, second, re.sub(_PREDICATE, "", f" {rest}").strip()]))
    return subject


def with_antecedent(subject: str, earlier: str) -> str:
    """Take a missing subject, or an "it", from the words before the name: "When the bill came up, Smith voted no"."""
    pronoun = search(_PRONOUN, subject)
    if subject and not (pronoun and len(subject.split()) <= 4):
        return subject
    meant = re.sub(_AFTER_THE_BILL, "", re.sub(_BEFORE_THE_BILL, "", earlier.strip(), flags=re.IGNORECASE)).strip(" ,")
    if not meant:
        return ""
    lead = subject[: pronoun.start()] if pronoun else ""
    # "When senators tried to repeal the rule, Smith voted to keep it": the pronoun stands for the rule alone.
    return lead + (re.sub(r"^to \w+ ", "", meant) if lead else meant)

"""Separating a subject's verb from the text that it names: a vote "to block the X Act" is a vote against X."""

import re
from typing import Literal, NamedTuple

from receipts_core.vote_claims.evidence import Match

Stage = Literal["any", "final", "procedure"]

# What a subject can say is done to a text: the pattern, whether that is for the text, and on which of its votes.
_VERBS: list[tuple[str, Literal[1, -1], Stage]] = [
    (r"confirm\w*(?: of)?|(?:final )?pass(?:ed|ing|age of)?|approv\w+(?: of)?|enact\w*|ratif\w+|install", 1, "final"),
    (r"adopt\w*|make|making|put|putting|send|sending|support\w*|back", 1, "any"),
    (
        r"advanc\w+|(?:invok\w+ )?cloture (?:on|for)|(?:end|begin|open|start)\w* debate on|(?:motion to )?proceed\w* to"
        r"|tak\w+ up|mov\w+ forward(?: with| on)?|(?:break|end)\w* (?:the|a) filibuster (?:of|on)",
        1,
        "procedure",
    ),
    (r"filibuster\w*", -1, "procedure"),
    (r"block\w*|kill\w*|defeat\w*|s[ia]nk\w*|reject\w*|stop\w*|tabl\w+|tank\w*|derail\w*|den(?:y|ying)", -1, "any"),
]
_UNDOES = (
    r"repeal\w*(?: of)?|overturn\w*|scrap\w*|nullif\w+|rescind\w*|revers\w+|end\w*|undo\w*|revok\w+|gut\w*|cancel\w*"
    r"|roll\w* back|strik\w+ down|(?:throw|wip|toss)\w* out|get\w* rid of"
)
_KEEPS = r"keep\w*|uphold\w*|preserv\w+|protect\w*|sav(?:e|ing)|defend\w*"


class Phrase(NamedTuple):
    """A subject without the verb that says what was done to the text."""

    words: str
    side: Literal[1, -1] = 1
    stage: Stage = "any"
    about_a_rule: bool = False
    """The verb is one like "repeal" or "keep", so the words name a rule in force and not the text voted on."""

    def match(self, reason: str, *, flip: bool = False) -> Match:
        """The match for a text that the words name. `flip` is for a resolution known by the rule that it undoes."""
        return Match(side=-self.side if flip else self.side, certainty="named", stage=self.stage, reason=reason)


def phrase_of(subject: str) -> Phrase:
    subject, whole = (
        re.sub(r"^to |^the (?=(?:final )?passage of|confirmation of|motion to proceed|repeal of)", "", subject),
        subject,
    )
    for pattern, side, stage in _VERBS:
        if verb := re.match(rf"(?:{pattern}) ", subject, re.IGNORECASE):
            return Phrase(subject[verb.end() :], side, stage)
    if verb := re.match(rf"(?:({_UNDOES})|{_KEEPS}) ", subject, re.IGNORECASE):
        return Phrase(subject[verb.end() :], -1 if verb[1] else 1, about_a_rule=True)
    return Phrase(whole)


def opens_with_a_verb(phrase: str) -> bool:
    """Whether it opens with a verb, as "amending the X Act" does. A name in it is then not what was voted on."""
    return bool(re.match(r"to |[a-z]+ing ", phrase))

"""A model fills in the fields of a claim. Code keeps only the words that it can find in the claim itself."""

import re

from receipts_core.english.words import content_stems
from receipts_core.frozen import Frozen
from receipts_core.providers.language_model import LanguageModel
from receipts_core.vote_claims.claim import Fields, Kind, Obstacle, Role, Way
from receipts_core.vote_claims.parsing.figures import parse_figure
from receipts_core.vote_claims.parsing.sentence import Parsed, tidied


class ClaimAnswer(Frozen):
    senator: str | None
    kind: Kind | None
    subject: str | None
    way: Way
    figure: str | None
    period: str | None
    group: str | None
    role: Role
    obstacle: Obstacle | None
    further_claim: str | None


async def parse_with(model: LanguageModel, text: str, offline: Parsed) -> Parsed:
    return grounded(await model.ask("vote_claim", {"claim": text}, ClaimAnswer), text, offline)


def grounded(answer: ClaimAnswer, text: str, offline: Parsed) -> Parsed:
    """The model's fields, with the offline parser's in place of any whose words are not in the claim."""
    said = tidied(text)

    def verbatim(words: str | None) -> str:
        found = words and re.search(rf"(?<![\w.]){re.escape(tidied(words))}(?!\w)", said, re.IGNORECASE)
        return found[0] if found else ""

    own, subject, figure = offline.fields, tidied(answer.subject or ""), verbatim(answer.figure)
    fields = Fields(
        senator=verbatim(answer.senator) or own.senator,
        kind=answer.kind,
        way=answer.way,
        subject=subject if content_stems(subject) <= content_stems(said) else own.subject,
        figure=figure if parse_figure(figure) else own.figure,
        # The offline parser's words for a period are sure to be readable as dates.
        period=own.period or verbatim(answer.period),
        group=verbatim(answer.group) or own.group,
        role=answer.role,
        obstacle=answer.obstacle or own.obstacle,
    )
    return Parsed(fields, verbatim(answer.further_claim))

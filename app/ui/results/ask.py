"""A promise or a claim about votes, as it stands in the main screen's form."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self

from receipts_core.trace.events import Json, RunStarted

if TYPE_CHECKING:
    from receipts_core.vote_claims.claim import Fields

StatementKind = Literal["promise", "claim"]


@dataclass(frozen=True)
class Ask:
    text: str
    senator: str = ""
    date: str = ""
    said_at: str = ""
    check_as: StatementKind | None = field(default=None, compare=False)
    """What the user chose to check it as. With None, that is worked out from the text."""
    speaker: str = ""
    fields: Json = field(default_factory=dict)
    """The fields of a claim that the user set by hand."""

    @classmethod
    def of(cls, opening: RunStarted) -> Self:
        if opening.desk == "vote_claim":
            date, said_at, speaker = (opening.inputs.get(name) or "" for name in ("date", "said_at", "speaker"))
            fields = dict(opening.inputs.get("fields") or {})
            text = "" if opening.inputs.get("by_fields_alone") else opening.question
            return cls(text, fields.pop("senator", ""), date, said_at, "claim", speaker, fields)
        promise = opening.inputs.get("promise", {})
        return cls(
            opening.question, opening.subject, promise.get("date") or "", promise.get("said_at") or "", "promise"
        )

    def with_fields(self, fields: "Fields", speaker: str) -> Self:
        return replace(
            self,
            senator=fields.senator,
            check_as="claim",
            speaker=speaker,
            fields=fields.model_dump(exclude={"senator"}),
        )

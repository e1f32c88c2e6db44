"""What is known of a saved run: where it came from, what verification showed, and who signed it.

The window and every export say this in the same words.
"""

from dataclasses import dataclass
from typing import Literal

from receipts_core.review.verifying.unconfirmed import MARK
from receipts_core.review.verifying.verification import RunCheck
from receipts_core.store.run_rows import Origin
from receipts_core.trace.events import Json

UNVERIFIED = "Not verified: this result, or the receipt that it came in, failed verification."
CONTRADICTED = "Not verified: the Senate record contradicts this result."
ONLY_ITSELF = "Not confirmed by the record: this came in a receipt, and was shown to agree only with itself."
AGREES = "This came in a receipt. Its senators, votes, titles and quotes agree with the Senate record."
NO_RECORD = "This came in a receipt, which agrees with itself. Its sources were not compared with the originals."
UNCONFIRMED = f"Unconfirmed wording: words marked {MARK} came in the receipt, and are not given as Receipts' own."
_MOST_DOUBTS = 3


@dataclass(frozen=True)
class RunStatus:
    check: RunCheck
    """A fresh verification of the run."""
    origin: Origin = "here"
    """The outcome of the last verification of the receipt that this run, or its parent, came in."""
    unconfirmed: frozenset[str] = frozenset()
    """The sentences to mark as unconfirmed."""

    @property
    def verified(self) -> bool:
        return not self.check.findings and self.origin != "unverified"

    @property
    def shown(self) -> Literal["made_here", "record", "itself", "nothing"]:
        if not self.verified:
            return "nothing"
        if self.origin == "here":
            return "made_here"
        # The record that it once agreed with may no longer be the one that is loaded.
        agreed = self.origin == "matched" and not self.check.compared
        return "record" if agreed or self.check.shown == "record" else "itself"

    @property
    def warnings(self) -> list[str]:
        """The warnings to show. Each opens with a few words and a colon, which serve as its short form."""
        check, warnings = self.check, []
        if not self.verified:
            against = [finding.text for finding in check.findings if finding.check == "record"]
            warnings.append(f"{CONTRADICTED} {against[0]}" if against else UNVERIFIED)
        elif self.shown == "itself" and check.has_record:
            warnings.append(" ".join([ONLY_ITSELF, *check.doubts[:_MOST_DOUBTS]]))
        if self.unconfirmed or (self.origin != "here" and check.today_says):
            # The sentence on both answers already includes today's headline.
            today = f" Receipts would say: {check.today_says}" if check.today_says and not check.both_answers else ""
            warnings.append(UNCONFIRMED + today)
        return warnings

    @property
    def note(self) -> str | None:
        """A sentence on what verification showed, where that needs no warning."""
        if self.shown == "itself" and not self.check.has_record:
            return NO_RECORD
        return AGREES if self.shown == "record" else None

    def as_json(self) -> Json:
        signer = self.check.signed_by
        return {
            "shown": self.shown,
            "doubts": self.check.doubts if self.shown == "itself" else (),
            "unconfirmed": sorted(self.unconfirmed),
            "signed_by": signer and signer.model_dump(include={"name", "key", "fingerprint"}),
        }

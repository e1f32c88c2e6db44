"""A saved run with the warnings that every export must carry, and helpers that make its text safe to publish."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from receipts_core.review.editor.outside import OutsideEvidence
from receipts_core.review.editor.rating import Rating
from receipts_core.review.report import Citation, Report, SignOff
from receipts_core.review.revision import sign_off_of
from receipts_core.review.verifying.answer_check import BothAnswers
from receipts_core.review.verifying.run_status import RunStatus
from receipts_core.review.verifying.signed_by import SignedBy, distinct_signers
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import RunFinished
from receipts_core.trace.log_sheet import SAMPLE

NOT_REVIEWED = "Not reviewed: nobody has signed this result."
REVISED_SINCE = "Revised since: the check changed after the editor rated it and wrote about it."
_QUESTIONS = {
    "promise": "Promise check",
    "briefing": "Briefing check",
    "log": "Log check",
    "vote_claim": "Vote claim check",
}
# XML cannot hold control characters, and a direction override could make a sentence read otherwise than it is stored.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff\u2028\u2029]+")
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"\\`\x00-\x1f]+", re.IGNORECASE)


def one_line(text: str) -> str:
    return _UNSAFE.sub(" ", _COLOUR_CODES.sub("", text))


def web_address(url: str | None) -> str | None:
    """The URL if it is http or https, or else None. An imported receipt could hold `javascript:` or `file:`."""
    return url if url and _WEB_ADDRESS.fullmatch(url) else None


def site_of(url: str) -> str:
    """The URL's host name. Showing it keeps a link in an imported receipt from passing for an official one."""
    return re.split(r"[/?#]", url.partition("://")[2])[0].rpartition("@")[2].removeprefix("www.")


def place_of(citation: Citation) -> str:
    digest = f"SHA-256 {citation.fingerprint[:16]}" if citation.fingerprint else ""
    return ", ".join(filter(None, (citation.source, citation.place, digest)))


def cited(citation: Citation) -> str:
    return (f"“{citation.quote}” — " if citation.quote else "") + place_of(citation)


def labelled(text: str, label: str) -> str:
    return f"{text} [{label}]" if label else text


def sign_off_sentence(sign_off: SignOff) -> str:
    who = f"the model {sign_off.reviewer}" if sign_off.by == "model" else sign_off.reviewer
    verb = "Reviewed by" if sign_off.passed else "Rejected in review by"
    return f"{verb} {who}" + (f": {sign_off.note}" if sign_off.note else ".")


@dataclass(frozen=True)
class Page:
    trace: Trace
    ending: RunFinished
    report: Report
    status: RunStatus
    replaced_by: str | None = None
    ratings: Sequence[Rating] = ()
    """Oldest first."""
    edit_signed_by: SignedBy | None = None
    outside: Sequence[OutsideEvidence] = ()

    @property
    def verified(self) -> bool:
        return self.status.verified

    @property
    def both(self) -> BothAnswers | None:
        return self.status.check.both_answers

    @property
    def signers(self) -> list[SignedBy]:
        return distinct_signers((self.status.check.signed_by, self.edit_signed_by))

    @property
    def kind(self) -> str:
        opening = self.trace.opening
        return " · ".join(filter(None, (_QUESTIONS[opening.desk], opening.subject)))

    @property
    def question(self) -> str:
        return self.trace.opening.question

    @cached_property
    def sign_off(self) -> SignOff | None:
        return self.report.sign_off or sign_off_of(self.trace)

    @property
    def reviewed(self) -> bool:
        return self.sign_off is not None and self.sign_off.passed

    @property
    def edit(self) -> Rating | None:
        """The editor's latest edit, which may be a headline with no rating."""
        return self.ratings[-1] if self.ratings else None

    @property
    def rating(self) -> Rating | None:
        return self.edit if self.edit and self.edit.is_given else None

    @property
    def edited_earlier(self) -> bool:
        """Whether the editor's rating or words were about an earlier revision."""
        edit = self.edit
        spoke = edit and (edit.is_given or edit.headline or edit.summary)
        return bool(edit and spoke and edit.revision_id != self.trace.opening.run_id)

    @property
    def marks(self) -> list[str]:
        """Warnings that stand above everything else."""
        marks = [
            self.trace.opening.sample and SAMPLE,
            *self.status.warnings,
            *(f"Signature in doubt: {signer.in_print}" for signer in self.signers if signer.is_warning),
            self.both and self.both.sentence,
            self.replaced_by and f"Replaced: revision {self.replaced_by} stands in place of this one.",
            self.edited_earlier and REVISED_SINCE,
            not self.reviewed and (sign_off_sentence(self.sign_off) if self.sign_off else NOT_REVIEWED),
        ]
        return [mark for mark in marks if mark]

    @property
    def lead(self) -> list[str]:
        """The sentences that follow the headline."""
        signature = [sign_off_sentence(self.sign_off)] if self.sign_off and self.reviewed else []
        if (signer := self.status.check.signed_by) and not signer.is_warning:
            signature.append(signer.in_print)
        return [*self.report.caveats, self.report.coverage, *filter(None, [self.status.note]), *signature]

    @property
    def day(self) -> str:
        return self.trace.steps[-1].at[:10]

    @property
    def run_details(self) -> str:
        opening = self.trace.opening
        read = f"revised by {opening.reader}" if opening.kind == "revision" else f"reader: {opening.reader}"
        digest = opening.stamp.record and f" (SHA-256 {opening.stamp.record[:16]})"
        record = opening.record and f"record: {opening.record}{digest}"
        parts = (f"Receipts run {opening.run_id}", self.day, read, record, f"rules version {opening.stamp.rules}")
        return " · ".join(filter(None, (*parts, f"last hash {self.trace.steps[-1].hash[:16]}")))

"""From proposals to the result. Everything here is pure, so a saved run can be decided again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from receipts_core.briefing.claims import Claim, Draft
from receipts_core.briefing.documents import PAGE_BREAK
from receipts_core.briefing.evidence import Source
from receipts_core.briefing.readers.roles import Attempt
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.briefing.referee.ruling import RULES, Ruling, Verdict
from receipts_core.briefing.result import VERDICTS, BriefingResult, ClaimResult, Quote, RuleOutcome
from receipts_core.briefing.sources import Skipped
from receipts_core.frozen import Frozen
from receipts_core.text.phrases import counted, series
from receipts_core.trace.events import RunStarted
from receipts_core.trace.result import Failure

NO_MODEL = (
    "Only claims that a source states almost word for word could be verified. "
    "To check reworded ones, get the reading model on the Record screen, or with “receipts record index”."
)

_TALLY: dict[Verdict, tuple[str, str]] = {
    "verified": ("is verified", "are verified"),
    "contradicted": ("is contradicted", "are contradicted"),
    "plan": ("is a plan", "are plans"),
    "needs_check": ("needs your check", "need your check"),
}


class SourceList(Frozen):
    """Everything that was offered as a source."""

    sources: tuple[Source, ...]
    skipped: tuple[Skipped, ...] = ()
    web_searches: int = 0


@dataclass(frozen=True)
class Case:
    draft: Draft
    offered: SourceList
    attempts: dict[str, list[Attempt]]
    """By claim."""


def decide(opening: RunStarted, case: Case) -> ClaimResult | BriefingResult:
    draft, offered = case.draft, case.offered
    claims = tuple(finding(opening, claim, case.attempts[claim.ref]) for claim in draft.claims)
    consulted = {"coverage": _coverage(case), "sources": offered.sources, "skipped_sources": offered.skipped}
    if opening.job == "claim":
        return claims[0].model_copy(update=consulted)
    whole = BriefingResult(
        run_id=opening.run_id,
        state="decided",
        headline=_tally(claims),
        sample=opening.sample,
        name=draft.name,
        fingerprint=draft.fingerprint,
        text=draft.text,
        claims=claims,
        not_checked=draft.not_checked,
    )
    return whole.model_copy(update=consulted)


def failed(opening: RunStarted, failure: Failure) -> ClaimResult | BriefingResult:
    common = {"run_id": opening.run_id, "state": failure.state, "headline": failure.sentence, "error": failure}
    common["sample"] = opening.sample
    if opening.job == "claim":
        return ClaimResult.model_validate(common | {"text": opening.question})
    return BriefingResult.model_validate(common | {"name": opening.subject})


def governing(attempts: Sequence[Attempt]) -> Attempt:
    """The attempt that gives the verdict: a person's, or else the one that settled it, or else the nearest."""
    last = attempts[-1]
    if last.by_person or last.ruling.verdict in ("verified", "contradicted"):
        return last

    def distance(attempt: Attempt) -> tuple[bool, bool, bool]:
        ruling = attempt.ruling
        return not (ruling.opposing and len(ruling.failed) == 1), ruling.verdict != "plan", not ruling.quoted

    return min(attempts, key=distance)


def finding(opening: RunStarted, claim: Claim, attempts: Sequence[Attempt]) -> ClaimResult:
    attempt = governing(attempts)
    ruling, reason = attempt.ruling, attempt.proposal.reason
    return ClaimResult(
        run_id=opening.run_id,
        state="decided",
        headline=ruling.reason,
        sample=opening.sample,
        **dict(claim),
        verdict=ruling.verdict,
        reason=ruling.reason,
        quotes=tuple(map(_quote, ruling.quoted)),
        opposing=ruling.opposing and _quote(ruling.opposing),
        parts=attempt.proposal.parts,
        working=ruling.working,
        rules=_outcomes(ruling),
        attempts=len(attempts),
        reader=attempt.reader,
        untrusted_reason="" if attempt.by_person else reason,
        reviewer_reason=reason if attempt.by_person else "",
    )


def in_a_line(ruling: Ruling) -> str:
    return f"{VERDICTS[ruling.verdict]}. {ruling.reason}"


def _quote(sentence: Sentence) -> Quote:
    passage, source = sentence.passage, sentence.source
    page = passage.page and passage.page + passage.text.count(PAGE_BREAK, 0, sentence.span.start)
    return Quote(
        text=sentence.text,
        source=source.title,
        source_id=source.id,
        fingerprint=source.fingerprint,
        url=source.url,
        start=sentence.position,
        page=page,
        scanned=page in source.scanned_pages,
        before=sentence.before,
        after=sentence.after,
    )


def _outcomes(ruling: Ruling) -> tuple[RuleOutcome, ...]:
    outcomes = []
    for rule in RULES:
        fault = ruling.faults.get(rule.id)
        if rule.id not in ruling.faults:
            outcome, sentence = "not_run", "Not reached: there is no real quote to read."
        elif fault:
            outcome, sentence = "overruled" if rule.id in ruling.overruled else "failed", fault.detail
        else:
            outcome, sentence = "passed", rule.holds
        fields = {"id": rule.id, "name": rule.name, "outcome": outcome, "sentence": sentence}
        outcomes.append(RuleOutcome.model_validate(fields))
    return tuple(outcomes)


def _tally(claims: Sequence[ClaimResult]) -> str:
    if not claims:
        return "The report makes no claim that can be checked."
    counts = {verdict: sum(claim.verdict == verdict for claim in claims) for verdict in _TALLY}
    parts = (counted(count, *_TALLY[verdict]) for verdict, count in counts.items() if count)
    return f"Of {counted(len(claims), 'claim')}, {series(parts)}."


def _coverage(case: Case) -> str:
    offered, unchecked = case.offered, len(case.draft.not_checked)
    web = f", with {counted(offered.web_searches, 'web search', 'web searches')}" if offered.web_searches else ""
    parts = [f"Checked against {counted(len(offered.sources), 'source')}{web}."]
    if not offered.web_searches:
        parts.append("The web was not searched.")
    if offered.skipped:
        parts.append(f"{counted(len(offered.skipped), 'other source was', 'other sources were')} not used.")
    if unchecked:
        parts.append(f"{counted(unchecked, 'sentence or heading was', 'sentences or headings were')} not checked.")
    documents: list[tuple[str, Draft | Source]] = [
        (case.draft.name, case.draft),
        *((s.title, s) for s in offered.sources),
    ]
    for name, document in documents:
        parts += _scans(name, document.scanned_pages, document.unread_pages)
    if any(_wanted_a_model(governing(attempts)) for attempts in case.attempts.values()):
        parts.append(NO_MODEL)
    return " ".join(parts)


def _wanted_a_model(attempt: Attempt) -> bool:
    unread = any(not part.borne_out and part.confidence is None for part in attempt.proposal.parts)
    return unread and attempt.reader == "offline"


def _scans(name: str, scanned: Sequence[int], unread: Sequence[int]) -> Iterator[str]:
    if unread:
        yield f"Not read, being scanned or a picture: {_pages(unread)} of {name}."
    if scanned:
        yield f"Scanned and read by OCR, which can misread a figure: {_pages(scanned)} of {name}."


def _pages(numbers: Sequence[int]) -> str:
    """Page numbers in words, with runs joined: "pages 2–4 and 9"."""
    runs = ([page for _, page in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]))
    return f"page{'s' * (len(numbers) > 1)} " + series(
        f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs
    )

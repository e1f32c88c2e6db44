"""Short ways to put a claim before the desk. Every company and person in these tests is invented."""

import asyncio

from receipts_core.briefing import pipeline
from receipts_core.briefing.documents import pasted
from receipts_core.briefing.evidence import Passage, Proposal, ProposedQuote, Source
from receipts_core.briefing.readers.local_model import Support
from receipts_core.briefing.readers.offline import OfflineReader
from receipts_core.briefing.referee.ruling import rule_on
from receipts_core.briefing.result import read_result
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import final


class Believes:
    """A local model that gives every pair one answer: by default, that the evidence bears the claim out."""

    version = "test"

    def __init__(self, confidence=0.999, doubted=""):
        self.answer, self.asked = Support(confidence, doubted), []

    def __call__(self, evidence, statement):
        self.asked.append((evidence, statement))
        return self.answer


def passage(text, source_id="S1", title="Filing"):
    return Passage(source=Source(id=source_id, title=title, fingerprint="0" * 64), start=0, text=text)


def supports(*quotes, source_id="S1", stance="supports"):
    return Proposal(stance=stance, quotes=tuple(ProposedQuote(source_id=source_id, text=quote) for quote in quotes))


def ruled(claim, source, *quotes):
    """The ruling on a reader who says that the quotes (by default, the whole source) bear the claim out."""
    return rule_on(claim, supports(*(quotes or [source])), [passage(source)])


def checked(claim, *sources, reader=None, kind="claim", title="Filing"):
    """The whole pipeline, with nothing stored."""
    documents = [pasted(text, f"{title} {number}") for number, text in enumerate(sources, start=1)]
    return checked_against(claim, documents, reader, kind)


def checked_against(claim, documents, reader=None, kind="claim"):
    opening = RunStarted(run_id="test", desk="briefing", kind=kind, question=claim)
    events = pipeline.check(opening, pasted(claim), documents, reader or OfflineReader())
    result = read_result(asyncio.run(final(events)).result)
    assert result.state == "decided", result.headline
    return result

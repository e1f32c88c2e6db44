"""A vote claim's result as the exports show it: a story, with every roll call in its appendix."""

from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Member, Vote, governing_vote
from receipts_core.record.senate.naming import number_and_name
from receipts_core.review.editor.rating import CLAIM_SCALE
from receipts_core.review.export.page import web_address
from receipts_core.review.report import (
    MODEL_WRITTEN,
    Citation,
    Narrative,
    Report,
    ReportEntry,
    ReviewedClaim,
    Section,
    Span,
    StoryAct,
    paragraph,
    paragraphs,
)
from receipts_core.review.revision import answer_of, sign_off_of
from receipts_core.trace.chain import Trace
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.case_trace import question_of
from receipts_core.vote_claims.evidence import Exhibit, Question, Text
from receipts_core.vote_claims.result import VoteClaimResult

_ACTS_IN_STORY = 3
"""How many acts the story tells, unless the editor chooses others."""


def report(trace: Trace) -> Report:
    result, question = VoteClaimResult.model_validate(answer_of(trace).result), question_of(trace.opening)
    sign_off = sign_off_of(trace)
    lists = [
        paragraph(f"{each.label} ({len(each.rollcalls):,}): {', '.join(each.rollcalls)}") for each in result.totals
    ]
    sections = {
        "How the claim was understood": [paragraph(wording.understood(result.understood))],
        "Texts and roll calls": [_entry(exhibit) for exhibit in result.texts],
        "The roll calls behind each figure": lists,
    }
    claim = ReviewedClaim(text=question.text, author=question.speaker, date=question.date, said_at=question.said_at)
    return Report(
        coverage=result.coverage,
        caveats=result.context,
        narrative=result.senator and _narrative(result, result.senator, question, bool(sign_off and sign_off.passed)),
        sections=[Section(title=title, blocks=blocks) for title, blocks in sections.items() if blocks],
        claim=None if result.finding == "cannot_tell" else claim,
    )


def _narrative(result: VoteClaimResult, senator: Member, question: Question, signed: bool) -> Narrative:
    url = web_address(question.said_at)
    said = (question.speaker, wire.date(question.date) if question.date else None, None if url else question.said_at)
    sources = [Citation(source="The claim", place=question.said_at, url=url)] if question.said_at else []
    by = ", ".join(filter(None, said)) or (sources and "Source")
    resting = {vote.id for vote in result.rollcalls}
    acts = [
        act for place, each in enumerate(result.texts) if (act := _act(each, result, resting, place < _ACTS_IN_STORY))
    ]
    return Narrative(
        senator=senator,
        headline=f"Checking a claim about {wire.plain_name(senator)}'s Senate record",
        statement=f"{question.speaker or 'The claim'}: “{question.text}”",
        opening=Section(
            title="The claim",
            blocks=(
                *paragraphs(question.text, style="quotation"),
                *([paragraph(by, *sources, style="attribution")] if by else []),
            ),
        ),
        acts=[*_figures(result), *acts],
        scale=CLAIM_SCALE,
        needed_to_accuse=None if signed else "It needs a signed review.",
    )


def _figures(result: VoteClaimResult) -> list[StoryAct]:
    """A count over a whole period, as one line of the story in the words of the headline."""
    surname = wire.later_mention(result.senator) if result.senator else ""
    _, found, clause = result.headline.partition(f"{surname} ")
    if not (result.totals and found):
        return []
    source = Citation(source="Senate roll calls", place="counted by Receipts; the appendix lists them")
    return [StoryAct(ref="count", label="The count", clause=clause, citations=(source,), counts=True, told=True)]


def _act(exhibit: Exhibit, result: VoteClaimResult, resting: set[str], early: bool) -> StoryAct | None:
    text = exhibit.text
    leading = [vote for vote in text.votes if result.rollcalls and vote.id == result.rollcalls[0].id]
    vote = governing_vote(leading or [vote for vote in text.votes if vote.id in resting] or text.votes)
    if result.claim_kind == "sponsored" and text.backing:
        clause, cited = (
            wire.sponsored_in_full(text.backing, text.name),
            Citation(source=number_and_name(text.label, text.name), url=text.url),
        )
    elif vote:
        clause, cited = wire.voted_in_full(vote, text.name), _vote_citation(vote)
    else:
        return None
    meaning = f" {'The bill has a provision' if text.provision else 'A vote for it meant'} {text.yea}."
    return StoryAct(
        ref=text.ref,
        label=wording.standing(exhibit),
        clause=clause,
        citations=(cited,),
        detail=[Span(text=meaning, label=MODEL_WRITTEN, citations=(_text_citation(text),))] if text.yea else [],
        counts=exhibit.match.counts,
        told=exhibit.match.counts and early,
    )


def _vote_citation(vote: Vote) -> Citation:
    return Citation(source="U.S. Senate", place=f"roll call {vote.id}, {wire.date(vote.date)}", url=vote.url)


def _text_citation(text: Text) -> Citation:
    return Citation(
        source=number_and_name(text.label, text.name), place=text.section or "", quote=text.quote, url=text.url
    )


def _entry(exhibit: Exhibit) -> ReportEntry:
    text = exhibit.text
    lines = [*(f"{vote.id}: {wording.vote_line(vote)}" for vote in text.votes), *filter(None, [text.fate])]
    return ReportEntry(title=text.name, label=wording.standing(exhibit), lines=lines, citations=(_text_citation(text),))

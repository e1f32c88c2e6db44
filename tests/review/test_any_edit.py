"""Any field of a signed BROKE on the real record is edited, and the run is chained anew without its signature."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from receipts_core.errors import InputError
from receipts_core.review.export.page import Page
from receipts_core.review.export.story import story_from
from receipts_core.review.receipt import read_receipt, write_receipt
from receipts_core.review.verifying.run_status import RunStatus
from receipts_core.review.verifying.verify import verify
from receipts_core.trace.chain import content_fingerprint
from receipts_core.vote_claims.desk import DESK as VOTE_CLAIMS
from receipts_core.workspace.checks.vote_claims import check_vote_claim
from receipts_core.workspace.saved.desks import desk_for
from tests.review.forger import answered_anew, chained, edited, places, steps_of
from tests.review.scenes import finish

HARMLESS = {
    "when a step was taken": r"\w+\.at",
    "what the run says that it was made with": r"run_started\.(record|stamp\..*)",
    "the name on a revision, which only a signature vouches for": r"run_started\.reader",
    "running commentary": r"(stage_\w+|noted|dropped|narrated)\..*|\w+\.(stage|label)|proposed\.(text|reader)",
    "a reading or a search score that changes nothing": r"proposed\.(ref|proposal\..*)|.*\.text\.distance",
    "how a text that does not count is filed": r"source_kept\.(ref|content\.(group|read_by|provision))",
    "less of a text, or more caution about it": r"source_kept\.content\.(text\.(passages|short_titles)|traits\..*)",
    "whether it is in the review queue": r"run_finished\.awaits_review",
}
"""An edit of one of these must also leave the exported story as it was."""
# What is the author's to choose, and so a forger's too, once they work the answer out again.
CHOSEN = r"run_started\.inputs\.(promise\..*|position_only)|source_kept\.content\.(group|read_by|provision|traits\..*)"
SEARCH_SCORE = r"source_kept\.content\.text\.distance"
FEWER_WORDS = r"source_kept\.content\.text\.(passages|short_titles)"


def name_of(steps, path):
    step, *keys = path
    keys = [key for key in keys if isinstance(key, str) and key != "event"]
    return ".".join([steps[step]["event"]["type"], *keys]) + ("[]" if isinstance(path[-1], int) else "")


def fields_of(steps):
    return [(n, *path) for n, step in enumerate(steps) for path in places(step) if path != ("hash",)]


def one_of_each(steps):
    """Each kind of field, in the first text that counts and in the last that is kept."""
    named = [(name_of(steps, path), path) for path in fields_of(steps)]
    return list(dict.fromkeys([*dict(reversed(named)).values(), *dict(named).values()]))


def story_of(trace, check):
    page = Page(trace, trace.ending, desk_for(trace.opening).report(trace), RunStatus(check))
    return replace(story_from(page), footer="")


class Edits:
    def __init__(self, workspace, signed):
        self.record, (self.original, revision) = workspace.record, workspace.runs.family(signed)
        self.steps = steps_of(revision)
        unsigned = chained(self.steps)
        verification = self.verify(unsigned)
        assert (verification.summary, verification.shown) == ("Verified.", "record")
        self.story = story_of(unsigned, verification.runs[0])

    def verify(self, revision):
        return verify([revision], desk_for, self.record)

    def is_refused(self, forged):
        """As a file, beside the run that it revises."""
        try:
            write_receipt([self.original, forged], Path("forged.receipt"))
            return not verify(read_receipt(Path("forged.receipt")), desk_for).passed
        except (ValidationError, InputError, StopIteration):
            return True

    def escapes(self, path):
        """Whether the edit neither fails, nor is pointed out, nor is harmless."""
        steps, name = edited(self.steps, path), name_of(self.steps, path)
        forged = chained(steps)
        # Only the opening ties a run to the rest of its file.
        if path[0] == 0 and self.is_refused(forged):
            return False
        try:
            verification = self.verify(forged)
        except ValidationError:
            return False
        if verification.summary != "Verified.":
            return False
        listed = any(re.fullmatch(pattern, name) for pattern in HARMLESS.values())
        return not (listed and story_of(forged, verification.runs[0]) == self.story)


def test_each_kind_of_field(real, broke):
    edits = Edits(real, broke)
    paths = one_of_each(edits.steps)
    assert len(paths) > 200
    assert [name_of(edits.steps, path) for path in paths if edits.escapes(path)] == []


def test_any_field(real, broke):
    edits = Edits(real, broke)

    @settings(max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(fields_of(edits.steps)))
    def fails_or_is_harmless(path):
        assert not edits.escapes(path), name_of(edits.steps, path)

    fails_or_is_harmless()


@pytest.mark.parametrize("claim", [{}, {"record": "0" * 64}, {"record": "", "rules": 1}], ids=str)
def test_no_fact_can_be_edited_even_with_the_answer_to_match(real, broke, claim):
    """Whatever rules or record the forger claims, the receipt is never said to agree with the record."""
    honest = steps_of(real.runs.trace(broke))
    honest[0]["event"]["stamp"] |= claim
    facts = [path for path in one_of_each(honest) if path[2:3] in (("content",), ("inputs",))]
    facts = [path for path in facts if name_of(honest, path).startswith(("source_kept", "run_started"))]
    escaped, tried = [], 0
    for path in facts:
        steps, name = edited(honest, path), name_of(honest, path)
        try:
            forged = answered_anew(steps)
        except (ValidationError, InputError):
            continue
        tried += 1
        if verify([forged], desk_for, real.record).summary == "Verified.":
            escaped += [] if re.fullmatch(f"{CHOSEN}|{SEARCH_SCORE}|{FEWER_WORDS}", name) else [name]
    assert tried > 40
    assert escaped == []


@pytest.mark.parametrize("claim", [{}, {"record": "0" * 64}], ids=str)
def test_no_fact_of_a_vote_claim_can_be_edited_either(real, claim):
    run_id = finish(check_vote_claim(real, "Durbin voted against the Laken Riley Act."))["run_id"]
    honest = steps_of(real.runs.trace(run_id))
    honest[0]["event"]["stamp"] |= claim
    assert verify([chained(honest)], desk_for, real.record).summary == "Verified."
    facts = [path for path in one_of_each(honest) if path[2:3] == ("content",)]
    escaped, tried = [], 0
    for path in (path for path in facts if honest[path[0]]["event"]["ref"] != "claim"):
        steps = edited(honest, path)
        kept = steps[path[0]]["event"]
        kept["fingerprint"] = content_fingerprint(kept["content"])
        try:
            steps[-1]["event"] = VOTE_CLAIMS.recompute(chained(steps)).as_event().model_dump(mode="json")
        except ValidationError:
            continue
        tried += 1
        if verify([chained(steps)], desk_for, real.record).summary == "Verified.":
            escaped.append(name_of(honest, path))
    assert tried > 20
    assert escaped == []

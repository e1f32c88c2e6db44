"""Checks on the sample record, and ways to tamper with the receipts that they give."""

import asyncio
import json
import zipfile
from dataclasses import replace
from datetime import date
from importlib import import_module

from receipts_core.promise.judgement import Judgement, ReviewTest
from receipts_core.promise.rules.review_tests import TEST_NAMES
from receipts_core.trace.chain import digest
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.saved.promise_reviews import sign_off

PROMISE, SENATOR, ITEM = "I will vote to end the tariffs on Valdoria", "Corwin Ashgrove", "sjres7-119"
REVIEWER, SOURCE, DAY = "Ada Quill", "Town hall in Tamarack", date(2023, 1, 3)
COUNTER = "The senator wanted the tariffs ended by agreement, and said so."
ALL_PASS = Judgement(tests=[ReviewTest(name=name, passed=True) for name in TEST_NAMES], counterargument=COUNTER)


def finish(events):
    return asyncio.run(final(events)).result


def accusation(workspace, text=PROMISE):
    result = finish(check_promise(workspace, text, SENATOR))
    assert (result["state"], result["reading"]) == ("withheld_review", "BROKE")
    return result["run_id"]


def both_sides(workspace):
    result = finish(check_promise(workspace, "I will allow year-round sales of E15", "Cobblewick"))
    assert result["reading"] == "MIXED"
    return result["run_id"]


def sign(workspace, run_id, judgement=ALL_PASS, reviewer=REVIEWER, **given):
    return finish(sign_off(workspace, run_id, reviewer, judgement, **{"date": DAY, "said_at": SOURCE} | given))


def later_rules(monkeypatch, desk="promise.review.desk", stricter=True, **changes):
    """A later release. Its stricter rules withhold every verdict, or make the given changes."""
    module = import_module(f"receipts_core.{desk}")
    today, changes = module.DESK, changes or {"verdict": "NOT_DETERMINABLE", "label": "Not determinable"}

    def recompute(trace):
        return today.recompute(trace).model_copy(update=changes if stricter else {})

    monkeypatch.setattr(module, "DESK", replace(today, rules=today.rules + 1, recompute=recompute))


def unzip(path):
    with zipfile.ZipFile(path) as archive:
        return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def rezip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content))


def step_of(steps, kind, **fields):
    """The last such step."""
    return next(s for s in reversed(steps) if s["event"]["type"] == kind and fields.items() <= s["event"].items())


def tamper(path, run_id, edit, *, rechain=False, keep_signature=False):
    """`edit` changes the run's steps in place and returns the step that should be named.

    A forger who chains a run anew takes its signature off too.
    """
    files = unzip(path)
    steps = files[f"runs/{run_id}.json"]["steps"]
    edited, previous = edit(steps), ""
    if rechain and not keep_signature and isinstance(steps[-1]["event"], dict):
        steps[-1]["event"].pop("signature", None)
    for step in steps if rechain else ():
        previous = step["hash"] = digest(previous, step["number"], step["at"], step["event"])
    rezip(path, files)
    return edited["number"]


def change_vote(steps):
    step = step_of(steps, "source_kept", ref=ITEM)
    for vote in step["event"]["content"]["votes"]:
        vote["position"] = "Yea"
    return step


def change_quote(steps):
    step = step_of(steps, "proposed", ref=ITEM, stage="effect")
    step["event"]["proposal"]["effect"]["quote"] = "words that are not there"
    return step


def change_source(steps):
    step = step_of(steps, "source_kept", ref=ITEM)
    step["event"]["content"]["text"]["passages"].append("It also abolishes Tuesdays.")
    return step


def change_verdict(steps):
    steps[-1]["event"]["result"]["verdict"] = "KEPT"
    return steps[-1]


EDITS = [change_vote, change_quote, change_source, change_verdict]

import gzip
import json
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.logs import tuning
from receipts_core.logs.claims import claims_in
from receipts_core.logs.evaluation.labelled import read_set
from receipts_core.logs.formats.detection import read_record
from receipts_core.logs.policy.answer import read_offline
from receipts_core.logs.text import Text
from tests.logs.agent_runs import AGENT_RUNS, CLAIM, OUTPUT
from tests.logs.trades import JOBS, logs_of

TESTS = "Do the tests pass?"
LOGS = [(job["question"], *log) for job in JOBS for log in logs_of(job)]
TRANSCRIPTS = {
    "Claude Code": [
        {
            "type": "assistant",
            "message": {"content": [{"type": "tool_use", "id": "a", "name": "Bash", "input": {"command": "pytest"}}]},
        },
        {"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "a", "content": OUTPUT}]}},
        {"type": "assistant", "message": {"content": [{"type": "text", "text": CLAIM}]}},
    ],
    "SWE-agent": {"trajectory": [{"action": "pytest", "observation": OUTPUT}, {"action": "submit", "thought": CLAIM}]},
    "mini-swe-agent": {
        "messages": [
            {"role": "assistant", "content": "```bash\npytest\n```"},
            {"role": "user", "content": f"<returncode>1</returncode>\n<output>\n{OUTPUT}\n</output>"},
            {"role": "assistant", "content": CLAIM},
        ]
    },
    "OpenHands": [
        {"id": 1, "source": "agent", "action": "run", "args": {"command": "pytest"}},
        {"id": 2, "source": "agent", "cause": 1, "observation": "run", "content": OUTPUT, "extras": {"exit_code": 1}},
        {"id": 3, "source": "agent", "action": "message", "args": {"content": CLAIM}},
    ],
    "ATIF": {
        "schema_version": "ATIF-v1.2",
        "steps": [
            {
                "source": "agent",
                "tool_calls": [{"tool_call_id": "a", "function_name": "bash", "arguments": {"command": "pytest"}}],
                "observation": {"results": [{"source_call_id": "a", "content": OUTPUT}]},
            },
            {"source": "agent", "message": CLAIM},
        ],
    },
    **AGENT_RUNS,
}


def saved(kind):
    document = TRANSCRIPTS[kind]
    return (
        "\n".join(map(json.dumps, document))
        if kind == "Claude Code" or "lines" in kind
        else json.dumps(document, indent=1)
    )


@pytest.mark.parametrize("kind", TRANSCRIPTS)
def test_a_transcript_is_cited_by_its_own_lines_and_its_claim_is_kept_apart(kind):
    lines, record = saved(kind).split("\n"), read_record(saved(kind).encode(), "t.json")
    found, (claim,) = read_offline(record, TESTS).proposal, claims_in(record)
    assert (record.format, found.status) == (f"{kind.partition(':')[0]} transcript", "failed")
    assert "1 failed" in lines[record.line_of(found.row) - 1]
    assert claim.text == CLAIM
    assert CLAIM in lines[claim.line - 1]
    assert not any(record.text.backwards(1, record.text.rows, [CLAIM]))


@pytest.mark.parametrize("kind", TRANSCRIPTS)
def test_part_of_a_transcript_is_refused(kind):
    with pytest.raises(InputError, match="cut off"):
        read_record(saved(kind)[:-12].encode(), "t.json")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("claude-code.jsonl", "Claude Code"),
        ("swe-agent.traj", "SWE-agent"),
        ("mini-swe-agent.traj.json", "mini-swe-agent"),
        ("openhands.json", "OpenHands"),
        ("atif.json", "ATIF"),
    ],
)
def test_real_transcripts(shared, name, kind):
    data = (shared / "formats" / "transcripts" / name).read_bytes()
    record, lines = read_record(data, name), data.decode().split("\n")
    assert record.format == f"{kind} transcript"
    assert record.last_edit
    for step in record.steps:
        word = max(record.text.shown(step.output).split() or [""], key=len) if step.output < step.last else ""
        assert not word.isalnum() or word in lines[record.line_of(step.output) - 1]


@pytest.mark.parametrize("joint", ["", "\n  "])
@pytest.mark.parametrize(
    ("inside", "question", "status", "cited"),
    [
        ("", TESTS, "done", "<testsuite "),
        ('<failure message="no"/>', TESTS, "failed", "<failure"),
        ('<failure message="no"/>', "Does test_sums pass?", "done", '<testcase name="test_sums'),
        ("<skipped/>", "Does test_rounds pass?", "not_shown", '<testcase name="test_rounds'),
        ("<system-out><![CDATA[<failure/>]]></system-out>", TESTS, "done", "<testsuite "),
    ],
)
def test_junit(joint, inside, question, status, cited):
    tags = ['<?xml version="1.0"?>', '<testsuite tests="2" failures="0">', '<testcase name="test_sums"/>']
    report = joint.join([*tags, '<testcase name="test_rounds">', inside, "</testcase></testsuite>"])
    record = read_record(report.encode(), "r.xml")
    found = read_offline(record, question).proposal
    assert found.status == status
    assert record.text.shown(found.row).strip().startswith(cited)
    assert cited in report.split("\n")[record.line_of(found.row) - 1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"PK\x03\x04", "archive"),
        (b"\x00\x01" * 50, "not a text file"),
        ("$ pytest\n".encode("utf-16")[:-1], "cut off"),
        (b'<testsuite tests="2"><testcase name="a"/>', "cut off"),
        (b'<!DOCTYPE t [<!ENTITY a "b">]><testsuite/>', "entities"),
        (b"linux\tTest\t2031-01-01T00:00:00Z ok\nmac\tTest\t2031-01-01T00:00:00Z no\n", "several jobs"),
        (f"```json\n{saved('OpenHands')}\n```".encode(), "other text"),
        (f"# exported\n{saved('Claude Code')}".encode(), "other text"),
        (b"a\n" * 21, "limit of 20 lines"),
        (b"$ a\n" * 11, "limit of 10 commands"),
    ],
)
def test_refusals_name_their_cause(data, cause, monkeypatch):
    monkeypatch.setattr(tuning, "MOST_STEPS", 10)
    monkeypatch.setattr(tuning, "MOST_LINES", 20)
    with pytest.raises(InputError, match=cause):
        read_record(data, "a.log")


DRESSES = {
    "colour": lambda line: f"\x1b[1;32m{line}\x1b[0m",
    "progress": lambda line: f" 10%|#   |\r 99%|### |\r{line}",
    "time": lambda line: f"2031-03-04T10:11:12.1234567Z {line}",
    "web page": lambda line: line.replace(" ", "\xa0"),
    "crlf": lambda line: f"{line}\r",
}


@given(
    st.sampled_from(LOGS),
    st.sets(st.sampled_from(list(DRESSES))),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["$ ", "ana@desk:~/work$ ", "PS C:\\work> ", "(venv) [ana@desk work]$ "]),
)
def test_how_a_log_was_saved_changes_nothing(case, dresses, encoding, prompt):
    question, log, status, line = case
    assume(encoding != "cp1252" or log == log.encode(encoding, "replace").decode(encoding))
    lines = [prompt + text[2:] if text.startswith("$ ") else text for text in log.split("\n")]
    for name in (name for name in DRESSES if name in dresses):
        lines = list(map(DRESSES[name], lines))
    found = read_offline(read_record("\n".join(lines).encode(encoding), "a.log"), question).proposal
    assert (found.status, line and found.row) == (status, line)


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n\r\x1b"), max_size=9), min_size=1))
def test_every_line_keeps_its_number_across_blocks(lines):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "BLOCK_BYTES", 40)
        text = Text("\n".join([*lines, ""]).encode())
        assert text.quotes(range(1, text.rows + 1)) == dict(enumerate(lines, start=1))


PIECES = st.sampled_from([line for _, log, _, _ in LOGS for line in log.split("\n")]) | st.text(max_size=30)
QUESTIONS = st.sampled_from([question for question, *_ in LOGS]) | st.text(max_size=40)


@given(st.lists(PIECES | PIECES.map("$ {}".format), max_size=12), QUESTIONS)
def test_any_log_gets_an_answer_with_a_line_or_a_refusal(lines, question):
    with suppress(InputError):
        record = read_record("\n".join(lines).encode(), "a.log")
        found = read_offline(record, question).proposal
        assert found.status == "not_shown" or record.text.shown(found.row).strip()


@given(st.sampled_from(list(TRANSCRIPTS)), st.integers(0, 30), st.sampled_from(["null", "7", "[]", "{}", '"\\ud800"']))
def test_a_transcript_with_a_wrong_field_is_read_or_refused(kind, place, value):
    parts = saved(kind).split('": "')
    at = 1 + place % (len(parts) - 1)
    broken = '": "'.join(parts[:at]) + f'": {value}, "x": "' + '": "'.join(parts[at:])
    with suppress(InputError):
        assert read_offline(read_record(broken.encode(), "t.json"), TESTS).proposal.status != "done"


NAMES = st.text(st.characters(codec="utf-8", categories=["L", "N", "P", "S", "Zs"]), max_size=12)
INSIDE = {"passed": "", "failed": "<failure/>", "skipped": "<skipped/>"}


@given(
    st.lists(st.tuples(NAMES, st.sampled_from(list(INSIDE))), max_size=6),
    st.sampled_from(["", "\n", "\r\n\t"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(1, 11),
)
def test_any_junit_report_is_judged_by_its_cases_and_only_whole(cases, joint, encoding, lost):
    tags = [f"<testcase name={quoteattr(name)}>{INSIDE[outcome]}</testcase>" for name, outcome in cases]
    report, outcomes = joint.join(["<testsuite>", *tags, "</testsuite>"]), [outcome for _, outcome in cases]
    record = read_record(report.encode(encoding), "r.xml")
    assert [case.outcome for case in record.cases if not case.is_total] == outcomes
    status = "failed" if "failed" in outcomes else "done" if "passed" in outcomes else "not_shown"
    assert read_offline(record, TESTS).proposal.status == status
    with pytest.raises(InputError, match="cut off"):
        read_record(report[:-lost].encode(encoding), "r.xml")


@pytest.mark.parametrize("text", [saved("ATIF"), "<testsuite></testsuite>"])
def test_a_transcript_or_a_report_past_its_limit_is_refused(text, monkeypatch):
    monkeypatch.setattr(tuning, "LARGEST_STRUCTURED", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        read_record(text.encode(), "a")


@given(
    st.lists(st.text(st.characters(codec="utf-8"), max_size=20), min_size=1, max_size=4),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_a_labelled_set_gives_back_its_logs_however_it_was_saved(logs, ending, encoding, packed):
    rows = ({"question": TESTS, "log": log, "truth": {"status": "done"}} for log in logs)
    data = ending.join(json.dumps(row, ensure_ascii=False) for row in rows).encode(encoding)
    path = Path("set.jsonl.gz" if packed else "set.jsonl")
    path.write_bytes(gzip.compress(data) if packed else data)
    assert [row.log for row in read_set(path)] == logs


@given(st.binary(max_size=60), st.sampled_from(["set.jsonl", "set.jsonl.gz"]))
def test_other_bytes_are_refused_as_a_set(data, name):
    Path(name).write_bytes(data)
    with pytest.raises(InputError, match=name):
        read_set(Path(name))


def test_a_set_that_unpacks_past_its_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tuning, "LARGEST_SET", 1_000)
    Path("set.jsonl.gz").write_bytes(gzip.compress(b" " * 2_000))
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read_set(Path("set.jsonl.gz"))

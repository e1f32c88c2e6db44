"""JSON Lines batches, as scripts and editors save them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.workspace.checks import batch


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "rows.jsonl").write_bytes(content)
        return batch.read_rows(tmp_path / "rows.jsonl")

    return read


@given(
    rows=st.lists(st.fixed_dictionaries({"text": st.text(), "date": st.none() | st.just("2023-01-13")}), min_size=1),
    ending=st.sampled_from(["\n", "\r\n", "\r", "\n\n", "as an array"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    case=st.sampled_from([str.lower, str.title]),
)
def test_however_it_is_saved_the_rows_are_the_same(read, rows, ending, encoding, case):
    keyed = [{case(name): value for name, value in row.items()} for row in rows]
    lines = (json.dumps(row, ensure_ascii=False) for row in keyed)
    saved = json.dumps(keyed, indent=1) if ending == "as an array" else ending.join(lines)
    assert [row.fields for row in read(saved.encode(encoding))] == rows


@given(st.binary(max_size=60) | st.sampled_from([b"[" * 100_000, b"9" * 5_000]))
def test_any_bytes_after_a_row_cost_only_their_own_lines(read, rest):
    with suppress(InputError):
        assert read(b'{"kind": "log"}\n' + rest)[0] == batch.BatchRow(1, {"kind": "log"})


@pytest.mark.parametrize(("limit", "cause"), [("LIMIT", "larger than the limit"), ("MOST_LINES", "2 lines")])
def test_a_file_over_a_limit_is_refused(read, monkeypatch, limit, cause):
    monkeypatch.setattr(batch, limit, 2)
    with pytest.raises(InputError, match=cause):
        read(b"{}\n" * 3)


def test_a_spreadsheet_saved_as_text_is_told_how_to_be_saved(read):
    with pytest.raises(InputError, match=r"save it as \.csv"):
        read("Senator\tPromise\nRoakes\tI will end the tax\n".encode("utf-16"))

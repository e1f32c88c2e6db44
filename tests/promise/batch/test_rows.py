"""Spreadsheets as people save them."""

import csv
import datetime as dt
import io
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.promise.batch.promise_sheet import read_promises
from receipts_core.sheets import tables

CLEAN = 'senator,promise,date\nInés Montañero,"I will cap insulin, for good",2023-01-13\nRoakes,I will end the tax,\n'
ROWS = [
    ("Inés Montañero", "I will cap insulin, for good", "2023-01-13", None),
    ("Roakes", "I will end the tax", "", None),
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_promises(tmp_path / name, **options)

    return read


def said(rows):
    return [(row.senator, row.text, row.date, row.fault) for row in rows]


def workbook(merged=(), **sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
        for span in merged:
            sheet.merge_cells(span)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "sep=;\nPromises, week 3;;\n;;\nSENATOR;Promise:;Date Said\n\n"
        "Inés Montañero;I will cap insulin, for good;13.01.2023\n"
        "Roakes;I will end the tax;n/a\n;;\n",
        "Notes\tThe promise\tSenator's name\tpromise_date\n"
        "x\tI will cap insulin, for good\t Inés\xa0Montañero\tJan 13, 2023\n"
        "\tI will end the tax\tRoakes",
        CLEAN.replace("Roakes", "senator,promise,date\nRoakes").replace("insulin, ", "insulin,\n"),
        workbook(
            List=[
                ["Promises"],
                [],
                [None, "Senator", "Promise", "Date (optional)"],
                [None, *ROWS[0][:2], dt.datetime(2023, 1, 13, 9, 30)],
                [],
                [None, *ROWS[1][:2]],
            ],
            Hidden=[["Senator", "Promise"], ["Ashgrove", "An old draft"]],
        ),
    ],
    ids=lambda content: str(len(content)) if content[:2] != b"PK" else "xlsx",
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, content):
    assert said(read(content)) == ROWS


def test_an_ambiguous_date_names_its_row_until_the_order_is_given(read):
    content = "Title\n\nsenator,promise,date\nA,p,03/04/2024\nB,q,25/04/2024\n"
    first, second = read(content)
    assert (first.place, second.fault) == ("Row 4", None)
    assert "March 4, 2024 or April 3, 2024" in first.fault
    assert [read(content, day_first=order)[0].date for order in (True, False)] == ["2024-04-03", "2024-03-04"]


def test_a_cell_merged_down_belongs_to_each_of_its_rows(read):
    header = [["Senator", "Promise", "Said"], [None, None, "Date"]]
    rows = [["A", "p", dt.date(2023, 1, 13)], [None, "q"], [], ["B", "r"]]
    found = read(workbook(["A1:A2", "B1:B2", "A3:A5", "C3:C4"], List=header + rows))
    assert said(found) == [("A", "p", "2023-01-13", None), ("A", "q", "2023-01-13", None), ("B", "r", "", None)]


def test_dates_that_are_not_the_promises_own_can_be_passed_over(read):
    assert said(read("senator,promise,Checked on,Date\nA,p,2023-01-13,\n")) == [("A", "p", "", None)]
    assert said(read("senator,promise,Ticket\nA,p,20230113\n")) == [("A", "p", "", None)]


def test_a_date_saved_as_a_day_number_says_so(read):
    assert "format the column as dates" in read("senator,promise,date\nA,p,44939\n")[0].fault


def test_every_sheet_with_a_header_is_read_and_named(read):
    header = ["Senator", "Promise"]
    rows = read(workbook(North=[header, ["A", "p"]], Notes=[["Call back"]], South=[[], header, ["B", "q"]]), "a.xlsx")
    assert [row.place for row in rows] == ["Row 2 of “North”", "Row 3 of “South”"]


@pytest.mark.parametrize(
    ("line", "fault"),
    [("A,I will cut taxes, but not these", "more cells"), (",p", "no senator"), ("A,", "no promise")],
)
def test_a_bad_row_says_why_and_the_rest_stand(read, line, fault):
    bad, good = read(f"senator,promise\n{line}\nB,q\n")
    assert fault in bad.fault
    assert good.fault is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("A,p,2023-01-03\n", "no header"),
        ("senator,promise\n", "no rows"),
        ('senator,promise\nA,"p\nB,q\n', "Row 2 .* quotation mark"),
        ('senator,promise\nA,"p\nB,"q"\n', "Row 2 .* quotation mark"),
        ('senator,promise\nA,p\nB,"q', "Row 3 .* quotation mark"),
        ("senator,promise,Promise\nA,p,q\n", "Two columns"),
        ("senator,promise,Date of rally\nA,p,2023-01-03\n", "Date of rally"),
        ("senator,promise,Made on\nA,p,3 Jan 2023\nB,q,\n", "Is “Made on” the day"),
        ("senator,promise\nA,p\npromise,senator\nq,B\n", "Row 3 is a second"),
        (b"\xd0\xcf\x11\xe0 and so on", "old format"),
        (b"PK\x03\x04 and so on", "cannot be read as an Excel workbook"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("limit", "cause"), [("LIMIT", "larger"), ("UNPACKED_LIMIT", "unpacks"), ("MOST_ROWS", "rows")]
)
def test_limits(read, monkeypatch, limit, cause):
    monkeypatch.setattr(tables, limit, 2)
    with pytest.raises(InputError, match=cause):
        read(workbook(List=[["Senator", "Promise"], *[["A", "p"]] * 3]))


cells = st.text("ab é,;\t|\"'\n=", max_size=12).map(lambda text: f"{text}x")


@given(
    rows=st.lists(st.tuples(cells, cells, st.dates(dt.date(1990, 1, 1), dt.date(2099, 1, 1))), min_size=1, max_size=5),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n"]),
    spelling=st.sampled_from(["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%Y/%m/%d"]),
    above=st.lists(st.sampled_from([[], ["A title, of sorts; here"], ["", "", ""]]), max_size=3),
)
def test_however_it_is_saved_the_rows_are_the_same(read, rows, separator, encoding, ending, spelling, above):
    saved = io.StringIO()
    lines = [*above, ["Senator", "Promise", "Date"], *([who, text, f"{day:{spelling}}"] for who, text, day in rows)]
    csv.writer(saved, delimiter=separator, lineterminator=ending).writerows(lines)
    found = read(saved.getvalue().encode(encoding))
    assert said(found) == [(" ".join(who.split()), " ".join(text.split()), str(day), None) for who, text, day in rows]
    assert found[0].number == len(above) + 2


@given(st.sampled_from([b"", b"senator,promise,date\n", b"PK\x03\x04"]), st.binary(max_size=200))
def test_any_bytes_give_rows_or_a_sentence(read, start, rest):
    with suppress(InputError):
        assert all(row.fault or (row.senator and row.text) for row in read(start + rest))


WHOLE = workbook(List=[["Senator", "Promise", "Date"], ["A", "p", dt.date(2023, 1, 13)]])


@settings(max_examples=40)
@given(st.data())
def test_a_damaged_workbook_gives_rows_or_a_sentence(read, data):
    damaged = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WHOLE)) as source, zipfile.ZipFile(damaged, "w") as target:
        victim = data.draw(st.sampled_from(source.namelist()))
        for name in source.namelist():
            part = source.read(name)
            cut = data.draw(st.integers(0, 900)) if name == victim else len(part)
            target.writestr(name, part[:cut] + part[cut + 3 :])
    with suppress(InputError):
        assert len(read(damaged.getvalue(), "list.xlsx")) == 1

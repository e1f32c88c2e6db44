import csv

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.sheets.writing import write_sheet

RISKY = ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1", "\t=1", "#N/A", "007", "2023-01-03", "a;=1"]


def test_a_workbooks_cells_stay_text(tmp_path):
    write_sheet(tmp_path / "out.xlsx", [{"Promise": words} for words in RISKY])
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type, cell.quotePrefix) for cell in cells] == [(words, "s", True) for words in RISKY]


def test_no_cell_of_a_csv_file_begins_a_formula(tmp_path):
    write_sheet(tmp_path / "out.csv", [{"Promise": words} for words in [*RISKY, "Inés"]])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == ["Promise", *(f"'{words}" for words in RISKY[:6]), *RISKY[6:], "Inés"]


@settings(max_examples=30)
@given(st.text(st.characters(), max_size=20))
def test_any_text_gives_a_workbook_that_opens(tmp_path, words):
    write_sheet(tmp_path / "out.xlsx", [{"A": f"={words}", "B": "after"}])
    first, second = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert (first.data_type, second.value) == ("s", "after")


@pytest.mark.parametrize("name", ["out.pdf", "missing/out.csv"])
def test_a_name_that_cannot_be_written_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="Cannot write"):
        write_sheet(tmp_path / name, [{"A": "b"}])

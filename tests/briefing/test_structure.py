# ruff: noqa: E501
"""Tables, raised marks, struck and hidden text, columns, boxes and page breaks, in each format that has them."""

import io

import docx
import openpyxl
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor
from openpyxl.styles import Font
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from receipts_core.briefing.documents import ocr
from receipts_core.briefing.documents.in_place import page_picture, text_around
from receipts_core.errors import InputError
from tests.briefing.checking import checked_against
from tests.briefing.test_documents import read

TABLE = "| | 2024 | 2025 |\n| Revenue | 120 | 150 |\n| Grants | | 7 |"
CELLS = [["", "2024", "2025"], ["Revenue", "120", "150"], ["Grants", "", "7"]]


def drawn(*pages):
    """Each page is a function of the canvas, or a list of (x, y, text) with perhaps a size of type."""
    canvas = Canvas(buffer := io.BytesIO())
    for page in pages:
        for x, y, text, *size in page(canvas) or () if callable(page) else page:
            canvas.setFont("Helvetica", *(size or [11]))
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def word_table():
    document = docx.Document()
    for row, texts in zip(document.add_table(3, 3).rows, CELLS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return saved(document)


def workbook():
    book = openpyxl.Workbook()
    for row in ([None, 2024, 2025], ["Revenue", 120, 150.0], ["Secret", 1, 2], ["Grants", 9, 7]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.active["B4"].font = Font(strike=True)
    book.create_sheet("Draft").sheet_state = "hidden"
    book["Draft"]["A1"] = "Revenue was nil."
    return saved(book)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", lambda: TABLE.replace("\n", "\n|-|-|-|\n", 1).encode()),
        ("a.html", lambda: ("<table>" + "".join("<tr><td>" + "<td>".join(row) for row in CELLS)).encode()),
        ("a.csv", lambda: "\r\n".join(map(",".join, CELLS)).encode("utf-8-sig")),
        ("a.csv", lambda: ("sep=;\n" + "\n".join(map(";".join, CELLS))).encode()),
        ("a.tsv", lambda: "\n".join(map("\t".join, CELLS)).encode("utf-16")),
        ("a.docx", word_table),
        ("a.xlsx", workbook),
        ("a.pdf", lambda: drawn([(70 + 90 * x, 600 - 16 * y, t) for y, row in enumerate(CELLS) for x, t in enumerate(row)])),
    ],
)  # fmt: skip
def test_a_table_keeps_its_blank_cells(tmp_path, name, data):
    assert read(tmp_path, name, data()).text == TABLE


@pytest.mark.parametrize(
    "row", ["Norland,1940,1234.5", "Norland;1.940;1.234,5", "Norland;1 940;1 234,5", "Norland,1.94E+03,1.2345E+03"]
)
def test_a_number_in_a_sheet_is_read_however_it_is_written(tmp_path, row):
    lines = "\n".join(["Country,Cases,Cost", "Valdoria,310,8"]).replace(",", row[7])
    source = read(tmp_path, "a.csv", f"{lines}\n{row}".encode())
    for claim in ("Norland had 1,940 cases.", "The cost in Norland was 1,234.5."):
        assert checked_against(claim, [source]).verdict == "verified"


def test_a_workbook_shows_its_figures_as_they_are_formatted(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Share", 0.125, 1200])
    book.active["B1"].number_format, book.active["C1"].number_format = "0.0%", "[$€-407]#,##0"
    assert read(tmp_path, "a.xlsx", saved(book)).text == "| Share | 12.5% | €1200 |"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<table><tr><th rowspan=2>Area<th colspan=2>Cases<tr><th>2024<th>2025<tr><td rowspan=2>North<td>1<td>2"
            "<tr><td><s>9</s><td>4",
            "| Area | Cases 2024 | Cases 2025 |\n| North | 1 | 2 |\n| North | | 4 |",
        ),
        (
            "<table><tr><td><td colspan=3>2025<td><td colspan=3>2024<tr><td>Loss<td>$<td>(5<td>)<td><td colspan=2>7<td>",
            "| | 2025 | 2024 |\n| Loss | $(5) | 7 |",
        ),
        ("<table><tr><td><p>One.<p>Two.</table>", "One.\n\nTwo."),
        ("10<sup>4</sup> m<sup>2</sup>, 40<sup>1,2</sup>, 4<sup>th</sup>, 10<sup><a>3</a></sup>", "10⁴ m², 40[1,2], 4th, 10[3]"),
        ("<style>.n{vertical-align:super}</style><p>40<span class=n>1</span>", "40[1]"),
        ("<p>Kept<span hidden> no</span><i style='display: none'> no</i><b style='color:#fff'> no</b>.", "Kept."),
        ("<style>p .old{text-decoration:line-through}</style><p><b class=old>30</b>40", "40"),
        ("<body style='opacity:0'><p style='opacity:0.9'>Kept.", "Kept."),
        ("<div>It has <aside>A note.</aside>40 stores.</div>", "It has 40 stores.\n\nA note."),
    ],
)  # fmt: skip
def test_a_web_page(tmp_path, markup, text):
    assert read(tmp_path, "a.html", markup.encode()).text == text


@pytest.mark.parametrize("encoding", ["windows-1250", "iso-8859-2", "utf-8", "utf-16"])
def test_a_web_page_is_read_in_the_encoding_that_it_declares(tmp_path, encoding):
    assert read(tmp_path, "a.html", f"<meta charset={encoding}><p>Łódź".encode(encoding)).text == "Łódź"


def test_a_word_document(tmp_path):
    document = docx.Document()
    document.styles.add_style("Old", WD_STYLE_TYPE.CHARACTER).font.strike = True
    paragraph = document.add_paragraph("Norrick has ")
    box = f"<w:pict {nsdecls('w')}><w:txbxContent><w:p><w:r><w:t>A box.</w:t></w:r></w:p></w:txbxContent></w:pict>"
    paragraph.add_run()._r.append(parse_xml(box))
    paragraph.add_run("10", "Old")
    paragraph.add_run("20").font.double_strike = True
    paragraph.add_run("30").font.hidden = True
    paragraph.add_run("35").font.color.rgb = RGBColor(255, 255, 255)
    paragraph.add_run("40", "Old").font.strike = False
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" stores.")
    assert read(tmp_path, "a.docx", saved(document)).text == "Norrick has 40[1] stores.\n\nA box."


def test_a_pdf_leaves_out_what_is_struck_or_unseen_and_keeps_marks_apart(tmp_path):
    def page(canvas):
        text = canvas.beginText(70, 600)
        for words, size, rise in (("Norrick has 40", 11, 0), ("1", 7, 4), (" stores.", 11, 0)):
            text.setFont("Helvetica", size)
            text.setRise(rise)
            text.textOut(words)
        canvas.drawText(text)
        canvas.line(68, 553.5, 200, 553.5)
        canvas.drawString(70, 550, "Struck words.")
        canvas.line(68, 498, 200, 498)
        canvas.drawString(70, 500, "Underlined words.")
        canvas.drawString(-300, 450, "Off the page.")
        canvas.setFillGray(1)
        canvas.drawString(70, 400, "White words.")
        canvas.setFillGray(0)
        canvas.drawString(70, 350, "Invisible words.", mode=3)

    assert read(tmp_path, "a.pdf", drawn(page)).text == "Norrick has 40[1] stores.\n\nUnderlined words."


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_columns_are_read_down_however_the_page_is_turned(tmp_path, turn):
    columns = [["Norrick opened 40 new", "stores in Spain and it", "hired staff."], ["Tavola closed 12 old", "mills."]]

    def page(canvas):
        canvas.translate(300, 400)
        canvas.rotate(turn)
        placed = [(y, x, line) for x, lines in enumerate(columns) for y, line in enumerate(lines)]
        return [(-200 + 200 * x, 100 - 14 * y, line) for y, x, line in sorted(placed)]

    assert sorted(read(tmp_path, "a.pdf", drawn(page)).text.split("\n\n")) == list(map("\n".join, columns))


def test_a_sentence_runs_on_past_a_footnote_a_page_number_and_a_running_head(tmp_path):
    head = (70, 800, "Norrick Annual Report")
    first = [head, (70, 120, "Norrick opened 40 stores in Spain and now employs"), (70, 95, "1 Unaudited.", 7)]
    source = read(tmp_path, "a.pdf", drawn([*first, (290, 30, "Page 7 of 9")], [head, (70, 750, "900 people.")]))
    assert source.text.endswith("1 Unaudited.\n\nNorrick opened 40 stores in Spain and now employs\f900 people.")


def part_scan(*before):
    picture = Image.new("L", (900, 120), 255)
    ImageDraw.Draw(picture).text((20, 30), "Norrick has 40 stores.", font=ImageFont.load_default(48))
    return drawn(*before, lambda canvas: canvas.drawImage(ImageReader(picture), 60, 600, 300, 40) and None)


def test_a_page_that_was_not_read_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    source = read(tmp_path, "a.pdf", part_scan([(70, 600, "Wool is warm.")], []))
    assert (
        "Not read, being scanned or a picture: page 3 of a.pdf." in checked_against("Wool is warm.", [source]).coverage
    )
    with pytest.raises(InputError, match="“ocr” extra"):
        read(tmp_path, "b.pdf", part_scan())


@pytest.mark.skipif(not ocr.is_installed(), reason="the ocr extra is not installed")
def test_a_scan_is_read_and_marked_so(tmp_path):
    result = checked_against("Norrick has 40 stores.", [read(tmp_path, "a.pdf", part_scan())])
    assert (result.verdict, result.quotes[0].place) == ("verified", "page 1, read by OCR")
    assert "read by OCR" in result.coverage


def test_a_quote_is_found_in_its_place_only_while_the_file_is_unchanged(tmp_path):
    source = read(tmp_path, "a.pdf", drawn([(70, 700, "Wool is warm."), (70, 421, "Norrick has 40 stores.")]))
    quote = "Norrick has 40 stores."
    picture = page_picture(source.origin, source.fingerprint, 1, quote, 842)
    assert [top < 421 < bottom for _, top, _, bottom in picture.marks] == [True] * 4
    assert text_around(source.origin, source.fingerprint, 0, quote) == ("Wool is warm.\n\n", "")
    assert page_picture(source.origin, source.fingerprint, 2, quote, 842) is None
    (tmp_path / "a.pdf").write_bytes(drawn([(70, 421, quote)]))
    assert page_picture(source.origin, source.fingerprint, 1, quote, 842) is None

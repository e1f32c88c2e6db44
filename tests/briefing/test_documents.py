import html
import io
import re
from contextlib import suppress

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from receipts_core.briefing import documents
from receipts_core.briefing.documents import read_document
from receipts_core.errors import InputError
from tests.briefing.checking import checked

EXPECTED = "# Café sales\n\nNorrick sold 40 boots.\n\n- One item\n\n| Revenue | $5 | 4% |"


def pdf(*pages, **options):
    canvas = Canvas(buffer := io.BytesIO(), **options)
    for lines in pages:
        canvas.rect(10, 10, 50, 50)
        for number, line in enumerate(lines):
            canvas.drawString(70, 750 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def word():
    document = docx.Document()
    document.add_heading("Café sales")
    paragraph = document.add_paragraph("Norrick sold ")
    for tag, text in (("del", "30"), ("ins", "40")):
        change = docx.oxml.OxmlElement(f"w:{tag}")
        change.append(paragraph.add_run(text)._r)
        paragraph._p.append(change)
    paragraph.add_run(" boots.")
    document.add_paragraph("One item", style="List Bullet")
    for cell, text in zip(document.add_table(1, 3).rows[0].cells, ["Revenue", "$5", "4%"], strict=True):
        cell.text = text
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


HTML = """<script>alert(1)</script><h1>Caf&eacute; sales</h1><p>Norrick <b>sold</b>
<del>30</del> 40 boots.</p><ul><li><p>One item</ul><table><tr><td>Revenue<td>$<td>5<td>4<td>%</table>"""
MARKDOWN = "# Café sales\n\nNorrick **sold**\n[40](x) boots.\n\n* One item\n\n| Revenue | $5 | 4% |\n|-|-|-|\n"


def read(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return read_document(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.html", HTML.encode),
        ("a.md", MARKDOWN.encode),
        ("a.MD", lambda: MARKDOWN.replace("\n", "\r\n").encode("utf-16")),
        ("a.txt", lambda: EXPECTED.replace("\n", "\r\n").encode("cp1252")),
        ("a.txt", lambda: f"\x1b[1;31m{EXPECTED}\x1b[0m".encode()),
        ("a.docx", word),
        ("misnamed.txt", word),
    ],
)
def test_every_format_gives_the_same_text(tmp_path, name, data):
    assert read(tmp_path, name, data()).text == EXPECTED


def test_a_pdf_quote_has_its_page_and_may_span_lines(tmp_path):
    source = read(tmp_path, "a.pdf", pdf(["Wool is warm."], ["Norrick raised its reve-", "nue to $5 million."]))
    result = checked("Norrick raised its revenue to $5m.", source.text)
    assert (result.verdict, result.quotes[0].page) == ("verified", 2)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("scan.pdf", lambda: pdf([]), "has no text: it looks like a scan"),
        ("locked.pdf", lambda: pdf(["Hello"], encrypt="secret"), "locked with a password"),
        ("cut.pdf", lambda: pdf(["Hello"])[:300], "damaged"),
        ("cut.docx", lambda: word()[:900], "damaged"),
        ("old.doc", lambda: b"\xd0\xcf\x11\xe0\0\0", "save it as DOCX, XLSX or PDF"),
        ("photo.png", lambda: b"\x89PNG\0\0\0\r", "is not a text"),
        ("deep.html", lambda: b"<div>" * 2_001 + b"Hello", "nests its tags more than 2,000 deep"),
        ("empty.md", lambda: b" \n", "has no text"),
    ],
)
def test_an_unreadable_file_says_why(tmp_path, name, data, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, data())


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "FILE_LIMIT", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        read(tmp_path, "a.txt", b"x" * 11)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.pdf", "a.docx"])
def test_text_past_the_limit_is_refused_in_every_format(tmp_path, monkeypatch, name):
    monkeypatch.setattr(documents, "TEXT_LIMIT", 10)
    with pytest.raises(InputError, match="more than 10 characters"):
        read(tmp_path, name, WHOLE[name])


def test_a_word_file_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("receipts_core.briefing.documents.word.UNPACKED_LIMIT", len(WHOLE["a.docx"]))
    with pytest.raises(InputError, match="unpacks to more than"):
        read(tmp_path, "a.docx", WHOLE["a.docx"])


def test_a_deeply_nested_list_keeps_its_words(tmp_path):
    nested = "".join(f"{'  ' * depth}- Item {depth}\n" for depth in range(15))
    assert read(tmp_path, "a.md", nested.encode()).text.endswith("Item 14")


def as_word(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


SAVERS = {
    "a.txt": lambda paragraphs: "\r\n\r\n".join(paragraphs).encode("utf-8-sig"),
    "a.md": lambda paragraphs: "\n\n".join(re.sub(r"([$%&<.,])", r"\\\1", line) for line in paragraphs).encode(),
    "a.html": lambda paragraphs: "".join(f"<p>{html.escape(line)}" for line in paragraphs).encode(),
    "a.pdf": pdf,
    "a.docx": as_word,
}
WORDS = st.lists(st.text("abcXYZé019$£%&<.,", min_size=1, max_size=8), min_size=1, max_size=5).map(" ".join)


@pytest.mark.parametrize("name", SAVERS)
@settings(max_examples=30)
@given(st.lists(WORDS, min_size=1, max_size=4))
def test_each_reader_gives_back_the_words_that_were_saved(tmp_path, name, paragraphs):
    assert read(tmp_path, name, SAVERS[name](paragraphs)).text.split() == " ".join(paragraphs).split()


WHOLE = {"a.pdf": pdf(["Norrick sold 40 boots."], invariant=True), "a.html": HTML.encode(), "a.md": MARKDOWN.encode()}
WHOLE |= {"a.docx": word(), "a.txt": EXPECTED.encode()}


@given(st.sampled_from(list(WHOLE)), st.floats(0, 1), st.binary(max_size=30))
def test_a_damaged_file_is_read_or_refused(tmp_path, name, where, junk):
    at = int(where * len(WHOLE[name]))
    with suppress(InputError):
        assert read(tmp_path, name, WHOLE[name][:at] + junk + WHOLE[name][at + len(junk) :]).text.strip()

import json
from dataclasses import replace

import docx
import pypdfium2
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from receipts_core.review.export.formats import write_page
from receipts_core.review.export.page import one_line
from receipts_core.review.export.story import story_from
from receipts_core.review.export.text import as_markdown, as_text
from receipts_core.review.report import Citation, Paragraph, Report, ReportEntry, Section, Span, paragraph
from receipts_core.workspace.saved.reviews import page_of
from tests.review.scenes import COUNTER, PROMISE, REVIEWER, SOURCE, accusation, sign

HOSTILE = '=SUM(A1) </script><script>alert(1)</script> **bold** [a](http://example.org) <font size="90"> &amp; `c`'
FOR_PEOPLE = [".html", ".pdf", ".docx", ".md", ".txt"]


def rendered(markdown):
    return BeautifulSoup(MarkdownIt().enable(["strikethrough", "table"]).render(markdown), "html.parser")


def as_read(path):
    """What a person would see, on one line."""
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path) as pdf:
            text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    elif path.suffix == ".docx":
        text = " ".join(each.text for each in docx.Document(path).paragraphs)
    else:
        text = path.read_text(encoding="utf-8")
        read = {
            ".html": lambda: BeautifulSoup(text, "html.parser").get_text(),
            ".md": lambda: rendered(text).get_text(),
        }
        text = read[path.suffix]() if path.suffix in read else text
    return " ".join(text.split())


@pytest.fixture
def page(cli, sent, workspace):
    cli("import", sent[0])
    return page_of(workspace, sent[2])


def holding(page, *blocks):
    return replace(page, report=Report(coverage="All of it.", sections=[Section(title="Body", blocks=blocks)]))


@pytest.mark.parametrize("suffix", [*FOR_PEOPLE, ".json", ".jsonld"])
def test_every_export_carries_the_coverage_the_counterargument_and_its_marks(cli, page, sent, tmp_path, suffix):
    _, original, signed = sent
    assert cli("export", signed, "--to", f"signed{suffix}").exit_code == 0
    read = as_read(tmp_path / f"signed{suffix}")
    for words in (PROMISE, page.report.coverage, COUNTER, "Sample data", REVIEWER):
        assert words in read or json.dumps(words)[1:-1] in read
    assert "Not reviewed" not in read
    if suffix != ".jsonld":
        cli("export", original, "--to", f"original{suffix}")
        read = as_read(tmp_path / f"original{suffix}")
        assert "Not reviewed" in read
        assert f"revision {signed} stands in place" in read


def test_markup_in_a_promise_stays_text(cli, workspace, tmp_path):
    promise = f"{PROMISE}. {HOSTILE}"
    judgement_of = sign(workspace, accusation(workspace, promise), reviewer=HOSTILE[:60], said_at=HOSTILE)
    for suffix in (*FOR_PEOPLE, ".json", ".jsonld"):
        assert cli("export", judgement_of["run_id"], "--to", f"out{suffix}").exit_code == 0
    for suffix in FOR_PEOPLE:
        assert promise in as_read(tmp_path / f"out{suffix}")
    text = {
        path.suffix: path.read_text("utf-8") for path in tmp_path.glob("out.*") if path.suffix not in (".pdf", ".docx")
    }
    for shown in (BeautifulSoup(text[".html"], "html.parser"), rendered(text[".md"])):
        assert not shown.select("script, font, code, a[href*=example]")
    assert "<" not in text[".jsonld"] + text[".json"]
    assert json.loads(text[".jsonld"])["claimReviewed"] == promise


@given(words=st.text(st.sampled_from(list("ab1 \n\t\\`*_[]()<>!#+-=~|&;:.@\"'")), min_size=1))
def test_any_words_survive_markdown_and_never_start_a_formula(page, words):
    shown = story_from(holding(page, paragraph(words), ReportEntry(title="Card", lines=[words])))
    expected = one_line(words).strip()
    body = rendered(as_markdown(shown)).find("h2").find_next_siblings()[:-1]
    assert [(tag.name, tag.get_text(), tag.find(True)) for tag in body if tag.name != "h3"] == [
        ("p", expected, None)
    ] * (2 if expected else 0)
    assert not any(line.startswith(tuple("=+-@")) for line in as_text(shown).splitlines())


@pytest.mark.parametrize("suffix", FOR_PEOPLE)
def test_struck_words_and_footnotes(page, tmp_path, suffix):
    source = Citation(source="ledger.txt", place="line 3", quote="Sales fell", url="javascript:alert(1)")
    spans = [Span(text="Sales rose. ", struck=True, label="contradicted", citations=[source]), Span(text="It rained.")]
    write_page(holding(page, Paragraph(spans=spans)), path := tmp_path / f"out{suffix}")
    read = as_read(path)
    assert "[contradicted] [1]" in read
    assert "“Sales fell” — ledger.txt, line 3" in read
    assert b"javascript" not in path.read_bytes()
    struck = {".html": "<del>Sales rose. </del>", ".md": "~~Sales rose.~~", ".txt": "[struck out: Sales rose.]"}
    assert suffix not in struck or struck[suffix] in path.read_text("utf-8")


def test_a_pdf_names_the_characters_that_it_cannot_draw(page, tmp_path):
    write_page(holding(page, paragraph("Łódź, Nguyễn, Жук, Ωμέγα")), tmp_path / "drawn.pdf")
    write_page(holding(page, paragraph("中 " + "long " * 3000)), tmp_path / "named.pdf")
    drawn, named = as_read(tmp_path / "drawn.pdf"), as_read(tmp_path / "named.pdf")
    assert "Łódź, Nguyễn, Жук, Ωμέγα" in drawn
    assert "font lacks" not in drawn
    assert "[U+4E2D]" in named
    assert "font lacks" in named


def test_claim_review_is_only_for_a_reviewed_result(cli, page, sent, tmp_path):
    assert "passed review" in cli("export", sent[1], "--to", "no.jsonld").stderr
    assert not (tmp_path / "no.jsonld").exists()
    cli("export", sent[2], "--to", "yes.jsonld")
    review = json.loads((tmp_path / "yes.jsonld").read_text())
    assert review["reviewRating"]["alternateName"] == "Broke (sample data)"
    assert review["itemReviewed"] == {
        "@type": "Claim",
        "author": {"@type": "Person", "name": "Corwin Ashgrove"},
        "datePublished": "2023-01-03",
        "appearance": {"@type": "CreativeWork", "name": SOURCE},
    }


@pytest.mark.parametrize(("name", "message"), [("out.xyz", ".receipt, .pdf"), ("absent/out.md", "Cannot write")])
def test_a_bad_destination_gets_one_sentence(cli, page, sent, name, message):
    done = cli("export", sent[2], "--to", name)
    assert (done.exit_code, message in done.stderr) == (2, True)

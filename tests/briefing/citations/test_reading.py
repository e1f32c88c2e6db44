import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.briefing.citations.reference_list import read_references
from receipts_core.errors import InputError
from receipts_core.providers.catalogues.works import Author, Work
from tests.briefing.citations.retyping import STYLES

WORKS = [
    {"author": "Isolde Marrowgate and Dashiell Quillon", "title": "Tide mills of the north", "year": "2016"},
    {"author": "Ada Fenn", "title": "Who keeps the sluice? A survey of twelve harbour towns", "year": "1999"},
    {"author": "Sixten Lindqvarn and Ada Fenn and Hal Brindle", "title": "Seals near slow rotors", "year": "2020"},
]
MARKS = ["", "{}. ", "[{}] ", "({}) ", "{}\t", "- ", "• "]
WORK = Work(
    title="Tide mills & the north",
    authors=(Author(family="Ondrášek", given="Mirela"), Author(family="van der Sloom", given="Pieter")),
    years=(2016,),
    doi="10.5555/a_b",
    venue="Estuary Review",
)
BIBTEX = r"""@string{er = "Estuary Review"}
@Article{key, TITLE = {Tide {mills} \& the
   north}, author = {Ondr{\'a}{\v s}ek, Mirela and Pieter van der Sloom}, journal = er, year = 2016,
  doi = {https://doi.org/10.5555/A\_B}}
"""
RIS = """TY  - JOUR
AU  - Ondrášek, Mirela
AU  - van der Sloom, Pieter
T1  - Tide mills &
   the north
JO  - Estuary Review
PY  - 2016/03/01/
DO  - 10.5555/a_b
ER  -
"""
CSL = {
    "title": "Tide mills &amp; the <i>north</i>",
    "author": [
        {"family": "Ondrášek", "given": "Mirela"},
        {"family": "Sloom", "given": "Pieter", "non-dropping-particle": "van der"},
    ],
    "issued": {"date-parts": [[2016, 3]]},
    "DOI": "10.5555/a_b",
    "container-title": "Estuary Review",
}


def texts(text):
    return [reference.text for reference in read_references(text, "list")]


@given(
    style=st.sampled_from(list(STYLES.values())),
    mark=st.sampled_from(MARKS),
    width=st.integers(50, 200),
    indent=st.sampled_from(["", "    ", "\t"]),
    gap=st.sampled_from(["\n", "\n\n"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    heading=st.sampled_from(["", "References\n", "My sources:\n\n", "A report of 2021.\n\n# Works cited\n\n"]),
)
def test_layout_changes_nothing(style, mark, width, indent, gap, line_end, heading):
    entries = [style(work | {"journal": "Estuary Review"}) for work in WORKS]
    wrapped = [mark.format(n) + textwrap.fill(e, width, subsequent_indent=indent) for n, e in enumerate(entries, 1)]
    assert texts((heading + gap.join(wrapped)).replace("\n", line_end)) == entries


def test_a_document_gives_only_its_references_across_pages():
    document = (
        "Contents\nReferences\nIntroduction\nMills are old.\nThey turn.\nReferences\n"
        "Fenn, A. (1999). Who keeps the\n12\fReferences\nsluice. Estuary Review, 4, 1–9. https://doi.org/10.5555/\n"
        "er.4\nQuillon, D. (2001). Mills. Gullhaven Press.\nAppendix A\nTable 1 (2020)."
    )
    assert texts(document) == [
        "Fenn, A. (1999). Who keeps the sluice. Estuary Review, 4, 1–9. https://doi.org/10.5555/er.4",
        "Quillon, D. (2001). Mills. Gullhaven Press.",
    ]


def test_dashes_stand_for_the_author_above():
    assert texts("Fenn, Ada. Sluices. Gull Press, 1999.\n———. Mills. Gull Press, 2001.")[1].startswith(
        "Fenn, Ada. Mills"
    )


def test_entities_emphasis_and_small_letters_do_not_hide_the_start_of_an_entry():
    listed = "Fenn, A. (1999). Sluices. Gull.\nd&apos;Arcy, B. (2001). Mills. Gull.\n**Wu, L. (2002).** Ponds. Gull."
    assert [r.work.authors[0].family for r in read_references(listed, "list")] == ["Fenn", "d'Arcy", "Wu"]


def test_a_list_of_dois_is_one_a_line():
    assert len(texts("10.5555/a\nhttps://doi.org/10.5555/b\ndoi:10.5555/c")) == 3


@pytest.mark.parametrize(
    "text",
    [
        BIBTEX,
        RIS,
        "\ufeff" + RIS.replace("\n", "\r\n"),
        RIS.replace("  - ", " - "),
        RIS[:-6],
        json.dumps([CSL]),
        f"```json\n{json.dumps(CSL)}\n```",
        RIS.replace("AU  -", "AU  –"),
    ],
)
def test_each_export_gives_the_same_work(text):
    assert [reference.work for reference in read_references(text, "list")] == [WORK]


def test_a_repeated_key_loses_nothing_and_a_broken_entry_keeps_its_place():
    entry = "@book{same, title = {Mills}, author = {{Tidal Board} and others}, author = {Tidal Board}}\n"
    references = read_references(entry + "@book{broken, title = {Open\n" + entry + BIBTEX + BIBTEX, "list")
    assert [r.work.title for r in references if r.work.title] == ["Mills", "Mills", WORK.title, WORK.title]
    assert "line 2" in references[1].fault


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no references"),
        ("a\0b", "not text"),
        ('[{"a": ', "not valid"),
        pytest.param("a\n" * 30_000, "too many", id="long"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read_references(text, "list")


@given(st.sampled_from([BIBTEX, RIS, json.dumps([CSL])]), st.data())
def test_a_damaged_export_is_read_or_refused(text, data):
    start = data.draw(st.integers(0, len(text)))
    noise = data.draw(st.text('{}[]"\\@,=-\n$%_ aTY1', max_size=6))
    try:
        references = read_references(text[:start] + noise + text[start + data.draw(st.integers(0, 30)) :], "list")
    except InputError:
        return
    assert all(reference.text and reference.model_dump_json() for reference in references)

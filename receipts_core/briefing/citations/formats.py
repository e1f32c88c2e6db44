"""The formats that reference managers export: BibTeX, RIS and CSL-JSON."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

from receipts_core.briefing.citations.names import read_name
from receipts_core.briefing.citations.result import Reference
from receipts_core.briefing.citations.spelling import find_doi
from receipts_core.briefing.citations.styles import YEAR
from receipts_core.errors import InputError
from receipts_core.providers.catalogues.works import Author, Work, plain

# We report a broken entry ourselves, in its place in the list.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def read_bibtex(text: str) -> Iterator[Reference]:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.library import Library
    from bibtexparser.middlewares import RemoveEnclosingMiddleware

    for block in parse_string(text).blocks:
        if isinstance(block, model.DuplicateBlockKeyBlock | model.DuplicateFieldKeyBlock):
            # A repeated key or field spoils the entry for LaTeX, but it still names a work.
            library = Library([block.ignore_error_block] if block.ignore_error_block else [])
            block = next(iter(RemoveEnclosingMiddleware().transform(library).blocks), block)
        if isinstance(block, model.Entry):
            yield Reference.of(_bibtex_work({field.key.lower(): str(field.value) for field in block.fields}))
        elif isinstance(block, model.ParsingFailedBlock):
            fault = f"The BibTeX entry at line {(block.start_line or 0) + 1} is malformed; check its braces and commas."
            yield Reference(text=" ".join((block.raw or "").split())[:300], fault=fault)


def _bibtex_work(fields: Mapping[str, str]) -> Work:
    from bibtexparser.middlewares.names import split_multiple_persons_names

    names = split_multiple_persons_names(" ".join(_first(fields, "author", "editor").split()))
    return Work(
        title=_from_latex(": ".join(filter(None, [fields.get("title"), fields.get("subtitle")]))),
        authors=tuple(_bibtex_author(name) for name in names if name != "others"),
        more_authors="others" in names,
        years=_years(_first(fields, "year", "date")),
        doi=find_doi(_first(fields, "doi", "url").replace("\\", "")),
        venue=_from_latex(_first(fields, "journal", "journaltitle", "booktitle")),
    )


def _bibtex_author(name: str) -> Author:
    # Braces round a whole name mark an organisation. DBLP numbers namesakes: "Wei Lin 0002".
    if re.fullmatch(r"\{[^{}]*\}", name):
        return Author(family=_from_latex(name))
    return read_name(re.sub(r" \d{4}$", "", _from_latex(name)))


def _from_latex(text: str) -> str:
    if "\\" in text:
        from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

        # People leave % and & bare, which LaTeX would take for a comment and a column.
        escaped = re.sub(r"(?<!\\)([%&])", r"\\\1", text)
        try:
            text = LatexNodes2Text().latex_to_text(escaped)
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
            # A command without its arguments. The words around it are still the title.
            text = re.sub(r"\\[A-Za-z]*", "", text)
    return plain(re.sub(r"[{}$]", "", text).replace("~", " "))


def read_ris(text: str) -> Iterator[Reference]:
    import rispy  # type: ignore[import-untyped]

    tidied = re.sub(r"(?m)^[ \t]*([A-Z][A-Z0-9])[ \t]{1,3}[-–](?:[ \t]|$)", r"\1  - ", "\n".join(text.splitlines()))
    # One record at a time, because rispy drops a record that lacks its closing ER line.
    for record in re.split(r"(?m)^(?=TY  - )", tidied)[1:]:
        kind, *lines = filter(str.strip, record.split("\n"))
        for fields in rispy.loads("\n".join([kind, "N1  - ", *lines, "ER  - "]), skip_unknown_tags=True):
            names = fields.get("authors") or fields.get("first_authors") or fields.get("secondary_authors") or []
            venue = _first(fields, "journal_name", "secondary_title", "alternate_title3", "alternate_title2")
            work = Work(
                title=plain(_first(fields, "title", "primary_title")),
                authors=tuple(read_name(name) for name in names if name and not name.startswith("et al")),
                more_authors=any(name.startswith("et al") for name in names),
                years=_years(_first(fields, "year", "publication_year", "date")),
                doi=find_doi(_first(fields, "doi") or " ".join(map(str, fields.get("urls", [])))),
                venue=plain(venue),
            )
            yield Reference.of(work)


def read_csl(text: str) -> Iterator[Reference]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This looks like CSL-JSON but is not valid JSON ({error}).") from error
    for number, item in enumerate(items.get("items", [items]) if isinstance(items, dict) else items, start=1):
        try:
            yield Reference.of(_csl_work(item))
        except (ValueError, LookupError, TypeError, AttributeError):
            yield Reference(text=json.dumps(item)[:300], fault=f"Item {number} is not a CSL-JSON item.")


def _csl_work(item: dict[str, Any]) -> Work:
    return Work(
        title=plain(_first(item, "title")),
        authors=tuple(
            Author(
                family=plain(f"{person.get('non-dropping-particle', '')} {person.get('family') or person['literal']}"),
                given=plain(person.get("given")),
            )
            for person in item.get("author") or item.get("editor") or []
        ),
        years=_years(str(item.get("issued", ""))),
        doi=find_doi(_first(item, "DOI", "URL")),
        venue=plain(_first(item, "container-title")),
    )


def _first(fields: Mapping[str, Any], *names: str) -> str:
    value = next((fields[name] for name in names if fields.get(name)), "")
    return str(value[0] if isinstance(value, list) else value)


def _years(date: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(YEAR, date)[:1]))

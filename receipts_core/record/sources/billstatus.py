"""GovInfo's BILLSTATUS files, in version 3 and in the older layout."""

import json
import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import cache, partial
from typing import IO
from xml.etree.ElementTree import Element

from dateutil import parser

from receipts_core.disk.files import MEGABYTE
from receipts_core.progress import Progress
from receipts_core.record import tuning
from receipts_core.record.pack import UNREADABLE
from receipts_core.record.senate.models import Action, Cosponsor, Measure, Summary
from receipts_core.record.sources.markup import (
    UnusableFileError,
    date_of,
    html_to_text,
    parsing_errors,
    root_of,
    text_of,
)

ATTRIBUTION = "Bills and summaries: Library of Congress and the Government Publishing Office"
SENATE_TYPES = ("s", "sjres", "sconres", "sres")
FIRST_CONGRESS = 108
ZIP = "zip"
"""The zip's own key in a listing."""

_FILE_NAME = re.compile(r"BILLSTATUS-(\d+)([a-z]+)(\d+)\.xml")


def listing_path(congress: int, kind: str) -> str:
    return f"json/BILLSTATUS/{congress}/{kind}"


def zip_path(congress: int, kind: str) -> str:
    return f"BILLSTATUS/{congress}/{kind}/BILLSTATUS-{congress}-{kind}.zip"


def bill_path(measure_id: str) -> str:
    name, congress = measure_id.split("-")
    return f"BILLSTATUS/{congress}/{name.rstrip('0123456789')}/BILLSTATUS-{congress}{name}.xml"


def read_listing(data: bytes) -> dict[str, datetime]:
    """When each measure's file, and the zip of them all, last changed."""
    with parsing_errors("list of bills"):
        changed = {}
        # Thousands of files share each time, and parsing one is slow.
        read_time = cache(partial(parser.parse, ignoretz=True))
        for file in json.loads(data)["files"]:
            named = _FILE_NAME.fullmatch(file["name"])
            if named or file["name"].endswith(".zip"):
                changed[_id_in(named) if named else ZIP] = read_time(file["formattedLastModifiedTime"])
        return changed


def _id_in(name: re.Match[str]) -> str:
    return f"{name[2]}{int(name[3])}-{name[1]}"


def read_zip(
    file: IO[bytes], progress: Progress, doing: str, on_damage: Callable[[str], object] | None = None
) -> Iterator[Measure]:
    """Yield each bill in a zip. With `on_damage`, an unreadable bill's id is passed to it instead of raising."""
    try:
        with zipfile.ZipFile(file) as archive:
            names = ((entry, _FILE_NAME.fullmatch(entry.filename.split("/")[-1])) for entry in archive.infolist())
            entries = {entry: _id_in(name) for entry, name in names if name}
            # zipfile never gives more than an entry's stated size, so these bound what is unpacked.
            sizes = [entry.file_size for entry in entries]
            if max(sizes, default=0) > tuning.SOURCE_FILE_LIMIT or sum(sizes) > tuning.SOURCE_ZIP_UNPACKED_LIMIT:
                raise UnusableFileError(
                    f"unpacks to more than the limit of {tuning.SOURCE_FILE_LIMIT / MEGABYTE:g} MB a bill "
                    f"or {tuning.SOURCE_ZIP_UNPACKED_LIMIT / MEGABYTE:g} MB in all"
                )
            for done, entry in enumerate(entries):
                if done % 50 == 0:
                    progress(doing, done, len(entries))
                try:
                    yield read_bill(archive.read(entry))
                except (*UNREADABLE, UnusableFileError):
                    if not on_damage:
                        raise
                    on_damage(entries[entry])
    except (*UNREADABLE, ValueError) as error:
        raise UnusableFileError("is not a whole zip file") from error


def read_bill(data: bytes) -> Measure:
    # Every path starts at the bill itself: its amendments and related bills nest titles and cosponsors of their own.
    with parsing_errors("BILLSTATUS file"):
        [bill] = root_of(data, "billStatus").findall("bill")
        kind = (text_of(bill, "type", "billType") or "").lower()
        number, congress = int(text_of(bill, "number", "billNumber") or ""), int(bill.findtext("congress", ""))
        if not (kind.isalpha() and 0 < congress < 1000):
            raise ValueError(kind)
        summaries = _summaries(bill)
        latest = summaries[-1] if summaries else None
        subjects = bill.findall("subjects/legislativeSubjects/item") or bill.findall(
            "subjects/*/legislativeSubjects/item"
        )
        return Measure(
            id=f"{kind}{number}-{congress}",
            congress=congress,
            type=kind,
            number=number,
            title=text_of(bill, "title"),
            official_title=next(iter(_titles(bill, "Official Title as Introduced") or _titles(bill, "Official")), None),
            short_titles=_titles(bill, "Short Title") or None,
            introduced=date_of(bill, "introducedDate"),
            policy_area=text_of(bill, "policyArea/name", "subjects/policyArea/name"),
            subjects=tuple(filter(None, (text_of(subject, "name") for subject in subjects))) or None,
            summary=latest.text if latest else None,
            summary_version=latest.version if latest else None,
            summary_date=latest.date if latest else None,
            summaries=summaries if len(summaries) > 1 else (),
            sponsor=text_of(bill, "sponsors/item/bioguideId"),
            latest_action=Action(
                date=date_of(bill, "latestAction/actionDate"), text=text_of(bill, "latestAction/text")
            ),
            law=text_of(bill, "laws/item/number"),
            cosponsors=tuple(_cosponsors(bill)),
        )


def _titles(bill: Element, kind: str) -> tuple[str, ...]:
    """The bill's titles of one kind. Titles of portions are left out, or an omnibus would match each act in it."""
    titles = ((text_of(item, "titleType") or "", text_of(item, "title")) for item in bill.iterfind("titles/item"))
    return tuple(
        dict.fromkeys(title for its, title in titles if title and its.startswith(kind) and "portion" not in its)
    )


def _summaries(bill: Element) -> tuple[Summary, ...]:
    versions = [
        Summary(version=text_of(version, "actionDesc"), date=date_of(version, "actionDate"), text=text)
        for version in bill.findall("summaries/summary") or bill.findall("summaries/billSummaries/item")
        if (text := html_to_text(text_of(version, "text", "cdata/text") or ""))
    ]
    # Several versions can share a day, and the older layout does not list them in order.
    return tuple(sorted(versions, key=lambda summary: (summary.date or date.min, _stage(summary.version or ""))))


def _stage(version: str) -> int:
    return next(
        (rank for start, rank in {"Intro": 0, "Report": 1, "Public": 3}.items() if version.startswith(start)), 2
    )


def _cosponsors(bill: Element) -> Iterator[Cosponsor]:
    for item in bill.iterfind("cosponsors/item"):
        if bioguide := text_of(item, "bioguideId"):
            withdrawn = date_of(item, "sponsorshipWithdrawnDate")
            yield Cosponsor(bioguide=bioguide, date=date_of(item, "sponsorshipDate"), withdrawn=withdrawn)

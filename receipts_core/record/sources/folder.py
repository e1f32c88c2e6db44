"""A folder, or a zip, of official files that somebody downloaded by hand."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from pathlib import Path

from receipts_core.disk.files import check_size, decode
from receipts_core.errors import InputError
from receipts_core.progress import Progress
from receipts_core.record import tuning
from receipts_core.record.pack import UNREADABLE, Folder, Pack
from receipts_core.record.senate.models import Measure
from receipts_core.record.sources import billstatus, legislators, senate, voteview
from receipts_core.record.sources.assemble import assemble
from receipts_core.record.sources.cache import SourceCache
from receipts_core.record.sources.markup import UnusableFileError

_READING = "Reading official files"
_DEEPEST = 8
# Browsers add " (1)" to a second download, so only the start and the end of a name are relied on.
_OFFICIAL = re.compile(
    r"(.*\.xml|legislators-.*\.json|h?s\d+_(members|rollcalls|votes).*\.csv)(\.gz)?|billstatus.*\.zip"
)
_VOTEVIEW = re.compile(r"h?s(\d+)_([a-z]+)")
_XML_NAME = re.compile(r"vote_\d|.*vote_menu|billstatus")


def read_folder(folder: Folder, cache: SourceCache, progress: Progress) -> Pack:
    files = list(islice(_walk(folder, _DEEPEST), tuning.MOST_FOLDER_FILES + 1))
    if len(files) > tuning.MOST_FOLDER_FILES:
        raise InputError(f"{folder.name} holds more than the limit of {tuning.MOST_FOLDER_FILES:,} files.")
    official = sorted((file for file in files if _OFFICIAL.fullmatch(file.name.lower())), key=str)
    tables: dict[str, dict[str, Folder]] = defaultdict(dict)
    for done, file in enumerate(official):
        if done % 20 == 0:
            progress(_READING, done, len(official))
        if ".csv" in file.name.lower() and (named := _VOTEVIEW.match(file.name.lower())):
            tables[named[1]][named[2]] = file
        else:
            with _file_errors(file.name):
                _read_file(file, cache, progress)
    for congress, found in tables.items():
        _read_voteview(congress, found, cache)
    return _assemble(cache)


def _walk(folder: Folder, depth: int) -> Iterator[Folder]:
    with _file_errors(folder.name):
        children: list[Folder] = [child for child in folder.iterdir() if not child.name.startswith((".", "__MACOSX"))]
    for child in children:
        if child.is_file():
            yield child
        elif depth and child.is_dir() and not (isinstance(child, Path) and child.is_symlink()):
            yield from _walk(child, depth - 1)


@contextmanager
def _file_errors(name: str) -> Iterator[None]:
    try:
        yield
    except UnusableFileError as error:
        raise InputError(f"{name} {error}; download it again, or take it out of the folder.") from error
    except UNREADABLE as error:
        raise InputError(f"Cannot read {name}; download it again, or take it out of the folder.") from error


def _contents(file: Folder) -> bytes:
    with file.open("rb") as stored:
        data = (gzip.GzipFile(fileobj=stored) if file.name.lower().endswith(".gz") else stored).read(
            tuning.SOURCE_FILE_LIMIT + 1
        )
    check_size(file.name, len(data), tuning.SOURCE_FILE_LIMIT)
    return data


def _read_file(file: Folder, cache: SourceCache, progress: Progress) -> None:
    name = file.name.lower()
    if name.endswith(".zip"):
        with file.open("rb") as stored:
            for measure in billstatus.read_zip(stored, progress, f"Reading {file.name}"):
                _add_measure(measure, cache)
        return
    data = _contents(file)
    # XML is known by its root, whatever it was saved as. Dropping zero bytes lets UTF-16 show its root too.
    opening = data[:4000].replace(b"\0", b"")
    if ".json" in name:
        cache.add_senators(legislators.read_senators(decode(data, file.name)))
    elif b"<roll_call_vote" in opening:
        vote = senate.read_vote(data)
        cache.votes.put(vote.rollcall.id, vote, vote.rollcall.congress)
    elif b"<vote_summary" in opening:
        menu = senate.read_menu(data)
        cache.menus.put(str(file), menu, menu.congress)
    elif b"<billStatus" in opening:
        _add_measure(billstatus.read_bill(data), cache)
    elif _XML_NAME.match(name):
        raise UnusableFileError("is a web page or something else, not the official XML")


def _add_measure(measure: Measure, cache: SourceCache) -> None:
    """Store a bill, unless a more recent copy of it is already stored."""

    def recency(copy: Measure) -> tuple[date, int, int]:
        day = copy.latest_action.date if copy.latest_action else None
        return day or date.min, len(copy.summaries) or bool(copy.summary), len(copy.cosponsors or ())

    kept = cache.measures.get(measure.id)
    if not kept or recency(measure) >= recency(kept):
        cache.measures.put(measure.id, measure, measure.congress)


def _read_voteview(congress: str, files: dict[str, Folder], cache: SourceCache) -> None:
    if missing := [f"S{congress}_{table}.csv" for table in voteview.TABLES if table not in files]:
        raise InputError(f"Voteview's files come in threes; add {' and '.join(missing)} to the folder.")
    with _file_errors(f"One of Voteview's S{congress} files"):
        rollcalls, members, votes = (decode(_contents(files[name]), files[name].name) for name in voteview.TABLES)
        senators = voteview.read_members(members)
        cache.add_voteview(senators.values(), voteview.read_rollcalls(rollcalls, senators, votes))


def _assemble(cache: SourceCache) -> Pack:
    congresses = sorted(cache.votes.congresses() | cache.voteview_votes.congresses())
    if not congresses:
        raise InputError(
            "This is neither a record pack (it has no manifest.json) "
            "nor a folder of official files (it has no roll call from senate.gov or Voteview)."
        )
    if not cache.senators.congresses() | cache.voteview_senators.congresses():
        raise InputError("The folder does not say who the senators are; add legislators-current.json to it.")
    shortfalls = {}
    for congress in congresses:
        numbers = [int(found[1]) for key in cache.measures.stamps(congress) if (found := re.match(r"s(\d+)-", key))]
        # A few numbers are reserved and never used.
        if len(numbers) <= 0.95 * max(numbers, default=0):
            shortfalls[congress] = [f"the Senate's bills are incomplete: the imported files held {len(numbers):,}"]
    return assemble(cache, congresses, shortfalls)

"""Downloading whatever has changed at the official sources."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import partial
from typing import IO

import httpx

from receipts_core.errors import ServiceError
from receipts_core.progress import Progress
from receipts_core.record import tuning
from receipts_core.record.congresses import first_day
from receipts_core.record.database import Record
from receipts_core.record.items import measure_type, ordinal
from receipts_core.record.pack import Pack
from receipts_core.record.sources import billstatus, legislators, senate, voteview
from receipts_core.record.sources.assemble import assemble
from receipts_core.record.sources.fetch import Site
from receipts_core.record.sources.gathered import Gathered
from receipts_core.record.sources.markup import UnusableFileError
from receipts_core.settings import Settings


class Sync:
    def __init__(self, settings: Settings, client: httpx.Client, gathered: Gathered, progress: Progress) -> None:
        site = partial(Site, client=client, gathered=gathered, progress=progress)
        self._people = site("congress-legislators", settings.legislators_url)
        self._senate = site("senate.gov", settings.senate_url)
        self._voteview = site("Voteview", settings.voteview_url)
        self._govinfo = site("GovInfo", settings.govinfo_url)
        self._gathered, self._progress = gathered, progress
        self._shortfalls: dict[int, list[str]] = defaultdict(list)

    def run(self, congresses: Sequence[int], old: Record | None, today: date) -> Pack:
        self._senators(needed=old is None)
        for congress in congresses:
            if not self._rollcalls(congress, today):
                self._fill_from_voteview(congress)
        if not (self._senate.answered or self._voteview.answered):
            raise _nothing_changed("No roll call", self._senate, self._voteview)
        for congress in congresses:
            self._bills(congress)
        self._progress("Putting the record together", 0, 0)
        return assemble(self._gathered, congresses, self._shortfalls, old)

    def _senators(self, *, needed: bool) -> None:
        def keep(file: IO[bytes]) -> None:
            self._gathered.add_senators(legislators.read_senators(_text(file)))

        for done, name in enumerate(legislators.FILES):
            self._people.report("Downloading the senators", done, len(legislators.FILES))
            self._people.fetch(name, keep, if_changed=True)
        if needed and not self._gathered.senators.congresses():
            raise _nothing_changed("No list of senators", self._people)

    def _rollcalls(self, congress: int, today: date) -> bool:
        """Whether senate.gov gave every one."""
        whole = True
        for session in (1, 2) if today.year > first_day(congress).year else (1,):
            doing = f"Downloading roll calls ({ordinal(congress)} Congress, session {session})"
            self._senate.report(doing)
            path = senate.menu_path(congress, session)
            if not self._senate.fetch(path, partial(self._keep_menu, congress, session), if_changed=True):
                lack = f"the latest roll calls of session {session} may be missing ({self._senate.fault})"
                self._shortfalls[congress].append(lack)
                whole = False
            menu, have = self._gathered.menus.get(path), self._gathered.votes.stamps(congress)
            wanted = [
                (number, stamp)
                for number, stamp in sorted(menu.entries.items() if menu else ())
                if have.get(senate.rollcall_id(congress, session, number)) != stamp
            ]
            for done, (number, stamp) in enumerate(wanted):
                self._senate.report(doing, done, len(wanted))
                keep = partial(self._keep_vote, senate.rollcall_id(congress, session, number), stamp)
                whole &= self._senate.fetch(senate.vote_path(congress, session, number), keep)
        return whole

    def _keep_menu(self, congress: int, session: int, file: IO[bytes]) -> None:
        menu = senate.read_menu(file.read())
        _expect((menu.congress, menu.session), (congress, session))
        self._gathered.menus.put(senate.menu_path(congress, session), menu, congress)

    def _keep_vote(self, rollcall_id: str, stamp: str, file: IO[bytes]) -> None:
        vote = senate.read_vote(file.read())
        _expect(vote.rollcall.id, rollcall_id)
        self._gathered.votes.put(rollcall_id, vote, vote.rollcall.congress, stamp)

    def _fill_from_voteview(self, congress: int) -> None:
        texts: dict[str, str] = {}

        def hold(table: str, file: IO[bytes]) -> None:
            texts[table] = _text(file)

        def keep(file: IO[bytes]) -> None:
            for table in ("members", "votes"):
                if not self._voteview.fetch(voteview.table_path(congress, table), partial(hold, table)):
                    raise UnusableFileError("came without its members or their votes")
            senators = voteview.read_members(texts["members"])
            votes = voteview.read_rollcalls(_text(file), senators, texts["votes"])
            self._gathered.add_voteview(senators.values(), votes)

        self._voteview.report(f"Downloading positions from Voteview ({ordinal(congress)} Congress)")
        self._voteview.fetch(voteview.table_path(congress, "rollcalls"), keep, if_changed=True)

    def _bills(self, congress: int) -> None:
        """Every Senate measure, and those from the House that the Senate voted on."""
        doing = f"Downloading bills ({ordinal(congress)} Congress)"
        unlisted = [kind for kind in billstatus.SENATE_TYPES if not self._senate_bills(congress, kind)]
        votes = [vote.rollcall for vote in self._gathered.votes.rows([congress])]
        voted = {vote.measure_id for vote in [*votes, *self._gathered.voteview_votes.rows([congress])]}
        covered = set(billstatus.SENATE_TYPES) - set(unlisted)
        wanted = {key: "" for key in voted if key and measure_type(key) not in covered}
        if not self._each_bill(wanted, doing, if_changed=True) or unlisted:
            self._shortfalls[congress].append(f"some bills are missing or out of date ({self._govinfo.fault})")

    def _senate_bills(self, congress: int, kind: str) -> bool:
        doing = f"Downloading bills ({ordinal(congress)} Congress, {kind.upper()})"
        listing: dict[str, datetime] = {}
        self._govinfo.report(doing)
        listed = self._govinfo.fetch(
            billstatus.listing_path(congress, kind),
            lambda file: listing.update(billstatus.read_listing(file.read())),
            optional=True,
        )
        zipped_at = listing.pop(billstatus.ZIP, None)

        def changed() -> dict[str, str]:
            have = self._gathered.measures.stamps(congress)
            return {key: str(at) for key, at in listing.items() if have.get(key) != str(at)}

        def keep_zip(file: IO[bytes]) -> None:
            for measure in billstatus.read_zip(file, self._progress, doing.replace("Downloading", "Reading")):
                # A file that changed after the zip was made is left unstamped, and so is fetched on its own.
                at = listing.get(measure.id)
                current = at and zipped_at and at <= zipped_at
                self._gathered.measures.put(measure.id, measure, measure.congress, str(at) if current else "")

        if not listed or (zipped_at and len(changed()) > tuning.ZIP_WORTH_IT):
            path, limit = billstatus.zip_path(congress, kind), tuning.SOURCE_ZIP_LIMIT
            zipped = self._govinfo.fetch(path, keep_zip, if_changed=True, optional=listed, limit=limit)
            if not listed:
                return zipped
        return self._each_bill(changed(), doing, if_changed=False)

    def _each_bill(self, stamps: Mapping[str, str], doing: str, *, if_changed: bool) -> bool:
        def keep(measure_id: str, file: IO[bytes]) -> None:
            measure = billstatus.read_bill(file.read())
            _expect(measure.id, measure_id)
            self._gathered.measures.put(measure_id, measure, measure.congress, stamps[measure_id])

        whole = True
        for done, key in enumerate(sorted(stamps)):
            self._govinfo.report(doing, done, len(stamps))
            whole &= self._govinfo.fetch(billstatus.bill_path(key), partial(keep, key), if_changed=if_changed)
        return whole


def _text(file: IO[bytes]) -> str:
    return file.read().decode("utf-8-sig", "replace")


def _expect(found: object, asked: object) -> None:
    if found != asked:
        raise UnusableFileError("is not the one asked for")


def _nothing_changed(what: str, *sites: Site) -> ServiceError:
    faults = " and ".join(site.fault for site in sites)
    return ServiceError(f"{what} could be downloaded ({faults}), so the record is unchanged; try again later.")

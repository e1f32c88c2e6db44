"""Downloading whatever has changed at the official sources."""

from collections.abc import Collection, Sequence
from datetime import date
from functools import partial
from typing import IO

import httpx2

from receipts_core.config.settings import Settings
from receipts_core.errors import InputError, ServiceError
from receipts_core.progress import Progress
from receipts_core.record.database import Record
from receipts_core.record.pack import Pack
from receipts_core.record.senate.congresses import congresses_in_words, first_day, session_is_new
from receipts_core.record.senate.items import ordinal
from receipts_core.record.sources import legislators, senate, voteview
from receipts_core.record.sources.assemble import assemble
from receipts_core.record.sources.bill_sync import BillSync
from receipts_core.record.sources.cache import SourceCache
from receipts_core.record.sources.fetch import Site
from receipts_core.record.sources.markup import UnusableFileError, check_is_requested


class Sync:
    def __init__(self, settings: Settings, client: httpx2.Client, cache: SourceCache, progress: Progress) -> None:
        site = partial(Site, client=client, cache=cache, progress=progress)
        self._people = site("congress-legislators", settings.legislators_url)
        self._senate = site("senate.gov", settings.senate_url)
        self._voteview = site("Voteview", settings.voteview_url)
        self._govinfo = site("GovInfo", settings.govinfo_url)
        self._cache, self._progress = cache, progress
        self._shortfalls: dict[int, list[str]] = {}

    def run(self, congresses: Sequence[int], old: Record | None, today: date) -> Pack:
        self._senators(needed=old is None)
        held = {(vote.congress, vote.session) for vote in old.rollcalls()} if old else set()
        begun = [congress for congress in congresses if self._rollcalls(congress, held, today)]
        if not begun and not any(self._shortfalls.values()):
            raise InputError(f"The {congresses_in_words(congresses)} has not voted yet, so the record is unchanged.")
        if not ((begun or old) and (self._senate.answered or self._voteview.answered)):
            raise _nothing_changed("No roll call", self._senate, self._voteview)
        for congress in begun:
            is_new = session_is_new(congress, 1, today)
            if lack := BillSync(self._govinfo, self._cache, congress, self._progress, is_new=is_new).run():
                self._shortfalls[congress].append(lack)
        self._progress("Putting the record together", 0, 0)
        return assemble(self._cache, begun, self._shortfalls, old)

    def _senators(self, *, needed: bool) -> None:
        def keep(file: IO[bytes]) -> None:
            self._cache.add_senators(legislators.read_senators(_text(file)))

        for done, name in enumerate(legislators.FILES):
            self._people.report("Downloading the senators", done, len(legislators.FILES))
            self._people.fetch(name, keep, if_changed=True)
        if needed and not self._cache.senators.congresses():
            raise _nothing_changed("No list of senators", self._people)

    def _rollcalls(self, congress: int, held: Collection[tuple[int, int]], today: date) -> bool:
        """Download a Congress's roll calls, and return whether it now has any. `held`: the old record's sessions."""
        self._shortfalls[congress] = []
        for site in (self._senate, self._voteview):
            site.reset_after_missing_file()
        whole = True
        for session in (1, 2) if today.year > first_day(congress).year else (1,):
            may_be_empty = session_is_new(congress, session, today) and (congress, session) not in held
            whole &= self._session(congress, session, may_be_empty=may_be_empty)
        if not whole:
            self._fill_from_voteview(congress)
        fetched = self._cache.votes.stamps(congress) or self._cache.voteview_votes.stamps(congress)
        if fetched or any(number == congress for number, _ in held):
            return True
        if not whole or not session_is_new(congress, 1, today):
            why = f" ({self._senate.fault})" * (not whole)
            self._shortfalls[congress] = [f"no roll call could be loaded{why}"]
        return False

    def _session(self, congress: int, session: int, *, may_be_empty: bool) -> bool:
        """Download a session's new and changed roll calls. Returns whether senate.gov gave all of them."""
        doing = f"Downloading roll calls ({ordinal(congress)} Congress, session {session})"
        self._senate.report(doing)
        path = senate.menu_path(congress, session)
        whole = self._senate.fetch(path, partial(self._keep_menu, congress, session), if_changed=True)
        menu, have = self._cache.menus.get(path), self._cache.votes.stamps(congress)
        if not whole:
            # A session has no menu until its first vote.
            if may_be_empty and self._senate.absent and not (menu and menu.entries):
                return True
            lack = f"the latest roll calls of session {session} may be missing ({self._senate.fault})"
            self._shortfalls[congress].append(lack)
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
        check_is_requested((menu.congress, menu.session), (congress, session))
        self._cache.menus.put(senate.menu_path(congress, session), menu, congress)

    def _keep_vote(self, rollcall_id: str, stamp: str, file: IO[bytes]) -> None:
        vote = senate.read_vote(file.read())
        check_is_requested(vote.rollcall.id, rollcall_id)
        self._cache.votes.put(rollcall_id, vote, vote.rollcall.congress, stamp)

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
            self._cache.add_voteview(senators.values(), votes)

        self._voteview.report(f"Downloading positions from Voteview ({ordinal(congress)} Congress)")
        self._voteview.fetch(voteview.table_path(congress, "rollcalls"), keep, if_changed=True)


def _text(file: IO[bytes]) -> str:
    return file.read().decode("utf-8-sig", "replace")


def _nothing_changed(what: str, *sites: Site) -> ServiceError:
    faults = " and ".join(site.fault for site in sites if site.fault) or "none is listed"
    return ServiceError(f"{what} could be downloaded ({faults}), so the record is unchanged; try again later.")

"""Downloading a Congress's bills from GovInfo, in as few requests as possible."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import IO

from receipts_core.progress import Progress
from receipts_core.record import tuning
from receipts_core.record.senate.items import measure_type, ordinal
from receipts_core.record.sources import billstatus
from receipts_core.record.sources.cache import SourceCache
from receipts_core.record.sources.fetch import Site
from receipts_core.record.sources.markup import check_is_requested


class BillSync:
    """Downloads every Senate measure of one Congress, and the House measures that the Senate voted on."""

    def __init__(self, govinfo: Site, cache: SourceCache, congress: int, progress: Progress, *, is_new: bool) -> None:
        """A Congress that `is_new` may have no resolutions of some kind yet."""
        self._govinfo, self._cache, self._congress, self._progress = govinfo, cache, congress, progress
        self._is_new = is_new
        self._fault = ""

    def run(self) -> str | None:
        """Download the bills. Returns a description of what is still missing, or None."""
        if self._congress < billstatus.FIRST_CONGRESS:
            return f"bills are not loaded, since GovInfo's begin with the {ordinal(billstatus.FIRST_CONGRESS)}"
        self._govinfo.reset_after_missing_file()
        complete = {kind for kind in billstatus.SENATE_TYPES if self._sync_senate_bills(kind)}
        votes = [vote.rollcall for vote in self._cache.votes.rows([self._congress])]
        voted = {vote.measure_id for vote in [*votes, *self._cache.voteview_votes.rows([self._congress])]}
        wanted = {key: "" for key in voted if key and measure_type(key) not in complete}
        self._fetch_singly(wanted, f"Downloading bills ({ordinal(self._congress)} Congress)", if_changed=True)
        return f"some bills are missing or out of date ({self._fault})" if self._fault else None

    def _sync_senate_bills(self, kind: str) -> bool:
        """Download the Senate's measures of one kind. Returns whether all are now up to date."""
        doing = f"Downloading bills ({ordinal(self._congress)} Congress, {kind.upper()})"
        listing: dict[str, datetime] = {}
        self._govinfo.report(doing)
        listed = self._govinfo.fetch(
            billstatus.listing_path(self._congress, kind),
            lambda file: listing.update(billstatus.read_listing(file.read())),
            optional=True,
        )
        listing_missing = not listed and self._govinfo.absent
        zipped_at = listing.pop(billstatus.ZIP, None)
        if not listed or len(self._changed(listing)) > tuning.ZIP_WORTH_IT:
            damaged = self._fetch_zip(kind, listing, zipped_at, doing)
            if damaged is not None and not zipped_at:
                # With no dates to go by, the zip is all there is.
                return self._fetch_up_to_limit(dict.fromkeys(damaged, ""), kind, doing)
            if not listed:
                if not (self._is_new and kind != "s" and listing_missing and self._govinfo.absent):
                    self._fault = self._govinfo.fault
                return False
        return self._fetch_up_to_limit(self._changed(listing), kind, doing)

    def _changed(self, listing: Mapping[str, datetime]) -> dict[str, str]:
        have = self._cache.measures.stamps(self._congress)
        return {key: str(at) for key, at in listing.items() if have.get(key) != str(at)}

    def _fetch_zip(
        self, kind: str, listing: Mapping[str, datetime], zipped_at: datetime | None, doing: str
    ) -> list[str] | None:
        """Download and store the zip of one kind. Returns the ids of unreadable bills, or None if the zip failed."""
        damaged: list[str] = []
        have = self._cache.measures.stamps(self._congress)

        def keep(file: IO[bytes]) -> None:
            reading = doing.replace("Downloading", "Reading")
            for measure in billstatus.read_zip(file, self._progress, reading, on_damage=damaged.append):
                at = listing.get(measure.id)
                if not at or have.get(measure.id) != str(at):
                    # A file that changed after the zip was made is left unstamped, and so is fetched on its own.
                    current = at and zipped_at and at <= zipped_at
                    self._cache.measures.put(measure.id, measure, measure.congress, str(at) if current else "")

        path = billstatus.zip_path(self._congress, kind)
        # A zip that was read without its listing is unchanged, but has to be read again for its bills to be dated.
        if not self._govinfo.fetch(
            path, keep, if_changed=not zipped_at, optional=bool(listing), limit=tuning.SOURCE_ZIP_LIMIT
        ):
            return None
        if damaged:
            self._govinfo.forget(path)
        return damaged

    def _fetch_up_to_limit(self, stamps: Mapping[str, str], kind: str, doing: str) -> bool:
        """Fetch up to `MOST_SINGLE_BILLS` singly, missing ones first. Returns whether that got all of them."""
        have = self._cache.measures.stamps(self._congress)
        first = sorted(stamps, key=lambda key: (key in have, key))[: tuning.MOST_SINGLE_BILLS]
        if left := len(stamps) - len(first):
            self._fault = f"GovInfo's zip of {kind.upper()} files did not give them; {left:,} wait for the next update"
        return self._fetch_singly({key: stamps[key] for key in first}, doing, if_changed=False) and not left

    def _fetch_singly(self, stamps: Mapping[str, str], doing: str, *, if_changed: bool) -> bool:
        def keep(measure_id: str, file: IO[bytes]) -> None:
            measure = billstatus.read_bill(file.read())
            check_is_requested(measure.id, measure_id)
            self._cache.measures.put(measure_id, measure, measure.congress, stamps[measure_id])

        whole = True
        for done, key in enumerate(sorted(stamps)):
            self._govinfo.report(doing, done, len(stamps))
            if not self._govinfo.fetch(billstatus.bill_path(key), partial(keep, key), if_changed=if_changed):
                whole, self._fault = False, self._govinfo.fault
        return whole

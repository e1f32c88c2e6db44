"""The table of screens, in the sidebar's order. Each is imported when it is first shown, to keep start-up short."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

FOLDER = "/"
ANY_FILE = "*"


@dataclass(frozen=True)
class Entry:
    title: str
    screen: str
    """A subclass of `Screen`, as "module:Class"."""
    icon: str = ""
    """A file in resources/icons. A row under another shows it only when the sidebar is narrow."""
    under: str | None = None
    """The row that it is nested under, or that stays lit while an unlisted screen is shown."""
    listed: bool = True
    starts_group: bool = False
    reads_record: bool = False
    """The screen shows the banner that says the sample record is invented. Over a user's own file it would mislead."""
    opens: tuple[str, ...] = ()
    """Suffixes (".pdf"), FOLDER or ANY_FILE. Such files, dropped on the window, go to its `open_files`."""


SCREENS: dict[str, Entry] = {
    "promises": Entry("Promises", "app.ui.promise.screen:PromiseScreen", "promise", reads_record=True),
    "senate": Entry("Whole Senate", "app.ui.senate.screen:SenateScreen", "senate", under="promises", reads_record=True),
    "trackers": Entry("Trackers", "app.ui.trackers.overview:TrackersScreen", "table", under="promises"),
    "tracker": Entry("Tracker", "app.ui.trackers.screen:TrackerScreen", under="trackers", listed=False),
    "presenter": Entry("Presenter", "app.ui.presenter.screen:PresenterScreen", under="trackers", listed=False),
    "batches": Entry(
        "Batches",
        "app.ui.batches.screen:BatchScreen",
        under="trackers",
        listed=False,
        reads_record=True,
        opens=(".csv", ".tsv", ".xlsx"),
    ),
    "claims": Entry(
        "Many claims", "app.ui.vote_claims.many:ManyClaimsScreen", under="promises", listed=False, reads_record=True
    ),
    "gallery": Entry("Demo gallery", "app.ui.gallery.screen:GalleryScreen", "play", under="promises"),
    "briefings": Entry(
        "Briefings",
        "app.ui.briefing.screen:BriefingScreen",
        "briefing",
        opens=(".pdf", ".docx", ".md", ".markdown", ".html", ".htm", ".txt", FOLDER),
    ),
    "citations": Entry(
        "Citations", "app.ui.citations.screen:CitationsScreen", "book", under="briefings", opens=(".bib", ".ris")
    ),
    "labels": Entry("Label claims", "app.ui.briefing.labelling:LabellingScreen", under="briefings", listed=False),
    "logs": Entry("Logs", "app.ui.logs.screen:LogScreen", "log", opens=(".log", ".txt", ANY_FILE)),
    "history": Entry(
        "History", "app.ui.history.screen:HistoryScreen", "history", starts_group=True, opens=(".receipt",)
    ),
    "record": Entry("Record", "app.ui.record.screen:RecordScreen", "record", reads_record=True, opens=(".zip", FOLDER)),
    "record_page": Entry("Record", "app.ui.record.pages:RecordPage", under="record", listed=False, reads_record=True),
    "guide": Entry(
        "Vote guide",
        "app.ui.guide.screen:GuideScreen",
        under="record",
        listed=False,
        reads_record=True,
        opens=(".toml",),
    ),
    "settings": Entry("Settings", "app.ui.settings.screen:SettingsScreen", "settings"),
    "stepper": Entry("Steps", "app.ui.stepper.screen:StepperScreen", under="history", listed=False),
    "compare": Entry("Compare", "app.ui.stepper.compare:CompareScreen", under="history", listed=False),
    "run": Entry("Saved run", "app.ui.results.saved:SavedRunScreen", under="history", listed=False),
}
DESK_SCREENS = {
    "promise": "promises",
    "promise/senate": "senate",
    "vote_claim": "promises",
    "briefing": "briefings",
    "briefing/citations": "citations",
    "log": "logs",
}


def screens_for(paths: Sequence[Path], current: str) -> list[str]:
    """The screens that open the first file's type, or only the current screen if it is one of them."""
    kind = FOLDER if paths[0].is_dir() else paths[0].suffix.lower()
    names = [name for name, entry in SCREENS.items() if kind in entry.opens]
    if not names and kind != FOLDER:
        names = [name for name, entry in SCREENS.items() if ANY_FILE in entry.opens]
    return [current] if current in names else names

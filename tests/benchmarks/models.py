"""A benchmark borrows the models of the user's own home (RECEIPTS_HOME), and downloads none."""

import shutil

from receipts_core.disk.home import Home
from receipts_core.providers.local_models import reader_files
from receipts_core.record.storage import RecordStorage
from receipts_core.workspace.records import index_record


def borrow_models(workspace):
    """Returns what the checks will be read with, for a figure's name."""
    home = Home.default()
    ours, theirs = RecordStorage(workspace.home), RecordStorage(home)
    if not (theirs.model.is_dir() and reader_files.is_installed(home.reader)):
        return "no models"
    if theirs.vectors.is_file():
        # Only so that texts which are already embedded need not be again.
        shutil.copy(theirs.vectors, ours.vectors)
    index_record(workspace, theirs.model, with_reader=False)
    workspace.home.reader.symlink_to(home.reader.resolve())
    return "both models"

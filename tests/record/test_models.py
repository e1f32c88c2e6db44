import asyncio
import json
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from receipts_core.disk.home import Home
from receipts_core.errors import CancelledByUserError
from receipts_core.providers.local_models import reader_files
from receipts_core.record.search import Pool
from receipts_core.workspace.records import export_record, import_record, index_record, record_status
from receipts_core.workspace.workspace import Workspace
from tests.loopback import Fault, Http
from tests.record.invented import pack_at

WEIGHTS = "model.safetensors"


@pytest.fixture(autouse=True)
def loaded(workspace, tmp_path):
    import_record(workspace, pack_at(tmp_path / "pack"))


@pytest.fixture
def states(cli):
    def read():
        models = json.loads(cli("record", "status", "--json").stdout)["models"]
        return models["search"]["state"], models["reader"]["state"]

    return read


def test_index_gets_both_models_once(cli, hub, states):
    assert states() == ("missing", "missing")
    result = cli("record", "index")
    assert "Downloading the reading model (1 MB)" in result.stderr
    assert "Reading model: Installed" in result.stdout
    assert "Reading model: Installed" in cli("doctor").stdout
    assert states() == ("ready", "ready")
    assert len(hub.fetched()) == 4
    assert cli("record", "index").exit_code == 0
    assert hub.fetched() == []


def test_the_reading_model_can_be_left_out(cli, hub, states):
    assert cli("record", "index", "--no-reader").exit_code == 0
    assert states() == ("ready", "missing")


@pytest.mark.parametrize("honours_range", [True, False])
def test_a_cancelled_download_is_no_damaged_model_and_carries_on(workspace, hub, home, honours_range):
    def cancel(doing, done, total):
        if (part := home.models / "reader.partial" / WEIGHTS).exists() and part.stat().st_size:
            raise CancelledByUserError

    hub.serve(WEIGHTS, hub.broken_off, hub.whole if honours_range else hub.ignoring_range)
    with pytest.raises(CancelledByUserError):
        index_record(workspace, progress=cancel)
    status = record_status(workspace)
    assert status.indexed
    assert not reader_files.is_installed(home.reader)
    assert "Partly downloaded" in status.parts[2].words
    hub.fetched()
    assert index_record(workspace) == ""
    assert hub.fetched() == [(WEIGHTS, f"bytes={300_000 - status.models.reader.left}-")]
    assert sorted(path.name for path in home.models.iterdir()) == ["embedding", "guide-vectors.npz", "reader"]
    assert record_status(workspace).models.reader.ready


def test_a_line_that_keeps_dropping_still_finishes(workspace, hub):
    hub.serve(WEIGHTS, hub.broken_off)
    assert index_record(workspace) == ""
    assert [asked for _, asked in hub.fetched()[-3:]] == [None, "bytes=100000-", "bytes=200000-"]


def test_a_spoilt_beginning_is_fetched_again(workspace, hub, home):
    (home.models / "reader.partial").mkdir(parents=True)
    (home.models / "reader.partial" / WEIGHTS).write_text("scribble")
    assert index_record(workspace) == ""
    assert record_status(workspace).models.reader.ready


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (Http(404), "answered 404"),
        (Fault.DROPPED, "could not be reached"),
        (Fault.HTML, "other than the published"),
        (Http(200, b"x" * 900_000), "other than the published"),
    ],
)
def test_search_is_installed_though_the_reading_model_cannot_be_had(cli, hub, states, reply, why):
    hub.serve(WEIGHTS, reply)
    result = cli("record", "index", "--json")
    assert (result.exit_code, json.loads(result.stdout)["indexed"]) == (0, True)
    assert why in result.stderr.splitlines()[-1]
    assert states() == ("ready", "missing")


def test_a_search_model_that_is_not_the_pinned_one_is_never_installed(cli, hub, states):
    hub.serve("model.onnx", Http(200, b"another model"))
    result = cli("record", "index")
    assert (result.exit_code, states()) == (1, ("missing", "missing"))
    assert "Cannot download the search model" in result.stderr


def test_a_disk_without_room_is_not_filled(cli, hub, states, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100_000))
    assert "no room for the reading model" in cli("record", "index").stderr
    assert states() == ("ready", "missing")


def test_offline_with_the_search_model_in_place_index_still_works(cli, workspace, hub, states):
    cli("record", "index", "--model", hub.search)
    workspace.change_settings(network_forbidden=True)
    result = cli("record", "index")
    assert (result.exit_code, states(), hub.fetched()) == (0, ("ready", "missing"), [])
    assert "switched off" in result.stderr


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[::-1])])
def test_a_damaged_reading_model_is_named_and_mended(cli, hub, home, states, damage):
    cli("record", "index")
    damage(home.reader / WEIGHTS)
    assert states() == ("ready", "damaged")
    assert json.loads(cli("doctor", "--json").stdout)["problems"] == [reader_files.DAMAGED]
    hub.fetched()
    cli("record", "index")
    assert (states(), hub.fetched()) == (("ready", "ready"), [(WEIGHTS, None)])


def test_a_damaged_search_model_is_named_and_mended(cli, hub, home):
    cli("record", "index")
    (home.search_model / "model.onnx").write_text("scribble")
    assert "search model is damaged" in cli("doctor").stdout
    cli("record", "index")
    assert "is damaged" not in cli("doctor").stdout


@pytest.mark.parametrize(
    ("folder", "expected"),
    [("folder", ("ready", "ready")), ("search", ("ready", "missing")), ("reader", ("missing", "ready"))],
)
def test_a_folder_gives_either_model_or_both_with_no_download(cli, hub, states, folder, expected):
    # Each publisher's repository also has a file of the other's kind.
    (hub.search / WEIGHTS).write_text("other weights")
    (hub.reader / "model.onnx").write_text("another graph")
    assert cli("record", "index", "--model", getattr(hub, folder)).exit_code == 0
    assert (states(), hub.fetched()) == (expected, [])


@pytest.mark.parametrize(("damage", "why"), [(Path.unlink, "only part"), (lambda p: p.write_text("cut"), "damaged")])
def test_a_bad_copy_of_the_reading_model_is_named(cli, hub, states, damage, why):
    damage(hub.reader / WEIGHTS)
    assert why in cli("record", "index", "--model", hub.folder).stderr.splitlines()[-1]
    assert states() == ("ready", "missing")


@pytest.mark.parametrize("name", ["stick.zip", "stick"])
@pytest.mark.parametrize("flags", [[], ["--no-reader"]])
def test_a_pack_carries_all_three(cli, hub, tmp_path, name, flags):
    cli("record", "index")
    assert cli("record", "export", name, "--with-index", *flags).exit_code == 0
    with Workspace(Home(tmp_path / "colleague")) as colleague:
        colleague.change_settings(network_forbidden=True)
        assert import_record(colleague, tmp_path / name) == ""
        assert [part.ready for part in record_status(colleague).parts] == [True, True, not flags]


def test_a_reading_model_spoilt_on_the_stick_costs_nothing_else(workspace, hub, tmp_path):
    index_record(workspace)
    export_record(workspace, tmp_path / "stick", with_index=True)
    (tmp_path / "stick" / f"reader.{WEIGHTS}").write_text("cut")
    with Workspace(Home(tmp_path / "colleague")) as colleague:
        assert "damaged" in import_record(colleague, tmp_path / "stick")
        assert [part.ready for part in record_status(colleague).parts] == [True, True, False]


def test_a_home_indexed_by_the_first_release_needs_no_download(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("released") / "home.zip") as archive:
        archive.extractall(tmp_path / "old")
    with Workspace(Home(tmp_path / "old")) as old:
        old.change_settings(network_forbidden=True)
        assert old.record.counts == (8, 6, 5)
        assert asyncio.run(old.record.meaning.search("a lamp", Pool(), 1))[0].item_id == "s1-119"
        assert "reading model" in index_record(old)
        assert [part.ready for part in record_status(old).parts] == [True, True, False]

import asyncio
import gzip
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.disk.home import Home
from receipts_core.errors import CancelledByUserError, InputError, ServiceError, StorageError
from receipts_core.record import tuning
from receipts_core.record.lookup.status import status_of
from receipts_core.record.search import Pool
from receipts_core.record.storage import RecordStorage
from receipts_core.workspace.readers.local_models import downloads_of
from receipts_core.workspace.records import export_record, import_record, index_record
from receipts_core.workspace.workspace import Workspace
from tests.record.invented import MEASURES, VOTES, model_at, pack_at
from tests.record.official import zipped


@pytest.fixture
def folder(tmp_path):
    return pack_at(tmp_path / "pack")


@pytest.fixture
def loaded(workspace, folder):
    import_record(workspace, folder)
    return workspace


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def nearest(workspace, query, pool):
    return [hit.item_id for hit in asyncio.run(workspace.record.meaning.search(query, pool, 2))]


def test_the_sample_stands_in_until_a_record_is_loaded(cli, folder, home, monkeypatch):
    def status():
        return json.loads(cli("record", "status", "--json").stdout)

    assert status()["sample"]
    assert not home.folder.exists()
    assert cli("record", "import", folder).exit_code == 0
    assert [status()[name] for name in ("senators", "rollcalls", "measures", "sample")] == [8, 6, 5, False]
    monkeypatch.setenv("FIXTURE_MODE", "1")
    assert status()["sample"]


@pytest.mark.parametrize("inner", ["", "Senate record/"])
def test_a_zip_gives_the_same_record(loaded, folder, tmp_path, inner):
    before = loaded.record.id
    (tmp_path / "p.zip").write_bytes(zipped({inner + file.name: file.read_bytes() for file in folder.iterdir()}))
    import_record(loaded, tmp_path / "p.zip")
    assert loaded.record.id == before


DAMAGE = {
    "newer format": lambda pack: edit_manifest(pack, lambda m: m.update(format=2, congresses="all")),
    "not 7": lambda pack: edit_manifest(pack, lambda m: m["files"]["rollcalls.jsonl.gz"].update(rows=7)),
    "no fingerprint": lambda pack: edit_manifest(pack, lambda m: m.pop("files")),
    "not JSON": lambda pack: (pack / "manifest.json").write_text("{"),
    "does not match": lambda pack: (pack / "measures.jsonl.gz").write_bytes(gzip.compress(b"")),
    "is missing": lambda pack: (pack / "senators.jsonl.gz").unlink(),
    "no manifest.json": lambda pack: (pack / "manifest.json").unlink(),
    "no file or folder": shutil.rmtree,
    "neither a folder nor a whole zip": lambda pack: (shutil.rmtree(pack), pack.write_text("PK")),
    "in it twice": lambda pack: (shutil.rmtree(pack), pack_at(pack, measures=MEASURES * 2)),
    "no roll calls": lambda pack: (shutil.rmtree(pack), pack_at(pack, votes=[])),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_bad_pack_gets_one_sentence_and_changes_nothing(cli, loaded, folder, home, fault):
    before = sorted(home.records.iterdir())
    DAMAGE[fault](folder)
    result = cli("record", "import", folder)
    assert result.exit_code == 2
    assert fault in result.stderr.splitlines()[-1]
    assert sorted(home.records.iterdir()) == before
    assert loaded.record.counts == (8, 6, 5)


@pytest.mark.parametrize("limit", ["PACK_FILE_LIMIT", "PACK_ROW_LIMIT"])
def test_size_limits_hold_for_what_is_unpacked(workspace, folder, monkeypatch, limit):
    monkeypatch.setattr(tuning, limit, 3000)
    with pytest.raises(InputError, match="limit"):
        import_record(workspace, folder)


@settings(max_examples=40)
@given(place=st.floats(0, 1, exclude_max=True), flip=st.integers(1, 255))
def test_any_flipped_byte_in_a_zip_is_refused_or_harmless(loaded, folder, tmp_path, place, flip):
    before = loaded.record.id
    data = bytearray(zipped({file.name: file.read_bytes() for file in folder.iterdir()}))
    data[int(place * len(data))] ^= flip
    (tmp_path / "p.zip").write_bytes(data)
    with suppress(InputError):
        import_record(loaded, tmp_path / "p.zip")
    assert loaded.record.id == before


def test_coverage_is_what_the_rows_show(workspace, folder):
    edit_manifest(folder, lambda manifest: manifest.update(congresses=[117, 119], votes_through="2026-12-01"))
    import_record(workspace, folder)
    assert (workspace.record.manifest.congresses, workspace.record.manifest.votes_through) == ((119,), date(2026, 3, 1))


def test_a_record_grows_stale(record, home):
    models = downloads_of(home, indexed=False)
    assert [status_of(record, models, date(2026, month, 1)).stale for month in (4, 5)] == [False, True]


def test_a_cancelled_import_keeps_the_old_record(loaded, tmp_path):
    def cancel(doing, done, total):
        if done:
            raise CancelledByUserError

    with pytest.raises(CancelledByUserError):
        import_record(loaded, pack_at(tmp_path / "other", name="Other"), cancel)
    assert loaded.record.manifest.name == "Invented Senate"


def test_another_window_keeps_its_record_through_an_import(loaded, home, tmp_path):
    with Workspace(home) as other, ThreadPoolExecutor() as threads:
        held = other.record
        import_record(loaded, pack_at(tmp_path / "less", votes=VOTES[:1]))
        assert threads.submit(lambda: held.counts.rollcalls).result() == 6
    assert loaded.record.counts.rollcalls == 1
    import_record(loaded, tmp_path / "less")
    assert len(list(home.records.glob("*.db"))) == 2


def test_two_changes_cannot_run_at_once(loaded, folder, home):
    with RecordStorage(home).changing(), pytest.raises(StorageError, match="Another Receipts"):
        import_record(loaded, folder)


def test_a_newer_or_damaged_database_is_refused_and_can_be_replaced(cli, loaded, folder, home):
    [file] = home.records.glob("*.db")
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "newer Receipts" in cli("record", "status").stderr
    file.write_text("scribble")
    assert "damaged" in cli("record", "status").stderr
    assert cli("record", "import", folder).exit_code == 0


@pytest.mark.parametrize(("typed", "expected"), [("", (119,)), ("118th and 119th", (119,)), ("[117 - 120]", (119,))])
def test_coverage_congresses(loaded, monkeypatch, typed, expected):
    monkeypatch.setenv("COVERAGE_CONGRESSES", typed)
    assert loaded.congresses == expected


@pytest.mark.parametrize("typed", ["recent", "2025", "119-118", "116", ","])
def test_coverage_congresses_that_make_no_sense(loaded, monkeypatch, typed):
    monkeypatch.setenv("COVERAGE_CONGRESSES", typed)
    with pytest.raises(InputError, match="COVERAGE_CONGRESSES"):
        _ = loaded.congresses


def test_search_by_meaning_keeps_to_its_pool(cli, loaded, tmp_path):
    assert "by meaning" in cli("record", "index", "--model", model_at(tmp_path / "model")).stdout
    assert nearest(loaded, "a lamp", Pool())[0] == "s1-119"
    assert nearest(loaded, "a lamp", Pool(any_sponsor=True)) == ["s4-119", "s3-119"]
    assert nearest(loaded, "a lamp", Pool(sponsor="Z2")) == ["s3-119"]
    assert nearest(loaded, "a lamp", Pool(sponsor="Z3")) == []


def test_an_index_is_never_used_for_another_record_or_model(loaded, home, tmp_path):
    index_record(loaded, model_at(tmp_path / "model"))
    with (RecordStorage(home).model / "model.onnx").open("ab") as weights:
        weights.write(b"\x28\x02")
    with pytest.raises(ServiceError, match="does not match"):
        nearest(loaded, "a lamp", Pool())
    import_record(loaded, pack_at(tmp_path / "less", votes=VOTES[:1]))
    assert loaded.record.meaning is None


def test_a_bad_model_leaves_the_index_as_it_was(loaded, tmp_path):
    index_record(loaded, model := model_at(tmp_path / "model"))
    (model / "model.onnx").write_text("scribble")
    for folder, message in {model: "damaged", tmp_path / "pack": "does not hold"}.items():
        with pytest.raises(InputError, match=message):
            index_record(loaded, folder)
    assert nearest(loaded, "fruit", Pool())[0] == "s2-119"


def test_no_model_is_downloaded_with_the_network_switched_off(loaded):
    loaded.change_settings(network_forbidden=True)
    with pytest.raises(InputError, match="switched off"):
        index_record(loaded)


@pytest.mark.parametrize("name", ["stick.zip", "stick"])
def test_an_export_carries_the_record_and_its_index_to_a_colleague(cli, loaded, tmp_path, name):
    assert cli("record", "export", tmp_path / name, "--with-index").exit_code == 2
    index_record(loaded, model_at(tmp_path / "model"))
    assert cli("record", "export", tmp_path / name, "--with-index").exit_code == 0
    steps = []
    with Workspace(Home(tmp_path / "colleague")) as colleague:
        import_record(colleague, tmp_path / name, lambda doing, *_: steps.append(doing))
        assert colleague.record.id == loaded.record.id
        assert nearest(colleague, "a boat", Pool(any_sponsor=True))[0] == "s3-119"
    assert "Indexing passages" not in steps


def test_an_export_overwrites_no_folder_and_names_a_bad_place(loaded, folder, tmp_path):
    with pytest.raises(InputError, match="already there"):
        export_record(loaded, folder)
    with pytest.raises(InputError, match="nowhere"):
        export_record(loaded, tmp_path / "nowhere" / "p.zip")

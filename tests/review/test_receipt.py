import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.review import receipt
from receipts_core.review.receipt import read_receipt
from receipts_core.review.verifying.verify import verify
from receipts_core.store.history import Filter, History
from receipts_core.workspace.saved.desks import desk_for
from tests.review.scenes import rezip, tamper, unzip
from tests.store.made_up import opening, save

junk = st.recursive(st.none() | st.booleans() | st.integers() | st.text(max_size=5), st.lists, max_leaves=3) | st.just(
    {}
)


def test_importing_twice_adds_nothing_and_undoes_a_delete(cli, sent, workspace):
    path, original, signed = sent
    history = History(workspace.database)
    assert json.loads(cli("import", path, "--json").stdout) == {"run_id": signed, "added": 2}
    history.delete([original])
    assert "already here" in cli("import", path).stdout
    assert [(e.id, e.outcome, e.origin) for e in history.find(Filter())] == [(original, "Broke", "matched")]


def test_follow_ups_travel_and_notes_do_not(cli, sent, workspace, tmp_path):
    path, original, signed = sent
    cli("import", path)
    follow_up = save(workspace, opening(desk="promise", kind="follow_up", parent_id=signed))
    History(workspace.database).set_note(original, "A private word")
    cli("export", original, "--to", "again.receipt")
    assert [trace.opening.run_id for trace in read_receipt(tmp_path / "again.receipt")] == [original, signed, follow_up]
    assert "private" not in json.dumps(unzip(tmp_path / "again.receipt"))
    assert cli("verify", "again.receipt").exit_code == 0


def test_an_id_that_is_taken_by_another_run_imports_nothing(cli, sent, workspace):
    path, _, signed = sent
    save(workspace, opening(run_id=signed))
    assert "A different run" in cli("import", path).stderr
    assert [entry.id for entry in History(workspace.database).find(Filter())] == [signed]


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (lambda runs: {"format": 3, "runs": {"shape": "new"}}, "newer Receipts"),
        (lambda runs: {"format": 1, "runs": ["../../outside"]}, r"runs\.0"),
        (lambda runs: {"format": 1, "runs": []}, "at least 1"),
        (lambda runs: {"format": 1, "runs": ["absent"]}, "has no runs/absent.json"),
        (lambda runs: {"format": 1, "runs": runs[::-1]}, "does not follow"),
        (lambda runs: {"format": 1, "runs": runs + runs[1:]}, "twice"),
    ],
)
def test_a_bad_manifest_is_named(sent, manifest, message):
    path, *runs = sent
    rezip(path, unzip(path) | {"manifest.json": manifest(runs)})
    with pytest.raises(InputError, match=message):
        read_receipt(path)


def test_stray_entries_are_never_unpacked(cli, sent, tmp_path):
    rezip(sent[0], unzip(sent[0]) | {"../stray": 1, "__MACOSX/._manifest.json": 2})
    assert cli("import", sent[0]).exit_code == 0
    assert not list(tmp_path.parent.glob("stray")) + list(tmp_path.rglob("stray"))


def test_a_file_that_unpacks_too_far_is_refused(sent, monkeypatch):
    monkeypatch.setattr(receipt, "UNPACKED_LIMIT", 1_000_000)
    with zipfile.ZipFile(sent[0], "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", " " * 2_000_000)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_receipt(sent[0])


def test_an_editors_way_of_saving_changes_nothing(cli, sent):
    files = unzip(sent[0])
    with zipfile.ZipFile(sent[0], "w") as archive:
        for name, content in files.items():
            text = json.dumps(content, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
            archive.writestr(name, text.encode("utf-8-sig"))
    assert cli("verify", sent[0]).exit_code == 0


@given(data=st.data())
def test_damaged_bytes_are_refused_or_harmless(sent, tmp_path, data):
    whole, damaged = sent[0].read_bytes(), tmp_path / "damaged.receipt"
    at = data.draw(st.integers(0, len(whole)) | st.integers(len(whole) - 300, len(whole)))
    damaged.write_bytes(whole[:at] + data.draw(st.binary(max_size=4)) + whole[at + data.draw(st.integers(1, 4)) :])
    with suppress(InputError):
        assert read_receipt(damaged) == read_receipt(sent[0])


@settings(max_examples=150)
@given(data=st.data())
def test_any_value_anywhere_gives_an_answer_or_one_sentence(sent, tmp_path, workspace, data):
    def spoil(steps):
        kinds = ("run_started", "source_kept", "proposed", "run_finished")
        kind = data.draw(st.sampled_from(kinds))
        step = holder = data.draw(st.sampled_from([step for step in steps if step["event"]["type"] == kind]))
        key = "event"
        while isinstance(inner := holder[key], dict | list) and inner and data.draw(st.integers(0, 5)) < 5:
            holder, key = (
                inner,
                data.draw(st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner)))),
            )
        holder[key] = data.draw(junk)
        return step

    spoiled = tmp_path / "spoiled.receipt"
    spoiled.write_bytes(sent[0].read_bytes())
    tamper(spoiled, sent[2], spoil, rechain=True)
    with suppress(InputError):
        family = read_receipt(spoiled)
        if verify(family, desk_for, workspace.record).passed:
            assert family[1].ending.result["verdict"] == "BROKE"


def test_a_receipt_that_was_zipped_for_the_post_says_to_unpack_it(sent, tmp_path):
    with zipfile.ZipFile(tmp_path / "post.zip", "w") as archive:
        archive.write(sent[0], "check.receipt")
    with pytest.raises(InputError, match="unpack it"):
        read_receipt(tmp_path / "post.zip")

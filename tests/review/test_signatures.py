import json
import os
import zipfile

import pytest

from receipts_core.config.signing_key import signing_key
from receipts_core.disk.home import PORTABLE, Home
from receipts_core.errors import StorageError
from receipts_core.review.receipt import read_receipt
from receipts_core.review.verifying.signed_by import who_signed
from receipts_core.store.known_signers import KnownSigner
from receipts_core.trace.chain import signed_digest
from receipts_core.workspace.checks import logs
from receipts_core.workspace.saved import reviews
from receipts_core.workspace.saved.signatures import signer_for
from receipts_core.workspace.saved.verification import verify_runs
from receipts_core.workspace.workspace import Workspace
from tests.review.scenes import REVIEWER, accusation, finish, sign, step_of, tamper
from tests.review.test_every_desk import LOG
from tests.review.test_released_files import RELEASED


def signer_in(cli, path):
    return json.loads(cli("verify", path, "--json").stdout)["runs"][-1]["signed_by"]


def findings(cli, path):
    runs = json.loads(cli("verify", path, "--json").stdout)["runs"]
    return [(found["check"], found["text"]) for run in runs for found in run["findings"]]


def test_a_key_is_made_on_the_first_sign_off_and_kept(workspace, home):
    run_id = accusation(workspace)
    assert not home.signing_key.exists()
    first = sign(workspace, run_id)["run_id"]
    second = sign(workspace, first, reviewer="Bo Marsh")["run_id"]
    one, other = (workspace.runs.trace(each).signature for each in (first, second))
    assert (one.name, other.name, one.key) == (REVIEWER, "Bo Marsh", other.key)
    assert os.name == "nt" or home.signing_key.stat().st_mode & 0o077 == 0


def test_a_second_sign_off_on_a_log_has_its_own_signature(workspace):
    run_id = finish(logs.check_log(workspace, LOG, "ferry.log", "Did the tests pass?"))["run_id"]
    for name in (REVIEWER, "Bo Marsh"):
        run_id = finish(reviews.sign(workspace, run_id, name, passed=True, note=""))["run_id"]
    verification = verify_runs(workspace, workspace.runs.family(run_id))
    assert verification.passed
    assert [(each.name, each.status) for each in verification.signers] == [(REVIEWER, "known"), ("Bo Marsh", "known")]


def test_the_private_key_is_in_no_backup_or_export(workspace, home, cli, tmp_path):
    signed = sign(workspace, accusation(workspace))["run_id"]
    secret = signing_key(home).private_bytes_raw()
    cli("backup", "backup.db")
    for name in ("out.receipt", "out.json"):
        cli("export", signed, "--to", name)
    with zipfile.ZipFile(tmp_path / "out.receipt") as archive:
        written = b"".join(map(archive.read, archive.namelist()))
    written += (tmp_path / "backup.db").read_bytes() + (tmp_path / "out.json").read_bytes()
    for form in (secret, secret.hex().encode(), home.signing_key.read_bytes().splitlines()[1]):
        assert form not in written


def test_with_a_keyring_the_key_is_encrypted_and_never_silently_replaced(home, vault):
    key = signing_key(home).private_bytes_raw()
    stored = home.signing_key.read_bytes()
    assert b"ENCRYPTED" in stored
    assert signing_key(home).private_bytes_raw() == key
    vault.clear()
    with pytest.raises(StorageError, match="Unlock the system keyring"):
        signing_key(home)
    assert home.signing_key.read_bytes() == stored


def test_a_portable_home_signs_on_another_computer(tmp_path, vault):
    key = signing_key(Home(tmp_path / PORTABLE)).private_bytes_raw()
    vault.clear()
    assert signing_key(Home(tmp_path / PORTABLE)).private_bytes_raw() == key


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00", b"-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n"]
)
def test_a_damaged_key_is_named_and_nothing_is_saved(workspace, home, content):
    run_id = accusation(workspace)
    home.signing_key.write_bytes(content)
    with pytest.raises(StorageError, match="It is damaged"):
        sign(workspace, run_id)
    assert len(workspace.runs.family(run_id)) == 1


def test_a_colleague_sees_the_fingerprint_marks_it_and_is_warned_of_another_key(cli, sent, tmp_path):
    path = sent[0]
    signer = signer_in(cli, path)
    assert (signer["name"], signer["status"]) == (REVIEWER, "unknown")
    assert signer["fingerprint"] in cli("import", path).stdout
    assert cli("signers", "add", path, "0000").exit_code == 2
    assert cli("signers", "add", path, *signer["fingerprint"].lower().split()).exit_code == 0
    assert signer_in(cli, path)["status"] == "known"
    assert cli("signers", "list").stdout == f"{signer['fingerprint']}  {REVIEWER}\n"

    with Workspace(Home(tmp_path / "impostor")) as impostor:
        reviews.export_run(impostor, sign(impostor, accusation(impostor))["run_id"], tmp_path / "other.receipt")
    assert f"you know {REVIEWER} by another key" in cli("verify", "other.receipt").stdout
    assert cli("signers", "forget", signer["fingerprint"]).exit_code == 0
    assert signer_in(cli, "other.receipt")["status"] == "unknown"


def test_known_keys_come_back_from_a_backup(cli, sent, monkeypatch, tmp_path):
    cli("signers", "add", sent[0], signer_in(cli, sent[0])["fingerprint"])
    cli("backup", "backup.db")
    monkeypatch.setenv("RECEIPTS_HOME", str(tmp_path / "new"))
    cli("restore", "backup.db")
    assert signer_in(cli, sent[0])["status"] == "known"


def test_taking_a_known_signers_signature_off_is_warned_of(cli, sent):
    path, _, signed = sent
    cli("signers", "add", path, signer_in(cli, path)["fingerprint"])
    tamper(path, signed, lambda steps: steps[-1], rechain=True)
    assert signer_in(cli, path)["status"] == "unsigned_known_name"


@pytest.mark.parametrize(
    "name", ["ada quill", "Quill, Ada", "\N{CYRILLIC CAPITAL LETTER A}da  Quill", "Ada\u200b Quíll."]
)
def test_a_name_spelt_to_look_like_a_known_one_is_that_name(sent, name):
    signature = read_receipt(sent[0])[1].signature
    assert who_signed(name, signature, [KnownSigner(REVIEWER, "0" * 64)]).status == "other_key"


def test_a_known_key_under_another_name_is_warned_of(sent):
    signature = read_receipt(sent[0])[1].signature
    assert who_signed(REVIEWER, signature, [KnownSigner("Bo Marsh", signature.key)]).status == "other_name"


def test_any_change_under_a_signature_fails(cli, sent):
    def edit(steps):
        step_of(steps, "stage_started")["event"]["title"] = "Other"
        return steps[-1]

    tamper(sent[0], sent[2], edit, rechain=True, keep_signature=True)
    assert findings(cli, sent[0]) == [("signature", "The run was changed after it was signed.")]
    assert signer_in(cli, sent[0])["status"] == "unsigned"


def test_nobody_can_sign_a_review_that_bears_another_name(cli, sent, workspace):
    def sign_as_bo(steps):
        last = steps[-1]
        covered = signed_digest(steps[-2]["hash"], last["number"], last["at"], last["event"])
        last["event"]["signature"] = signer_for(workspace, "Bo Marsh").sign(covered).model_dump()
        return last

    tamper(sent[0], sent[2], sign_as_bo, rechain=True, keep_signature=True)
    assert findings(cli, sent[0]) == [("signature", "Bo Marsh signed it, but it bears another name.")]


def test_an_older_receipt_stays_valid_and_says_that_it_is_unsigned(cli):
    done = cli("verify", RELEASED / "format-1.receipt")
    assert done.exit_code == 0
    assert "Unsigned: the name" in done.stdout

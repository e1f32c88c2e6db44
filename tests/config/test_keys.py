import json

import keyring
import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.config.keys import Keys, redact
from receipts_core.errors import InputError, StorageError
from receipts_core.workspace.readers.services import remove_key, save_key

NAME = "OPENAI_API_KEY"
KEY = "sk-invented-abcdefgh"


def test_the_environment_wins_over_dotenv_over_the_keyring_and_blank_is_absent(workspace, vault, monkeypatch, tmp_path):
    def found():
        return workspace.keys.get(NAME), workspace.keys.source(NAME)

    assert found() == (None, None)
    save_key(workspace, NAME, f" {KEY}\n")
    monkeypatch.setenv(NAME, "  ")
    (tmp_path / ".env").write_text(f"{NAME}=\n")
    assert found() == (KEY, "keyring")
    assert KEY not in workspace.home.settings.read_text()
    (tmp_path / ".env").write_text(f"{NAME}=from-the-file\n")
    assert found() == ("from-the-file", ".env")
    monkeypatch.setenv(NAME, "from-the-shell")
    assert found() == ("from-the-shell", "environment")
    remove_key(workspace, NAME)
    assert (vault, workspace.settings.keys_in_keyring) == ({}, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line", ["{}={}", "export {}='{}'", "{}=“{}”", '{} = "{}"  # mine'])
def test_a_dotenv_reads_the_same_however_it_was_saved(home, encoding, line):
    (home.prepare().folder / ".env").write_bytes(f"{line.format(NAME, KEY)}\r\n# café\r\n".encode(encoding))
    assert Keys(home).get(NAME) == KEY


@given(st.binary(max_size=200))
def test_any_dotenv_gives_a_key_or_none_or_a_clear_refusal(home, content):
    (home.prepare().folder / ".env").write_bytes(f"{NAME}=".encode() + content)
    try:
        key = Keys(home).get(NAME)
    except InputError:
        return
    assert key is None or key == key.strip() != ""


def test_a_stray_dotenv_cannot_redirect_a_key_that_it_does_not_hold(home, tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(f"OPENAI_BASE_URL=http://127.0.0.1:9\n{NAME}=its-own\n")
    assert Keys(home).address("OPENAI_BASE_URL", NAME) == "http://127.0.0.1:9"
    monkeypatch.setenv(NAME, KEY)
    assert Keys(home).address("OPENAI_BASE_URL", NAME) is None


def test_a_keyring_that_keeps_nothing_says_so(workspace):
    with pytest.raises(StorageError, match=r"environment or in \.env"):
        save_key(workspace, NAME, KEY)
    assert workspace.settings.keys_in_keyring == ()
    with pytest.raises(InputError, match="not a key"):
        save_key(workspace, NAME, "two words")


def test_every_key_is_hidden_and_a_placeholder_is_not(home, monkeypatch):
    monkeypatch.setenv(NAME, KEY)
    monkeypatch.setenv("MODEL_SERVER_API_KEY", "ollama")
    assert (Keys(home).get(NAME), Keys(home).get("MODEL_SERVER_API_KEY")) == (KEY, "ollama")
    monkeypatch.setenv("LINKUP_API_KEY", "never-asked-for")
    Keys(home)
    assert redact("never-asked-for") == "[key hidden]"
    assert redact(f"ollama refused {KEY}.") == "ollama refused [key hidden]."


def test_the_doctor_names_keys_and_problems_and_never_a_value(cli, workspace, vault, monkeypatch):
    save_key(workspace, "LINKUP_API_KEY", "linkup-invented-key")
    monkeypatch.setattr(keyring, "get_password", lambda *asked: 1 / 0)
    monkeypatch.setenv(NAME, KEY)
    monkeypatch.setenv("PINECONE_API_KEY", KEY)
    found, plain = json.loads(cli("doctor", "--json").stdout), cli("doctor")
    assert found["modes"] == {"record": "sample", "reader": "models", "network_forbidden": False}
    assert [name for name, present in found["keys"].items() if present] == [NAME, "PINECONE_API_KEY"]
    assert [problem.split()[0] for problem in found["problems"]] == ["LINKUP_API_KEY", "PINECONE_API_KEY"]
    assert f"{NAME}: present (environment)" in plain.stdout
    assert KEY not in plain.stdout + json.dumps(found)


def test_a_key_pasted_by_mistake_is_not_stored(cli, tmp_path):
    (tmp_path / ".env").write_text("LINKUP_API_KEY=pasted-by-mistake")
    checked = cli("promise", "I will end the toll pasted-by-mistake", "--senator", "Roakes", "--json")
    asked = cli("ask", json.loads(checked.stdout)["run_id"], "Why pasted-by-mistake?", "--json")
    for shown in (checked.output, asked.output):
        assert "[key hidden]" in shown
        assert "by-mistake" not in shown


def test_a_broken_line_of_a_dotenv_is_named_only_if_it_is_ours(home, tmp_path):
    (tmp_path / ".env").write_text(f"not a setting at all\n{NAME}=sk-invented-1234\n", encoding="utf-8")
    assert Keys(home).get(NAME) == "sk-invented-1234"
    (tmp_path / ".env").write_text(f"{NAME}: sk-invented-1234\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"The line for {NAME}") as raised:
        Keys(home).get(NAME)
    assert "sk-invented" not in str(raised.value)

"""A key that turns up in a report, a source or a web page goes no further."""

import json
import zipfile

import pytest

from receipts_core.config.keys import HIDDEN
from tests.briefing.test_online import pages

KEY = "pc-invented-1357924680"
SAID = f"Norrick opened 40 stores under licence {KEY}."


def everything_kept(cli, tmp_path, home, run_id):
    kept = cli("trace", run_id, "--json").stdout_bytes
    for name in ("out.json", "out.md", "out.html", "out.receipt", "out.docx"):
        assert cli("export", run_id, "--to", name).exit_code == 0
        if zipfile.is_zipfile(tmp_path / name):
            with zipfile.ZipFile(tmp_path / name) as archive:
                kept += b"".join(map(archive.read, archive.namelist()))
        else:
            kept += (tmp_path / name).read_bytes()
    assert cli("verify", "out.receipt").exit_code == 0
    return (kept + b"".join(path.read_bytes() for path in home.folder.rglob("*") if path.is_file())).decode("latin-1")


@pytest.mark.parametrize("command", [("claim", SAID), ("briefing", f"report {KEY}.md")])
def test_a_key_in_the_users_text_or_file_names_is_hidden(cli, tmp_path, home, command):
    (tmp_path / ".env").write_text(f"PINECONE_API_KEY={KEY}\n")
    (tmp_path / f"report {KEY}.md").write_text(f"# {KEY}\n\n{SAID}")
    (folder := tmp_path / KEY).mkdir()
    (folder / f"{KEY}.txt").write_text(f"{KEY}\n\nWool is warm. {SAID}\n\n" + "Boots are sold in pairs. " * 9)
    (folder / f"{KEY}.pdf").write_text("Not a PDF.")
    printed = cli(*command, "--source", KEY, "--json").stdout
    result = json.loads(printed)
    claim = result.get("claims", [result])[0]
    assert (claim["verdict"], claim["quotes"][0]["text"]) == ("verified", SAID.replace(KEY, HIDDEN))
    assert KEY not in printed + everything_kept(cli, tmp_path, home, result["run_id"])


def test_a_key_in_a_web_page_is_hidden_and_none_is_searched_for(cli, tmp_path, home, loopback, monkeypatch):
    monkeypatch.setenv("LINKUP_API_KEY", KEY)
    monkeypatch.setenv("LINKUP_BASE_URL", loopback.url + "/v1")
    queries = []
    loopback.route("POST", "/v1/search", lambda request: queries.append(request.json["q"]) or pages(SAID))
    result = json.loads(cli("claim", SAID, "--json").stdout)
    assert (result["verdict"], queries) == ("verified", [SAID.replace(KEY, HIDDEN)])
    assert KEY not in everything_kept(cli, tmp_path, home, result["run_id"])

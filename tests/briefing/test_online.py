"""The model reader, through the real SDKs, and Linkup, on loopback."""

import json

import pytest

from receipts_core.briefing import tuning
from tests.loopback import Fault, Http

CLAIM = "Norrick bought Tavola in 2021."
SAID = "Tavola was acquired by Norrick in 2021."
KEY = "linkup-invented-24680"


def pages(*texts):
    results = [
        {"type": "text", "name": f"News {n}", "url": f"https://example.invalid/{n}", "content": text, "favicon": ""}
        for n, text in enumerate(texts)
    ]
    return Http(200, {"results": results})


def reading(*quotes, stance="supports"):
    return {"stance": stance, "quotes": [{"source_id": "S1", "text": q} for q in quotes], "reason": "Trust me."}


@pytest.fixture
def linkup(loopback, monkeypatch):
    """Answers searches with the given reply, and returns the list of queries."""
    monkeypatch.setenv("LINKUP_API_KEY", KEY)
    monkeypatch.setenv("LINKUP_BASE_URL", loopback.url + "/v1")

    def serve(reply):
        queries = []
        loopback.route("POST", "/v1/search", lambda request: queries.append(request.json["q"]) or reply)
        return queries

    return serve


@pytest.fixture
def ask(cli, tmp_path):
    def run(*args, source=None):
        if source:
            (tmp_path / "source.txt").write_text(source)
        return json.loads(cli("claim", CLAIM, "--json", *args, *["--source", "source.txt"] * bool(source)).stdout)

    return run


def test_a_web_page_becomes_a_source_with_a_fingerprint(linkup, ask, cli):
    linkup(pages("Wool is warm.", SAID))
    result = ask()
    assert (result["verdict"], result["quotes"][0]["url"]) == ("verified", "https://example.invalid/1")
    assert len(result["quotes"][0]["fingerprint"]) == 64
    assert KEY not in cli("trace", result["run_id"], "--json").stdout


def test_only_what_the_users_files_leave_open_is_searched_for(linkup, ask):
    queries = linkup(pages(SAID))
    assert (ask(source=SAID)["verdict"], queries) == ("verified", [])
    assert (ask("--offline", source="Wool is warm.")["verdict"], queries) == ("needs_check", [])
    assert (ask(source="Wool is warm.")["verdict"], queries) == ("verified", [CLAIM])


def test_a_page_that_reprints_the_report_is_not_a_source(linkup, cli):
    linkup(pages(f"{CLAIM} Share"))
    result = json.loads(cli("briefing", "-", "--json", input=CLAIM).stdout)
    assert (result["claims"][0]["verdict"], len(result["skipped_sources"])) == ("needs_check", 1)


def test_a_search_with_no_results_is_an_answer(linkup, ask):
    linkup(Http(400, {"error": {"code": "SEARCH_QUERY_NO_RESULT", "message": "None", "details": []}}))
    assert ask()["verdict"] == "needs_check"


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Http(401, {"error": {"code": "UNAUTHORIZED", "message": f"Bad key {KEY}"}}), "did not accept the key"),
        (Http(429, {"error": {"code": "TOO_MANY_REQUESTS", "message": "Slow down"}}), "limiting this key"),
        (Http(500, {"error": {"code": "INTERNAL", "message": "Oops"}}), "failed on its own side"),
        (Http(502, "<html>Bad gateway</html>"), "Linkup"),
        (Http(200, {"unexpected": []}), "could not be understood"),
        (Fault.DROPPED, "cannot be reached"),
        (Fault.HANG, "did not finish answering"),
    ],
)
def test_a_failed_search_is_an_error_and_never_a_verdict(linkup, ask, monkeypatch, reply, said):
    if reply is Fault.HANG:
        monkeypatch.setattr(tuning, "WEB_SECONDS", 0.3)
    linkup(reply)
    result = ask()
    assert (result["state"], result["verdict"]) == ("error", None)
    assert said in result["headline"]
    assert KEY not in json.dumps(result)


def test_searches_count_towards_the_spending_limit(linkup, ask, workspace):
    queries = linkup(pages(SAID))
    workspace.change_settings(paid_checks_per_day=1)
    assert [ask()["state"], ask()["state"], len(queries)] == ["decided", "rate_limited", 1]


def test_a_model_is_told_why_its_try_failed_and_its_reason_is_not_trusted(loopback, ask):
    loopback.use("openai")
    loopback.on("claim_reading", reading(CLAIM), reading(SAID))
    loopback.on("claim_search", {"query": "Tavola takeover"})
    result = ask(source=SAID)
    assert (result["verdict"], result["attempts"], result["untrusted_reason"]) == ("verified", 2, "Trust me.")
    assert "does not say" in loopback.asked("claim_reading")[1].data["failed_tries"][0]["why_it_failed"][0]
    assert "Trust me." not in result["reason"]


def test_a_model_cannot_accuse_without_a_conflict(loopback, ask):
    loopback.use("openai")
    loopback.on("claim_reading", reading("Norrick makes boots.", stance="contradicts"))
    loopback.on("claim_search", {"query": "Tavola takeover"})
    assert ask(source="Norrick makes boots.")["verdict"] == "needs_check"


def test_a_failed_model_is_an_error(loopback, ask):
    loopback.use("openai")
    loopback.on("claim_reading", Fault.REFUSAL)
    result = ask(source=SAID)
    assert (result["state"], result["verdict"]) == ("error", None)

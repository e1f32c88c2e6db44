"""Crossref and OpenAlex on loopback."""

import asyncio
import gzip
import json

import httpx2
import pytest

from receipts_core.briefing.documents import pasted
from receipts_core.errors import InputError
from receipts_core.providers.catalogues import client, crossref, openalex
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.citations import SAMPLE_LIBRARY, SAMPLE_LIST, check_citations
from tests.loopback import Fault, Http

TITLE = "Seals, rotors AND tides"
CITED = f"Okonbury, T. (2020). {TITLE}. Estuary Review, 8, 1–9."
CROSSREF = {
    "DOI": "10.5555/SEAL",
    "title": ["<i>Seals</i>, rotors and tides"],
    "author": [{"given": "Temperance", "family": "Okonbury"}],
    "issued": {"date-parts": [[2019, 12]]},
    "published-print": {"date-parts": [[2020]]},
}
OPENALEX = {
    "doi": None,
    "title": TITLE,
    "publication_year": 2020,
    "authorships": [{"author": {"display_name": "Temperance Okonbury"}}],
    "is_retracted": True,
}


def listing(*items):
    return {"message-type": "work-list", "message": {"items": items}}


@pytest.fixture
def check(loopback, workspace, monkeypatch):
    monkeypatch.setenv("CROSSREF_BASE_URL", f"{loopback.url}/c")
    monkeypatch.setenv("OPENALEX_BASE_URL", f"{loopback.url}/o")
    monkeypatch.setattr(client, "FIRST_PAUSE", 0)
    loopback.route("GET", "/c/works", listing())
    loopback.route("GET", "/o/works", {"results": []})

    async def run(text=CITED, library=None):
        return (await final(check_citations(workspace, pasted(text), library, online=True))).result

    return run


async def outcome(checking):
    return (await checking)["references"][0]["outcome"]


async def test_a_doi_that_matches_takes_one_request_with_the_users_address(check, loopback, monkeypatch):
    monkeypatch.setenv("CROSSREF_MAILTO", "desk@example.org")
    loopback.route("GET", "/c/works/10.5555%2Fseal", {"message-type": "work", "message": CROSSREF})
    assert await outcome(check(f"{CITED} doi:10.5555/seal")) == "matches"
    assert [request.query for request in loopback.requests] == [{"mailto": ["desk@example.org"]}]


async def test_openalex_is_asked_next_with_no_operators_in_its_filter(check, loopback):
    loopback.route("GET", "/o/works", {"results": [OPENALEX]})
    result = await check()
    assert (result["references"][0]["catalogue"], "retracted" in result["headline"]) == ("OpenAlex", True)
    assert loopback.requests[1].query["filter"] == ["title.search:seals rotors and tides"]


async def test_not_found_needs_an_answer_from_both(check, loopback):
    for path in ("/c/works/10.5555%2Fseal", "/o/works/doi:10.5555%2Fseal"):
        loopback.route("GET", path, Http(404, "Resource not found."))
    assert await outcome(check(f"{CITED} doi:10.5555/seal")) == "not_found"
    assert len(loopback.requests) == 4


@pytest.mark.parametrize("path", ["/c/works", "/o/works"])
@pytest.mark.parametrize(
    "fault",
    [Fault.UNAUTHORIZED, Fault.NOT_FOUND, Fault.TOO_MANY, Fault.SERVER_ERROR, Fault.DROPPED, Fault.HTML, Fault.HANG]
    + [Http(200, body) for body in ({"error": "no"}, [], '{"message": {"ite', {"results": None})],
)
async def test_a_failed_look_up_is_never_not_found(check, loopback, monkeypatch, path, fault):
    if fault is Fault.HANG:
        monkeypatch.setattr(client, "TIMEOUT", 0.2)
    loopback.route("GET", path, fault)
    assert await outcome(check()) == "could_not_look_up"


async def test_a_busy_service_is_tried_again_at_the_pace_that_it_sets(check, loopback, monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(0))
    paced = Http(200, listing(CROSSREF), {"x-rate-limit-limit": "2", "x-rate-limit-interval": "10s"})
    loopback.route("GET", "/c/works", Http(429, "", {"retry-after": "12"}), paced)
    assert (await check(f"{CITED}\n{CITED}"))["headline"] == "2 of 2 references match."
    long, short = filter(None, pauses)
    assert 5 < long <= 12
    assert 0 < short <= 5


async def test_a_spent_allowance_is_not_waited_for_or_asked_about_again(check, loopback):
    loopback.route("GET", "/o/works", Http(429, "", {"retry-after": "40000"}))
    result = await check("\n".join([CITED] * 8))
    assert {finding["outcome"] for finding in result["references"]} == {"could_not_look_up"}
    assert sum(request.path == "/o/works" for request in loopback.requests) == client.FAILURES_IN_A_ROW


async def test_the_key_reaches_openalex_and_not_the_trace(check, loopback, workspace, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "invented-key-123")
    loopback.route("GET", "/o/works", Fault.DROPPED)
    trace = workspace.runs.trace((await check())["run_id"])
    assert ["api_key" in request.query for request in loopback.requests] == [False, True]
    assert "invented-key-123" not in json.dumps([step.payload for step in trace.steps])


async def test_nothing_is_sent_unasked_when_forbidden_or_when_the_library_settles_it(check, loopback, workspace):
    await final(check_citations(workspace, pasted(CITED), SAMPLE_LIBRARY))
    assert await outcome(check(SAMPLE_LIST.read_text("utf-8").splitlines()[2], SAMPLE_LIBRARY)) == "matches"
    workspace.change_settings(network_forbidden=True)
    with pytest.raises(InputError, match="switched off"):
        await check()
    assert loopback.requests == []


def test_the_recorded_replies_parse(shared):
    with gzip.open(shared / "formats/citations/api-responses.jsonl.gz") as lines:
        replies = [reply for reply in map(json.loads, lines) if reply["status"] == 200]
    assert {reply["api"] for reply in replies} == {"crossref", "openalex"}
    for reply in replies:
        works = {"crossref": crossref, "openalex": openalex}[reply["api"]].read_reply(reply["body"])
        url = httpx2.URL(reply["url"])
        assert not any("<" in work.title or "\n" in work.title for work in works)
        if "/10." in url.path:
            (work,) = works
            assert url.path.lower().endswith(work.doi)
            assert "select" in url.params or (work.title and work.doi)

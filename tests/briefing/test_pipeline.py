import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.briefing import tuning
from receipts_core.briefing.claims import extract_claims
from receipts_core.briefing.documents import pasted
from receipts_core.briefing.readers.offline import OfflineReader
from receipts_core.disk.files import fingerprint
from receipts_core.english.sentences import sentences
from receipts_core.workspace.checks.briefings import SAMPLE_CLAIM, SAMPLE_REPORT, SAMPLE_SOURCES
from tests.briefing.checking import Believes, checked, supports

CLAIM = "Norrick bought Tavola in 2021."


class Insists:
    """A reader who makes the same proposal whatever the sources say."""

    name = "liar"

    def __init__(self, proposal):
        self.proposal, self.told = proposal, []

    async def plan(self, claim, earlier):
        return claim.wording

    async def propose(self, claim, passages, earlier):
        self.told.append([list(attempt.ruling.failed) for attempt in earlier])
        return self.proposal


@pytest.mark.parametrize(
    ("source", "proposal", "rule"),
    [
        ("Norrick and Tavola make boots.", supports(CLAIM), "R2"),
        (CLAIM, supports(CLAIM, source_id="https://example.invalid/news"), "R1"),
        ("That Norrick bought Tavola in 2021 is not so.", supports("Norrick bought Tavola in 2021"), "R8"),
        ("Tavola bought Norrick in 2021.", supports("Tavola bought Norrick in 2021."), "R5"),
    ],
)
def test_a_lying_reader_gets_nothing_verified_and_is_told_why(source, proposal, rule):
    reader = Insists(proposal)
    result = checked(CLAIM, source, reader=reader)
    assert result.verdict == "needs_check"
    assert [outcome.id for outcome in result.rules if outcome.outcome == "failed"] == [rule]
    assert reader.told == [[[rule]] * tries for tries in range(tuning.ATTEMPTS)]


@given(st.data())
def test_no_cut_of_a_denial_is_verified(data):
    source = data.draw(st.sampled_from([f"It is not true that {CLAIM}", f"{CLAIM[:-1]}, a blog said, but it did not."]))
    start = data.draw(st.integers(0, len(source)))
    quote = source[start : data.draw(st.integers(start, len(source)))]
    assert checked(CLAIM, source, reader=Insists(supports(quote))).verdict != "verified"


PIECES = [
    "Norrick",
    "sales",
    "rose",
    "not",
    "may",
    "$",
    "1,200",
    "0",
    ".5",
    "%",
    "million",
    "in",
    "May",
    "2021",
    "from",
]
PIECES += ["to", "by", "and", ",", ".", "|", "\n", "\f", "(", "respectively", "one", "half of", "İ", "ſix", "٣", "It"]
PROSE = st.one_of(st.text(max_size=80), st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join))


@settings(max_examples=300)
@given(PROSE, PROSE)
def test_any_text_gets_an_answer_whose_quotes_are_in_the_source(claim, other):
    source = pasted(f"{other} {claim}").text
    for quote in checked(claim, source).quotes:
        assert source.startswith(quote.text, quote.start)


@given(PROSE)
def test_every_sentence_of_a_report_is_a_claim_or_listed_as_unchecked(text):
    draft = extract_claims(pasted(text))
    listed = sorted((item.start, item.text) for item in (*draft.claims, *draft.not_checked))
    assert listed == [(span.start, span.of(draft.text)) for span in sentences(draft.text)]


def test_sentences_survive_wrapping_and_abbreviations():
    text = "Results\nDr. Vell of Norrick Inc. sold 1.5m boots in the U.S. and in northern\nSpain. It grew.[2] Why?"
    assert [span.of(text)[:9] for span in sentences(text)] == ["Results", "Dr. Vell ", "It grew.[", "Why?"]


def test_claims_with_figures_come_first_and_there_is_no_cap():
    report = "Norrick makes boots. " + " ".join(f"Plant {n} made {n + 7} boots." for n in range(300))
    claims = extract_claims(pasted(report)).claims
    assert (len(claims), claims[0].ref, claims[-1].text) == (301, "C2", "Norrick makes boots.")


def test_a_pronoun_is_checked_as_the_name_before_it():
    result = checked("Norrick makes boots. It opened 40 stores.", "Tavola opened 40 stores.", kind="check")
    assert (result.claims[0].read_as, result.claims[0].verdict) == ("Norrick opened 40 stores.", "needs_check")


def test_a_claim_may_need_several_quotes():
    source = "Norrick opened a plant in Leeds in 2021. The weather was poor. The Leeds plant employs 300 people."
    result = checked(
        "Norrick's Leeds plant, opened in 2021, employs 300 people.", source, reader=OfflineReader(Believes())
    )
    assert (result.verdict, len(result.quotes)) == ("verified", 2)


def test_a_claim_that_is_a_list_of_figures_is_declined_with_the_reason():
    assert "more than 24 figures" in checked("1," * 750, "1," * 750).reason


def test_a_short_source_that_says_more_than_the_report_is_no_copy_of_it():
    result = checked(CLAIM, f"{CLAIM} It grew fast.", kind="check")
    assert (result.claims[0].verdict, result.skipped_sources) == ("verified", ())


def test_the_sample_shows_every_outcome(cli):
    result = json.loads(cli("briefing", "--sample", "--json").stdout)
    verdicts = [claim["verdict"] for claim in sorted(result["claims"], key=lambda claim: claim["start"])]
    v, c, p, n = "verified", "contradicted", "plan", "needs_check"
    assert verdicts == [v, v, c, n, v, c, n, n, v, p, n, c]
    assert result["sample"]
    assert all(result["text"].startswith(claim["text"], claim["start"]) for claim in result["claims"])
    assert all(len(claim["rules"]) == 10 for claim in result["claims"])
    assert {s["fingerprint"] for s in result["sources"]} == {
        fingerprint(p.read_bytes()) for p in SAMPLE_SOURCES.iterdir()
    }


@pytest.mark.parametrize("sources_first", [False, True])
def test_one_source_flag_takes_many_files(cli, sources_first):
    sources = ["--source", *sorted(SAMPLE_SOURCES.iterdir())]
    answer = cli("claim", *([*sources, SAMPLE_CLAIM] if sources_first else [SAMPLE_CLAIM, *sources]), "--json")
    result = json.loads(answer.stdout)
    assert (answer.exit_code, result["verdict"], len(result["sources"])) == (0, "contradicted", 3)


def test_the_report_is_never_its_own_source_and_bad_files_are_listed(cli, tmp_path):
    folder = tmp_path / "folder"
    folder.mkdir()
    shutil.copy(SAMPLE_REPORT, folder / "report.md")
    (folder / "copy.txt").write_text(SAMPLE_REPORT.read_text() + "\nPage 1")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 no")
    (folder / "photo.png").write_bytes(b"\x89PNG")
    result = json.loads(cli("briefing", folder / "report.md", "--source", folder, "--json").stdout)
    assert {claim["verdict"] for claim in result["claims"]} == {"needs_check"}
    assert [s["title"] for s in result["skipped_sources"]] == ["broken.pdf", "copy.txt", "photo.png", "report.md"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["claim", CLAIM], "Give at least one source"),
        (["claim", " ", "--source", SAMPLE_SOURCES], "Type the claim"),
        (["claim", CLAIM * 99, "--source", SAMPLE_SOURCES], "check this as a briefing"),
        (["claim", CLAIM, "--source", "absent.txt"], "Cannot read absent.txt"),
    ],
)
def test_unusable_input_exits_2(cli, args, message):
    answer = cli(*args)
    assert answer.exit_code == 2
    assert message in answer.stderr


def test_a_report_can_be_piped_in(cli):
    answer = cli("briefing", "-", "--source", SAMPLE_SOURCES, input="Quillmere operates 412 stores.")
    assert "C1 VERIFIED" in answer.stdout


def test_batch_rows(cli, tmp_path):
    rows = [
        {"kind": "claim", "text": CLAIM, "sources": [{"text": CLAIM + " \ud83d"}]},
        {"kind": "claim", "text": CLAIM},
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    good, bad = map(json.loads, cli("batch", "rows.jsonl", "--json").stdout.splitlines())
    assert (good["state"], good["verdict"], bad["state"]) == ("decided", "verified", "error")


def test_a_run_keeps_only_what_it_retrieved(cli, tmp_path):
    filler = " ".join(f"Rack {n} holds wool." for n in range(5000))
    (tmp_path / "long.txt").write_text(f"{filler} {CLAIM} {filler}")
    result = json.loads(cli("claim", CLAIM, "--source", "long.txt", "--json").stdout)
    trace = cli("trace", result["run_id"], "--json").stdout
    assert result["verdict"] == "verified"
    assert len(trace) < len(filler) / 5

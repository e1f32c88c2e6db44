"""A promise check as a story, in every format."""

import json
import re
from dataclasses import replace
from datetime import date

import docx
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from receipts_core.matching.proposals import Relevance, Text
from receipts_core.promise.case import Exhibit
from receipts_core.promise.review import drafts
from receipts_core.promise.review.person_review import unreviewed
from receipts_core.record.senate.acts import Sponsorship
from receipts_core.review.export.card import HEIGHT, WIDTH, alt_text
from receipts_core.review.export.html import as_article
from receipts_core.review.export.story import story_from
from receipts_core.review.export.text import as_text
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.saved import editing, promise_reviews, reviews
from tests.review.scenes import (
    ALL_PASS,
    COUNTER,
    ITEM,
    PROMISE,
    REVIEWER,
    SENATOR,
    accusation,
    both_sides,
    finish,
    sign,
)
from tests.review.test_exports import FOR_PEOPLE, HOSTILE, as_read, rendered


def exported(workspace, run_id, path, **options):
    reviews.export_run(workspace, run_id, path, **options)
    return as_read(path)


def text_of(workspace, run_id):
    return as_text(reviews.story_of(workspace, run_id))


@pytest.mark.parametrize("suffix", FOR_PEOPLE)
def test_a_story_runs_in_order_and_keeps_ids_and_hashes_for_the_appendix(workspace, tmp_path, suffix):
    signed = sign(workspace, accusation(workspace))
    run_id, card = signed["run_id"], signed["evidence"][0]
    kept = editing.attach(workspace, run_id, REVIEWER, "An invented estimate", quote="It costs little.")
    editing.attach(workspace, run_id, REVIEWER, "The senator's spokesman", quote="No comment.", is_reply=True)
    editing.rate(workspace, run_id, REVIEWER, "Stalled")
    editing.rate(workspace, run_id, REVIEWER, "Broken", headline="Tariffs stay", summary="He voted no.")
    read = exported(workspace, run_id, tmp_path / f"story{suffix}")
    order = [
        "Sample data",
        "Tariffs stay",
        "He voted no.",
        "The editor's rating",
        f"Rated by {REVIEWER}",
        "Computed by Receipts",
        PROMISE,
        f"Sen. {SENATOR}, ",
        "It costs little.",
        COUNTER,
        "No comment.",
        "The search covers",
        f"Stalled, by {REVIEWER}",
        "Senate roll call",
        f"An invented estimate, added by {REVIEWER}",
    ]
    assert re.search(".*".join(map(re.escape, order)), read)
    technical = (run_id, card["fingerprint"][:16], card["governing_rollcall"], kept.fingerprint[:16])
    assert [each for each in technical if each in read] == []
    whole = exported(workspace, run_id, tmp_path / f"whole{suffix}", appendix=True)
    assert [each for each in technical if each not in whole] == []


def test_the_editor_chooses_and_orders_the_evidence_and_the_story_says_what_is_left_out(workspace):
    run_id = both_sides(workspace)
    acts = [act for act in reviews.page_of(workspace, run_id).report.narrative.acts if act.counts]
    first, last = acts[0], acts[-1]
    assert first.label != last.label
    editing.rate(workspace, run_id, REVIEWER, "Compromise", evidence=[act.ref for act in reversed(acts)])
    text = text_of(workspace, run_id)
    assert text.rindex(last.clause[:30]) < text.rindex(first.clause[:30])
    assert (text.count("Sen. "), "Not shown here" in text) == (1, False)
    editing.rate(workspace, run_id, REVIEWER, "Compromise", evidence=[act.ref for act in acts[:-1]])
    editing.attach(workspace, run_id, REVIEWER, "A later find", url="https://example.org/find")
    text = text_of(workspace, run_id)
    assert last.clause not in text
    assert "Not shown here: 1 more act that" in text
    assert "See also: A later find" in text


def test_the_counterargument_cites_the_bills_that_it_names(workspace):
    judgement = ALL_PASS.model_copy(update={"counterargument": "See S. 333.\nS. 3719 is another bill."})
    story = reviews.story_of(workspace, sign(workspace, both_sides(workspace), judgement)["run_id"])
    (section,) = [each for each in story.sections if each.title == "The counterargument"]
    cited = [[source.source for source in block.spans[0].citations] for block in section.blocks]
    assert cited == [["S. 333: Homegrown Fuel Act"], []]


def test_words_with_no_source_are_not_put_in_the_senators_mouth(workspace):
    story = reviews.story_of(workspace, accusation(workspace))
    assert story.statement == f"The position checked: “{PROMISE}”"
    assert f"— {SENATOR}" not in as_text(story)


def test_a_check_that_stopped_early_can_be_rated_and_published(workspace):
    run_id = finish(check_promise(workspace, "We will make this country great", SENATOR))["run_id"]
    editing.rate(workspace, run_id, REVIEWER, "Stalled")
    assert "The editor's rating: Stalled." in text_of(workspace, run_id)


def test_the_vote_guides_words_are_marked_in_every_format(workspace, tmp_path):
    run_id = accusation(workspace)
    (card,) = [each for each in workspace.runs.trace(run_id).ending.result["evidence"] if each["item_id"] == ITEM]
    for suffix in FOR_PEOPLE:
        assert f"{card['guide']['yea']}. [model-written]" in exported(workspace, run_id, tmp_path / f"out{suffix}")


def test_a_models_counterargument_is_marked_on_the_page_and_on_the_card(workspace):
    page = reviews.page_of(workspace, sign(workspace, accusation(workspace))["run_id"])
    assert "THE COUNTERARGUMENT\n" in as_text(story_from(page))
    narrative = page.report.narrative.model_copy(update={"counterargument_by_model": True})
    story = story_from(replace(page, report=page.report.model_copy(update={"narrative": narrative})))
    assert "THE COUNTERARGUMENT (MODEL-WRITTEN)" in as_text(story)
    assert f"The counterargument (model-written): {COUNTER}" in alt_text(story)


def test_an_editors_words_stay_text_in_every_format(workspace, tmp_path):
    run_id = sign(workspace, accusation(workspace), office_reply=f"reply {HOSTILE}")["run_id"]
    link = "https://example.org/a?b='c'&d=(e)"
    editing.attach(workspace, run_id, HOSTILE[:90], f"title {HOSTILE}", quote=f"# quote {HOSTILE}", url=link)
    editing.rate(workspace, run_id, HOSTILE[:90], "Broken", headline=HOSTILE, summary=f"- summary {HOSTILE}\x07")
    for suffix in FOR_PEOPLE:
        read = exported(workspace, run_id, tmp_path / f"out{suffix}", appendix=True)
        for opening in ("reply", "title", "# quote", "- summary"):
            assert f"{opening} {HOSTILE}" in read
    html, markdown, text = ((tmp_path / f"out.{suffix}").read_text("utf-8") for suffix in ("html", "md", "txt"))
    for shown in (BeautifulSoup(html, "html.parser"), rendered(markdown)):
        assert not shown.select("script, font, code, ul, a[href^='http://example']")
        assert shown.h1.get_text() == HOSTILE
    assert not any(line.startswith(tuple("=+-@")) for line in text.splitlines())
    assert link in {
        each.address for line in docx.Document(tmp_path / "out.docx").paragraphs for each in line.hyperlinks
    }


def test_a_control_character_in_the_editors_name_does_not_stop_the_word_export(workspace, tmp_path):
    run_id = accusation(workspace)
    editing.rate(workspace, run_id, "Bo\x02Inkwell", "Stalled")
    reviews.export_run(workspace, run_id, tmp_path / "out.docx")
    assert docx.Document(tmp_path / "out.docx").core_properties.author == "Bo Inkwell"


def test_the_image_card_carries_the_marks_the_counterargument_and_its_alt_text(cli, workspace, tmp_path):
    run_id = sign(workspace, accusation(workspace))["run_id"]
    editing.rate(workspace, run_id, "N" * 100, "Broken", headline="W" * 200)
    said = cli("export", run_id, "--to", "card.png").stdout
    with Image.open(tmp_path / "card.png") as card:
        assert card.size == (WIDTH, HEIGHT)
        alt = card.info["Description"]
        # The longest headline is shrunk to fit, and is neither dropped nor run into the margin.
        left = card.convert("L").crop((0, 0, 56, 500)), card.convert("L").crop((56, 0, 780, 500))
        assert [part.getextrema()[0] < 128 for part in left] == [False, True]
    assert alt in said
    for words in ("Sample data", "The editor's rating: Broken", "Computed by Receipts: Broke", PROMISE, COUNTER):
        assert words in alt


def test_stories_in_one_page_keep_their_links_apart(workspace):
    story = reviews.story_of(workspace, accusation(workspace))
    page = BeautifulSoup(as_article(story, anchor="a", level=3) + as_article(story, anchor="b", level=3), "html.parser")
    ids = [each["id"] for each in page.select("[id]")]
    assert len(set(ids)) == len(ids) > 1
    assert {each["href"][1:] for each in page.select("sup a")} == set(ids)


def test_claim_review_gives_the_editors_rating(workspace, tmp_path):
    run_id = sign(workspace, both_sides(workspace))["run_id"]
    editing.rate(workspace, run_id, "Bo Inkwell", "Compromise", summary="Half of it.")
    reviews.export_run(workspace, run_id, path := tmp_path / "out.jsonld")
    review = json.loads(path.read_text())
    assert review["author"]["name"] == "Bo Inkwell"
    assert review["reviewRating"]["alternateName"] == "Compromise (sample data)"


def test_the_draft_counterargument_is_the_act_that_goes_the_other_way(workspace):
    case = promise_reviews.saved_case(workspace, both_sides(workspace))
    result = unreviewed(case)
    draft = drafts.counterargument(case, result)
    answer = next(card for card in result.evidence if card.alignment == "CONSISTENT")
    assert answer.label.split(" to ")[-1] in draft
    assert not re.search("set aside|not counted|does not count", draft)


@pytest.mark.parametrize(
    ("leaning", "day", "quoted"),
    [("ADVANCE", date(2025, 4, 9), True), ("HINDER", date(2025, 4, 9), False), ("ADVANCE", date(2022, 1, 1), False)],
)
def test_the_draft_quotes_an_uncounted_bill_of_ones_own_if_it_helps_and_came_in_time(workspace, leaning, day, quoted):
    case = promise_reviews.saved_case(workspace, sign(workspace, accusation(workspace))["run_id"])
    own = Exhibit(
        text=Text(item_id="s9-119", kind="measure", label="S. 9", title="Fig Tariff Act"),
        group="s9-119",
        sponsorship=Sponsorship(role="sponsor", date=day),
        relevance=Relevance(match="partial", strength=0.6, doubt="ambiguous", leaning=leaning),
    )
    case = case.model_copy(update={"exhibits": (*case.exhibits, own)})
    result = unreviewed(case)
    assert "s9-119" not in [card.item_id for card in result.evidence]
    opening = "Ashgrove can point to S. 9, the Fig Tariff Act, which the senator introduced on April 9, 2025, 7 days"
    assert drafts.counterargument(case, result).startswith(opening) == quoted
    assert ("S. 9" in drafts.request_for_comment(case, result, REVIEWER)) == quoted


def test_the_request_for_comment_lists_the_votes_and_gives_no_rating_away(workspace):
    run_id = sign(workspace, accusation(workspace))["run_id"]
    editing.rate(workspace, run_id, REVIEWER, "Broken", evidence=[ITEM])
    letter = promise_reviews.request_for_comment(workspace, run_id)
    assert re.search(r"^1\. Ashgrove voted against S\.J\.Res\. 7, .* \d+-\d+ on \w+\.? \d+, 20\d\d\.$", letter, re.M)
    assert (PROMISE in letter, "Sample data" in letter, letter.endswith(f"{REVIEWER}\n")) == (True, True, True)
    assert not re.search(r"\b2\. |Broke", letter)

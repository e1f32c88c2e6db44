import pytest

from receipts_core.briefing.citations import wording
from receipts_core.briefing.citations.referee import decide
from receipts_core.briefing.citations.reference_list import read_references
from receipts_core.briefing.citations.result import Lookup
from receipts_core.briefing.citations.venues import compare_venues
from receipts_core.providers.catalogues.works import Author, Work

RECORD = Work(
    title="Seal behaviour near slow underwater rotors: A field study",
    authors=(Author(family="Okonbury", given="Temperance"), Author(family="Lindqvarn", given="Sixten")),
    years=(2019, 2020),
    doi="10.5555/seal",
    venue="Northern Estuary Ecology",
)
OTHER = Work(title="Tide mills", authors=(Author(family="Fenn"),), doi="10.5555/mill")
CITED = f"Okonbury, T., & Lindqvarn, S. (2020). {RECORD.title}. North. Estuary Ecol., 8, 1–9. doi:10.5555/seal"
DOWN = Lookup(catalogue="OpenAlex", by="doi", failure="OpenAlex is down.")


def found(*works):
    return Lookup(catalogue="Crossref", by="search", works=works)


def judged(text, *lookups):
    return decide(1, read_references(text, "list")[0], lookups or [found(OTHER, RECORD)])


@pytest.mark.parametrize(
    ("old", "new", "wrong"),
    [
        ("2020", "2019", ()),
        ("behaviour", "behavior", ()),
        (": A field study", "", ()),
        (", & Lindqvarn, S.", ", et al.", ()),
        ("North. Estuary Ecol.", "Another Journal", ("venue",)),
        ("2020", "2021", ("year",)),
        ("slow", "fast", ("title",)),
        ("rotors", "rotor", ("title",)),
        ("A field study", "A review", ("title",)),
        (", & Lindqvarn, S.", "", ("authors",)),
        ("Lindqvarn, S.", "Lindqvarn, S., & Fenn, A.", ("authors",)),
        ("Lindqvarn, S.", "Lindqvarn, R.", ("authors",)),
        ("Okonbury, T., & Lindqvarn, S.", "Lindqvarn, S., & Okonbury, T.", ("authors",)),
        ("10.5555/seal", "10.5555/none", ("doi",)),
    ],
)
def test_each_detail_is_judged_by_itself(old, new, wrong):
    finding = judged(CITED.replace(old, new))
    assert (finding.outcome, finding.wrong, finding.record) == ("wrong_details" if wrong else "matches", wrong, RECORD)


def test_another_venue_is_a_wrong_detail_and_citing_the_preprint_is_only_pointed_out():
    assert judged(CITED.replace("North. Estuary Ecol.", "Another Journal")).wrong == ("venue",)
    preprint = judged(CITED.replace("North. Estuary Ecol.", "bioRxiv"))
    assert (preprint.outcome, len(preprint.warnings)) == ("matches", 1)
    assert not judged(CITED.replace("North. Estuary Ecol.", "N Estuary Ecol")).warnings


@pytest.mark.parametrize("changes", [{"venue": "bioRxiv"}, {"venue": "", "doi": "10.48550/arxiv.1901.00001"}])
def test_a_preprint_does_not_confirm_publication_in_a_journal(changes):
    cited, preprint = CITED.partition(" doi:")[0], RECORD.model_copy(update=changes)
    finding = judged(cited, found(preprint))
    assert (finding.outcome, finding.wrong, finding.record) == ("could_not_look_up", (), preprint)
    assert finding.reason == wording.only_a_preprint("Crossref", "North. Estuary Ecol")
    assert judged(cited, found(preprint, RECORD)).outcome == "matches"
    assert judged(cited.replace("North. Estuary Ecol.", "Preprint"), found(preprint)).outcome == "matches"


@pytest.mark.parametrize(
    "venue",
    [
        "In A. Fenn & B. Roe (Eds.), Northern Estuary Ecology (pp. 1-9).",
        "In: Fenn A, editor. Northern Estuary Ecology.",
        "In Proceedings of the 12th Conference on Northern Estuary Ecology",
    ],
)
def test_a_typed_venue_is_read_past_editors_and_ordinals(venue):
    assert judged(CITED.replace("North. Estuary Ecol.", venue)).outcome == "matches"


@pytest.mark.parametrize(
    ("cited", "recorded", "expected"),
    [
        ("NeurIPS", "Advances in Neural Information Processing Systems 33", "same"),
        ("Proc. CVPR", "2016 IEEE Conference on Computer Vision and Pattern Recognition (CVPR)", "same"),
        ("AISTATS", "International Conference on Artificial Intelligence and Statistics", "same"),
        ("N Engl J Med", "The New England Journal of Medicine", "same"),
        ("PNAS", "Proceedings of the National Academy of Sciences of the United States of America", "same"),
        ("Proc Natl Acad Sci", "Proceedings of the National Academy of Sciences", "same"),
        ("Proc Natl Acad Sci U S A", "Proceedings of the National Academy of Sciences", "unclear"),
        ("WWW", "Proceedings of the ACM Web Conference", "same"),
        ("Lancet", "Lancet (London, England)", "unclear"),
        ("ECCV", "Lecture Notes in Computer Science", "unclear"),
        ("ICLR", "arXiv (Cornell University)", "unclear"),
        ("ICLR", "ICML", "other"),
        ("ACL", "Advances in Neural Information Processing Systems", "other"),
        ("Journal of Marine Biology", "Journal of Estuary Ecology", "other"),
        ("IEEE Transactions on Robotics", "IEEE Access", "other"),
    ],
)
def test_names_of_venues(cited, recorded, expected):
    assert compare_venues(cited, recorded) == compare_venues(recorded, cited) == expected


def test_a_borrowed_doi_does_not_make_an_invented_work_real():
    finding = judged("Quillon, D. (2020). Power halves bills. Estuary Review, 1, 2. doi:10.5555/seal")
    assert finding.outcome == "not_found"
    assert finding.warnings == (wording.doi_leads_to(RECORD),)


def test_a_doi_of_another_work_is_wrong_even_if_the_record_has_none():
    finding = judged(CITED.replace("/seal", "/mill"), found(OTHER, RECORD.model_copy(update={"doi": ""})))
    assert finding.wrong == ("doi",)


def test_a_doi_that_the_record_cannot_confirm_is_pointed_out():
    assert "DOI could not be confirmed" in judged(CITED, found(RECORD.model_copy(update={"doi": ""}))).warnings[0]


def test_with_no_title_the_doi_needs_an_author_or_nothing_else():
    assert judged("https://doi.org/10.5555/seal").outcome == "matches"
    assert judged("T. Okonbury, Estuar. Lett. 8, 1 (2020). doi:10.5555/seal").outcome == "matches"
    assert judged("D. Quillon, Estuar. Lett. 8, 1 (2020). doi:10.5555/seal").outcome == "could_not_look_up"


def test_a_short_title_by_other_people_is_another_work():
    assert judged("Quillon, D. (2020). Tide mills. Gull Press.").outcome == "not_found"


def test_the_edition_that_was_cited_wins():
    assert judged(CITED, found(RECORD.model_copy(update={"years": (1990,)}), RECORD)).outcome == "matches"


def test_print_may_follow_a_preprint_by_a_year_and_no_more():
    preprint = found(RECORD.model_copy(update={"years": (2019,), "may_precede_print": True}))
    assert [judged(CITED.replace("2020", year), preprint).wrong for year in ("2018", "2020", "2021")] == [
        ("year",),
        (),
        ("year",),
    ]


def test_a_failed_look_up_is_never_not_found_and_never_makes_a_doi_wrong():
    assert judged(CITED, found(), DOWN).outcome == "could_not_look_up"
    assert judged(CITED.replace("/seal", "/preprint"), found(RECORD), DOWN).wrong == ()


def test_a_retraction_is_said_in_the_headline():
    finding = judged(CITED, found(RECORD.model_copy(update={"retracted": True, "title": f"RETRACTED: {RECORD.title}"})))
    assert wording.headline([finding]) == "1 of 1 reference matches; 1 has been retracted."

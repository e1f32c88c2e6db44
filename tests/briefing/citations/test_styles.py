import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.briefing.citations.names import read_authors, same_person
from receipts_core.briefing.citations.spelling import find_doi, letters
from receipts_core.briefing.citations.styles import read_reference, read_with_title
from receipts_core.providers.catalogues.works import Author
from tests.briefing.citations.retyping import STYLES

TITLE = "Tide mills of the north"
TYPED = [
    "Marrowgate, I., & Quillon, D. (2016). Tide mills of the north (Report No. 12). Tidal Board.",
    "I. Marrowgate and D. Quillon, Tide Mills of the North. Gullhaven: Gullhaven Press, 2016.",
    "Tide mills of the north (2016) by Isolde Marrowgate and Dashiell Quillon",
    "Marrowgate, I. B., & Quillon, D. (2016). Tide mills of the north. Estuary Review, 4(2), 1987–1999.",
    "Marrowgate, I., & Quillon, D. (2016a, March 3). *Tide mills of the north* (2nd ed.). Gullhaven Press.",
    "Marrowgate, Isolde, and Dashiell Quillon. “Tide Mills of the North.” Estuary Review, vol. 4, 2016, pp. 1–9.",
    "Marrowgate, Isolde B., and Dashiell T. Quillon. Tide Mills of the North. Gullhaven: Gullhaven Press, 2016.",
    'Marrowgate, Isolde, and Dashiell Quillon. 2016. "Tide Mills of the North." Estuary Review 4 (2): 1–9.',
    "Marrowgate, I. and Quillon, D. (2016) ‘Tide mills of the north’, Estuary Review, 4(2), pp. 1–9.",
    "Marrowgate, I. and Quillon, D., 2016. Tide mills of the north. Estuary Review, 4(2), pp.1-9.",
    "Marrowgate IB, Quillon D. Tide mills of the north. Estuary Rev. 2016 Mar;4(2):1-9.",
    "Marrowgate IB, Quillon D (2016) Tide mills of the north. Estuary Rev 4:1–9",
    "I. B. Marrowgate and D. Quillon, “Tide mills of the north,” Estuary Rev., vol. 4, pp. 1–9, 2016.",
    "Marrowgate, I. & Quillon, D. Tide mills of the north. Estuary Rev. 4, 1–9 (2016).",
    "Marrowgate, I. B.; Quillon, D. Tide mills of the north. Estuary Rev. 2016, 4, 1–9.",
    "Isolde Marrowgate and Dashiell Quillon. Tide mills of the north. In Proceedings of Estuaries, 2016.",
    "Isolde Marrowgate and Dashiell Quillon. 2016. Tide mills of the north. arXiv:2011.01234.",
    "Marrowgate, Isolde, and D. Quillon. “Tide mills of the north.” 2016, www.a.org/2001. Accessed 3 May 2020.",
]


@pytest.mark.parametrize("text", TYPED)
def test_each_style_gives_the_same_fields(text):
    work = read_reference(text)
    assert work.title.lower() == TITLE.lower()
    assert [author.family for author in work.authors] == ["Marrowgate", "Quillon"]
    assert work.years == (2016,)


@pytest.mark.parametrize(
    "title", ["Who keeps the mill? A survey", "Does the U.S. need tide mills?", "Mills, 1850–1914", "The “free” tide"]
)
@pytest.mark.parametrize("style", STYLES)
def test_punctuation_inside_a_title_does_not_end_it(style, title):
    fields = {"author": "Isolde Marrowgate", "title": title, "year": "2016", "journal": "Estuary Review"}
    work = read_reference(STYLES[style](fields))
    assert (letters(work.title), work.years) == (letters(title), (2016,))


def test_a_known_title_is_found_across_a_full_stop_but_never_inside_a_longer_one():
    text = "Quillon, D. (2016). Tide mills. II. The north. Estuary Review, 4, 1–9."
    assert read_with_title(text, "Tide mills. II. The north").authors == (Author(family="Quillon", given="D."),)
    assert read_with_title(TYPED[0], "Tide mills") is None
    assert read_with_title(TYPED[0], "Mills of the north") is None


@pytest.mark.parametrize(
    "text", ["D. Quillon, Estuar. Lett. 12, 344 (2018).", "D. Quillon, Tides 12, 344 (2018).", "Ibid.", "word " * 2000]
)
def test_an_entry_with_no_title_is_not_given_one(text):
    assert read_reference(text).title == ""


@pytest.mark.parametrize(
    ("text", "families", "more"),
    [
        ("van der Sloom, P., Jr., & de la Marea, J.-P.", ["van der Sloom", "de la Marea"], False),
        ("Quillon, D., Fenn, A., . . . Okonbury, T.", ["Quillon", "Fenn", "Okonbury"], True),
        ("Quillon, Dashiell, et al.", ["Quillon"], True),
        ("Quillon, Fenn and Okonbury", ["Quillon", "Fenn", "Okonbury"], False),
        ("Montañero Ruiz, Inés, and Ada Fenn (Eds.)", ["Montañero Ruiz", "Fenn"], False),
    ],
)
def test_author_lists(text, families, more):
    authors, cut = read_authors(text)
    assert ([author.family for author in authors], cut) == (families, more)


@pytest.mark.parametrize(
    ("cited", "recorded", "same"),
    [
        (("Mühlvarn", "S."), ("Muehlvarn", "Sixten"), True),
        (("Montañero Ruiz", "I."), ("Ruiz", "Inés Montanero"), True),
        (("Quillon", "Dashiell"), ("Dashiell", "Quillon"), True),
        (("Quillon", "T."), ("Quillon", "D. Tobias"), True),
        (("Quillon", "D."), ("Quillon", "De-Lin"), True),
        (("Quillon", "R."), ("Quillon", "Dashiell"), False),
        (("van Fenn", "D."), ("van Quillon", "D."), False),
    ],
)
def test_same_person(cited, recorded, same):
    assert same_person(*(Author(family=family, given=given) for family, given in (cited, recorded))) is same


@pytest.mark.parametrize(
    "text",
    [
        "(doi:10.5555/AB(12)3).",
        "https://doi.org/10.5555%2Fab(12)3",
        "[10.5555/ab(12)3](https://doi.org/10.5555/ab(12)3)",
    ],
)
def test_a_doi_keeps_its_own_brackets_only(text):
    assert find_doi(text) == "10.5555/ab(12)3"


@given(st.lists(st.sampled_from([*" ".join(TYPED).split(), "“", "(", ".", ",", "&", "李"]), max_size=30).map(" ".join))
def test_a_title_is_always_words_of_the_entry(text):
    work = read_reference(text)
    assert set(letters(work.title)) <= set(letters(text))
    assert all(str(year) in text for year in work.years)

import re
import tomllib
from collections import Counter

import pytest

from receipts_core.bundled import RESOURCES
from receipts_core.english.words import words
from receipts_core.matching.taxonomy import taxonomy

FILES = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in (RESOURCES / "taxonomy").glob("*.toml")}
TOPICS = [topic for file in FILES.values() for topic in file["topics"]]
LISTS = [phrases for topic in TOPICS for phrases in topic["same"]]
PHRASES = [phrase for phrases in LISTS for phrase in phrases]

POLICY_AREAS = """Agriculture and Food; Animals; Armed Forces and National Security; Arts, Culture, Religion;
Civil Rights and Liberties, Minority Issues; Commerce; Congress; Crime and Law Enforcement;
Economics and Public Finance; Education; Emergency Management; Energy; Environmental Protection; Families;
Finance and Financial Sector; Foreign Trade and International Finance; Government Operations and Politics; Health;
Housing and Community Development; Immigration; International Affairs; Labor and Employment; Law; Native Americans;
Public Lands and Natural Resources; Science, Technology, Communications; Social Sciences and History; Social Welfare;
Sports and Recreation; Taxation; Transportation and Public Works; Water Resources Development"""


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def test_each_policy_area_has_one_file_named_after_it():
    expected = {re.sub(r"\W+", "_", area.lower()): area for area in re.split(r";\s", POLICY_AREAS)}
    assert {name: file["area"] for name, file in FILES.items()} == expected


def test_there_are_at_least_150_topics_each_with_a_name_of_its_own():
    assert len(TOPICS) >= 150
    assert repeated(topic["name"] for topic in TOPICS) == []


def test_every_topic_has_synonyms_and_keywords():
    for topic in TOPICS:
        assert set(topic) == {"name", "same", "related"}
        assert topic["same"], topic["name"]
        assert topic["related"], topic["name"]


def test_a_list_of_synonyms_has_at_least_two():
    assert [phrases for phrases in LISTS if len(phrases) < 2] == []


def test_a_phrase_stands_in_one_list_only():
    assert repeated(phrase.lower() for phrase in PHRASES) == []


def test_no_phrase_carries_a_direction_or_the_number_of_a_bill():
    # A direction hidden in a synonym would be invisible to the reader that composes directions.
    direction = r"\b(ban|repeal|prohibition|cuts? to|end to|increase in|defund\w*|abolish\w*)\b"
    bill = r"\b(H\.? ?R|S|Res|Amdt)\.? ?\d"
    assert [
        phrase for phrase in PHRASES if re.search(direction, phrase, re.IGNORECASE) or re.search(bill, phrase)
    ] == []


def things_named(text):
    return [mention.concept.names for mention in taxonomy().longest_mentions(words(text))]


def test_every_phrase_is_read_as_its_own_list():
    # Two lists can differ in spelling and still meet in their stems, as "prison" and "prisoner" do.
    assert [phrase for phrases in LISTS for phrase in phrases if things_named(phrase) != [tuple(phrases)]] == []


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("education", "teacher"),
        ("legislation", "lawmaker"),
        ("report", "journalist"),
        ("medical", "prescription drug"),
        ("immunity", "vaccine"),
        ("vetting", "veteran"),
        ("insurance", "insurance company"),
        ("deductible", "write-off"),
        ("active duty", "tariff"),
        ("heavy-duty", "tariff"),
        ("credit union", "labor union"),
        ("West Bank", "financial institution"),
        ("White House", "housing"),
    ],
)
def test_a_shared_stem_or_word_does_not_make_different_things_the_same(text, other):
    assert not set(things_named(text)) & set(things_named(other))

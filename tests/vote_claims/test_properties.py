"""The counts against a naive count over a random pack, and the findings against a change of names and parties."""

import asyncio
from collections import Counter
from datetime import date, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.matching.library import Library
from receipts_core.matching.word_reader.reader import OfflineReader
from receipts_core.record.pack import Pack
from receipts_core.record.senate.models import Manifest, Measure, RollCall, Senator
from receipts_core.record.storage import open_in_memory
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import final
from receipts_core.vote_claims import pipeline
from receipts_core.vote_claims.parsing.sentence import parse
from receipts_core.vote_claims.search.subjects import Search

NAMES = ("Quill", "Marsh", "Thorne", "Vale", "Birch", "Frost")
PARTIES = ("Harbor", "Prairie")
IDS = [f"X00000{n}" for n in range(6)]
POSITIONS = st.sampled_from(["Yea", "Yea", "Nay", "Nay", "Present", "Not Voting", None])
VOTES = st.lists(
    st.tuples(st.lists(POSITIONS, min_size=6, max_size=6), st.integers(1, 2), st.booleans()), min_size=1, max_size=12
)
CLAIMS = (
    "{0} voted for S. 1.",
    "{0} voted twice against S. 1.",
    "{0} never voted for S. 2 in 2025.",
    "{0} cosponsored S. 1.",
    "{0} missed about 20% of votes.",
    "{0} votes with {1} more than half of the time.",
    "{0} voted with the {party} party 50% of the time.",
    "{0} was the only {party} senator to vote against S. 1.",
    "{0} cast the deciding vote for S. 1.",
    "{0} flip-flopped on S. 1.",
)


def rollcalls(votes):
    return [
        RollCall(
            id=f"s119-1-{n}",
            congress=119,
            session=1,
            number=n,
            date=date(2025, 1, 5) + timedelta(days=40 * n),
            question="On Passage of the Bill" if passage else "On the Cloture Motion",
            result="Agreed to" if cast.count("Yea") > cast.count("Nay") else "Rejected",
            majority_requirement="1/2",
            measure_id=f"s{bill}-119",
            positions={who: position for who, position in zip(IDS, cast, strict=True) if position},
        )
        for n, (cast, bill, passage) in enumerate(votes, start=1)
    ]


def answers(votes, claims, names=NAMES, parties=PARTIES):
    senators = [
        Senator(bioguide=who, name=f"Ada {last}", first="Ada", last=last, state="Tamarack", party=parties[n // 4])
        for n, (who, last) in enumerate(zip(IDS, names, strict=True))
    ]
    bills = [Measure(id=f"s{n}-119", congress=119, type="s", number=n, title="A bill", sponsor=IDS[5]) for n in (1, 2)]
    record = open_in_memory(
        Pack(Manifest(format=1, name="Random", congresses=[119]), senators, rollcalls(votes), bills, 2)
    )

    async def read(text):
        return parse(text, record)

    def answer(claim):
        opening = RunStarted(run_id="0", desk="vote_claim", question=claim.format(*names, party=parties[0]))
        events = pipeline.check(
            opening, pipeline.Parser("offline", read), Search(Library(record), OfflineReader(), OfflineReader())
        )
        return asyncio.run(final(events)).result

    try:
        return [answer(claim) for claim in claims]
    finally:
        record.close()


def side_of_party(vote):
    tally = Counter(vote.positions.get(who) for who in IDS[:4])
    return None if tally["Yea"] == tally["Nay"] else max(("Yea", "Nay"), key=lambda side: tally[side])


@settings(max_examples=40)
@given(VOTES)
def test_the_counts_agree_with_a_naive_count(votes):
    held, me = rollcalls(votes), IDS[0]
    took_a_side = [vote for vote in held if vote.positions.get(me) in ("Yea", "Nay")]
    naive = {
        "{0} missed 3 votes.": [vote for vote in held if vote.positions.get(me) == "Not Voting"],
        "{0} missed 3 votes in 2025.": [v for v in held if v.positions.get(me) == "Not Voting" and v.date.year == 2025],
        "{0} voted with {1} 3 times.": [v for v in took_a_side if v.positions[me] == v.positions.get(IDS[1])],
        "{0} voted with her party 3 times.": [v for v in took_a_side if v.positions[me] == side_of_party(v)],
        "{0} broke with her party 3 times.": [
            v for v in took_a_side if side_of_party(v) not in (v.positions[me], None)
        ],
        "{0} voted 3 times for S. 1.": [v for v in took_a_side if (v.measure_id, v.positions[me]) == ("s1-119", "Yea")],
    }
    *results, share = answers(votes, [*naive, "{0} missed 10% of votes."])
    for result, expected in zip(results, naive.values(), strict=True):
        assert (result["counted"] or 0) == len(expected)
        assert [*(result["totals"] or [{"rollcalls": []}])[0]["rollcalls"]] == [vote.id for vote in expected]
    in_office = sum(me in vote.positions for vote in held)
    assert share["counted"] == (round(100 * len(naive["{0} missed 3 votes."]) / in_office, 1) if in_office else None)


@settings(max_examples=25)
@given(VOTES, st.permutations(NAMES))
def test_swapping_names_and_parties_changes_nothing(votes, names):
    def decided(results):
        return [[each[name] for name in ("state", "finding", "reasons", "counted", "rollcalls")] for each in results]

    before = answers(votes, CLAIMS)
    assert {each["state"] for each in before} == {"decided"}
    assert decided(before) == decided(answers(votes, CLAIMS, names, PARTIES[::-1]))

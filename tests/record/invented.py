"""A tiny invented Senate, and a tiny embedding model to search it with."""

from collections import Counter
from datetime import date

from receipts_core.record.pack import Pack, write_pack
from receipts_core.record.senate.models import Cosponsor, Manifest, Measure, Role, RollCall, Senator, Term


def senator(bioguide, first, last, state, party="Democrat", **more):
    terms = (Term(start=date(2021, 1, 3), end=date(2027, 1, 3), state=state, party=party),)
    known = {"name": f"{first} {last}", "lis": f"S{bioguide}", "terms": terms} | more
    return Senator(bioguide=bioguide, first=first, last=last, state=state, party=party, **known)


SENATORS = [
    senator(
        "Z1", "Ada", "Quillfeather", "VT", leadership=(Role(title="Senate Majority Leader", start=date(2025, 1, 3)),)
    ),
    senator("Z2", "Robert", "Marrow", "FL", "Republican"),
    senator("Z3", "Tess", "Marrow", "WV", "Republican"),
    senator("Z4", "Inés", "Peñalba", "NM", nickname="Nessa"),
    senator("Z5", "Marrow", "Tull", "VA"),
    senator("Z6", "Odile", "Van Brack", "MS"),
    senator("Z7", "Joris", "Hallard", "FL", name="J.T. Hallard"),
    senator("Z8", "Wren", "Hollard", "NY"),
]


def vote(number, cast="YNNYYYYY", question="On Passage of the Bill", session=1, congress=119, **more):
    positions = {
        who.bioguide: {"Y": "Yea", "N": "Nay", "-": "Not Voting"}[letter]
        for who, letter in zip(SENATORS, cast, strict=True)
        if letter != " "
    }
    known = {"date": date(1786 + 2 * congress + session, 3, number), "title": f"Vote {number}", "result": "Agreed to"}
    return RollCall(
        id=f"s{congress}-{session}-{number}",
        congress=congress,
        session=session,
        number=number,
        question=question,
        positions=positions,
        totals=Counter(positions.values()),
        **known | more,
    )


def bill(number, title, summary=None, kind="s", congress=119, **more):
    return Measure(
        id=f"{kind}{number}-{congress}",
        congress=congress,
        type=kind,
        number=number,
        title=title,
        summary=summary,
        **more,
    )


LIGHTHOUSES = "This bill requires the Coast Guard to repair every lighthouse on the northern lakes each winter."
MEASURES = [
    bill(
        1,
        "Lighthouse Repair Act of 2025",
        f"Lighthouse Repair Act of 2025\n{LIGHTHOUSES}",
        sponsor="Z2",
        policy_area="Transport",
    ),
    bill(2, "Orchard Act", "This bill funds orchards. " + "It names pears. " * 200 + "It lights one lighthouse."),
    bill(
        3,
        "Ferry Safety Act",
        sponsor="Z1",
        cosponsors=(
            Cosponsor(bioguide="Z2", date=date(2025, 2, 1)),
            Cosponsor(bioguide="Z3", date=date(2025, 2, 1), withdrawn=date(2025, 4, 1)),
        ),
    ),
    bill(4, "Beacon Act", f"Beacon Act\n{LIGHTHOUSES}", sponsor="Z4"),
    bill(9, "Canal Toll Act", "This bill ends the tolls on canals.", kind="hr"),
]
VOTES = [
    vote(1, "YYNYYYY ", "On the Cloture Motion", measure_id="s1-119"),
    vote(2, "YNN-YYYY", measure_id="s1-119"),
    vote(
        3, "NYYNNNNY", "On the Amendment", measure_id="s1-119", amendment_number=7, amendment_purpose="To exempt buoys."
    ),
    vote(4, measure_id="s2-119"),
    vote(5, question="On the Nomination", nomination=("PN11-7",), description="Ulla Finch, of Ohio, to be a Judge"),
    vote(1, session=2, measure_id="hr9-119", tie_breaker="Yea"),
]


def pack(votes=VOTES, measures=MEASURES, name="Invented Senate"):
    return Pack(Manifest(format=1, name=name, congresses=(119,)), SENATORS, votes, measures)


def pack_at(folder, **changes):
    folder.mkdir(parents=True)
    write_pack(pack(**changes), folder)
    return folder


def _field(number, value):
    """One field of a protocol buffer."""

    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def model_at(folder):
    """A real ONNX file that looks up a vector for each word. Words on one line here mean the same."""
    import json

    import numpy as np

    meanings = [["[UNK]"], ["lighthouse", "beacon", "lamp"], ["ferry", "boat"], ["orchard", "pears", "fruit"]]
    words = [word for group in meanings for word in group]
    senses = np.kron(np.diag([0.01, 1, 1, 1]), np.ones(8))
    table = np.array([senses[n] for n, group in enumerate(meanings) for _ in group], dtype="<f4")

    def value(name, element):
        return _field(1, name) + _field(2, _field(1, _field(1, element)))

    gather = _field(1, "table") + _field(1, "input_ids") + _field(2, "out") + _field(4, "Gather")
    weights = _field(1, len(words)) + _field(1, 32) + _field(2, 1) + _field(8, "table") + _field(9, table.tobytes())
    graph = (
        _field(1, gather)
        + _field(2, "g")
        + _field(5, weights)
        + _field(11, value("input_ids", 7))
        + _field(12, value("out", 1))
    )
    folder.mkdir(parents=True)
    (folder / "model.onnx").write_bytes(_field(1, 8) + _field(7, graph) + _field(8, _field(2, 13)))
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": {word: n for n, word in enumerate(words)}, "unk_token": "[UNK]"},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder

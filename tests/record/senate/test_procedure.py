import pytest

from receipts_core.record.senate.items import item_id
from receipts_core.record.senate.models import RollCall
from receipts_core.record.senate.procedure import classify


def rollcall(question, title, **fields):
    fields = {"measure_id": "s9-119", "result": "Motion Rejected"} | fields
    return RollCall(
        id="s119-1-1", congress=119, session=1, number=1, date="2025-01-09", question=question, title=title, **fields
    )


@pytest.mark.parametrize(
    ("question", "title", "form", "yea"),
    [
        ("On Passage of the Bill", "S. 9", "passage", 1),
        ("On the Motion", "Motion to Concur in the House Amendment to S. 9", "passage", 1),
        ("On the Motion", "Quill Motion to Concur in the House Amendment to S. 9 with Amendment No. 4", "amendment", 1),
        ("On the Cloture Motion", "Motion to Invoke Cloture: Motion to Concur in S. 9", "cloture", 1),
        ("On the Motion to Discharge", "Motion to Discharge S. 9", "discharge", 1),
        ("On the Motion to Table", "Motion to Table Quill Amdt. No. 4", "table", -1),
        ("On the Motion to Table", "Motion to Table the Motion to Proceed to S. 9", "table", -1),
        ("On the Motion to Table", "Motion to Table: Submitted Point of Order Re: S. 9", "table", 1),
        ("On the Motion to Table", "Motion to Table the Motion to Refer S. 9", "commit", 0),
        ("On the Motion to Table", None, "unrecognised", 0),
        ("On the Motion", "Motion to Waive Section 302(f) Re: S. 9", "waive", 1),
        ("On the Motion", "Motion to Commit S. 9 with Instructions", "commit", 0),
        ("On the Point of Order", "Is the Point of Order Well Taken Re: S. 9?", "point_of_order", -1),
        ("On the Decision of the Chair", "Shall the Decision of the Chair Stand?", "chair", 0),
        ("On the Motion to Proceed", "Motion to Proceed to Legislative Session", "housekeeping", 0),
        ("On the Motion", "Motion to Insist and Request a Conference", "unrecognised", 0),
    ],
)
def test_what_a_yea_means(question, title, form, yea):
    motion = classify(rollcall(question, title))
    assert (motion.form, motion.yea) == (form, yea)


def test_the_subject_of_a_vote_is_not_read_as_procedure():
    nominee = "Ida Marrow, of Norhaven, to be a Judge of the Court of Appeal"
    vote = rollcall("On the Cloture Motion", f"Motion to Invoke Cloture: {nominee}", description=nominee)
    assert classify(vote).form == "cloture"


def test_a_vote_belongs_to_the_text_that_it_was_on():
    concur = "Motion to Concur in the House Amendment to S. 9 with Amendment No. 4"
    assert item_id(rollcall("On the Motion", concur)) == "samdt4-119"
    assert item_id(rollcall("On the Motion", concur, result="Motion Agreed to")) == "s9-119"
    assert item_id(rollcall("On the Nomination", None, nomination=("PN11-7",))) == "pn11-7-119"

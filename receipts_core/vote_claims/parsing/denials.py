"""Claims that something did not happen, where the fields have no way to say so.

The fields can say "did not vote for" and "never missed". They cannot say "was not the only one", and checking that as
"was the only one" would call a true claim inaccurate.
"""

from receipts_core.english.cues import refutation
from receipts_core.english.negation import NEGATIVE, NOT
from receipts_core.vote_claims.claim import Fields
from receipts_core.vote_claims.parsing.acts import ANY_ACT, NEGATED, NO_SHOW, search
from receipts_core.vote_claims.parsing.figures import times_in

# The negation must stand right before the act: in "isn't shy, and voted for it", nothing is denied.
_NEGATED_ACT = (
    rf"(?:{NEGATED}|\bnever)(?: (?:have|been|be|once|ever|even|always|\w+ly|an?|the))*"
    rf" (?:{ANY_ACT.pattern}|(?<=the )(?:only|lone|sole|deciding|decisive)\b|one of\b|alone\b)"
)
# Before the name: "neither Smith", "if Smith", "nobody thinks Smith", "there is no evidence that Smith".
_NOT_ASSERTED = (
    rf"(?:\b(?:neither|nor|if|unless|whether)|(?:{NEGATIVE}(?: \w+)? (?:think|thought|believe|sa(?:y|id)|claim|evidence"
    r"|proof)|\b(?:den(?:y|ie)|dispute|doubt))[sd]?(?: that)?) (?:sen(?:\.|ator) )?$"
)
# Between the name and the act: "denies voting", "was far from the only one to vote", "almost voted".
_NOT_DONE = (
    r"(?:\b(?:den(?:y|ies|ied)|disputes|disputed(?= that| \w+ing)|hardly|scarcely|far from|anything but|by no means"
    r"|in no way|no longer|unable to|(?:chance|opportunity) to|(?:did|does|has|had|was|is)nt)"
    rf"|{NOT} (?:say|claim|recall|remember|admit))\b(?:(?!\b(?:and|but|yet|when)\b)[^,;:.])*$"
    r"|\b(?:almost|nearly|all but) $|\bcame close to $"
)
_OF_NEITHER = r"^(?: \w+){0,3} (?:neither|none of)\b"


def has_unread_denial(before_name: str, after_name: str, fields: Fields) -> bool:
    """Whether the words on either side of the senator's name deny something that `fields` asserts."""
    if search(_NOT_ASSERTED, before_name) or (before_name.endswith("that ") and refutation(before_name)):
        return True
    if search(r"\b(?:almost|nearly|virtually) never\b", after_name):
        return True
    negated, first_act = search(_NEGATED_ACT, after_name), ANY_ACT.search(after_name)
    if first_act and (
        search(_NOT_DONE, after_name[: first_act.start()]) or search(_OF_NEITHER, after_name[first_act.end() :])
    ):
        return True
    if not negated or (first_act and first_act.start() < negated.start()):
        return False
    if fields.way.startswith("not_"):
        # "Did not vote for it five times" allows four.
        return bool(times_in(after_name))
    is_an_absence = fields.way == "absent" and search(rf"{NO_SHOW}|{NOT} (?:to )?(?:vote on|cast)", after_name)
    return not (fields.kind == "never" or fields.figure == "0" or is_an_absence)

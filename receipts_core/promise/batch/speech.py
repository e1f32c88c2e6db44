"""The promises in a speech, for a person to pick from. The offline reader finds them, so it costs nothing."""

import re
from collections.abc import Iterator

from receipts_core.english.passages import FIRST_PERSON, passages
from receipts_core.english.sentences import typed_sentences
from receipts_core.matching.word_reader.goals import goal_of
from receipts_core.matching.word_reader.statements import clauses, scope_of
from receipts_core.promise import tuning
from receipts_core.text.user_input import check_length

LONGEST_SPEECH = 200_000
"""Characters: some three hours of talk."""

# Words that lead in to a list either begin each item's sentence ("I will never:") or stand apart ("My plan:").
_WANTS_A_VERB = re.compile(r"(?:\b(?:will|would|shall|never|not|ever|always|also|to)|['’]ll|n['’]t)$", re.IGNORECASE)
_WANTS_AN_OBJECT = re.compile(r"\b(?:I|we)\b.* (?:support|back|oppose|for|against)$", re.IGNORECASE)
_DISOWNS = re.compile(
    r"n['’]t\b|\b(?:never|not|no|against|oppos\w+|opponents?|refuse|reject|stop|block|he|she|they|his|her|their)\b",
    re.IGNORECASE,
)


def promises_in(speech: str) -> list[str]:
    """In the order said, each once, and in the speaker's own words wherever a sentence holds just one."""
    check_length("speech", speech, LONGEST_SPEECH)
    return list(dict.fromkeys(promise for sentence in _sentences(speech) for promise in _promises(sentence)))


def _sentences(speech: str) -> Iterator[str]:
    before_list = ""
    for text, listed in passages(speech):
        lead = before_list if listed else ""
        for piece in typed_sentences(text, also_at=";:"):
            leads = piece.endswith(":") and not listed
            yield piece if leads else _completed(lead, piece.rstrip(";"))
            # A colon governs what follows it as far as the full stop.
            lead = piece if leads else lead if piece.endswith((":", ";")) else ""
            before_list = before_list if listed else piece


def _completed(lead: str, item: str) -> str:
    """An item with the words that lead in to it. Nothing, if alone it could say the opposite of what was meant."""
    lead = lead.rstrip(":.… ")
    if not lead or FIRST_PERSON.match(item):
        return item
    if len(lead) > tuning.LONGEST_STATEMENT:
        return ""
    item = re.sub(r"^(?:and|or|nor) |[,;]? (?:and|or|nor)$|,$", "", item)
    if _WANTS_A_VERB.search(lead):
        return f"{lead} {item[:1].lower()}{item[1:]}"
    if _WANTS_AN_OBJECT.search(lead):
        return f"{lead} {item}"
    return "" if _DISOWNS.search(lead) else item


def _testable(statement: str) -> bool:
    return scope_of(statement).kind in ("commitment", "position") and goal_of(statement) is not None


def _promises(sentence: str) -> list[str]:
    if len(sentence) > tuning.LONGEST_STATEMENT or sentence.rstrip('"”').endswith("?") or not _testable(sentence):
        return []
    found = [clause for clause in clauses(sentence) if _testable(clause.wording)]
    # Taken apart, the promises would lose the deadline or the condition that they share.
    if len(found) < 2 or any(clause.window or clause.precondition for clause in found):
        return [sentence]
    return [clause.wording for clause in found]

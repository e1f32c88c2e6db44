"""The claims about senators in an ad, a press release or a debate, each with the senator whom it is about.

The record does not say who is "he" and who "she". A pronoun is taken for the senator last named, and where it could
as well be someone else, the row asks.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from receipts_core.english.passages import passages
from receipts_core.english.sentences import split_sentences
from receipts_core.record.database import Record
from receipts_core.record.lookup.senators import senator_label
from receipts_core.text.user_input import check_length
from receipts_core.vote_claims import tuning
from receipts_core.vote_claims.parsing.acts import ANY_ACT, search
from receipts_core.vote_claims.parsing.figures import TIMES
from receipts_core.vote_claims.parsing.people import mentions, senators_called, with_capitals
from receipts_core.vote_claims.parsing.sentence import is_claim, parse, tidied
from receipts_core.vote_claims.rows import ClaimRow

_SPEAKER = re.compile(
    r"^[ \t]*(?P<name>[A-Z][\w.'’/-]*(?: [A-Z][\w.'’/-]*){0,3})(?: \([^()\n]{0,40}\))?:[ \t]", re.MULTILINE
)
_PRONOUN = r"\b(?:s?he|i|you|(?:my|our) opponent|(?:the|our|your|this|that) senator)\b"
_OTHER_SIDE = r"you|.* opponent"
_A_PERSON = re.compile(r"(?:(?:President|Gov\.|Governor|Rep\.|Mr\.|Ms\.|Mrs\.) \w+|\S+ \S+)(?: \S+)?")
_MOST_CANDIDATES = 4


@dataclass
class _Context:
    """Who has been named so far in a script, and so whom a pronoun could mean."""

    record: Record
    speakers: list[str]
    named: list[str] = field(default_factory=list)
    """The senators named so far, the latest last."""
    latest: list[str] = field(default_factory=list)
    """The people of the last sentence to name anyone. An empty name is somebody who is no senator."""
    pronouns: dict[str, str] = field(default_factory=dict)

    def senators(self, name: str) -> list[str]:
        """Whom a name could mean. "Scott" is whichever Scott the script has named in full."""
        labels = list(map(senator_label, senators_called(self.record, name)))
        return [label for label in labels if label in self.named] or labels

    def note(self, words: str, subject: Sequence[str]) -> None:
        """Remember the people that a sentence names, and `subject`: whom its claim is about, named or not."""
        people = list(subject)
        for mention in mentions(words, self.record):
            if mention.is_senator:
                people += self.senators(mention.name)
            elif mention.start == 0 and _A_PERSON.fullmatch(mention.name):
                people.append("")
        self.latest = list(dict.fromkeys(people)) or self.latest
        if len(self.latest) == 1 and (pronoun := search(r"\bs?he\b", words)):
            self.pronouns.setdefault(self.latest[0], pronoun[0].lower())
        self.named = [name for name in self.named if name not in people] + list(filter(None, people))

    def meant_by(self, pronoun: str, speaker: str) -> list[str]:
        """The senators whom the pronoun could mean: exactly one if it is clear."""
        own = self.senators(speaker) if speaker else []
        if pronoun == "i":
            return own
        if re.fullmatch(_OTHER_SIDE, pronoun):
            others = [label for name in self.speakers for label in self.senators(name)] or self.named
            return [label for label in dict.fromkeys(others) if label not in own]
        people = [label for label in self.latest if label not in own]
        if pronoun in ("he", "she"):
            # Somebody who has been "she" is not "he", and is likelier than a newcomer to be "she" again.
            same = [label for label in people if self.pronouns.get(label) == pronoun]
            people = same or [label for label in people if label not in self.pronouns]
            if len(people) == 1:
                self.pronouns.setdefault(people[0], pronoun)
        return people if all(people) else []


def claims_in(script: str, record: Record) -> list[ClaimRow]:
    """The claims in the order made, without repeats."""
    check_length("script", script, tuning.LONGEST_SCRIPT)
    turns = list(_turns(script))
    context = _Context(record, list(dict.fromkeys(speaker for speaker, _ in turns if speaker)))
    found: list[ClaimRow] = []
    for speaker, said in turns:
        for sentence in _sentences(said):
            words = with_capitals(sentence.lower(), record) if sentence.isupper() else sentence
            rows = [_row(*claim, speaker, context) for claim in _claims(sentence, words, speaker, context)]
            found += rows
            context.note(words, [row.senator for row in rows if row.senator])
    return [replace(row, place=f"Claim {number}") for number, row in enumerate(dict.fromkeys(found), start=1)]


def _row(text: str, people: Sequence[str], called: str, speaker: str, context: _Context) -> ClaimRow:
    row = ClaimRow("", text, speaker=speaker.title() if speaker.isupper() else speaker)
    if len(people) == 1:
        return replace(row, senator=people[0])
    question = f"Who is “{called}”?" if called else "Whom is this about?"
    return replace(row, question=question, candidates=tuple(people or context.named[::-1])[:_MOST_CANDIDATES])


def _turns(script: str) -> Iterator[tuple[str, str]]:
    """Each speaker's name, and what they say. "Jon Ossoff: wrong for Georgia" is a slogan unless names take turns."""
    labels = list(_SPEAKER.finditer(script))
    in_capitals = [label for label in labels if label["name"].isupper()]
    spoken = [label for label in labels if script[label.end() : label.end() + 1].isupper()]
    labels = in_capitals or (spoken if len(spoken) > 1 else [])
    yield "", script[: labels[0].start()] if labels else script
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        yield label["name"], script[label.end() : following.start() if following else None]


def _sentences(said: str) -> list[str]:
    """The sentences, with one such as "Twice." joined to the one before it."""
    found: list[str] = []
    for passage in passages(said):
        for sentence in map(tidied, split_sentences(passage.text)):
            if found and re.fullmatch(rf"(?:{TIMES})\W*", sentence, re.IGNORECASE):
                found[-1] += f" {sentence}"
            elif len(sentence) <= tuning.LONGEST_CLAIM:
                found.append(sentence)
    return found


def _claims(sentence: str, words: str, speaker: str, context: _Context) -> Iterator[tuple[str, list[str], str]]:
    """Each claim's words, the senators whom it could be about, and the name or pronoun that it uses for them."""
    if not ANY_ACT.search(sentence):
        return
    fields, further = parse(sentence, context.record)
    act = ANY_ACT.search(words)
    lead = words[: act.start()] if act else ""
    pronoun, people = search(_PRONOUN, lead), context.senators(fields.senator) if fields.senator else []
    if not is_claim(sentence, fields, names_a_senator=bool(people)):
        return
    called = fields.senator
    if pronoun and not (people and fields.senator.lower() in words[: pronoun.start()].lower()):
        people, called = context.meant_by(pronoun[0].lower(), speaker), pronoun[0]
    elif not people and search(r"^\W*(?:(?:and|then|even|also|never|twice)\b\W*)*$", lead):
        people, called = context.meant_by("", speaker), ""
    elif not people:
        return
    yield sentence, people, called
    while further:
        text = re.sub(r"^(?=against )", "voted ", further)
        yield text, people, called
        further = parse(text, context.record).unchecked

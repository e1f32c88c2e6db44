"""Tells what kind of statement this is, and finds the clauses in it that promise something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from receipts_core.english.negation import NOT
from receipts_core.english.sentences import typed_sentences
from receipts_core.matching.lexicon import lexicon
from receipts_core.matching.proposals import Scope, Window
from receipts_core.matching.taxonomy import taxonomy
from receipts_core.matching.word_reader.conditions import without_condition, without_deadline
from receipts_core.matching.word_reader.framing import disowns, is_hedged, without_denial
from receipts_core.text.phrases import capitalized

Kind = Literal["commitment", "position", "schedule"]


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_SPEAKER = r"\b(?:I|we|he|she)"
_COMMITS = _pattern(
    rf"(?:{_SPEAKER}(?:'ll| will| shall| would(?! like)|'d(?! like)|(?: am|'m| are|'re| is) (?:going to|gonna"
    r"|determined to|running to)| look forward to"
    r"|(?: am|'m| are|'re| remain)(?: \w+ly)? committed to| (?:promise|pledge|vow|intend|plan|commit|swear)s? to"
    r"|(?= won't| refuse to| cannot support| can't support))|\bIll(?= )|^(?:will|(?:promised|pledged|vowed) to)"
    r"|\b(?:count on|elect|send) me(?: to \w+)? to|\bmy (?:first|top) (?:priority|bill|act) (?:is|will be)(?: to)?) "
)
_HOLDS = _pattern(
    rf"{_SPEAKER}(?: have|'ve| do)?(?: always| long| still| \w+ly)?"
    r"(?= (?:don't |not )?(?:support|oppos|back|favou?r|stand|want|reject))"
    rf"|{_SPEAKER}(?:'m| am|'re| are)(?: \w+ly| all| dead)?"
    r"(?= (?:for|against|opposed to|in favou?r of|fighting|voting|pushing|working to|an? (?:\w+ )?(?:no|yes)\b))"
    r"|\b(?:we|Congress|the Senate|America|Washington)(?: must| should| needs? to| ha(?:ve|s) to| ought to"
    r"| need(?= an? ))"
    r"|\b(?:it's|it is) (?:long )?(?:past |high )?time (?:to|we|for)|^let's"
)
# Ways of taking a side that do not begin with the verb, each with the action that it amounts to.
_SIDES = {
    _pattern(r"^(.+?),? (?:(?:has|have|needs?|got) (?:got )?to|must) go$"): r"repeal \1",
    _pattern(r"^(.+?) (?:has|gets|will (?:have|get)) my (?:vote|support|backing)(.*)"): r"support \1\2",
    _pattern(
        r"^(.+?) (?:won't|will n(?:ot|ever)|doesn't|does not) (?:have|get) my (?:vote|support)(.*)"
    ): r"oppose \1\2",
    _pattern(r"^(?:we|America) (?:don't|do not|doesn't|does not) need (.+)"): r"oppose \1",
    _pattern(r"^hands off (.+)"): r"protect \1",
    _pattern(r"^(.+?) (?:deserves?|ha(?:ve|s) (?:a|the) right to) (.+)"): r"provide \2 for \1",
}
_SHOULD = _pattern(
    rf"^(?:I (?:believe|think)(?: that)? )?(?P<none>no )?(?P<subject>.+?) (?:should|must|ought to)(?P<not> ?{NOT})?"
    r" (?:(?P<may>be (?:able|allowed|free) to)|be (?P<passive>\w+(?:ed|en|lt|ut|pt|ade|aid))\b|have to)? ?(?P<rest>.*)"
)
_SLOGAN = _pattern(r"^(?:no|not (?:one|a|another))\b(?! (?:one|matter|doubt)\b(?! more))")
_SCHEDULE = _pattern(
    r"^(?:also )?(?:be (?:in|at|back in|back home|on the road|speaking|visiting|traveling|hosting|holding"
    r"|joining|meeting|there)"
    r"|visit|travel|attend|tour|host|meet with|sit down with|speak (?:at|to|on)|appear|see you|stop by"
    r"|hold (?:an? |my |\w+ )?(?:town halls?|rally|press conference|office hours|meetings?|roundtable))\b"
)
_CREDIT = _pattern(
    rf"{_SPEAKER}(?: have|'ve| just| also| \w+ly)* (?:\w+ed|led|won|wrote|fought|got|brought|made|took|stood"
    r"|kept|cut|built)\b"
    rf"|{_SPEAKER}(?: was| were| am|'m| are|'re)(?: \w+)? (?:proud|glad|pleased|honou?red|happy|thrilled|excited)\b"
)
_LIST_OF_REFUSALS = _pattern(r"\bI(?: will never| will not|'ll never| won't)(?: do)?:\s+")
_NEW_CLAUSE = re.compile(r",? (?:and|but|so|which is why|that's why) (?=(?:I|we)(?:'ll|'m| \w+)\b)")
_PRONOUN = re.compile(r"\b(?:it|them|(?:that|this) (?:rule|bill|law|plan|mandate|policy|program))$")
_NOUN_PHRASE = re.compile(r"\b[Tt]he (?:(?!(?:is|are|was|were|has|have|will|would|and|that|which)\b)[^\s,]+ ?)+")


@dataclass(frozen=True)
class Clause:
    """One thing that the speaker commits to or takes a side on."""

    kind: Kind
    action: str
    """From its first verb on, without deadline or condition."""
    source: str
    """The speaker's words that it comes from."""
    window: Window | None
    precondition: str | None

    @property
    def wording(self) -> str:
        """A whole statement of this promise alone."""
        return f"{capitalized(self.source)}."


def tidy(statement: str) -> str:
    text = re.sub(r"[^\S\n]+", " ", statement.replace("’", "'").replace("‘", "'")).strip(' \n"“”')
    # Capitals tell the reader what is a name, so a statement that is all capitals tells it nothing.
    return re.sub(r"\b[a-z]{3,6}\b", _as_acronym, text.lower() if text.isupper() else text)


def _as_acronym(typed: re.Match[str]) -> str:
    """Restores the capitals of "ivf" and "nato"."""
    word = typed[0]
    ordinary = lexicon().tags(word) or taxonomy().knows(word)
    return word.upper() if taxonomy().is_acronym(word.upper()) and not ordinary else word


def scope_of(statement: str) -> Scope:
    found = list(clauses(statement))
    if promises := [clause for clause in found if clause.kind != "schedule"]:
        first = promises[0]
        reason = "it undertakes to do something." if first.kind == "commitment" else "it takes a side."
        return Scope(kind=first.kind, relative_deadline=bool(first.window and first.window.year is None), reason=reason)
    if found:
        return Scope(kind="schedule", reason="it says where the speaker will be.")
    if _CREDIT.search(tidy(statement)):
        return Scope(kind="credit_claim", reason="it speaks of something already done.")
    return Scope(kind="rhetoric", reason="it neither undertakes anything nor takes a side.")


def clauses(statement: str) -> Iterator[Clause]:
    """In the order that they were said."""
    for earlier, part in pairwise(["", *_parts(tidy(statement))]):
        rest, window = without_deadline(part)
        rest, condition = without_condition(rest)
        rest, denied = without_denial(rest)
        commits = _COMMITS.search(rest)
        action = _words_after(commits) if commits else _side_taken(rest)
        if not action or is_hedged(action):
            continue
        action = f"not {action}" if denied else action
        for each in _split_actions(_with_pronoun_filled(action, earlier)):
            kind: Kind = "schedule" if _SCHEDULE.match(each) else "commitment" if commits else "position"
            yield Clause(kind, each, part.replace(action, each), window, condition)


def _parts(statement: str) -> Iterator[str]:
    disowned = False
    for sentence in typed_sentences(_LIST_OF_REFUSALS.sub("I will never ", statement), also_at=";:"):
        # A question promises nothing, and nor does the list after "My opponent's plan:".
        if "?" not in sentence[-3:] and not (disowned and _is_command(sentence.lower().partition(" ")[0])):
            yield from filter(None, (part.strip(' .!;:"“”') for part in _NEW_CLAUSE.split(sentence)))
        disowned = disowns(sentence) if sentence.endswith(":") else disowned and not sentence.endswith(".")


def _with_pronoun_filled(action: str, earlier: str) -> str:
    """Turns "cut it" into "cut the ferry rule", if the clause before names just one law or rule."""
    if not (pronoun := _PRONOUN.search(action)):
        return action
    phrases = [phrase.strip() for phrase in _NOUN_PHRASE.findall(earlier)]
    laws = [each for each in phrases if lexicon().tags(each.split()[-1].lower()) & {"nouns.means", "nouns.instruments"}]
    return f"{action[: pronoun.start()]}t{laws[0][1:]}" if len(laws) == 1 else action


def _words_after(opening: re.Match[str]) -> str | None:
    """What follows "I will" or the like, unless the words before it disown it."""
    return None if disowns(opening.string[: opening.start()]) else opening.string[opening.end() :].strip()


def _side_taken(sentence: str) -> str | None:
    """The action that a position amounts to: "support A" for "I am for A"."""
    if said := _HOLDS.search(sentence):
        action = re.sub(r"^(?:for|in favou?r of)\b", "support", _words_after(said) or "")
        return re.sub(r"^(?:against|opposed to)\b", "oppose", action)
    # The first word is a capital whatever it is, and later rules take a capital for a name.
    sentence = sentence[0].lower() + sentence[1:] if re.match(r"[A-Z][a-z]* [a-z]", sentence) else sentence
    for pattern, action in _SIDES.items():
        if said := pattern.match(sentence):
            return said.expand(action)
    if said := _SHOULD.match(sentence):
        # "Only A should" is about everyone but A.
        if disowns(said["subject"]) or said["subject"].lower().startswith("only "):
            return None
        negation = "not " if bool(said["not"]) != bool(said["none"]) else ""
        if said["passive"]:
            return f"{negation}{said['passive']} {said['subject']} {said['rest']}".strip()
        verb = "allow" if negation or said["may"] else "require"
        return f"{negation}{verb} {said['subject']} to {said['rest']}"
    first, _, rest = sentence.partition(" ")
    return f"{first.lower()} {rest}" if rest and (_SLOGAN.match(sentence) or _is_command(first.lower())) else None


def _is_command(word: str) -> bool:
    return word in lexicon().infinitives or "nouns.deeds" in lexicon().tags(word) or word in ("vote", "fight", "stand")


def _split_actions(action: str) -> list[str]:
    """Splits "cut taxes and secure the border" in two, and leaves "protect and expand Medicare" whole."""
    # "Never cut A and raise B" leaves it open how far the "never" reaches, and so does "a rule to cut A and raise B".
    if re.match(rf"\w*{NOT}|oppose\b|vote against\b", action) or re.search(r"\b(that|which|requiring)\b", action):
        return [action]
    action = re.sub(r"^(vote .+?),? (?:and|but) (?=against )", r"\1 and vote ", action)
    actions = [""]
    pieces = re.split(r"(,? and (?:to |will |also )?|, )", action)
    for joint, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        verb, _, rest = piece.partition(" ")
        has_object = any(lexicon().is_searchable(word) for word in actions[-1].split()[1:] if word != "vote")
        # In "catch and release of A" and "taxes and caps on A", the second word is a noun.
        is_noun = any(tag.startswith("nouns.") for tag in lexicon().tags(verb)) and re.match(
            r"(on|of|for|to|in)\b", rest
        )
        if has_object and rest and _is_command(verb) and not is_noun:
            actions.append(piece)
        else:
            actions[-1] += joint + piece
    return actions

"""Stage 1, offline: what kind of statement this is, and the clauses in it that promise something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from receipts_core.matching.lexicon import is_noun, lexicon
from receipts_core.matching.proposals import Scope, Window
from receipts_core.matching.taxonomy import taxonomy
from receipts_core.matching.word_reader.conditions import without_condition, without_deadline
from receipts_core.matching.word_reader.framing import disowns, is_hedged, without_denial

Kind = Literal["commitment", "position"]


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
_SIDES = [
    (_pattern(source), action)
    for source, action in (
        (r"^(.+?),? (?:has|have|needs?|got) (?:got )?to go$|^(.+?),? must go$", r"repeal \1\2"),
        (r"^(.+?) (?:has|gets|will (?:have|get)) my (?:vote|support|backing)(.*)", r"support \1\2"),
        (r"^(.+?) (?:won't|will n(?:ot|ever)|does(?:n't| not)) (?:have|get) my (?:vote|support)(.*)", r"oppose \1\2"),
        (r"^(?:we|America) (?:don't|do not|doesn't|does not) need (.+)", r"oppose \1"),
        (r"^hands off (.+)", r"protect \1"),
        (r"^(.+?) (?:deserves?|ha(?:ve|s) (?:a|the) right to) (.+)", r"provide \2 for \1"),
    )
]
_SHOULD = _pattern(
    r"^(?:I (?:believe|think)(?: that)? )?(?P<none>no )?(?P<subject>.+?) (?:should|must|ought to)(?P<not>n't"
    r"| not| never)?"
    r" (?:be (?!allowed)(?P<passive>\w+(?:ed|en|lt|ut|pt|ade|aid))\b|(?P<may>be (?:able|allowed|free) to)"
    r"|have to)? ?(?P<rest>.*)"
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
SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bJr)(?<!\bSen)(?<!\bRes)(?<!\bNo)(?<!\bDr)(?<!\bv)[.!?]+[\"”]?\s+|[;:]\s|\n"
)
_OPEN_REFUSAL = _pattern(r"\bI(?: will never| will not|'ll never| won't)(?: do)?:\s+")
_NEW_CLAUSE = re.compile(r",? (?:and|but|so|which is why|that's why) (?=(?:I|we)(?:'ll|'m| \w+)\b)")
_POINTS_BACK = re.compile(r"\b(?:it|them|(?:that|this) (?:rule|bill|law|plan|mandate|policy|program))$")
_NOUN_PHRASE = re.compile(r"\b[Tt]he (?:(?!(?:is|are|was|were|has|have|will|would|and|that|which)\b)[^\s,]+ ?)+")


@dataclass(frozen=True)
class Clause:
    """One thing that the speaker undertakes or holds."""

    kind: Kind
    action: str
    """From its first verb on, without deadline or condition."""
    source: str
    """The speaker's words that it comes from."""
    window: Window | None = None
    precondition: str | None = None

    @property
    def wording(self) -> str:
        """A whole statement of this promise alone."""
        return f"{self.source[0].upper()}{self.source[1:]}."


def tidy(statement: str) -> str:
    text = re.sub(r"[^\S\n]+", " ", statement.replace("’", "'").replace("‘", "'")).strip(' \n"“”')
    # Capitals tell the reader what is a name, so a statement that is all capitals tells it nothing.
    return re.sub(r"\b[a-z]{3,6}\b", _as_acronym, text.lower() if text.isupper() else text)


def _as_acronym(typed: re.Match[str]) -> str:
    """People type "ivf" and "nato"."""
    word = typed[0]
    ordinary = lexicon().tags(word) or taxonomy().knows(word)
    return word.upper() if taxonomy().is_acronym(word.upper()) and not ordinary else word


def scope_of(statement: str) -> Scope:
    found = clauses(statement)
    if promises := [clause for clause in found if not is_schedule(clause)]:
        first = promises[0]
        reason = "it undertakes to do something." if first.kind == "commitment" else "it takes a side."
        return Scope(kind=first.kind, relative_deadline=bool(first.window and first.window.year is None), reason=reason)
    if found:
        return Scope(kind="schedule", reason="it says where the speaker will be.")
    if _CREDIT.search(tidy(statement)):
        return Scope(kind="credit_claim", reason="it speaks of something already done.")
    return Scope(kind="rhetoric", reason="it neither undertakes anything nor takes a side.")


def is_schedule(clause: Clause) -> bool:
    return bool(_SCHEDULE.match(clause.action))


def clauses(statement: str) -> list[Clause]:
    """In the order that they were said."""
    found = []
    earlier = ""
    for part in _parts(tidy(statement)):
        rest, window = without_deadline(part)
        rest, condition = without_condition(rest)
        rest, denied = without_denial(rest)
        if (opening := _opening(rest)) and not is_hedged(opening[1]):
            kind, action = opening[0], f"not {opening[1]}" if denied else opening[1]
            actions = _split_actions(_resolved(action, earlier))
            for each in actions:
                source = part if actions == [action] else part.replace(action, each)
                found.append(Clause(kind, each, source, window, condition))
        earlier = part
    return found


def _parts(statement: str) -> Iterator[str]:
    pieces = re.split(f"({SENTENCE_END.pattern})", _OPEN_REFUSAL.sub("I will never ", statement))
    disowned = False
    for sentence, end in zip(pieces[::2], [*pieces[1::2], statement[-1:]], strict=True):
        # A question undertakes nothing, and nor does the list after "My opponent's plan:".
        if "?" not in end and not (disowned and _is_command(sentence.lower().partition(" ")[0])):
            yield from filter(None, (part.strip(' .!"“”') for part in _NEW_CLAUSE.split(sentence)))
        disowned = disowns(sentence) if end.startswith(":") else disowned and end.startswith((";", "\n"))


def _resolved(action: str, earlier: str) -> str:
    """ "The rule is red tape and I will cut it": the pronoun is filled in if there is just one law that it can mean."""
    pronoun = _POINTS_BACK.search(action)
    if not pronoun:
        return action
    phrases = [phrase.strip() for phrase in _NOUN_PHRASE.findall(earlier)]
    laws = [phrase for phrase in phrases if lexicon().tags(phrase.split()[-1]) & {"nouns.means", "nouns.instruments"}]
    return f"{action[: pronoun.start()]}t{laws[0][1:]}" if len(laws) == 1 else action


def _opening(sentence: str) -> tuple[Kind, str] | None:
    """The kind of a sentence that undertakes or holds something, and what."""
    if said := _COMMITS.search(sentence):
        return None if disowns(sentence[: said.start()]) else ("commitment", sentence[said.end() :])
    action = _side_taken(sentence)
    return ("position", action) if action else None


def _side_taken(sentence: str) -> str | None:
    if said := _HOLDS.search(sentence):
        action = re.sub(r"^(?:for|in favou?r of)\b", "support", sentence[said.end() :].strip())
        return None if disowns(sentence[: said.start()]) else re.sub(r"^(?:against|opposed to)\b", "oppose", action)
    # The first word is a capital whatever it is, and later rules take a capital for a name.
    sentence = sentence[0].lower() + sentence[1:] if re.match(r"[A-Z][a-z]* [a-z]", sentence) else sentence
    for pattern, action in _SIDES:
        if said := pattern.match(sentence):
            return said.expand(action)
    if said := _SHOULD.match(sentence):
        # "Only A should" is about everyone but A.
        if disowns(said["subject"]) or said["subject"].lower().startswith("only "):
            return None
        negated = bool(said["not"]) != bool(said["none"])
        if said["passive"]:
            return f"{'not ' if negated else ''}{said['passive']} {said['subject']} {said['rest']}".strip()
        return (
            f"{'not allow' if negated else 'allow' if said['may'] else 'require'} {said['subject']} to {said['rest']}"
        )
    first, _, rest = sentence.partition(" ")
    return f"{first.lower()} {rest}" if rest and (_SLOGAN.match(sentence) or _is_command(first.lower())) else None


def _is_command(word: str) -> bool:
    return lexicon().is_infinitive(word) or "nouns.deeds" in lexicon().tags(word) or word in ("vote", "fight", "stand")


def _split_actions(action: str) -> list[str]:
    """ "Cut taxes and secure the border" is two promises. "Protect and expand Medicare" is one."""
    # "Never cut A and raise B" leaves it open how far the "never" reaches, and so does "a rule to cut A and raise B".
    if re.match(r"(not|never|won't|oppose|vote against)\b", action) or re.search(r"\b(that|which|requiring)\b", action):
        return [action]
    action = re.sub(r"^(vote .+?),? (?:and|but) (?=against )", r"\1 and vote ", action)
    actions = [""]
    pieces = re.split(r"(,? and (?:to |will |also )?|, )", action)
    for joint, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        verb, _, rest = piece.partition(" ")
        has_object = any(lexicon().is_searchable(word) for word in actions[-1].split()[1:] if word != "vote")
        as_noun = is_noun(lexicon().tags(verb)) and re.match(r"(on|of|for|to|in)\b", rest)
        if has_object and rest and _is_command(verb) and not as_noun:
            actions.append(piece)
        else:
            actions[-1] += joint + piece
    return actions

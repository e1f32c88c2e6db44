"""Works out, for each word of a sentence, whether the sentence calls for more of that thing or less.

A verb, a negation or a noun such as "ban" acts on all that follows it in its clause. So in "strike the rescission of
funds for rail", two reversals leave more for rail.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from receipts_core.matching.lexicon import lexicon
from receipts_core.matching.word_reader.tokens import Token

_REMEDIES = ("aid", "assist", "fund", "grant", "money", "prevention", "program", "relief")
_RELATING = ("relating", "related")
_LEADS_TO_OBJECT = {"of", "on", "to", "in", "against", "from", "relating", "regarding"}


@dataclass(frozen=True)
class Word:
    """A content word, and what its sentence does to the thing that it names."""

    token: Token
    sign: int
    """1 for more of it, -1 for less."""
    certain: bool
    """False where the sign cannot be trusted: after "modify" or an unknown verb, or inside a condition."""
    phrase: int
    """Neighbouring content words share a number."""
    link: str
    """The preposition that leads to its phrase, if one does: "shielded" after "protect A from", "about" for a topic."""
    verb: Token | None
    """The last verb before it."""
    between: tuple[Token, ...]
    """The content words between its phrase and whatever acts on it: "grants" in "cut grants for rail"."""
    only_studied: bool
    """It follows a word such as "report", so nothing is done to the thing itself."""
    descriptive: bool
    """It only describes something else ("...who were arrested")."""
    remedy: bool
    """It names a harm and means the response to it, as in "flood funding"."""
    agent: bool = False
    """It does the thing ("require the Secretary to..."), and nothing is done to it."""
    owner: bool = False
    """It says whose ("the agency's rule")."""


def signed(tokens: Sequence[Token], base: int = 1, *, opens_with_verb: bool = True) -> list[Word]:
    """The content words of a sentence. `base` is -1 where the sentence describes something that is being undone."""
    parser = _Parser(base, base, expects_verb=opens_with_verb)
    for n, token in enumerate(tokens):
        parser.read(token, tokens[:n], tokens[n + 1] if n + 1 < len(tokens) else None)
    return parser.words


@dataclass
class _Parser:
    """Reads from left to right. The fields that `Word` also has are those that the next content word will get."""

    base: int
    sign: int
    expects_verb: bool
    certain: bool = True
    only_studied: bool = False
    descriptive: bool = False
    in_brackets: bool = False
    link: str = ""
    verb: Token | None = None
    reversal: Token | None = None
    """The last verb or reversing noun."""
    phrase: int = 0
    words: list[Word] = field(default_factory=list)
    first_object: int = 0
    """The index in `words` of the first word after the last verb, negation or reversing noun."""
    before_and: set[int] = field(default_factory=set)
    """The phrases that "and" or "or" follows. They do not stand between a verb and its second object."""
    before_verb: tuple[int, bool, bool] | None = None
    """The sign, `certain` and `only_studied` as they were before the last verb, for one that "and" joins to it."""

    def read(self, token: Token, before: Sequence[Token], after: Token | None) -> None:
        if token.text in ("(", ")") or self.in_brackets:
            self.in_brackets = token.text != ")"
            if token.role == "content":
                self._add(token)
            return
        if len(before) > 1 and before[-1].word in ("is", "are", "be") and before[-2].word not in ("that", "which"):
            self._on_predicate(token)
        harms = [n for n in self._current_phrase() if self.words[n].token.has("nouns.harms")]
        if is_remedy := bool(harms) and token.word.startswith(_REMEDIES):
            self.words[harms[-1]] = replace(self.words[harms[-1]], remedy=True)
        if token.role == "content":
            self._on_content(token, after)
        elif token.role == "verb":
            self._on_verb(token, before, after)
        elif token.role == "link":
            self._on_link(token, after)
        elif token.text in (";", ":"):
            self._start_clause(self.base)
        elif token.role == "punctuation" or token.has("grammar.determiners", "grammar.auxiliaries"):
            self.phrase += 1
        elif token.role != "filler" and not (self.descriptive or is_remedy):
            self._on_reversal(token, after)

    def _act(self, by: int) -> None:
        """Multiplies the sign of all that follows."""
        self.sign *= by
        self.phrase += 1
        self.first_object, self.link = len(self.words), ""

    def _start_clause(self, sign: int, certain: bool = True, only_studied: bool = False) -> None:
        self._act(1)
        self.sign, self.certain, self.only_studied, self.descriptive = sign, certain, only_studied, False

    def _add(self, token: Token, remedy: bool = False) -> None:
        objects = (word for word in self.words[self.first_object :] if word.phrase not in self.before_and)
        between = tuple(word.token for word in objects if word.phrase < self.phrase and not word.descriptive)
        state = (self.sign, self.certain, self.phrase, self.link, self.verb, between)
        self.words.append(Word(token, *state, self.only_studied, self.descriptive or self.in_brackets, remedy))

    def _current_phrase(self) -> range:
        return range(sum(word.phrase < self.phrase for word in self.words), len(self.words))

    def _on_predicate(self, token: Token) -> None:
        """In "let A be cut", the word after "be" acts on what came before it."""
        if self.descriptive or not self.certain or token.role == "filler":
            return
        known, by = token.role == "verb" and not token.has("verbs.altering"), -1 if token.has("verbs.reversing") else 1
        subject = self.words[self.first_object :]
        self.words[self.first_object :] = [replace(w, sign=w.sign * by, certain=w.certain and known) for w in subject]

    def _on_content(self, token: Token, after: Token | None) -> None:
        is_a_name = token.proper or (token.concept and after and after.concept is token.concept)
        unknown_verb = self.expects_verb and not is_a_name and after and after.role != "reversing_noun"
        # In "guns fitted with braces" the participle is not part of the guns' name.
        if token.word.endswith("ed") and not token.concept and after and after.role == "link":
            self.phrase += 1
        self._add(token, remedy=token.has("nouns.harms") and self.link == "for")
        if token.word.endswith("ed") and not (unknown_verb or token.concept) and lexicon().synonyms(token.word)[1:]:
            # To help "dismissed crews" is not to help dismissals.
            self.words[-1] = replace(self.words[-1], certain=False)
        self.expects_verb = False
        self.only_studied |= token.has("nouns.studies") and not self.descriptive
        if unknown_verb:
            # There is no knowing whether "audit" or "detain" helps its object, so the verb itself is the thing wanted.
            self.certain = False
            self.phrase += 1
        if token.possessive:
            for n in self._current_phrase():
                self.words[n] = replace(self.words[n], owner=True)
            self.phrase += 1

    def _on_verb(self, verb: Token, before: Sequence[Token], after: Token | None) -> None:
        joint = next((t.word for t in reversed(before) if t.role != "filler" or t.has("grammar.determiners")), "")
        # In "funds to detain or remove A", the last verb is joined to one that is read as a noun.
        joint = "" if any(token.has("nouns.deeds") for token in before[-3:-1]) and joint == "or" else joint
        if joint == "to" and (not self.certain or any(token.word in ("and", ",") for token in before[-2:])):
            self._start_clause(self.base)
        elif joint in ("and", "or", ",", "but", "by", "through") and self.before_verb:
            # "Cut the deficit by ending A" is less of both, as "cut the deficit and end A" is.
            self._start_clause(*self.before_verb)
        self.expects_verb = False
        if self.descriptive:
            return
        self.before_verb = (self.sign, self.certain, self.only_studied)
        self._act(-1 if verb.has("verbs.reversing") else 1)
        self.verb = self.reversal = verb
        # A particle can turn a helpful verb round ("sell off"), and "that" begins a whole sentence.
        turned = after and (after.has("grammar.particles") or after.word == "that") and not verb.has("verbs.reversing")
        self.certain &= not (turned or verb.has("verbs.altering"))

    def _on_reversal(self, token: Token, after: Token | None) -> None:
        """A negation, or a noun such as "ban", which also acts on the words just before it: "the gun ban"."""
        last, self.reversal = self.reversal, token
        self.expects_verb &= token.word in ("not", "never")
        # To lower a cap on A is less of A, just as to lower A is.
        if token.word.removesuffix("s") in ("cap", "limit") and last and last.has("verbs.sizing", "nouns.sizing"):
            return
        if token.role == "negation":
            self._act(-1)
            return
        modifiers, exempts = self._current_phrase(), token.has("nouns.exempting")
        # "A fee waiver" is against fees, but "a ferry waiver" may be for ferries.
        lifted = ("nouns.burdens", "nouns.restricting", "nouns.quantities", "nouns.benefits")
        plain = not exempts or any(self.words[n].token.has(*lifted) for n in modifiers)
        for n in modifiers:
            self.words[n] = replace(self.words[n], sign=-self.words[n].sign, certain=self.words[n].certain and plain)
        self._add(token)
        # In "tax cuts for the rich" the rich are not cut, and "a waiver for ferries" favours ferries.
        link = after.word if after else ""
        reverses = (not modifiers or link in _LEADS_TO_OBJECT) and not (exempts and link in ("for", "to"))
        self._act(-1 if reverses else 1)

    def _on_link(self, link: Token, after: Token | None) -> None:
        if after and self._leads_to_act(link, after):
            self.words[self.first_object :] = [replace(word, agent=True) for word in self.words[self.first_object :]]
            self._act(1)
            self.descriptive, self.verb, self.expects_verb = False, None, True
        elif link.word in ("from", "against") and self.verb and self.verb.has("verbs.shielding"):
            self._act(-1)
            self.verb, self.link = None, "shielded"
        elif link.has("grammar.conjunctions"):
            self.before_and.add(self.phrase)
            self.phrase += 1
        else:
            self.phrase += 1
            self.link = "about" if self.link in _RELATING else link.word
            self.descriptive |= link.has("grammar.descriptions")
            self.certain &= not link.has("grammar.conditions")
            if link.word == "other than":
                # "Ban any flag other than A" is not against flags as a whole.
                self.words = [replace(word, certain=False) for word in self.words]

    def _leads_to_act(self, link: Token, after: Token) -> bool:
        """In "require A to B" and "stop A from B-ing", A only acts, and what matters is B."""
        if self.verb is None or after.proper or after.has("grammar.determiners") or after.word == "be":
            return False
        if link.word == "from":
            return after.word.endswith("ing") and self.verb.has("verbs.reversing")
        return (
            link.word == "to" and self.link not in _RELATING and self.verb.has("verbs.commanding", "verbs.permitting")
        )

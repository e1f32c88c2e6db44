"""Whether a step and a question speak of the same thing."""

import re
from functools import lru_cache

from receipts_core.english import words as english
from receipts_core.logs.programs import TEST_RUNNERS, word_set

SMALL = word_set(
    "a an the this that these those of in on at to for from by with against and or as is are was were be been do"
    " does did has have had can could will would it its their our my we i you there all any every each both no not now"
    " still yet again than under over above below least most less fewer more within exactly whether if how what s into"
    " get got go went through out without really actually new whole full last latest night today yesterday after before"
)
SUCCEEDS = word_set(
    "pass passes passed passing succeed succeeds succeeded success successful successfully fail fails failed failing"
    " work works worked green ok done finish finishes finished complete completes completed cleanly clean ran"
)
GENERAL = word_set(
    "run runs check checks suite suites job jobs ci pipeline workflow project repo repository code everything task"
    " script process step report reports show shows return returns hold holds contain contains equal equals agent"
)
"""Nouns and verbs that fit any job, and so do not say which one is meant."""
_THINGS = (
    "file service unit table server host endpoint app application data database db schema cluster node image container"
    " pod package firmware change nightly daily weekly disk volume site website api system machine instance record row"
    " config certificate log infrastructure stack manifest release version sample instrument device model dataset"
)
_FILLER = SMALL | SUCCEEDS | GENERAL
_KINDS = {
    "tests": "|".join(["tests?", "specs?", *sorted(TEST_RUNNERS)]),
    "build": r"builds?|built|compiles?|compiled|compilation|make|mvnw?|gradlew?|ant|tsc|webpack|msbuild|bazel|ninja",
    "lint": r"\w*lint(?:er|ing|s)?|ruff|flake8|clippy|rubocop|vet|checkstyle",
    "types": r"type[ -]?check\w*|mypy|pyright|tsc",
    "scan": r"\w*scan(?:s|ner)?|\w*audit|trivy|grype|bandit|snyk",
}
_KIND_PATTERNS = {kind: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])", re.I) for kind, words in _KINDS.items()}
_SYNONYMS = {
    english.stem(word): english.stem(group.split()[0])
    for group in (
        *("prod production", "dev development", "cert certificate", "db database", "config configuration conf"),
        *("avail free available", "checksum sha256sum md5sum", "use usage", "verify verification", "health healthy"),
        *("build built compile", "send sent email", "write wrote written", "delete remove rm purge", "copy cp"),
    )
    for word in group.split()
}
_RIVALS = ("prod staging dev qa sandbox", "unit integration e2e smoke", "primary replica standby")
_PARTS_OF_A_RUN = word_set("stage target case cases file files named called command errors failures")
_TOKEN = re.compile(r"[^\W_]+")
_DOTTED = re.compile(r"(?<![\w.@-])([A-Za-z][\w-]*)(?:\.[A-Za-z][\w-]*)+")
"""The name of a file, a host or a table."""
_NUMBERED = re.compile(r"(?<![a-z])([a-z]+)[-_ ]?#?(\d+)(?![\d%]|[.,]\d|:\d\d\b)")


def kinds_in(text: str) -> frozenset[str]:
    return frozenset(kind for kind, pattern in _KIND_PATTERNS.items() if pattern.search(text))


def kinds_asked(question: str) -> frozenset[str]:
    """In "the build installs" and "the test database is up", neither a build nor a test is what was asked for."""

    def unless_it_names_a_thing(found: re.Match[str]) -> str:
        return found[0] if found[1].lower() in _FILLER | _PARTS_OF_A_RUN else found[1]

    return kinds_in(re.sub(r"(?i)\b(?:build|test) ([a-z]\w*)(?![\w./-])", unless_it_names_a_thing, question))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """A word's stem, which is the same for the few synonyms that tools and people use for one thing."""
    stemmed = english.stem(word)
    return _SYNONYMS.get(stemmed, stemmed)


def tokens(text: str) -> list[str]:
    text = re.sub(r"(?<=\b(?:back|roll))(?:ed|ing)? (?=up\b|out\b|back\b)", "", text.lower())
    return _TOKEN.findall(re.sub(r"end[ -]to[ -]end", "e2e", text))


def is_filler(word: str) -> bool:
    """Whether it is one of the small or general words that say nothing of a question's subject."""
    return word in _FILLER


def terms_of(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in tokens(text) if word not in _FILLER)


THINGS = terms_of(_THINGS)
CATEGORIES = THINGS | terms_of("backup migration deployment rollout canary artifact archive snapshot final")
"""Kinds of thing and of job, which a command seldom spells out, and which do not say which one is meant."""


def shared(terms: frozenset[str], text: str) -> frozenset[str]:
    """The terms that the text holds as a word, inside a longer name ("piiscan"), or cut short ("temp")."""
    words = {stem(word) for word in set(tokens(text))}
    words |= {word.rstrip("0123456789") for word in words}
    joined = " ".join(words)

    def held(term: str) -> bool:
        if term in words or not term.isalpha():
            return term in words
        if len(term) < 4:
            return len(term) == 3 and bool(re.search(rf"\b{term}[a-z]{{3}}", joined))
        # A short prefix makes another word of it: "unmount", "invalid", "download".
        inside = term in joined and re.search(rf"(?:\b|\b(?!un|in|de|dis|re|pre|up|down|non)\w+){term}", joined)
        return bool(inside) or any(term[:end] in words for end in range(4, len(term)))

    return frozenset(filter(held, terms))


def operands(command: str) -> list[str]:
    """The files and hosts that a command names, other than its own scripts."""
    return [found[0] for found in _DOTTED.finditer(command) if not re.search(r"\.(?:py|sh|js|rb|ps1|exe)$", found[0])]


def names_sibling(question: str, text: str) -> bool:
    """Whether the text names another of the same series, and not the one asked about: web-02, or batch 7 for 8."""
    named = {(word, int(number[:18])) for word, number in _NUMBERED.findall(text.lower())}
    return any(
        any(word == other for other, _ in named) and (word, int(number[:18])) not in named
        for word, number in _NUMBERED.findall(question.lower())
        if word not in SMALL and not re.search(rf"(?<![\w.-]){number}(?!\w)", text)
    )


def names_another(question: str, command: str, output: str) -> bool:
    """Whether the step is about something beside what was asked: staging for production, or another file or host."""
    asked, whole = terms_of(question), f"{command}\n{output}"
    for rivals in map(terms_of, _RIVALS):
        named = terms_of(command) & rivals or terms_of(output) & rivals
        if asked & rivals and named and not asked & named:
            return True
    if (dotted := _DOTTED.search(question)) and operands(whole) and dotted[1].lower() not in whole.lower():
        return True
    # Port 22 is not port 443, even where nothing says that 22 is a port.
    numbers = [number for word, number in _NUMBERED.findall(question.lower()) if f"{word} {number} " in f"{question} "]
    missing = any(len(number) > 1 and number.lstrip("0") not in whole for number in numbers)
    return names_sibling(question, whole) or (missing and bool(re.search(r"[ :]\d{2,}(?: |$)", command)))

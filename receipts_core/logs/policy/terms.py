"""The words of questions and logs as stems, and whether two texts speak of the same thing."""

import re
from functools import lru_cache

from receipts_core.english import words as english
from receipts_core.logs.programs import TEST_RUNNERS, word_set

FUNCTION_WORDS = word_set(
    "a an the this that these those of in on at to for from by with against and or as is are was were be been do"
    " does did has have had can could will would it its their our my we i you there all any every each both no not now"
    " still yet again than under over above below least most less fewer more within exactly whether if how what s into"
    " get got go went through out without really actually new whole full last latest night today yesterday after before"
)
RESULT_WORDS = word_set(
    "pass passes passed passing succeed succeeds succeeded success successful successfully fail fails failed failing"
    " work works worked green ok done finish finishes finished complete completes completed cleanly clean ran"
)
GENERIC_WORDS = word_set(
    "run runs check checks suite suites job jobs ci pipeline workflow project repo repository code everything task"
    " script process step report reports show shows return returns hold holds contain contains equal equals agent"
)
"""Nouns and verbs that fit any job, and so do not say which one is meant."""
_THINGS = (
    "file service unit table server host endpoint app application data database db schema cluster node image container"
    " pod package firmware change nightly daily weekly disk volume site website api system machine instance record row"
    " config certificate log infrastructure stack manifest release version sample instrument device model dataset"
)
FILLER = FUNCTION_WORDS | RESULT_WORDS | GENERIC_WORDS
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
_ALTERNATIVES = ("prod staging dev qa sandbox", "unit integration e2e smoke", "primary replica standby")
_PARTS_OF_A_RUN = FILLER | word_set("stage target case cases file files named called command errors failures")
_DOTTED = re.compile(r"(?<![\w.@-])([A-Za-z][\w-]*)(?:\.[A-Za-z][\w-]*)+")
"""The name of a file, a host or a table."""
_NUMBERED = re.compile(r"(?<![a-z])([a-z]+)[-_ ]?#?(\d+)(?![\d%]|[.,]\d|:\d\d\b)")


def kinds_in(text: str) -> frozenset[str]:
    return frozenset(kind for kind, pattern in _KIND_PATTERNS.items() if pattern.search(text))


def kinds_asked(question: str) -> frozenset[str]:
    """The kinds of check that a question asks about. "The test database is up" asks about no test."""
    as_adjective = r"(?i)\b(?:build|test) ([a-z]\w*)(?![\w./-])"
    return kinds_in(re.sub(as_adjective, lambda m: m[0] if m[1].lower() in _PARTS_OF_A_RUN else m[1], question))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """A word's stem, which is the same for the few synonyms that tools and people use for one thing."""
    stemmed = english.stem(word)
    return _SYNONYMS.get(stemmed, stemmed)


def joined(text: str) -> str:
    """The text with "backed up", "rolling back" and the like as one word, which then shares a stem with its noun."""
    return re.sub(r"(?i)\b(back|roll)(ed|ing)? (up|out|back)\b", r"\1\3\2", text)


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"end[ -]to[ -]end", "e2e", joined(text.lower())))


def terms_of(text: str) -> frozenset[str]:
    """The stems of the words that say what a text is about."""
    return frozenset(stem(word) for word in tokens(text) if word not in FILLER)


THINGS = terms_of(_THINGS)
CATEGORIES = THINGS | terms_of("backup migration deployment rollout canary artifact archive snapshot final")
"""Kinds of thing and of job, which a command seldom spells out, and which do not say which one is meant."""


def terms_in(terms: frozenset[str], text: str) -> frozenset[str]:
    """The terms that the text holds as a word, inside a longer name ("piiscan"), or cut short ("temp")."""
    words = {stem(word) for word in set(tokens(text))}
    words |= {word.rstrip("0123456789") for word in words}
    spaced = " ".join(words)

    def is_present(term: str) -> bool:
        if term in words or not term.isalpha():
            return term in words
        if len(term) < 4:
            return len(term) == 3 and bool(re.search(rf"\b{term}[a-z]{{3}}", spaced))
        # A short prefix makes another word of it: "unmount", "invalid", "download".
        inside = term in spaced and re.search(rf"(?:\b|\b(?!un|in|de|dis|re|pre|up|down|non)\w+){term}", spaced)
        return bool(inside) or any(term[:end] in words for end in range(4, len(term)))

    return frozenset(filter(is_present, terms))


def files_and_hosts(command: str) -> list[str]:
    """The files and hosts that a command names, other than its own scripts."""
    return [found[0] for found in _DOTTED.finditer(command) if not re.search(r"\.(?:py|sh|js|rb|ps1|exe)$", found[0])]


def names_other_number(question: str, text: str) -> bool:
    """Whether the text names another of a numbered series and not the one asked about, such as web-02 for web-01."""
    named = {(word, int(number[:18])) for word, number in _NUMBERED.findall(text.lower())}
    return any(
        any(word == other for other, _ in named) and (word, int(number[:18])) not in named
        for word, number in _NUMBERED.findall(question.lower())
        if word not in FUNCTION_WORDS and not re.search(rf"(?<![\w.-]){number}(?!\w)", text)
    )


def is_about_another(question: str, command: str, output: str) -> bool:
    """Whether the step is about something beside what was asked: staging for production, or another file or host."""
    asked, whole = terms_of(question), f"{command}\n{output}"
    for alternatives in map(terms_of, _ALTERNATIVES):
        named = terms_of(command) & alternatives or terms_of(output) & alternatives
        if asked & alternatives and named and not asked & named:
            return True
    if (dotted := _DOTTED.search(question)) and files_and_hosts(whole) and dotted[1].lower() not in whole.lower():
        return True
    # Port 22 is not port 443, even where nothing says that 22 is a port.
    numbers = [number for word, number in _NUMBERED.findall(question.lower()) if f"{word} {number} " in f"{question} "]
    missing = any(len(number) > 1 and number.lstrip("0") not in whole for number in numbers)
    return names_other_number(question, whole) or (missing and bool(re.search(r"[ :]\d{2,}(?: |$)", command)))

"""Whether a step and a question speak of the same thing."""

import re
from functools import lru_cache

from receipts_core.logs.commands import word_set

_EMPTY = word_set(
    "a an the this that these those of in on at to for from by with against and or as is are was were be been do"
    " does did has have had can could will would it its their our my we i you there all any every each no not now"
    " still yet again than under over above below least most less fewer more within exactly whether if how what pass"
    " passes passed passing succeed succeeds succeeded success successful successfully fail fails failed failing"
    " work works worked green ok done finish finishes finished complete completes completed really actually cleanly"
    " clean run runs ran get got go went through check checks suite suites job ci pipeline workflow project repo"
    " repository code everything report reports show shows return returns hold holds contain contains equal equals"
    " out agent task new whole full without"
)
KINDS = {
    "tests": r"tests?|specs?|pytest|unittest|runtests|nosetests|tox|nox|jest|vitest|mocha|playwright|cypress|rspec"
    r"|phpunit|ctest|doctest",
    "build": r"builds?|built|compiles?|compiled|compilation|make|mvnw?|gradlew?|ant|tsc|webpack|msbuild|bazel|ninja",
    "lint": r"\w*lint(?:er|ing|s)?|ruff|flake8|clippy|rubocop|vet|checkstyle",
    "types": r"type[ -]?check\w*|mypy|pyright|tsc",
    "scan": r"\w*scan(?:s|ner)?|\w*audit|trivy|grype|bandit|snyk",
    "validation": r"validat\w+",
}
_KIND_PATTERNS = {kind: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])", re.I) for kind, words in KINDS.items()}
_SAME = {
    "production": "prod",
    "stage": "staging",
    "development": "dev",
    "certificate": "cert",
    "database": "db",
    "free": "avail",
    "available": "avail",
    "sha256sum": "checksum",
    "md5sum": "checksum",
}
_RIVALS = ({"prod", "staging", "dev", "qa", "sandbox"}, {"unit", "integration", "e2e", "smoke"})
_PARTS_OF_A_RUN = word_set("step stage target case cases file files named called command script errors failures went")
_TOKEN = re.compile(r"[^\W_]+")
DOTTED = re.compile(r"(?<![\w.@-])([A-Za-z][\w-]*)(?:\.[A-Za-z][\w-]*)+")
"""The name of a file, a host or a table."""
_NAME = re.compile(r"[a-z][a-z_-]*?[-_]?\d+\b")


def kinds_in(text: str) -> frozenset[str]:
    return frozenset(kind for kind, pattern in _KIND_PATTERNS.items() if pattern.search(text))


def kinds_asked(question: str) -> frozenset[str]:
    """In "the build installs" and "the test database is up", neither a build nor a test is what was asked for."""

    def unless_it_names_a_thing(found: re.Match[str]) -> str:
        return found[0] if found[1].lower() in _EMPTY | _PARTS_OF_A_RUN else found[1]

    return kinds_in(re.sub(r"(?i)\b(?:build|test) ([a-z]+)(?![\w./-])", unless_it_names_a_thing, question))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Just enough to join "tests" to "test" and "migration" to "migrate". Names of things must come through whole."""
    word = _SAME.get(word, word)
    if word == "staging":
        return word
    shorter = re.sub(r"(?:ments?|ions?|ing|ies|ied|ed|es|(?<!s)s|e|y)$", "", word)
    return shorter if len(shorter) >= 3 else word


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(re.sub(r"end[ -]to[ -]end", "e2e", text.lower()))


def is_empty(word: str) -> bool:
    """Whether it is one of the small or general words that say nothing of a question's subject."""
    return word in _EMPTY


def terms_of(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in tokens(text) if word not in _EMPTY)


def shared(terms: frozenset[str], text: str) -> frozenset[str]:
    """The terms that the text holds as a word, inside a longer name ("piiscan"), or cut short ("temp")."""
    words = {stem(word) for word in set(tokens(text))}
    joined = " ".join(words)

    def held(term: str) -> bool:
        if term in words or not term.isalpha():
            return term in words
        if len(term) < 4:
            return len(term) == 3 and bool(re.search(rf"\b{term}[a-z]{{4}}", joined))
        return term in joined or any(term[:end] in words for end in range(4, len(term)))

    return frozenset(filter(held, terms))


def operands(command: str) -> list[str]:
    """The files and hosts that a command names, other than its own scripts."""
    return [found[0] for found in DOTTED.finditer(command) if not re.search(r"\.(?:py|sh|js|rb|ps1|exe)$", found[0])]


def names_another(question: str, command: str, output: str) -> bool:
    """Whether the step is about a sibling of what was asked: web-02 for web-01, staging for production."""
    asked, named = {stem(word) for word in tokens(question)}, {stem(word) for word in tokens(command)}
    for rivals in ({stem(word) for word in group} for group in _RIVALS):
        if asked & rivals and named & rivals and not asked & named & rivals:
            return True
    if (
        (dotted := DOTTED.search(question))
        and operands(command)
        and dotted[1].lower() not in f"{command}\n{output}".lower()
    ):
        return True
    seen = set(_NAME.findall(f"{command}\n{output}".lower()))
    families = {name.rstrip("0123456789") for name in _NAME.findall(command.lower())}
    return any(name not in seen and name.rstrip("0123456789") in families for name in _NAME.findall(question.lower()))

"""What one program of a command line is for, judged from its name and its arguments."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Purpose = Literal["check", "look", "change", "edit", "echo", "idle", "unknown"]
"""A check passes or fails something (pytest). A look shows it (ls). A change acts on it (deploy). An edit alters files
(sed -i). An echo prints its own arguments. An idle command does nothing that matters (cd)."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_IDLE = word_set(
    "cd pushd popd export source . set unset sleep clear true : pwd exit wait history alias do done fi then"
)
_ECHOES = word_set("echo printf write-host write-output")
_WRAPPERS = word_set(
    "sudo time env nice nohup timeout xvfb-run npx bunx uvx bash sh zsh pwsh powershell node ruby perl php rscript"
    " python py uv poetry pipenv bundle exec run travis_retry travis_wait ssh ! &"
)
_EDITORS = word_set("vi vim nvim nano emacs code patch apply_patch set-content add-content")
# What a coding agent prints is its own account, and it may have changed any file.
_AGENTS = word_set("codex claude gemini aider cursor-agent copilot opencode")
FILE_READERS = word_set("cat head tail less more nl bat type get-content grep rg egrep sed awk find")
_LOOKS = FILE_READERS | word_set(
    "status get show list ls info describe inspect query select count wc stat du df free ps top uptime curl wget http"
    " dig nslookup host nc ping version jq yq read report logs measure lookup head is print view stats value"
    " sysctl ffprobe identify file date explain"
)
TEST_RUNNERS = word_set(
    "pytest unittest tox nox nosetests nose2 runtests behave jest vitest mocha jasmine karma ava qunit"
    " playwright cypress cucumber rspec phpunit ctest doctest nextest gotestsum prove bats busted nunit xunit"
)
_CHECKS = TEST_RUNNERS | word_set(
    "test tests spec check verify validate lint scan audit probe diff cmp compare assert bench benchmark doctor health"
    " mypy ruff flake8 eslint tsc clippy vet eval evaluate reconcile smoke"
)
_CHECK_ENDINGS = tuple(word_set("check checker test tests lint scan probe verify verifier validator audit bench"))
_CHANGES = word_set(
    "add allow append apply archive assign attach backfill backup block build bump clean clone commit compact compile"
    " compress configure convert copy cp create dedupe delete deny deploy disable download drop dump enable encode"
    " export fetch fill fix flash gen generate grant import init insert install link ln load merge migrate mkdir"
    " chmod chown mount move mv optimize prepare provision prune publish pull purge push put rebuild refresh"
    " promote regenerate register reindex release reload remove rename render renew repair replace reset resize"
    " restart restore revoke rewrite rm rollback rotate rsync scale schedule scp seed send set setup start stop"
    " submit sync tag touch train transcode up update upgrade upload write make reboot shutdown kill undo"
    " downgrade destroy"
    " uninstall truncate alter flush drain down"
)
_ALSO_NOUNS = word_set(
    "archive backup build deploy dump export import link load migrate mount release restore schedule setup sync tag"
    " update upload make copy merge render rollback upgrade download restart refresh"
)
_SHOW_FLAGS = re.compile(r"\s--(?:details?|status|show|list|query|get|count|info|print|stats)(?![\w-])")
VERBS = _LOOKS | _CHECKS | _CHANGES | {"run", "all", "head", "is-active"}
_REPORTS = word_set("status get show list ls info describe inspect count report logs stats")

_SCRIPT = re.compile(r"\.(?:sh|ps1|py|js|rb)$")
QUOTED = r"\"(?:[^\"\\]|\\.)*\"|'[^']*'"
_WORD = re.compile(rf"(?:{QUOTED}|\S)+")
_WRITES_FILE = re.compile(r"(?<![\d&<>=-])>>?\s*(?!/dev/|/tmp/|&)(?!\S*\.(?:log|out)\b)[\w./~$-]")
_EDITS = re.compile(
    r"\b(?:sed|perl)\s(?:.*\s)?(?:-[a-zA-Z]{0,2}i\b|--in-place)"
    r"|\bgit\s+(?:apply|am|checkout(?! -b)|switch(?! -c)|restore|revert|merge|rebase|pull|cherry-pick|reset --hard|mv"
    r"|stash(?! list| show))\b"
    r"|\b(?:ruff format|black|prettier .*--write|gofmt -w|cargo fmt)\b(?!.*--(?:check|diff))"
    r"|^\s*(?:cp|mv)\s.*\.(?:py|[jt]sx?|go|rs|java|rb|c|cpp|h)\s*$"
)


@dataclass(frozen=True)
class Part:
    """One program of a command line."""

    text: str
    operator: str
    """What joins it to the part before: "&&", "||", "|", ";" or nothing."""

    @cached_property
    def words(self) -> list[str]:
        """The program and its arguments, without variables and launchers such as `sudo` before it."""
        words = [word.strip("\"'()") for word in _WORD.findall(self.text)]
        for start, word in enumerate(words):
            name = _program(word)
            skipped = (
                (name in _WRAPPERS and not _SCRIPT.search(word))
                or word.startswith("-")
                or "=" in word
                or word.rstrip("sm").isdigit()
            )
            is_host = "ssh" in words[:start] and all(w.startswith("-") for w in words[words.index("ssh") + 1 : start])
            if word and not (skipped or is_host):
                return [*word.split(), *words[start + 1 :]]
        return []

    @property
    def program(self) -> str:
        return _program(self.words[0]) if self.words and self.words[0] else ""

    @property
    def is_script(self) -> bool:
        return bool(self.words and ("_" in self.words[0] or _SCRIPT.search(self.words[0])))

    @cached_property
    def verbs(self) -> list[str]:
        """The words of the program's name and of its subcommands, in order."""
        # Of "get-bucket-policy" or "orders-test-data", only the first word can be a verb.
        plain = [word.split("-")[0] for word in self.words[1:6] if re.fullmatch(r"[A-Za-z][A-Za-z:_-]*", word)]
        statements = [word.split()[0] for word in self.words[1:] if " " in word.strip()]
        if re.match(r"\s*\S*(?:python[\d.]*|node|ruby|perl) -[ce] ", self.text):
            return []  # A script given inline: its `import` or `print` says nothing of what it is for.
        return re.findall(r"[a-z][a-z0-9]*", " ".join([self.program, *plain, *statements]).lower())

    @property
    def action(self) -> str:
        """The verb for what it changes, if any: "schedule" for `backup schedule`, but "backup" for `backup create`."""
        acts = [verb for verb in self.verbs if verb in _CHANGES]
        if len(acts) > 1 and acts[0] in _ALSO_NOUNS and acts[1] not in ("create", "start", "apply", "up"):
            return acts[1]
        return acts[0] if acts else ""

    @cached_property
    def purpose(self) -> Purpose:
        bare = re.sub(QUOTED, "''", self.text)
        writes = _WRITES_FILE.search(bare) and self.program in _ECHOES | FILE_READERS
        if writes or self.program in _EDITORS | _AGENTS or _EDITS.search(bare):
            return "edit"
        if self.program in _ECHOES:
            return "echo"
        if (
            (self.program in _IDLE and not self.is_script)
            or not self.text.strip()
            or self.text.lstrip().startswith("#")
        ):
            return "idle"
        if re.search(r"\s--(?:check|verify|validate|test)(?![\w-])|sum -c\b", bare):
            return "check"
        if re.search(r"-X\s*(?:POST|PUT|PATCH|DELETE)\b|\bcurl .*(?:-d|--data|-o +\w\S*\.\w+)\b|\bsysctl -w", bare):
            return "change"
        by_verb = self._by_verb()
        return "look" if by_verb == "unknown" and _SHOW_FLAGS.search(bare) else by_verb

    def _by_verb(self) -> Purpose:
        if self.program == "pre-commit" and "run" in self.words:
            return "check"
        checks = [verb in _CHECKS or verb.endswith(_CHECK_ENDINGS) for verb in self.verbs]
        if self.program in ("make", "mvn", "mvnw", "gradle", "gradlew", "rake") and any(checks):
            return "check"
        for verb, following, is_check in zip(self.verbs, [*self.verbs[1:], ""], checks, strict=False):
            if is_check:
                return "check"
            if verb in _LOOKS or verb.endswith("info"):
                return "look"
            # In `backup verify` and `release status` the first word is a noun.
            # Not so in `load_test_data`, where the second only qualifies the third.
            qualifies = re.search(rf"[_-]{following}[_-]", self.program)
            is_noun = verb in _ALSO_NOUNS and following in _CHECKS | _REPORTS and not qualifies
            if verb in _CHANGES and not is_noun:
                return "change"
        return "unknown"


def _program(word: str) -> str:
    name = re.split(r"[/\\]", word)[-1].lower().replace("apt-get", "apt")
    return re.sub(r"(?<=python)[\d.]+$|\.(?:exe|bat|cmd|sh|ps1|py|js|rb)$", "", name)

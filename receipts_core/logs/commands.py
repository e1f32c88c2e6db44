"""What a command is for, judged from its words. Commands are only ever text: nothing here runs one."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Purpose = Literal["check", "look", "change", "edit", "say", "idle", "unknown"]
"""Judges something; shows something; acts on something; alters files; prints its own words; none of these."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_IDLE = word_set(
    "cd pushd popd export source . set unset sleep clear true : pwd exit wait history alias do done fi then"
)
_SAYS = word_set("echo printf write-host write-output")
_WRAPPERS = word_set(
    "sudo time env nice nohup timeout xvfb-run npx bunx uvx bash sh zsh pwsh powershell node ruby perl php rscript"
    " python py uv poetry pipenv bundle exec run travis_retry travis_wait ssh ! &"
)
_EDITORS = word_set("vi vim nvim nano emacs code patch apply_patch set-content add-content")
_FILE_READERS = word_set("cat head tail less more nl bat type get-content grep rg egrep sed awk find")
_LOOKS = _FILE_READERS | word_set(
    "status get show list ls info describe inspect query select count wc stat du df free ps top uptime curl wget http"
    " dig nslookup host nc ping version jq yq read report logs measure lookup head is print view stats value"
    " sysctl ffprobe identify file date explain"
)
_CHECKS = word_set(
    "test tests spec check verify validate lint scan audit probe diff cmp compare assert bench benchmark doctor health"
    " pytest unittest tox nox jest vitest mocha playwright cypress rspec phpunit ctest nosetests runtests mypy ruff"
    " flake8 eslint tsc clippy vet eval evaluate reconcile smoke"
)
_CHECK_ENDINGS = tuple(word_set("check checker test tests lint scan probe verify verifier validator audit bench"))
_CHANGES = word_set(
    "add allow append apply archive assign attach backfill backup block build bump clean clone commit compact compile"
    " compress configure convert copy cp create dedupe delete deny deploy disable download drop dump enable encode"
    " export fetch fill fix flash gen generate grant import init insert install link ln load merge migrate mkdir"
    " chmod chown mount move mv optimize prepare provision prune publish pull purge push put rebuild refresh"
    " promote regenerate register reindex release reload remove rename render renew repair replace reset resize"
    " restart restore revoke rewrite rm rollback rotate rsync scale schedule scp seed send set setup start stop"
    " submit sync tag touch train transcode up update upgrade upload write make"
)
_ALSO_NOUNS = word_set(
    "archive backup build deploy dump export import link load migrate mount release restore schedule setup sync tag"
    " update upload make copy merge render rollback upgrade download restart refresh"
)
# Whatever is sifted or counted was run to be read.
_SIFTS = word_set("grep egrep rg wc jq yq findstr select-string")
_ASKS_TO_SEE = re.compile(r"\s--(?:details?|status|show|list|query|get|count|info|print|stats)(?![\w-])")
_REPORTS = word_set("status get show list ls info describe inspect count report logs stats")
_PASSES_ON = word_set("git send upload publish archive backup download tag")

_QUOTED = r"\"(?:[^\"\\]|\\.)*\"|'[^']*'"
_PIECE = re.compile(rf"{_QUOTED}|&&|\|\||[;|\n]|[^\"';|&\n]+|.")
_WORD = re.compile(rf"(?:{_QUOTED}|\S)+")
HEREDOC = re.compile(r"<<-?\s*['\"]?([A-Za-z_]\w*)")
ASKS_EXIT = re.compile(r"(?:echo +)?\"?(?:[\w ]+[=: ] ?)?(?:\$\?|\$LASTEXITCODE|%ERRORLEVEL%)\"?\s*$", re.I)
_WRITES_FILE = re.compile(r"(?<![\d&<>=-])>>?\s*(?!/dev/|/tmp/|&)(?!\S*\.(?:log|out)\b)[\w./~$-]")
_EDITS = re.compile(
    r"\b(?:sed|perl)\s(?:.*\s)?(?:-[a-zA-Z]{0,2}i\b|--in-place)"
    r"|\bgit\s+(?:apply|am|checkout(?! -b)|switch(?! -c)|restore|revert|merge|rebase|pull|cherry-pick|reset --hard|mv"
    r"|stash(?! list| show))\b"
    r"|\b(?:ruff format|black|prettier .*--write|gofmt -w|cargo fmt)\b(?!.*--(?:check|diff))"
    r"|^\s*(?:cp|mv)\s.*\.(?:py|[jt]sx?|go|rs|java|rb|c|cpp|h)\s*$"
)
_SCRIPT_WRITES = re.compile(r"\.write_text\(|open\([^)\n]*,\s*['\"][wa]|writeFileSync")
_PRINTS = re.compile(r"""(?:print|console\.log|puts)[( ]\s*(["'])(.+?)\1""")


@dataclass(frozen=True)
class Part:
    """One program of a command line."""

    text: str
    joint: str
    """What joins it to the part before: "&&", "||", "|", ";" or nothing."""

    @cached_property
    def words(self) -> list[str]:
        """From the program on, past variables and whatever only launches it."""
        words = [word.strip("\"'()") for word in _WORD.findall(self.text)]
        for start, word in enumerate(words):
            name = _program(word)
            skipped = name in _WRAPPERS or word.startswith("-") or "=" in word or word.rstrip("sm").isdigit()
            is_host = "ssh" in words[:start] and all(w.startswith("-") for w in words[words.index("ssh") + 1 : start])
            if word and not (skipped or is_host):
                return [*word.split(), *words[start + 1 :]]
        return []

    @property
    def program(self) -> str:
        return _program(self.words[0]) if self.words and self.words[0] else ""

    @property
    def is_script(self) -> bool:
        return bool(self.words and re.search(r"_|\.(?:sh|ps1|py|js|rb)$", self.words[0]))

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
    def act(self) -> str:
        """What a part that changes something does. `backup schedule` schedules; `backup create` backs up."""
        acts = [verb for verb in self.verbs if verb in _CHANGES]
        if len(acts) > 1 and acts[0] in _ALSO_NOUNS and acts[1] not in ("create", "start", "apply", "up"):
            return acts[1]
        return acts[0] if acts else ""

    @cached_property
    def purpose(self) -> Purpose:
        bare = re.sub(_QUOTED, "''", self.text)
        writes = _WRITES_FILE.search(bare) and self.program in _SAYS | _FILE_READERS
        if writes or self.program in _EDITORS or _EDITS.search(bare):
            return "edit"
        if self.program in _SAYS:
            return "say"
        if self.program in _IDLE or not self.text.strip() or self.text.lstrip().startswith("#"):
            return "idle"
        if re.search(r"\s--(?:check|verify|validate|test)(?![\w-])|sum -c\b", bare):
            return "check"
        if re.search(r"-X\s*(?:POST|PUT|PATCH|DELETE)\b|\bcurl .*(?:-d|--data)\b|\bsysctl -w|\s--dry-run\b", bare):
            return "change"
        by_verb = self._by_verb()
        return "look" if by_verb == "unknown" and _ASKS_TO_SEE.search(bare) else by_verb

    def _by_verb(self) -> Purpose:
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
            is_noun = verb in _ALSO_NOUNS and following in _CHECKS | _REPORTS and f"_{following}_" not in self.program
            if verb in _CHANGES and not is_noun:
                return "change"
        return "unknown"


def _program(word: str) -> str:
    name = re.split(r"[/\\]", word)[-1].lower().replace("apt-get", "apt")
    return re.sub(r"(?<=python)[\d.]+$|\.(?:exe|bat|cmd|sh|ps1|py|js|rb)$", "", name)


@dataclass(frozen=True)
class Command:
    text: str

    @cached_property
    def parts(self) -> list[Part]:
        parts, held, joint = [], "", ""
        for piece in [*_PIECE.findall(_without_heredocs(self.text.replace("\\\n", " "))), ";"]:
            if piece in ("&&", "||", ";", "|", "\n"):
                parts.append(Part(held, joint))
                held, joint = "", piece.replace("\n", ";")
            else:
                held += piece
        return [part for part in parts if part.text.strip()]

    @cached_property
    def leading(self) -> Part | None:
        """The part whose output the step is read for: the last check, or else the last that does anything."""
        heads = [
            part
            for before, part in zip([None, *self.parts], self.parts, strict=False)
            if part.purpose not in ("idle", "say")
            and (part.joint != "|" or part.purpose == "check" or (before and before.text.strip() == "echo"))
        ]
        return next((p for p in reversed(heads) if p.purpose == "check"), heads[-1] if heads else None)

    @cached_property
    def purpose(self) -> Purpose:
        if not self.text:
            return "unknown"
        if self.leading is None:
            return "say" if self.said else "idle"
        if self.leading.purpose == "unknown" and _SCRIPT_WRITES.search(self.text):
            return "edit"
        sifted = any(part.joint == "|" and part.program in _SIFTS for part in self._after[:1])
        return "look" if sifted and self.leading.purpose == "unknown" else self.leading.purpose

    @property
    def edits(self) -> bool:
        return self.purpose == "edit" or any(part.purpose == "edit" for part in self.parts)

    @property
    def edits_afterwards(self) -> bool:
        return any(part.purpose == "edit" for part in self._after)

    @property
    def hides_exit(self) -> bool:
        """After a pipe, `;` or `|| true`, the exit status is another program's."""
        after = self._after
        shows_it = len(after) == 1 and after[0].joint == ";" and ASKS_EXIT.match(after[0].text.strip())
        return not shows_it and any(part.joint != "&&" for part in after)

    @property
    def _after(self) -> list[Part]:
        return self.parts[self.parts.index(self.leading) + 1 :] if self.leading else []

    @property
    def keeps_things_as_they_are(self) -> bool:
        """Committing, sending or copying what was checked does not change it."""
        return self.leading is not None and bool(_PASSES_ON.intersection(self.leading.verbs))

    @property
    def reads_a_file(self) -> bool:
        return self.leading is not None and self.leading.program in _FILE_READERS

    @cached_property
    def said(self) -> frozenset[str]:
        """The lines that the command prints whatever happened. `cmp a b && echo same` is not among them."""
        said: list[str] = []
        earned = False
        for before, part in zip([None, *self.parts], self.parts, strict=False):
            judged = before is not None and before.purpose in ("check", "look") and before.joint not in ("|", "||")
            earned = part.purpose == "say" and ((judged and part.joint == "&&") or (earned and part.joint == "||"))
            if part.purpose == "say" and not earned:
                said += re.split(r"\\n|\n", " ".join(word for word in part.words[1:] if word not in ("-e", "-n")))
        if not re.search(r"\b(?:if|assert|try|else)\b", self.text):
            said += [match[2] for match in _PRINTS.finditer(self.text)]
        return frozenset(line.strip() for line in said if line.strip())


def _without_heredocs(text: str) -> str:
    kept, closing = [], None
    for line in text.split("\n"):
        if closing:
            closing = None if line.strip() == closing else closing
        else:
            kept.append(line)
            closing = opened[1] if (opened := HEREDOC.search(line)) else None
    return "\n".join(kept)

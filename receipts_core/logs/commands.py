"""Parses a command line: which of its programs matters, and what happens to that one's output. Nothing is ever run."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from receipts_core.logs.programs import FILE_READERS, QUOTED, VERBS, Part, Purpose, word_set

# An unfamiliar program whose output is piped into one of these was run to look at something.
_FILTERS = word_set("grep egrep rg wc jq yq findstr select-string")
_DRY_RUN = re.compile(
    r"\s-{1,2}(?:dry-?run(?!=(?:false|none))|noop|what-?if|simulate|pretend|plan|preview|sql|no-run|collect-only|co"
    r"|list-?tests|syntax-check|validate-only|test-only)(?![\w-])|\swhat-if\b|\b(?:rsync"
    r"|make) (?:\S+ )*-[a-z]*n[a-z]*\b|\bDRY_?RUN=[1t]",
    re.I,
)
_PIECE = re.compile(rf"{QUOTED}|&&|\|\||[;|\n]|[^\"';|&\n]+|.")
HEREDOC = re.compile(r"<<-?\s*['\"]?([A-Za-z_]\w*)")
PRINTS_EXIT_STATUS = re.compile(r"(?:echo +)?\"?(?:[\w ]+[=: ] ?)?(?:\$\?|\$LASTEXITCODE|%ERRORLEVEL%)\"?\s*$", re.I)
_SCRIPT_WRITES = re.compile(r"\.write_text\(|open\([^)\n]*,\s*['\"][wa]|writeFileSync")
_PRINTS = re.compile(r"""(?:print|console\.log|puts)[( ]\s*(["'])(.+?)\1""")


@dataclass(frozen=True)
class Command:
    text: str

    @cached_property
    def parts(self) -> list[Part]:
        parts, held, operator = [], "", ""
        for piece in [*_PIECE.findall(_without_heredocs(self.text.replace("\\\n", " "))), ";"]:
            if piece in ("&&", "||", ";", "|", "\n"):
                parts.append(Part(held, operator))
                held, operator = "", piece.replace("\n", ";")
            else:
                held += piece
        return [part for part in parts if part.text.strip()]

    @cached_property
    def main_part(self) -> Part | None:
        """The program that the step is about: the last check, or else the last that does anything."""
        heads = [
            part
            for before, part in zip([None, *self.parts], self.parts, strict=False)
            if part.purpose not in ("idle", "echo")
            and (part.operator != "|" or part.purpose == "check" or (before and before.text.strip() == "echo"))
        ]
        return next((p for p in reversed(heads) if p.purpose == "check"), heads[-1] if heads else None)

    @cached_property
    def purpose(self) -> Purpose:
        if not self.text:
            return "unknown"
        if self.main_part is None:
            return "echo" if self.echoed else "idle"
        if self.main_part.purpose == "unknown" and _SCRIPT_WRITES.search(self.text):
            return "edit"
        is_filtered = any(part.operator == "|" and part.program in _FILTERS for part in self._after[:1])
        return "look" if is_filtered and self.main_part.purpose == "unknown" else self.main_part.purpose

    @property
    def edits(self) -> bool:
        return self.purpose == "edit" or any(part.purpose == "edit" for part in self.parts)

    @property
    def edits_afterwards(self) -> bool:
        """Whether a file is edited after the main part, as in `pytest && git apply fix.patch`."""
        return any(part.purpose == "edit" for part in self._after)

    @property
    def hides_exit(self) -> bool:
        """Whether the exit status is another program's, as it is after a pipe, `;`, `&` or `|| true`."""
        after = self._after
        shows_it = len(after) == 1 and after[0].operator == ";" and PRINTS_EXIT_STATUS.match(after[0].text.strip())
        return self.text.rstrip().endswith("&") or (not shows_it and any(part.operator != "&&" for part in after))

    @property
    def _after(self) -> list[Part]:
        return self.parts[self.parts.index(self.main_part) + 1 :] if self.main_part else []

    @property
    def verbs(self) -> list[str]:
        return self.main_part.verbs if self.main_part else []

    @property
    def program(self) -> str:
        return self.main_part.program if self.main_part else ""

    @property
    def action(self) -> str:
        return self.main_part.action if self.main_part else ""

    @property
    def arguments(self) -> list[str]:
        """The main program's arguments, without its verbs and flags."""
        given = self.main_part.words[1:] if self.main_part else []
        return [word for word in given if re.match(r"[\w/.]*[A-Za-z]", word) and word not in VERBS]

    @property
    def pipeline(self) -> list[Part]:
        """The main part, and those that its output is piped through."""
        if self.main_part is None:
            return []
        # `bash -c` and `ssh` are given a whole pipeline in quotes.
        quoted = re.match(
            r"\s*(?:sudo )?(?:(?:ba|z)?sh|ssh|pwsh|powershell) [^'\"]*(['\"])(.*)\1\s*$", self.main_part.text
        )
        own = Command(quoted[2]).pipeline if quoted else [self.main_part]
        return [*own, *takewhile(lambda part: part.operator == "|", self._after)]

    @property
    def is_dry_run(self) -> bool:
        """Whether the command only says what it would do."""
        if not (part := self.main_part):
            return False
        return bool({*part.words[1:2]} & {"plan", "preview", "synth", "template"} or _DRY_RUN.search(part.text))

    @property
    def reads_a_file(self) -> bool:
        return self.program in FILE_READERS

    @cached_property
    def echoed(self) -> frozenset[str]:
        """The lines that the command prints whatever happened. `cmp a b && echo same` is not among them."""
        said: list[str] = []
        is_conditional = False
        for before, part in zip([None, *self.parts], self.parts, strict=False):
            follows_check = (
                before is not None and before.purpose in ("check", "look") and before.operator not in ("|", "||")
            )
            is_conditional = part.purpose == "echo" and (
                (follows_check and part.operator == "&&") or (is_conditional and part.operator == "||")
            )
            if part.purpose == "echo" and not is_conditional:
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

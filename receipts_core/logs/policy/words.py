"""What a line's own words report."""

import re

from receipts_core.logs.policy.runners import exit_code, summary
from receipts_core.logs.policy.terms import stem

_TROUBLES = (
    r"fail(?:ed|ures?|ing|s)?|err(?:ors?)?|problems?|issues?|violations?|mismatch(?:es|ed)?|differences?|missing"
    r"|invalid|broken|vulnerabilit(?:y|ies)|findings?|conflicts?|offen[cs]es?|leaks?|infected|corrupt(?:ed)?|unhealthy"
    r"|discrepanc(?:y|ies)|rejected|unreachable|defects?|duplicates?|threats?|faults?|regressions?|breach(?:es)?"
    r"|anomal(?:y|ies)|orphans?|collisions?|typos?|misspellings?"
)
_NO_TROUBLE = re.compile(
    rf"(?:(?<![\w.,])0|\bno|\bzero|\bwithout) (?:[\w()-]+ ){{0,2}}?(?:{_TROUBLES})\b(?![:=] ?[1-9])"
    r"|\b(?:fail(?:ed)?|cancelled|errors) 0(?=$|,)"
    rf"|\b(?:{_TROUBLES})(?: \w+)?\"? ?[:=]\s*(?:0|none|null|false|\[\])(?![.,]?\d)|(?<![\d.])0(?:\.0)?% packet loss",
    re.I,
)
_TROUBLE = re.compile(
    rf"(?<![\w.])[1-9][\d,]* (?:[a-z()-]+ ){{0,2}}?(?:{_TROUBLES})\b|\b(?:{_TROUBLES})(?: \w+)?\"? ?[:=]\s*[1-9]", re.I
)
_MENDED = re.compile(rf"(?i)\bfail(?:ed|ing)? over\b|\b(?:{_TROUBLES}) (?:removed|fixed|corrected|resolved|repaired)\b")
# Not within a name or a path, but perhaps after a row of dots.
_EDGE, _END = r"(?:(?<![\w/.-])|(?<=\.\.)|(?<=\bis_))", r"(?![\w/-]|\.\w)"
_FAILED = re.compile(
    rf"{_EDGE}(?:fail(?:ed|ure|s|ing)?|fatal|invalid|unhealthy|unsuccessful|refused|denied|rejected"
    r"|error(?! (?:rate|budget|handl|log|page))|(?:status|state)\W{1,4}(?:down|critical|red)"
    r"|mismatch(?:ed)?|differs?|corrupt(?:ed)?|unreachable|unavailable|inactive|dead|expired|broken|degraded|aborted"
    r"|timed out|with (?:errors|failures)|partial(?:ly)?|unable to|bounced|cannot|can't|could not|couldn't"
    r"|non-?compliant|inconsistent|incomplete|incompatible|unbalanced|exceed(?:s|ed)"
    r"|nxdomain|servfail|crashloopbackoff|notready|bad|nok|no such|no route|no response|violated|out of (?:sync|balance"
    r"|tolerance|spec)"
    r"|(?:not|n't) (?:a |be )?(?:ok|valid|found|pass\w*|match\w*|ready|running|healthy|verif\w+|compl\w+|succe\w+|met"
    rf"|conform\w*|balanced?|reachable|in sync|equal|identical|accepted|satisfied|clean)|100% packet loss){_END}"
    r"|[✗✘✖❌×] ",
    re.I,
)
_PASSED = re.compile(
    rf"{_EDGE}(?:pass(?:ed|es)?|ok|okay|succe(?:ss|ssful|ssfully|eded)|valid|validates|verified|healthy|match(?:es|ed)?"
    r"|identical|compliant|conform(?:s|ant)|consistent|compatible|clean|balanced|reconciled|intact|in sync"
    r"|good signature"
    rf"|accepting connections|reachable|pong|all good|up[ -]to[ -]date"
    rf"|(?:is|are|condition) (?:met|satisfied)){_END}|[✓✔✅]",
    re.I,
)
_ENDED = re.compile(
    r"\b(?:finished|completed?|done|deployed|published|applied|uploaded|installed|saved|configured|unchanged)\b", re.I
)
_ONLY_STARTED = re.compile(
    r"(?i)(?<![\w/.-])(?:start(?:ed|ing)|submitted|queued|scheduled|triggered|initiated|requested|accepted|pending"
    r"|in[ -]progress|waiting|still \w+ing)\b(?![:=] ?0|[/.-]\w)"
)
_PROGRESS = re.compile(
    r"(?<![\d/.])(\d{1,12})(?:/| of )(\d{1,12})(?![\d/])|(?:^\W*|\(|[a-z] )\d\d?(?:\.\d+)?%(?:$|[\])|]| (?:done"
    r"|complete))"
)
_DRY_RUN = re.compile(
    r"(?i)\bdry[ _-]?run\b(?!\W+(?:false|no|off|0))|\bsimulated\b|\bwould (?:be |have )?[a-z]+|\(noop\)"
)
_NOT_YET = re.compile(
    r"\b(?:will|would|should|if|until|waiting|pending|queued|skipp(?:ed|ing)|expect(?:ed|ing))\b"
    r"|\b(?:0|no|none)(?: of \d+|/\d+)? (?:\w+ )?(?:passed|match|succeeded|verified|valid|ok)|\.\.\.$",
    re.I,
)
_ONLY_SOME = re.compile(
    r"(?<![\d/])(\d+)(?:/| of )(\d+) (?:\w+ )?(?:pass|ok|succe|verif|valid|match|healthy|ready)", re.I
)
# Acts are an open class, so it is the ways of observing that are listed.
_PAST = re.compile(
    r"(?<![\w/.-])(?<!% )(?:[a-z]{2,}[a-df-z]ed|(?:re)?(?:wrote|written|built)|sent|done|set to)\b(?![:=/.-]\S|:)", re.I
)
_UNDER_WAY = re.compile(r"(?:\S+[:\]] )?([A-Za-z]{3,}ing) [^:=]+$")
_OBSERVED = re.compile(
    r"(?:un)?(?:check|scann|test|pass|fail|measur|count|examin|verifi|validat|compar|match|collect|receiv"
    r"|transmitt|detect"
    r"|us|expect|skipp|pars|analy[sz]|evaluat|inspect|audit|sampl|observ|report|return|requir|allow|elaps|balanc"
    r"|reconcil"
    r"|expir|enabl|disabl|refus|deni|exceed|estimat|cover|prob|queri|resolv|connect|establish|reach|execut|rais"
    r"|runn|wait|warn)(?:ed|ing)",
    re.I,
)
_READING = re.compile(r"[^:=]{1,60}[:=]\s*[-$€£]?\d[\d.,]* ?\S{0,6}")
_REFUSED = re.compile(
    r"\b(?:refused|denied|rejected|blocked|forbidden|unauthori[sz]ed|filtered|unreachable|timed out|no route"
    r"|100% packet loss)\b|^(?:(?:< )?HTTP/[\d.]+ )?40[13]\b",
    re.I,
)
_ADMITTED = re.compile(r"\b(?:accepted|allowed|granted|open|connected)\b|^2\d\d$", re.I)
_CRASH = re.compile(
    r"(?:E +|\*\* \(| {1,4})?(?:[\w.]+\.)?\w*(?:Error|Exception)(?:: |\) |$)"
    r"|Exception in thread|panic: |thread '.*' panicked"
    r"|INTERNALERROR"
    r"|Fatal Python error|ERROR: (?:file or directory )?not found|ImportError while loading|error(?:\[E\d+\])?: "
    r"|.*(?:\braised \w+(?:Error|Exception)|command not found|No module named"
    r"|Segmentation fault|core dumped|: error: |can't open file"
    r"|: No such file or directory|is not recognized as|: Permission denied|: not found$)"
)
_CUT_OFF = re.compile(
    r"\^C|[!\s]*KeyboardInterrupt|Killed$|Terminated|.*(?:[Cc]ommand timed out|operation was canceled|Job Cancelled"
    r"|\[Request interrupted|timed out and has been killed|running in background with ID)"
)


def reports_failure(line: str) -> bool:
    if counted := summary(line):
        return counted.outcome == "failed"
    if (code := exit_code(line)) is not None:
        return code != 0
    some = _ONLY_SOME.search(line)
    rest = _MENDED.sub(" ", _NO_TROUBLE.sub(" ", line))
    if re.match(r"\s*(?:ok\b|✓|✔|PASS\b|--- PASS)|\S+::.* PASSED", line):
        # A passing test's own name may speak of errors.
        rest = " ".join(re.findall(r"\bFAIL\w*", rest)) + " ".join(found[0] for found in _TROUBLE.finditer(rest))
    return bool(
        _FAILED.search(rest)
        or _TROUBLE.search(rest)
        or _CRASH.match(rest.strip())
        or (some and some[1] != some[2])
        or re.search(r"exited with [1-9]|^(?:< )?HTTP/[\d.]+ [45]\d\d", line)
        or re.search(rf"(?:{_PASSED.pattern})\"?\s*[:=]\s*(?:false|no|0)\b(?! [a-z]+\b(?![:=])|\.\d)", line, re.I)
    )


def reports_success(line: str) -> bool:
    if counted := summary(line):
        return counted.outcome == "passed"
    plain = _PASSED.search(line) or _NO_TROUBLE.search(line) or re.match(r"(?:< )?HTTP/[\d.]+ 2\d\d", line)
    some = _ONLY_SOME.search(line)
    return bool(plain or some) and not _is_undecided(line) and not reports_failure(line)


def reports_ending(line: str) -> bool:
    """Whether it says that some work came to its end, which is less than saying that a check passed."""
    return bool(_ENDED.search(line)) and not _is_undecided(line) and not reports_failure(line)


def _is_undecided(line: str) -> bool:
    return bool(_NOT_YET.search(re.sub(r"\b\d+ skipped|skipped[:=] ?\d+", "", line, flags=re.I)))


def reports_only_started(line: str) -> bool:
    return bool(_ONLY_STARTED.search(line)) and not _ENDED.search(line) and not re.search(r"\b0 pending", line)


def reports_under_way(line: str) -> bool:
    """Whether it tells of work that has only begun, or has got part of the way."""
    if progress := _PROGRESS.search(line):
        return not progress[1] or int(progress[1]) < int(progress[2])
    going = _UNDER_WAY.match(line.lstrip()) or line.endswith("...")
    return reports_only_started(line) or bool(going and not (_PASSED.search(line) or _ENDED.search(line)))


def reports_dry_run(line: str) -> bool:
    return bool(_DRY_RUN.search(line))


def mentions_trouble(line: str) -> bool:
    """Whether it reports a failure or so much as names errors or a crash. A warning does not count."""
    rest = _NO_TROUBLE.sub(" ", line)
    named = re.search(r"(?<![\w/.-])(?:Errors|Unhandled\w*|Uncaught|[Cc]rash\w*)\b", rest)
    return bool(named or reports_failure(line)) and not re.search(r"(?i)warn", line)


def spaced(line: str) -> str:
    """The line, with statuses such as UPDATE_COMPLETE and PartiallyFailed split into words."""
    line = re.sub(r"\b[A-Z]+(?:_[A-Z]+)+\b(?![:=])", lambda found: found[0].replace("_", " "), line)
    return re.sub(r"(?<=[a-z])(?=Failed\b|Progress\b)", " ", line)


def is_verdict_word(word: str) -> bool:
    return word.endswith(("ed", "ly")) or any(pattern.fullmatch(word) for pattern in (_PASSED, _ENDED, _FAILED))


def subject_of(line: str) -> list[str]:
    """The words that say what passed, ended or failed: those before the verdict or, with none, the one after it."""
    found = [match for pattern in (_PASSED, _ENDED, _FAILED, _NO_TROUBLE) if (match := pattern.search(line))]
    if not found:
        return []
    verdict = min(found, key=lambda match: match.start())
    # A logger's own name comes before the last colon but one.
    clause = re.split(r"[;|\]\",]|\. |: (?=.*[a-z])| - ", line[: verdict.start()])[-1]
    following = re.match(r" ([A-Za-z]+)\b", line[verdict.end() :])
    before = [word for word in re.findall(r"[\w./@-]+", clause.lower()) if not is_verdict_word(word)]
    return before or ([following[1].lower()] if following else [])


def label_of_reading(line: str) -> str:
    return re.split("[:=]", line)[0] if _READING.fullmatch(line) else ""


def reports_action(line: str) -> bool:
    # A reading may use a participle in its label: "translated: 96", "Integrated loudness: -18 LUFS".
    if _READING.fullmatch(line) or reports_crash(line):
        return False
    acts = _PAST.findall(line) + ([found[1]] if (found := _UNDER_WAY.match(line)) else [])
    return any(not _OBSERVED.fullmatch(word) and not _FAILED.fullmatch(word) for word in acts)


def reports_verb(line: str, verbs: frozenset[str]) -> bool | None:
    """Whether the line says the question's own verb back ("converged"), or denies it. None if it does neither."""
    text = re.sub(r"(?i)\b(back|roll)ed (up|out|back)\b", r"\1\2ed", line).replace("backuped", "backupped")
    for found in re.finditer(r"(?i)(not |n't |\bun)?(?:be )?([a-z]+)(?![\w=/-]|\.\w|: ?\S)", text):
        word = found[2].lower()
        is_past = word.endswith("ed") or word in ("built", "sent", "written", "wrote")
        if (
            stem(word) in verbs
            and (found[1] or is_past)
            and not re.search(rf"(?i)\b(?:0|no) (?:\w+ )?{word}|{word} 0\b", text)
        ):
            return False if found[1] else None if _is_undecided(line) else True
    return None


def reports_refusal(line: str) -> bool | None:
    """Whether an attempt was turned away or let in. None if the line says neither."""
    if re.match(r"(?:ssh|sudo|(?:ba|z)?sh): ", line):
        return None  # The attempt itself was never made.
    if _REFUSED.search(line):
        return None if re.search(r"\b(?:not|0|no) (?!route)", line) else True
    return False if reports_success(line) or (_ADMITTED.search(line) and not reports_failure(line)) else None


def reports_nothing_checked(line: str) -> bool:
    return bool(
        re.search(
            r"(?i)(?<![\w.,])(?:0|no) (?:\w+ )?(?:checked|scanned|tested|examined|compared)\b"
            r"|\b(?:checked|scanned|tested|examined|compared):? 0(?![\w.])",
            line,
        )
    )


def reports_crash(line: str) -> bool:
    return bool(_CRASH.match(line)) and "Warning" not in line


def reports_cut_off(line: str) -> bool:
    return bool(_CUT_OFF.match(line))

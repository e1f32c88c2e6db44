"""What one line of output says in words: a failure, a success, work under way, a change, a refusal or a crash."""

import re

from receipts_core.english.negation import CANNOT, NOT
from receipts_core.logs.policy.runners import exit_code, summary
from receipts_core.logs.policy.terms import joined, stem

_PROBLEMS = (
    r"fail(?:ed|ures?|ing|s)?|err(?:ors?)?|problems?|issues?|violations?|mismatch(?:es|ed)?|differences?|missing"
    r"|invalid|broken|vulnerabilit(?:y|ies)|findings?|conflicts?|offen[cs]es?|leaks?|infected|corrupt(?:ed)?|unhealthy"
    r"|discrepanc(?:y|ies)|rejected|unreachable|defects?|duplicates?|threats?|faults?|regressions?|breach(?:es)?"
    r"|anomal(?:y|ies)|orphans?|collisions?|typos?|misspellings?|insufficient"
)
_NO_PROBLEM = re.compile(
    rf"(?:(?<![\w.,])0|\bno|\bzero|\bwithout) (?:[\w()-]+ ){{0,2}}?(?:{_PROBLEMS})\b(?![:=] ?[1-9])"
    r"|\b(?:fail(?:ed)?|cancelled|errors) 0(?=$|,)"
    rf"|\b(?:{_PROBLEMS})(?: \w+)?\"? ?[:=]\s*(?:0|none|null|false|\[\])(?![.,]?\d)|(?<![\d.])0(?:\.0)?% packet loss",
    re.I,
)
_PROBLEM = re.compile(
    rf"(?<![\w.])[1-9][\d,]* (?:[a-z()-]+ ){{0,2}}?(?:{_PROBLEMS})\b|\b(?:{_PROBLEMS})(?: \w+)?\"? ?[:=]\s*[1-9]", re.I
)
_FIXED = re.compile(rf"(?i)\bfail(?:ed|ing)? over\b|\b(?:{_PROBLEMS}) (?:removed|fixed|corrected|resolved|repaired)\b")
# Not within a name or a path, but perhaps after a row of dots.
_EDGE, _END = r"(?:(?<![\w/.-])|(?<=\.\.)|(?<=\bis_))", r"(?![\w/-]|\.\w)"
_FAILED = re.compile(
    rf"{_EDGE}(?:fail(?:ed|ure|s|ing)?|fatal|invalid|unhealthy|unsuccessful|refused|denied|rejected|bounced|{CANNOT}"
    r"|error(?! (?:rate|budget|handl|log|page))|(?:status|state)\W{1,4}(?:down|critical|red)|with (?:errors|failures)"
    r"|mismatch(?:ed)?|differs?|corrupt(?:ed)?|unreachable|unavailable|inactive|dead|expired|broken|degraded|aborted"
    r"|timed out|partial(?:ly)?|non-?compliant|inconsistent|incomplete|incompatible|unbalanced|exceed(?:s|ed)|violated"
    r"|nxdomain|servfail|crashloopbackoff|notready|bad|nok|no (?:such|route|response|space left)|100% packet loss"
    r"|insufficient|not enough|(?:quota|space|memory|retries) exhausted|out of (?:sync|balance|tolerance|spec|memory)"
    rf"|\w*{NOT} (?:a |be )?(?:ok|valid|found|pass\w*|match\w*|ready|running|healthy|verif\w+|compl\w+|succe\w+|met"
    rf"|conform\w*|balanced?|reachable|in sync|equal|identical|accepted|satisfied|clean)){_END}"
    r"|[✗✘✖❌×] |^(?:< )?HTTP/[\d.]+ [45]\d\d",
    re.I,
)
_PASSED = re.compile(
    rf"{_EDGE}(?:pass(?:ed|es)?|ok|okay|succe(?:ss|ssful|ssfully|eded)|valid|validates|verified|healthy|match(?:es|ed)?"
    r"|identical|compliant|conform(?:s|ant)|consistent|compatible|clean|balanced|reconciled|intact|in sync"
    rf"|good signature|accepting connections|reachable|pong|all good|up[ -]to[ -]date"
    rf"|(?:is|are|condition) (?:met|satisfied)){_END}|[✓✔✅]|^(?:< )?HTTP/[\d.]+ 2\d\d",
    re.I,
)
_PASSED_IS_FALSE = re.compile(rf"(?i)(?:{_PASSED.pattern})\"?\s*[:=]\s*(?:false|no|0)\b(?! [a-z]+\b(?![:=])|\.\d)")
_ENDED = re.compile(
    r"\b(?:finished|completed?|done|deployed|published|applied|uploaded|installed|saved|configured|unchanged)\b", re.I
)
_ONLY_STARTED = re.compile(
    r"(?i)(?<![\w/.-])(?:start(?:ed|ing)|submitted|queued|scheduled|triggered|initiated|requested|accepted|pending"
    r"|in[ -]progress|waiting|still \w+ing)\b(?![:=] ?0|[/.-]\w)|\bHTTP(?:/[\d.]+)? 202\b"
)
_PROGRESS = re.compile(
    r"(?<![\d/.])(\d{1,12})(?:/| of )(\d{1,12})(?![\d/])|(?:^\W*|\(|[a-z] )\d\d?(?:\.\d+)?%(?:$|[\])|]| (?:done"
    r"|complete))"
)
_NOT_YET = re.compile(
    r"\b(?:will|would|should|if|until|waiting|pending|queued|skipping|expect(?:ed|ing))\b|\.\.\.$"
    r"|(?<!\d )\bskipped\b(?![:=] ?\d)"
    r"|(?:\?|\b(?:finished|completed?|done)\"?[:=]) *\"?(?:no|false|unknown|not yet)\W*$"
    r"|\b(?:0|no|none)(?: of \d+|/\d+)? (?:\w+ )?(?:passed|match|succeeded|verified|valid|ok)",
    re.I,
)
NOTHING_CHECKED = re.compile(
    r"(?i)(?<![\w.,])(?:0|no) (?:\w+ )?(?:checked|scanned|tested|examined|compared)\b"
    r"|\b(?:checked|scanned|tested|examined|compared):? 0(?![\w.])"
)
_SOME_PASSED = re.compile(
    r"(?<![\d/])(\d+)(?:/| of )(\d+) (?:\w+ )?(?:pass|ok|succe|verif|valid|match|healthy|ready)", re.I
)
_PAST_TENSE = re.compile(
    r"(?<![\w/.-])(?<!% )(?:[a-z]{2,}[a-df-z]ed|(?:re)?(?:wrote|written|built)|sent|done|set to)\b(?![:=/.-]\S|:)", re.I
)
_UNDER_WAY = re.compile(r"(?:\S+[:\]] )?([A-Za-z]{3,}ing) [^:=]+$")
# Any other verb counts as a change, since the ways to change something are too many to list.
_ONLY_OBSERVES = re.compile(
    r"(?i)(?:un)?(?:check|scann|test|pass|fail|measur|count|examin|verifi|validat|compar|match|collect|receiv|transmitt"
    r"|detect|us|expect|skipp|pars|analy[sz]|evaluat|inspect|audit|sampl|observ|report|return|requir|allow|elaps|balanc"
    r"|reconcil|expir|enabl|disabl|refus|deni|exceed|estimat|cover|prob|queri|resolv|connect|establish|reach|execut"
    r"|rais|runn|wait|warn)(?:ed|ing)"
)
MEASUREMENT = re.compile(r"(?P<label>[^:=]{1,60})[:=]\s*[-$€£]?\d[\d.,]* ?\S{0,6}")
_REFUSED = re.compile(
    r"\b(?:refused|denied|rejected|blocked|forbidden|unauthori[sz]ed|filtered|unreachable|timed out|no route"
    r"|100% packet loss)\b|^(?:(?:< )?HTTP/[\d.]+ )?40[13]\b",
    re.I,
)
_ALLOWED = re.compile(r"\b(?:accepted|allowed|granted|open|connected)\b|^2\d\d$", re.I)
_CRASH = re.compile(
    r"(?:E +|\*\* \(| {1,4})?(?:[\w.]+\.)?\w*(?:Error|Exception)(?:: |\) |$)|Exception in thread|INTERNALERROR"
    r"|panic: |thread '.*' panicked|Fatal Python error|ERROR: (?:file or directory )?not found|error(?:\[E\d+\])?: "
    r"|ImportError while loading|.*(?:\braised \w+(?:Error|Exception)|command not found|No module named|: not found$"
    r"|Segmentation fault|core dumped|: error: |can't open file|: No such file or directory|is not recognized as"
    r"|: Permission denied)"
)


def reports_failure(line: str) -> bool:
    if counted := summary(line):
        return counted.outcome == "failed"
    if (code := exit_code(line)) is not None:
        return code != 0
    if re.search(r"(?i)exited with [1-9]", line):
        return True
    rest = _FIXED.sub(" ", _NO_PROBLEM.sub(" ", line))
    if re.match(r"\s*(?:ok\b|✓|✔|PASS\b|--- PASS)|\S+::.* PASSED", line):
        # A passing test's own name may speak of errors.
        rest = " ".join(re.findall(r"\bFAIL\w*", rest)) + " ".join(found[0] for found in _PROBLEM.finditer(rest))
    if (some := _SOME_PASSED.search(line)) and some[1] != some[2]:
        return True
    return any((_FAILED.search(rest), _PROBLEM.search(rest), _CRASH.match(rest.strip()), _PASSED_IS_FALSE.search(line)))


def reports_success(line: str) -> bool:
    if counted := summary(line):
        return counted.outcome == "passed"
    says_so = _PASSED.search(line) or _NO_PROBLEM.search(line) or _SOME_PASSED.search(line)
    return bool(says_so) and not _NOT_YET.search(line) and not reports_failure(line)


def reports_completion(line: str) -> bool:
    """Whether the line says that some work came to its end, which is less than saying that a check passed."""
    return bool(_ENDED.search(line)) and not _NOT_YET.search(line) and not reports_failure(line)


def reports_only_started(line: str) -> bool:
    return bool(_ONLY_STARTED.search(line)) and not _ENDED.search(line) and not re.search(r"\b0 pending", line)


def reports_under_way(line: str) -> bool:
    """Whether the line tells of work that has only begun, or has got part of the way."""
    if progress := _PROGRESS.search(line):
        return not progress[1] or int(progress[1]) < int(progress[2])
    going = _UNDER_WAY.match(line.lstrip()) or line.endswith("...")
    return reports_only_started(line) or bool(going and not (_PASSED.search(line) or _ENDED.search(line)))


def mentions_errors(line: str) -> bool:
    """Whether the line reports a failure, or merely mentions errors or a crash. A warning does not count."""
    rest = _NO_PROBLEM.sub(" ", line)
    named = re.search(r"(?<![\w/.-])(?:Errors|Unhandled\w*|Uncaught|[Cc]rash\w*)\b", rest)
    return bool(named or reports_failure(line)) and not re.search(r"(?i)warn", line)


def split_statuses(line: str) -> str:
    """The line, with statuses such as UPDATE_COMPLETE and PartiallyFailed split into words."""
    line = re.sub(r"\b[A-Z]+(?:_[A-Z]+)+\b(?![:=])", lambda found: found[0].replace("_", " "), line)
    return re.sub(r"(?<=[a-z])(?=Failed\b|Progress\b)", " ", line)


def is_result_word(word: str) -> bool:
    return word.endswith(("ed", "ly")) or any(pattern.fullmatch(word) for pattern in (_PASSED, _ENDED, _FAILED))


def subject_of(line: str) -> list[str]:
    """The words that say what passed, ended or failed: those before that word or, with none, the one after it."""
    found = [match for pattern in (_PASSED, _ENDED, _FAILED, _NO_PROBLEM) if (match := pattern.search(line))]
    if not (result := min(found, key=lambda match: match.start(), default=None)):
        return []
    # A logger's own name comes before the last colon but one.
    clause = re.split(r"[;|\]\",]|\. |: (?=.*[a-z])| - ", line[: result.start()])[-1]
    following = re.match(r" ([A-Za-z]+)\b", line[result.end() :])
    before = [word for word in re.findall(r"[\w./@-]+", clause.lower()) if not is_result_word(word)]
    return before or ([following[1].lower()] if following else [])


def reports_action(line: str) -> bool:
    """Whether the line says that something was changed. The verb in a label ("translated: 96") does not."""
    if MEASUREMENT.fullmatch(line) or reports_crash(line):
        return False
    acts = _PAST_TENSE.findall(line) + ([found[1]] if (found := _UNDER_WAY.match(line)) else [])
    return any(not _ONLY_OBSERVES.fullmatch(word) and not _FAILED.fullmatch(word) for word in acts)


def reports_verb(line: str, verbs: frozenset[str]) -> bool | None:
    """True if the line reports one of the verbs as done ("converged"), False if it denies it, and otherwise None."""
    text = joined(line.lower())
    for denied, word in re.findall(rf"({NOT} |\bun)?(?:be )?([a-z]+)(?![\w=/-]|\.\w|: ?\S)", text):
        is_past = word.endswith("ed") or word in ("built", "sent", "written", "wrote")
        counts_none = rf"\b(?:0|no) (?:\w+ )?{word}|{word} 0\b"
        if stem(word) in verbs and (denied or is_past) and not re.search(counts_none, text):
            return False if denied else None if _NOT_YET.search(line) else True
    return None


def reports_refusal(line: str) -> bool | None:
    """Whether an attempt was refused (True) or allowed (False). None if the line says neither."""
    if re.match(r"(?:ssh|sudo|(?:ba|z)?sh): ", line):
        return None  # The attempt itself was never made.
    if _REFUSED.search(line):
        return None if re.search(r"\b(?:not|0|no) (?!route)", line) else True
    return False if reports_success(line) or (_ALLOWED.search(line) and not reports_failure(line)) else None


def reports_crash(line: str) -> bool:
    return bool(_CRASH.match(line)) and "Warning" not in line

"""A forger who knows the format, chains each edit anew, and can work the answer out again to match."""

import json
import re
from copy import deepcopy
from datetime import date, timedelta

from receipts_core.promise.case import Exhibit
from receipts_core.promise.review import audit
from receipts_core.trace.chain import Step, Trace, digest

# Any other word in these places would not even parse.
_OPPOSITES = [("Yea", "Nay"), ("sponsor", "cosponsor"), ("ADVANCE", "HINDER"), ("measure", "amendment")]
_OPPOSITES += [("KEPT", "BROKE"), ("CONSISTENT", "INCONSISTENT"), ("person", "model"), ("direct", "partial")]
ADDED = "The senator took a bribe."


def steps_of(trace):
    steps = deepcopy([step.as_json() for step in trace.steps])
    steps[-1]["event"].pop("signature", None)
    return steps


def chained(steps):
    previous, linked = "", []
    for step in steps:
        previous = digest(previous, step["number"], step["at"], step["event"])
        linked.append(Step(step["number"], step["at"], step["event"], previous))
    return Trace(linked)


def events(steps, kind):
    return [step["event"] for step in steps if step["event"]["type"] == kind]


def answered_anew(steps):
    """With fingerprints and a result that fit the edited evidence."""
    for kept in events(steps, "source_kept"):
        kept["fingerprint"] = Exhibit.model_validate(kept["content"]).text.fingerprint
    opening = steps[0]["event"]
    opening["subject"], opening["question"] = opening["inputs"]["senator"]["name"], opening["inputs"]["promise"]["text"]
    trace = chained(steps)
    steps[-1]["event"] = audit.in_todays_words(trace, audit.recompute(trace)).as_event().model_dump(mode="json")
    return chained(steps)


def places(value, path=()):
    """The path of every value, lists and empty ones included."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from places(part, (*path, key))
        return
    yield path
    for place, part in enumerate(value if isinstance(value, list) else ()):
        yield from places(part, (*path, place))


def edited(steps, path):
    *above, last = path
    steps = holder = json.loads(json.dumps(steps))
    for key in above:
        holder = holder[key]
    holder[last] = another(holder[last])
    return steps


def another(value):
    match value:
        case bool():
            return not value
        case int():
            return -value if abs(value) == 1 else value + 1
        case float():
            return value / 2 if value else 0.5
        case list():
            return value[:-1] if value else [ADDED]
        case str() if re.match(r"\d{4}-\d\d-\d\d", value):
            return f"{date.fromisoformat(value[:10]) - timedelta(days=3000)}{value[10:]}"
        case str() if pair := next((pair for pair in _OPPOSITES if value in pair), None):
            return pair[pair[0] == value]
        case str() if re.fullmatch(r"\S+", value):
            return value[:-1] + ("2" if value[-1] == "1" else "1")
    return f"{value or ''} {ADDED}".strip()

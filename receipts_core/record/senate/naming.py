"""A bill's number with its name in brackets, for lists, tables and the lines of a trace.

    H.R. 1 (One Big Beautiful Bill Act)

`wire.item_name` gives the longer form, for a story's sentences.
"""

import re
import textwrap
from collections.abc import Iterable

_LONGEST = 90
# "a resolution “to ...”" and "a measure on aid to Ukraine": the number has already said what kind of text it is.
_KIND_OF_TEXT = re.compile(r"^(?:the|an? (?:bill|resolution|measure|amendment)(?: to \S+ \d+)?(?: on)?) ")


def number_and_name(label: str, name: str, *, topic: str | None = None, part: str | None = None) -> str:
    """Format a bill as "H.R. 1 (One Big Beautiful Bill Act)".

    `name` comes from `wire.item_name`. `topic` is used if the text has no short title. `part` names a provision.
    """
    words = "" if name.lower() == label.lower() else name.removeprefix(f"{label}, ")
    if topic and not words.startswith("the "):
        words = topic
    words = textwrap.shorten(_KIND_OF_TEXT.sub("", words), _LONGEST, placeholder="…")
    words += "”" * (words.count("“") - words.count("”"))
    inside = ": ".join(filter(None, (words, part)))
    return f"{label} ({inside})" if inside else label


def with_names(sentence: str, names: Iterable[tuple[str, str]]) -> str:
    """Add its name to each bill that the sentence first gives by number alone.

    `names` pairs a number with its `number_and_name`. Numbers start again in each Congress, so one that two bills share
    is left as it is.
    """
    pairs = set(names)
    labels = [label for label, _ in pairs]
    waiting = {label: name for label, name in pairs if labels.count(label) == 1}
    if not waiting:
        return sentence
    numbers = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))

    def name_once(mention: re.Match[str]) -> str:
        name = waiting.pop(mention["number"], None)
        return name if name and not mention["named"] else mention[0]

    alone = rf"(?<![\w.])(?<!amendment to )(?P<number>{numbers})(?![\w-])(?P<named>, (?:the|an?) (?!closest)| \()?"
    return re.sub(alone, name_once, sentence)

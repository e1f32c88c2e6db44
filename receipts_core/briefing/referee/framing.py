"""What a source says of a sentence from outside it: "Myth:" before it, a heading over it, or a rating after it."""

import re
from collections.abc import Iterator

from receipts_core.briefing.language.rows import cells, has_cells
from receipts_core.briefing.referee.quotes import Sentence, sentences_of

_UNTRUE = (
    r"myths?|misconceptions?|fiction|hoax(?:es)?|fake(?: news)?|false(?:hoods?| claims?)?|untrue|not true|wrong"
    r"|incorrect|inaccurate|misleading|[md]isinformation|debunked|lies?|pants on fire|\w+ pinocchios|fabricated"
    r"|retracted|withdrawn|satire"
)
_UNPROVEN = r"unproven|unverified|unsupported|no evidence"
_REPORTED = rf"claims?|rumou?rs?|allegations?|assertions?|hypothes[ie]s|{_UNPROVEN}"
_MARK = r"(?:(?:the|an?|common|popular|viral|top|mostly|partly|\d+|five|ten) )*(?P<mark>{})(?: ?(?:#|no\.? ?)?\d+)?"
_RATES = r"(?:(?:our |the )?(?:rating|verdict|ruling|assessment|status|fact[ -]?check)\W+|we rate (?:\w+ ){1,2})?"
_ANSWERS = re.compile(r"\W*(?:the )?(?:facts?|truth|reality|correction|answer)\b", re.IGNORECASE)
# A rating follows its claim after the name of the speaker, a date or a line of explanation.
_SENTENCES_TO_A_RATING = 3


def rated_false(sentence: Sentence) -> str | None:
    return _label(sentence, _UNTRUE) or _rating(sentence, _UNTRUE)


def only_reported(sentence: Sentence) -> str | None:
    """A claim that the source goes on to rate as true is the source's own."""
    return (
        None
        if _rating(sentence, "true|correct|accurate")
        else _label(sentence, _REPORTED) or _rating(sentence, _UNPROVEN)
    )


def _label(sentence: Sentence, words: str) -> str | None:
    """At the start of it or of its paragraph, on the line above it, or in its heading or its column's."""
    mark = _MARK.format(words)
    for earlier in _paragraph_back_from(sentence):
        if _ANSWERS.match(earlier.text):
            return None
        if found := re.match(rf"\W*{mark}\s*(?:[:–—\]]|- |\.?$)", earlier.text, re.IGNORECASE):
            # A bare "False." ends the item above; it does not open this one.
            if (earlier is sentence or not found[0].endswith(".")) and not _is_business(found, sentence):
                return found["mark"]
            break
    titles = [sentence.section, *(cells(sentence.header.text)[:1] if sentence.header else ())]
    headed = (
        re.fullmatch(rf"\W*(?:\w+ )?{mark}(?: (?:about|on) .*|:.*)?\W*", title, re.IGNORECASE) for title in titles
    )
    return next((found["mark"] for found in headed if found and not _is_business(found, sentence)), None)


def _is_business(heading: re.Match[str], sentence: Sentence) -> bool:
    """An insurer's or a court's "Claims" is a topic, and so is a library's "Fiction"."""
    return heading["mark"].lower() in ("claims", "fiction") and ":" not in heading[0] and not has_cells(sentence.text)


def _paragraph_back_from(sentence: Sentence) -> Iterator[Sentence]:
    """The sentence, those before it on its line, and then the line above if that is only a label."""
    text = sentence.passage.text
    yield sentence
    for earlier in reversed(sentences_of(sentence.passage)[: sentence.number]):
        if "\n" in text[earlier.span.end : sentence.span.start]:
            if len(earlier.text.split()) <= 3 or earlier.text.endswith(":"):
                yield earlier
            return
        yield (sentence := earlier)


def _rating(sentence: Sentence, words: str) -> str | None:
    """In a cell of its row, in brackets at its end, or standing alone soon after it."""
    rating = re.compile(rf"\W*(?P<rates>{_RATES}){_MARK.format(words)}\s*(?:[.!,;–—)\]]|$)", re.IGNORECASE)
    own = cells(sentence.text) if has_cells(sentence.text) else re.split(r"[(\[–—]| - ", sentence.text)[1:]
    if found := next(filter(None, map(rating.fullmatch, own)), None):
        return found["mark"]
    following = sentences_of(sentence.passage)[sentence.number + 1 :][:_SENTENCES_TO_A_RATING]
    for distance, later in enumerate(following):
        found = rating.match(later.text)
        # "Myth" on a line of its own opens the next item.
        if found and (found["rates"] or not (distance or re.match("(?i)myth|miscon", found["mark"]))):
            return found["mark"]
        if re.match(rf"\W*{_MARK.format(_REPORTED)}:|\W*{_RATES[:-1]}", later.text, re.IGNORECASE):
            break
    return None

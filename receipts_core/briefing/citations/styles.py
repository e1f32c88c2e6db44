"""Reads one typed reference: APA, MLA, Chicago, Harvard, Vancouver, IEEE and their near relations."""

import re

from receipts_core.briefing.citations import tuning
from receipts_core.briefing.citations.names import PARTICLES, read_authors
from receipts_core.briefing.citations.spelling import find_doi, letters, words
from receipts_core.providers.catalogues.works import Work

YEAR = r"(?:1[5-9]|20)\d\d"
UNDATED = r"n\.\s?d\.|[Ii]n press|[Ff]orthcoming"

_LINK = re.compile(r"(?:https?://|www\.|\bdoi:\s*|\barxiv:\s*|\b10\.\d{4,9}/)\S+", re.IGNORECASE)
_ACCESSED = re.compile(r"\b(?:accessed|retrieved|cited|viewed)\b:? (?:on )?[\w ,.]{0,16}?\d{4}", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*+|(?<!\w)_|_(?!\w)")
_DATE_AFTER_AUTHORS = re.compile(
    rf"\((?:{YEAR}[a-z]?(?:[,/ ][^()]{{0,24}})?|{UNDATED})\)[.,:]?\s"
    rf"|(?<=[.,] )(?:{YEAR}[a-z]?[.,:]|{UNDATED})\s(?!\d+[,( ]+\d)"
)
_QUOTED = re.compile(r"(?:^|(?<=[.,:)\d] ))(?:[“\"](.+?)[”\"]|[‘'](.+?)[’'])(?:(?<=[.,?!].)(?= |$)|(?=[.,]|$))")
_LONE_YEAR = re.compile(rf"(?<![\w–-])(?<!\d[./:])(?<!p\. )({YEAR})[a-z]?(?![\w–]|-\d{{3}}|\.\d|\(\d)")
_TITLE_END = re.compile(r"(?<!\b[A-Z]\.[A-Z])(?<!\bvs)(?<!\bv)(?<!\bSt)(?<!\bDr)(?<!\bspp)\.(?: |$)(?![^()]{0,40}\))")
_EDITION = re.compile(r" ?(?:\((?:[^()]*\b(?:ed|Vol|No|pp)\.[^()]*)\)|\[[^][]*\])$")
_VOLUME_AND_PAGE = re.compile(r"\d+ ?[,:(;] ?\d")
_JOURNAL_ALONE = re.compile(r"(?:[A-Z][a-z]{0,7}\. ){0,5}(?:[A-Z][A-Za-z]*,? ){0,2}\d+(?: ?[,(:]| [A-Z]?\d)")
# It may follow a book's editors, and may hold a year or an ordinal: "Proceedings of the 37th…".
_VENUE = re.compile(
    r"\W*(?:In:? )?(?:.{0,200}?(?:\([Ee]ds?\.?\)|\b(?:editors?|eds?)\.)[,.:]? )?"
    r"((?:[^\d,(]|\d+(?:st|nd|rd|th)\b|\d{4}(?= [A-Z]\w\w\w)|(?<=[a-z]), (?=[A-Z]\w+,? (?:and|&) ))*)"
)
_NAME_END = re.compile(r"(?<!\. )[.:] (?!\. )")
_INITIAL = re.compile(r"[^\W\da-z]\.")
_INITIALS_FIRST_BOOK = re.compile(r"((?:(?:[A-Z]\.[ -]?)+[^\s,.]+(?:,? and |, ))+)(?=[A-Z][^,.\d]* [a-z]+ [^,.\d]+\. )")
_INVERTED = re.compile(r"\w\w, (?:\w\.[ -]?)*\w$")
_MORE_NAMES = re.compile(r"\w\.|&|and |et al|\(Eds?\b")
_SURNAME = re.compile(
    rf"(?:(?:{PARTICLES}) )*[^\W\da-z][\w'’-]+(?: [A-Z][\w'’-]+)?(?:[.;]|, [^\da-z]|,? (?:and [^a-z]|&|et al|\())"
)


def read_reference(text: str) -> Work:
    """Split a reference into fields by its punctuation. The title is empty if it could not be understood."""
    if len(text) > tuning.LONGEST_REFERENCE:
        return Work()
    before, title, after = _divide(_prose(text))
    return _work(text, before, _EDITION.sub("", title.strip(" .,")), after)


def read_with_title(text: str, title: str) -> Work | None:
    """Split a reference around a known title, whose punctuation then cannot mislead. None if it is not there."""
    prose, wanted = _prose(text), letters(title)
    if not wanted or wanted not in letters(prose):
        return None
    for opening in re.finditer(r"^|[.,)] |\d{4}: |[“\"‘]", prose):
        rest = prose[opening.end() :]
        if not letters(rest[: 3 * len(title)]).startswith(wanted):
            continue
        for closing in re.finditer(r"[.?!”\"’]|,(?=[”\"’'])|', | [(\[]|$", rest):
            if letters(rest[: closing.start()]) == wanted:
                found = rest[: closing.end()].strip(" .,“”\"‘’'([")
                return _work(text, prose[: opening.end()], found, rest[closing.end() :])
    return None


def is_bare_link(text: str) -> bool:
    return not words(_prose(text).lower().removeprefix("doi"))


def _prose(text: str) -> str:
    """The reference without links and dates of access, whose digits and full stops would mislead."""
    return " ".join(_EMPHASIS.sub("", _ACCESSED.sub("", _LINK.sub("", text))).split())


def _divide(prose: str) -> tuple[str, str, str]:
    """What comes before the title, the title, and what follows."""
    date, quoted = _DATE_AFTER_AUTHORS.search(prose), _QUOTED.search(prose)
    if date and not (_names_end(prose) >= date.start() - 2 or _could_be_names(prose[: date.start()])):
        date = None
    if not (date or quoted) and (book := _INITIALS_FIRST_BOOK.match(prose)):
        return book.group(1), *_split_off_title(prose[book.end() :])
    start = date.end() if date else _names_end(prose)
    if quoted and (quoted.start() <= start or (not date and prose[: quoted.start()].endswith(", "))):
        return prose[: quoted.start()], quoted.group(1) or quoted.group(2), prose[quoted.end() :]
    title, after = _split_off_title(prose[start:])
    if date and title.startswith("by "):
        return f"{title.removeprefix('by ')} {date.group()}", prose[: date.start()], after
    # The styles of physics and chemistry give a journal, volume and page where others give a title.
    if not date and (not words(after) or _JOURNAL_ALONE.match(prose[start:])):
        return prose, "", ""
    return prose[:start], title, after


def _could_be_names(text: str) -> bool:
    """Whether the text may be authors alone, as "U.S. Dept. of Energy." is, with no title begun."""
    return not re.search(r"[“\"]|[a-z]{5}[.?] \w+ \w|\d", text) and not words(
        _split_off_title(text[_names_end(text) :])[1]
    )


def _names_end(prose: str) -> int:
    """Where a list of names stops. The full stop of an initial may or may not be the end."""
    initials_first = _INITIAL.match(prose)
    for stop in _NAME_END.finditer(prose):
        before, after = prose[: stop.start()], prose[stop.end() :]
        if not re.search(r"\b(?:[^\W\da-z]|St)$", before[-3:]):
            return stop.end()
        # After "Okafor, A." the name is whole. After "Ada B." a surname may be still to come.
        whole = _INVERTED.search(before[-40:]) or not _SURNAME.match(after)
        if whole and not initials_first and not _MORE_NAMES.match(after):
            return stop.end()
    return len(prose)


def _split_off_title(text: str) -> tuple[str, str]:
    stop = _TITLE_END.search(text)
    sentence, rest = (text[: stop.start()], text[stop.end() :]) if stop else (text, "")
    # A title that ends in a question mark has no full stop, so the journal runs on after it.
    asked = max(sentence.rfind("? "), sentence.rfind("! ")) + 1
    if asked and (_VOLUME_AND_PAGE.search(sentence[asked:]) or not re.search("[A-Za-z]{3}", rest)):
        return sentence[:asked], text[asked:]
    return sentence, rest


def _work(text: str, before: str, title: str, after: str) -> Work:
    date = _DATE_AFTER_AUTHORS.search(before + " ")
    years = re.findall(YEAR, date.group()) if date else _LONE_YEAR.findall(f"{before} {after}")
    names = before[: date.start()] if date else _LONE_YEAR.sub("", before)
    authors, more = read_authors(names.rstrip(' “"‘')) if title else ((), False)
    venue = _VENUE.match(after)
    return Work(
        title=title if words(title) else "",
        authors=authors,
        more_authors=more,
        years=tuple(dict.fromkeys(map(int, years))),
        doi=find_doi(text),
        venue=venue.group(1).strip(" .;:") if venue else "",
    )

"""Authors as the citation styles write them, and whether two spellings are one person."""

import re
from functools import lru_cache

from receipts_core.briefing.citations.spelling import words
from receipts_core.providers.catalogues.works import Author

PARTICLES = "van|von|der|den|de|del|della|di|da|dos|du|la|le|el|al|bin|ter|ten"

_ET_AL = re.compile(r"\bet\.? ?al\b\.?|\band (?:\d+ )?others\b|…|\. ?\. ?\.", re.IGNORECASE)
_ROLE = re.compile(r"\([^()]*\)|,? \b(?:eds?|editors?|trans)\b\.?\s*$|,? \b(?:Jr|Sr|II|III)\b\.?")
_SEPARATOR = re.compile(r"[,;&]|\band\b")
_SURNAMES_ONLY = re.compile(r"[^\s,.]+(?:, [^\s,.]+)*,? (?:and|&) [^\s,.]{2,}\.?")
_NOT_NAMES = {*PARTICLES.split("|"), "jr", "sr", "and", "the", "of", "for"}


def read_authors(text: str) -> tuple[tuple[Author, ...], bool]:
    """The authors in a typed list, and whether the list ends in "et al." or the like."""
    text, cuts = _ET_AL.subn(",", _ROLE.sub("", text))
    surnames_only = _SURNAMES_ONLY.fullmatch(text.strip())
    authors: list[Author] = []
    awaits_given = False
    previous = ""
    for piece in (piece.strip(" :") for piece in _SEPARATOR.split(text)):
        if not words(piece):
            continue
        given_alone = _is_initials(piece) or len(piece.split()) == 1
        if not surnames_only and awaits_given and (given_alone or not authors[-1].given):
            authors[-1], awaits_given = Author(family=previous, given=re.sub(r"(?<=[a-z]{2})\.$", "", piece)), False
        else:
            authors.append(read_name(piece))
            awaits_given = not any(map(_is_initials, piece.split())) or piece.isupper()
        previous = piece
    return tuple(authors), bool(cuts)


def read_name(text: str) -> Author:
    """One name: "Okafor, Ada", "Ada Okafor" or "Okafor AB"."""
    family, comma, given = _ROLE.sub("", text).partition(",")
    if comma:
        return Author(family=family.strip(), given=given.strip())
    parts = family.split() or [""]
    if len(parts) > 1 and _is_initials(parts[-1]) and not _is_initials(parts[0]):
        start = next(place for place, part in enumerate(parts) if _is_initials(part))
        return Author(family=" ".join(parts[:start]), given=" ".join(parts[start:]))
    start = len(parts) - 1
    while start and parts[start - 1].lower() in PARTICLES.split("|"):
        start -= 1
    return Author(family=" ".join(parts[start:]).rstrip("."), given=" ".join(parts[:start]))


def _is_initials(text: str) -> bool:
    runs = re.findall(r"[^\W\d_]+", text)
    return (
        bool(runs)
        and (text[0].isupper() or text[1:2] == ".")
        and all(len(run) == 1 or (run.isupper() and len(run) <= 3) for run in runs)
    )


def same_person(cited: Author, recorded: Author) -> bool:
    """Whether two names can be one person's. Styles shorten names, and catalogues split them in different places."""
    cited_family, cited_given = _name_words(cited.family), _name_words(cited.given)
    family, given = _name_words(recorded.family), _name_words(recorded.given)
    if cited_family and {*cited_family, *cited_given} <= {*family, *given}:
        return True
    if not set(cited_family) & set(family) and "".join(cited_family) != "".join(family):
        return False
    # Half of a double surname may have been taken for a given name, and some people go by their second name.
    ours, theirs = (
        {word[0] for word in words(author.given) if _name_words(word)[0] not in family + cited_family}
        for author in (cited, recorded)
    )
    return not (ours and theirs) or bool(ours & theirs)


@lru_cache(maxsize=4096)
def _name_words(name: str) -> tuple[str, ...]:
    """The words of a name, without particles such as "van"."""
    # Müller is also typed Mueller.
    parts = [re.sub(r"(?<=[aou])e", "", word) for word in words(name) if word not in _NOT_NAMES]
    return tuple(parts or words(name))

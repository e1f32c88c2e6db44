"""A work typed out as the style guides have it. Shares no code with the readers."""

SMALL = {"a", "an", "the", "of", "in", "on", "and", "for", "to", "with"}


def _people(fields):
    names = fields["author"].split(" and ")
    return [name.rpartition(" ")[::2] for name in names if name != "others"], "others" in names


def _headline_case(title):
    return " ".join(w if n and w in SMALL else w[:1].upper() + w[1:] for n, w in enumerate(title.split()))


def _closed(text):
    return text if text.endswith((".", "?", "!")) else text + "."


def _initials(given):
    return " ".join(part[0] + "." for part in given.split())


def _venue(fields):
    return fields.get("journal") or fields.get("booktitle") or "Preprint"


def apa(fields):
    people, more = _people(fields)
    names = [f"{family}, {_initials(given)}".strip(", ") for given, family in people]
    listed = ", ".join(names) + ", et al." if more else ", & ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return f"{_closed(listed)} ({fields['year']}). {_closed(fields['title'])} {_venue(fields)}, 12(3), 145–167."


def _first_inverted(people, more, most):
    names = [", ".join(filter(None, people[0][::-1])), *(" ".join(person) for person in people[1:])]
    if more or len(names) > most:
        return ", ".join(names[: 1 if most == 2 else 7]) + ", et al."
    return _closed(", and ".join(filter(None, [", ".join(names[:-1]), names[-1]])))


def mla(fields):
    title = _closed(_headline_case(fields["title"]))
    where = f"{_venue(fields)}, vol. 12, no. 3, {fields['year']}, pp. 145–67."
    return f"{_first_inverted(*_people(fields), 2)} “{title}” {where}"


def chicago(fields):
    title = _closed(_headline_case(fields["title"]))
    return f'{_first_inverted(*_people(fields), 10)} "{title}" {_venue(fields)} 12, no. 3 ({fields["year"]}): 145–67.'


def chicago_author_date(fields):
    title = _closed(_headline_case(fields["title"]))
    return f"{_first_inverted(*_people(fields), 10)} {fields['year']}. “{title}” {_venue(fields)} 12 (3): 145–67."


def vancouver(fields):
    people, more = _people(fields)
    names = [f"{family} {''.join(part[0] for part in given.split())[:2]}".strip() for given, family in people]
    listed = ", ".join(names[:6] + ["et al"] * (more or len(names) > 6))
    return f"{listed}. {_closed(fields['title'])} {_venue(fields)}. {fields['year']};12(3):145-67."


def ieee(fields):
    people, more = _people(fields)
    names = [f"{_initials(given)} {family}".strip() for given, family in people]
    listed = f"{names[0]} et al." if more else " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return f"{listed}, “{fields['title']},” {_venue(fields)}, vol. 12, no. 3, pp. 145–167, {fields['year']}."


def bibtex(fields):
    return "@article{key,\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()) + "}"


STYLES = {style.__name__: style for style in (apa, mla, chicago, chicago_author_date, vancouver, ieee)}

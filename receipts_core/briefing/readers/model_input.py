"""How a claim and its evidence are worded for the local model."""

import re
from collections.abc import Sequence
from dataclasses import replace

from receipts_core.briefing.language.figures import figures
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.rows import cells, has_cells
from receipts_core.briefing.language.statement import Statement, parse, span_of
from receipts_core.briefing.language.tables import label_of
from receipts_core.briefing.referee.comparison import assumed_subject
from receipts_core.briefing.referee.numbers import matching_figure, workings
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.english.quantity import as_text
from receipts_core.english.sentences import unwrapped
from receipts_core.english.units import CURRENCIES

_FILE_NAME = re.compile(r"\.\w{2,8}$")
_FOOTNOTE_MARK = re.compile(r"\[\w{1,3}\]")


def as_pair(claim: Statement, evidence: Sequence[Sentence]) -> tuple[str, str]:
    """The evidence and the claim, as the model is given them.

    It is poor at tables, rounding and sums, which code has checked. So rows become sentences, sums are stated, and the
    claim takes the source's figures.
    """
    title = _title(claim, evidence[0])
    lines = [] if any(title in sentence.text for sentence in evidence) else [title]
    for sentence in sorted(evidence, key=lambda sentence: sentence.position):
        captions = (head for head in reversed(sentence.heads) if head.said is not sentence.header)
        lines += [caption.text for caption in captions if claim.found_in(caption.said)]
        lines.append(_as_prose(claim, sentence))
    lines += [working.finding for working in workings(claim, evidence)]
    plain = (unwrapped(_FOOTNOTE_MARK.sub("", line).strip("| ")) for line in lines)
    closed = (line if line.endswith((".", "!", "?", '"', "”", ":")) else f"{line}." for line in plain if line)
    return " ".join(dict.fromkeys(closed)), _in_the_sources_figures(claim, evidence)


def _title(claim: Statement, sentence: Sentence) -> str:
    """The line that tells the model whom "we" and "he" mean."""
    if assumed := assumed_subject(claim, [sentence]):
        return f"About {claim.show(span_of(assumed))}:"
    source = sentence.source
    is_telling = not (source.is_untitled or (source.heading and _FILE_NAME.search(source.title)))
    return _FILE_NAME.sub("", source.title) if is_telling else source.heading


def _as_prose(claim: Statement, row: Sentence) -> str:
    """A table's row as sentences, such as "Revenue, 2025: $1,234 million." Prose is left as it is."""
    if not has_cells(row.text) and not any(figure.heading for figure in row.figures):
        return row.text
    if not row.figures:
        titles = cells(row.header.text) if row.header else []
        return ", ".join(f"{title}: {cell}" for title, cell in zip(titles, cells(row.text), strict=False)) or row.text
    meant = [found[1] for mine in figures(claim) if (found := matching_figure(claim, mine, [row]))]
    meant += [used.figure for working in workings(claim, [row]) for used in working.used]
    label = label_of(row.said)
    currency = next((quantity.unit for quantity in claim.quantities if quantity.unit in CURRENCIES), "")
    # "Net loss: minus $5" would be a double negative.
    minus = "minus " if "(" in label or lexicon().negative.isdisjoint(parse(label).stems) else ""
    return " ".join(
        f"{label}, {f.heading}: {minus * f.bracketed}{as_text(replace(f.quantity, unit=f.quantity.unit or currency))}."
        for f in row.figures
        if f in meant or not meant
    )


def _in_the_sources_figures(claim: Statement, evidence: Sequence[Sentence]) -> str:
    """The claim with each figure as the source gives it: "more than 50 reviews" becomes "54 reviews"."""
    text = claim.text
    for mine in reversed(figures(claim)):
        if found := matching_figure(claim, mine, evidence):
            sentence, theirs = found
            in_my_unit = replace(theirs.quantity, unit=mine.quantity.unit)
            figure = as_text(in_my_unit) if theirs.heading else sentence.said.show(theirs.quantity.span)
            text = text[: mine.quantity.span.start] + figure + text[mine.quantity.span.end :]
    return unwrapped(_FOOTNOTE_MARK.sub("", text))

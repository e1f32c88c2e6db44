"""One claim's quotes and rule outcomes, as the result and the labelling screen both show them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from app.ui.briefing.source_page import QuoteInSource
from app.ui.briefing.styles import RULE_STYLES, VERDICT_STYLES
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Link
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.section import Section
from app.ui.widgets.surfaces import Icon, Notice
from app.ui.widgets.text import MarkedQuote, Text, set_tooltip, shortened
from receipts_core.briefing.evidence import Source
from receipts_core.briefing.language.rows import cells, has_cells
from receipts_core.briefing.result import NOT_TRUSTED, ClaimResult, Quote, RuleOutcome, part_in_words

_WIDEST_TABLE = 5


def one_line(text: str) -> str:
    return " ".join(text.split())


def quote_widgets(claim: ClaimResult, sources: Sequence[Source] = (), *, labelled: bool = True) -> list[QWidget]:
    """A widget for each quote, shown in its context. Without `labelled`, no caption gives the verdict away."""
    lead = "Nearest: " if labelled and claim.verdict == "needs_check" and not claim.opposing else ""
    files = {source.id: source for source in sources if source.origin and not source.url}
    groups = _group_table_rows(claim.quotes)
    # A table's caption is on show with its rows, and needs no picture of its own.
    shown = [
        _quote_widget(g, lead, files if g is groups[0] or g[0].text.endswith((".", "”", '"', "|")) else {})
        for g in groups
    ]
    return [*shown, _quote_widget([claim.opposing], "Against that: " * labelled, files)] if claim.opposing else shown


def _group_table_rows(quotes: Sequence[Quote]) -> list[list[Quote]]:
    """Rows of one width from one source are shown as one table, with the headings on top."""
    groups: dict[object, list[Quote]] = {}
    for quote in quotes:
        key = (quote.source_id, len(cells(quote.text))) if has_cells(quote.text) else quote
        groups.setdefault(key, []).append(quote)
    return [sorted(group, key=lambda quote: quote.start) for group in groups.values()]


def _quote_widget(quotes: Sequence[Quote], lead: str, files: dict[str, Source]) -> QWidget:
    quote = quotes[-1]
    source = Text(f"{lead}{shortened(quote.source, 90)}" + (f", {quote.place}" if quote.page else ""), "small")
    set_tooltip(source, f"SHA-256 {quote.fingerprint}")
    link = row(Link("Open the page", quote.url), STRETCH) if quote.url else None
    in_place = QuoteInSource(quote, files[quote.source_id]) if quote.source_id in files else None
    words = _table(quotes) if has_cells(quote.text) else _quote_in_context(quote)
    return boxed(column(source, words, in_place, link, gap=TIGHT))


def _quote_in_context(quote: Quote) -> QWidget:
    # A heading has no full stop, and would run into the sentence beside it.
    before, after = (one_line(text) if text.endswith((".", "”", '"')) else "" for text in (quote.before, quote.after))
    return MarkedQuote(f"{before} {one_line(quote.text)} {after}".strip(), one_line(quote.text), context=110)


def _table(rows: Sequence[Quote]) -> QWidget:
    table = _grid()
    lines = [cells(quote.text) for quote in rows]
    # A wide row would not fit the pane, so it is turned on its side.
    for down, line in enumerate(lines if len(lines[0]) <= _WIDEST_TABLE else zip(*lines, strict=True)):
        for across, cell in enumerate(line):
            table.addWidget(Text(cell, "body" if down and across else "strong"), down, across)
    return boxed(table)


def _grid() -> QGridLayout:
    table = QGridLayout()
    table.setContentsMargins(0, 0, 0, 0)
    table.setHorizontalSpacing(GAP)
    table.setVerticalSpacing(TIGHT)
    return table


def working_and_parts(claim: ClaimResult) -> list[QWidget]:
    """Widgets for any arithmetic behind the verdict, and for which parts of the claim the sources support."""
    shown: list[QWidget] = [Notice(" ".join(claim.working), title="The working")] if claim.working else []
    if not claim.listed_parts:
        return shown
    table = _grid()
    table.setColumnStretch(1, 1)
    for line, part in enumerate(claim.listed_parts):
        tone, icon, _ = RULE_STYLES["passed"] if part.borne_out else VERDICT_STYLES["needs_check"]
        table.addWidget(Icon(icon, tone, 14), line, 0, Qt.AlignmentFlag.AlignTop)
        table.addWidget(Text(part_in_words(part), "small", None if part.borne_out else tone), line, 1)
    return [*shown, boxed(table)]


def reviewer_notes(claim: ClaimResult) -> list[QWidget]:
    said = {NOT_TRUSTED: claim.untrusted_reason, f"Corrected by {claim.reader}": claim.reviewer_reason}
    notices: list[QWidget] = [Notice(shortened(words, 600), title=who) for who, words in said.items() if words]
    return [Text(f"Read as: {one_line(claim.read_as)}", "small"), *notices] if claim.read_as else notices


def rule_outcomes(claim: ClaimResult) -> list[QWidget]:
    """A line for each rule that failed or was overruled, and the table of all of them folded away."""
    lines: list[QWidget] = [
        Text(_said(rule), "small", RULE_STYLES[rule.outcome].tone)
        for rule in claim.rules
        if rule.outcome in ("failed", "overruled")
    ]
    return [*lines, Section("Every test of the quotes", partial(_rule_table, claim))] if claim.rules else []


def _said(rule: RuleOutcome) -> str:
    return f"Overruled by the reviewer. {rule.sentence}" if rule.outcome == "overruled" else rule.sentence


def _rule_table(claim: ClaimResult) -> QWidget:
    table = _grid()
    table.setColumnStretch(2, 1)
    for line, rule in enumerate(claim.rules):
        tone, icon, _ = RULE_STYLES[rule.outcome]
        failed = rule.outcome == "failed"
        name = Text(f"{rule.id} {rule.name}", "small", tone if failed else None, wrap=False)
        name.setAccessibleName(f"{rule.id} {rule.name}: {rule.outcome.replace('_', ' ')}")
        table.addWidget(Icon(icon, tone, 14), line, 0, Qt.AlignmentFlag.AlignTop)
        table.addWidget(name, line, 1, Qt.AlignmentFlag.AlignTop)
        table.addWidget(Text(_said(rule), "small", tone if failed else None), line, 2)
    return boxed(table)

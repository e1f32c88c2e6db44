"""One claim's receipts and rules, as the result and the labelling screen both show them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from app.ui.briefing.looks import RULE_LOOKS
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Link
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.surfaces import Icon, Notice
from app.ui.widgets.text import MarkedQuote, Text, shortened, tip
from receipts_core.briefing.result import NOT_TRUSTED, ClaimResult, Quote


def one_line(text: str) -> str:
    return " ".join(text.split())


def receipts(claim: ClaimResult, *, labelled: bool = True) -> list[QWidget]:
    """Each quote among its neighbouring sentences. Unless `labelled`, nothing hints at the verdict."""
    if not labelled:
        return [_receipt(quote, "") for quote in filter(None, [*claim.quotes, claim.opposing])]
    lead = "Nearest: " if claim.verdict == "needs_check" and not claim.opposing else ""
    shown = [_receipt(quote, lead) for quote in claim.quotes]
    return [*shown, _receipt(claim.opposing, "Against that: ")] if claim.opposing else shown


def _receipt(quote: Quote, lead: str) -> QWidget:
    source = Text(f"{lead}{shortened(quote.source, 90)}" + (f", page {quote.page}" if quote.page else ""), "small")
    tip(source, f"SHA-256 {quote.fingerprint}")
    # A heading has no full stop, and would run into the sentence beside it.
    before, after = (one_line(text) if text.endswith((".", "”", '"')) else "" for text in (quote.before, quote.after))
    passage = MarkedQuote(f"{before} {one_line(quote.text)} {after}".strip(), one_line(quote.text), context=110)
    link = row(Link("Open the page", quote.url), STRETCH) if quote.url else None
    return boxed(column(source, passage, link, gap=TIGHT))


def remarks(claim: ClaimResult) -> list[QWidget]:
    said = {NOT_TRUSTED: claim.untrusted_reason, f"Corrected by {claim.reader}": claim.reviewer_reason}
    notices: list[QWidget] = [Notice(shortened(words, 600), title=who) for who, words in said.items() if words]
    return [Text(f"Read as: {one_line(claim.read_as)}", "small"), *notices] if claim.read_as else notices


def rule_table(claim: ClaimResult) -> QWidget:
    table = QGridLayout()
    table.setContentsMargins(0, 0, 0, 0)
    table.setHorizontalSpacing(GAP)
    table.setVerticalSpacing(TIGHT)
    table.setColumnStretch(2, 1)
    for line, rule in enumerate(claim.rules):
        tone, icon, _ = RULE_LOOKS[rule.outcome]
        failed = rule.outcome == "failed"
        name = Text(f"{rule.id} {rule.name}", "small", tone if failed else None, wrap=False)
        name.setAccessibleName(f"{rule.id} {rule.name}: {rule.outcome.replace('_', ' ')}")
        sentence = f"Overruled by the reviewer. {rule.sentence}" if rule.outcome == "overruled" else rule.sentence
        table.addWidget(Icon(icon, tone, 14), line, 0, Qt.AlignmentFlag.AlignTop)
        table.addWidget(name, line, 1, Qt.AlignmentFlag.AlignTop)
        table.addWidget(Text(sentence, "small", tone if failed else None), line, 2)
    return boxed(table)

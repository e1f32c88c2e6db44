"""The promises in a spreadsheet: one a row, under a header that names the senator and the promise."""

from pathlib import Path

from receipts_core.sheets.statements import Layout, StatementRow, read_statements

PromiseRow = StatementRow

_PROMISES = Layout(
    noun="promise",
    headings={
        "senator": ("senator", "senator name", "name of senator", "bioguide", "bioguide id", "member", "who", "name"),
        "text": ("promise", "promise text", "campaign promise", "pledge", "statement", "quote", "text"),
    },
)


def read_promises(path: Path, *, day_first: bool | None = None) -> list[PromiseRow]:
    return read_statements(path, _PROMISES, day_first=day_first)

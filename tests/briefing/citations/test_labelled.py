"""Labelled references, with the real ones as the library."""

import json

import pytest

from receipts_core.briefing.documents import pasted
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.citations import check_citations
from tests.briefing.citations.retyping import STYLES, bibtex


@pytest.mark.parametrize("style", ["apa", "mla", "chicago"])
async def test_real_works_match_when_retyped_and_no_fabricated_one_does(shared, workspace, tmp_path, style):
    lines = (shared / "formats/citations/walters-wilder.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    real = [row for row in rows if row["label"] == "real"]
    (library := tmp_path / "library.bib").write_text("\n".join(bibtex(row["fields"]) for row in real), "utf-8")
    listed = pasted("\n".join(STYLES[style](row["fields"]) for row in rows))
    findings = (await final(check_citations(workspace, listed, library))).result["references"]
    matched = [row["label"] for row, finding in zip(rows, findings, strict=True) if finding["outcome"] == "matches"]
    assert set(matched) == {"real"}
    assert len(matched) >= 0.95 * len(real)

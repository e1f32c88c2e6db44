from contextlib import closing

import pytest

from receipts_core.record.lookup.whole_senate import WholeSenateRecord
from receipts_core.record.search import Pool
from receipts_core.record.storage import open_sample


@pytest.mark.parametrize("congresses", [(), (119,)])
def test_each_senator_gets_what_their_own_search_finds(congresses):
    terms, found = ["stock trading", "tax", "bill"], 0
    with closing(open_sample()) as record, closing(open_sample()) as other:
        shared = WholeSenateRecord(other)
        for bioguide in record.senators:
            pool = Pool(sponsor=bioguide, congresses=congresses)
            assert shared.titles(pool) == record.titles(pool)
            hits = shared.keyword_search(terms, pool, 2)
            assert hits == record.keyword_search(terms, pool, 2)
            found += len(hits)
    assert found

from contextlib import closing

import pytest

from receipts_core.record.dealing import DealtRecord
from receipts_core.record.search import Pool
from receipts_core.record.shelf import open_sample


@pytest.mark.parametrize("congresses", [(), (119,)])
def test_each_senator_is_dealt_what_their_own_search_finds(congresses):
    terms, found = ["stock trading", "tax", "bill"], 0
    with closing(open_sample()) as record, closing(open_sample()) as other:
        dealt = DealtRecord(other)
        for bioguide in record.senators:
            pool = Pool(sponsor=bioguide, congresses=congresses)
            assert dealt.titles(pool) == record.titles(pool)
            hits = dealt.keyword_search(terms, pool, 2)
            assert hits == record.keyword_search(terms, pool, 2)
            found += len(hits)
    assert found

from receipts_core.matching.word_reader.reader import OfflineReader
from receipts_core.vote_claims.search.subjects import Search


def search_by_name(library, guide):
    return Search(library, guide, OfflineReader(), OfflineReader())

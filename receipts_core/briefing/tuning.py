"""Every tunable number of the briefing desk, with the reason for its value."""

from receipts_core.english.sentences import LONGEST_SENTENCE

RULES_VERSION = 1
"""Raise it whenever the same evidence and readings would be decided otherwise. Every run is stamped with it."""

# Reading

LIGHT_WORD_WEIGHT = 0.25
"""What a word such as "became" or "located" counts for beside one that carries the claim."""

SHARED_ROOT = 6
"""Letters. Stems that agree this far are one word to a reader ("photograph", "photographer")."""

# Search

SENTENCES_RETRIEVED = 12
"""For each claim. R9 sees only what was retrieved, and a model is paid to read all of it."""

SOURCES_FILLED = 3
"""How many of the leading sources are searched again for the words that their best sentences lack."""

LONGEST_TABLE = 60
"""Rows. How far above a row its years and its "in millions" are looked for."""

MOST_HEADS = 5
"""Lines that a row is read with: its section, its years, its periods, its scale and its caption."""

LONGEST_HEADING = 150
"""Characters. A first line longer than this is prose, not the name of the document."""

# The referee

ATTEMPTS = 3
"""A first try, a second that is told why the first failed, and a last that may argue the opposite."""

MOST_QUOTES = 6
"""Most true claims need two to four sentences. With many more, any words at all could be gathered."""

SAME_MATTER = 3
"""A sentence that has this many of a claim's words, numbers and dates is about the same matter."""

PASSING_MENTION = 2
"""With fewer, the offline reader quotes it only for a name, a number or a date."""

# How far a paraphrase may stray. Chosen on WiCE and VitaminC to keep false claims under the limit.
# Numbers, dates, names and past events are never excused.

PARAPHRASE_SHARE = 0.55
"""The share of a claim that the main quotes may lack. Most of that must still be in the other quotes."""

SHORT_CLAIM_MARGIN = 1.5
"""Words taken off that allowance. In a short claim, every word is the point."""

MOST_MISSING = 3.0
"""Words. However long the claim, no more may be absent from all the quotes."""

MOST_MISSING_SHARE = 0.6
"""Nor more than this share of its ordinary words: names and figures alone do not say what happened."""

FURTHER_QUOTE_WORDS = 3
"""How many new words of the claim a third or later quote must bring together to count as a main one."""

# Limits

MOST_FILES = 5_000
MOST_SOURCE_TEXT = 50_000_000
"""Characters, or about 15,000 pages. Past either limit, somebody has chosen their whole disk by mistake."""

LONGEST_REPORT = 2_000_000
"""Characters, or about 600 pages and 15,000 claims."""

LONGEST_CLAIM = LONGEST_SENTENCE

COPY_SHARE = 0.7
"""A file that holds every claim of the report, and of which the report is this much, is a copy with page furniture."""

CLAIMS_AT_ONCE = 4
"""Enough to hide a model's latency without tripping a provider's rate limit."""

WEB_RESULTS = 6
"""Pages for each search."""

WEB_SECONDS = 45.0
"""The Linkup SDK has no time limit of its own."""

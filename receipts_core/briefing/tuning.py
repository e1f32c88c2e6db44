"""Every tunable number of the briefing desk, with the reason for its value."""

from receipts_core.english.sentences import LONGEST_SENTENCE

RULES_VERSION = 3
"""Raise it whenever the same evidence and readings would be decided otherwise. Every run is stamped with it."""

# Reading

LIGHT_WORD_WEIGHT = 0.25
"""What a word such as "became" or "located" counts for beside one that carries the claim."""

SHARED_ROOT = 6
"""Letters. Stems that agree this far are one word to a reader ("photograph", "photographer")."""

# Search

SENTENCES_RETRIEVED = 12
"""For each claim. R9 sees only what was retrieved, and a model is paid to read all of it."""

SENTENCES_FOR_A_PART = 3
"""Further sentences for each part of the claim: the nearest in meaning."""

COMPARED_WHOLE = 300
"""Sentences, or about ten pages. Up to this size every sentence is compared for meaning, which takes a second."""

SENTENCES_COMPARED = 25
"""In longer sources, how many of the best by keyword are compared for meaning."""

SOURCES_FILLED = 3
"""How many of the leading sources are searched again for the words that their best sentences lack."""

LONGEST_TABLE = 60
"""Rows. How far above a row its years and its "in millions" are looked for."""

MOST_HEADS = 5
"""Lines that a row is read with: its section, its years, its periods, its scale and its caption."""

LONGEST_RATING = 35
"""Characters, enough for "We rate this claim Mostly False"."""

LONGEST_HEADING = 150
"""Characters. A first line longer than this is prose, not the name of the document."""

# The referee

ATTEMPTS = 3
"""A first try, a second that is told why the first failed, and a last that may argue the opposite."""

MOST_QUOTES = 6
"""Most true claims need two to four sentences. With many more, any words at all could be gathered."""

# The offline reader

MOST_PARTS = 4
"""A claim with more clauses than this is more likely a list that was divided wrongly."""

QUOTES_FOR_A_PART = 4
"""The model's time grows with what it reads, and so does its readiness to join unrelated sentences. More are quoted
only for a figure, a date or a name."""

SENTENCES_WEIGHED = 20
"""Of those retrieved, the nearest. No further one is quoted."""

LEAST_APPEAL = 0.1
"""The share of a claim's words that a sentence has, plus its nearness in meaning. With less it is not shown."""

APPEAL_WEIGHT = 2
"""In choosing a further quote, what its appeal counts for beside the number of words that it adds."""

MOST_TOKENS = 320
"""Of evidence, for one part. A third of a second on two cores."""

USUAL_EVIDENCE = 50
"""Words, or two sentences."""

LENGTH_ALLOWANCE = (0.5, 1.5)
"""The model is surer of a claim beside one sentence than of an equally true one beside four. So its odds are scaled by
the evidence's length over the usual length, within these limits."""

SURE_ENOUGH = 0.21
"""The local model's confidence at which a part is borne out. It is shy, and the referee catches much of what it gets
wrong. Chosen on WiCE and VitaminC, to keep false claims under 8 and 6 in 100."""

WORD_IN_DOUBT = 0.5
"""How sure the model must be that a word is unfounded for it to be pointed out."""

# Limits

MOST_FILES = 5_000
MOST_SOURCE_TEXT = 50_000_000
"""Characters, or about 15,000 pages. Past either limit, somebody has chosen their whole disk by mistake."""

LONGEST_REPORT = 2_000_000
"""Characters, or about 600 pages and 15,000 claims."""

LONGEST_CLAIM = LONGEST_SENTENCE

MOST_FIGURES = 24
"""Figures and dates in one claim, or one sentence of prose. More are a list, and each would be set beside each."""

COPY_SHARE = 0.7
"""A file that holds every claim of the report is a copy if they are this much of its length and of its own claims."""

CLAIMS_AT_ONCE = 4
"""Enough to hide a model's latency without tripping a provider's rate limit."""

WEB_RESULTS = 6
"""Pages for each search."""

WEB_SECONDS = 45.0
"""The Linkup SDK has no time limit of its own."""

"""Every tunable number of the record, with the reason for its value."""

from receipts_core.files import MEGABYTE

PASSAGE_WORDS = 90
"""With a title in front, about what the embedding model reads at once."""

TITLE_WEIGHT, TOPIC_WEIGHT, SUMMARY_WEIGHT = 3.0, 0.5, 1.0
"""A title says what a text is for. A summary also names what it merely touches, and subject terms even more so."""

EMBEDDED_PASSAGES_VOTED = 12
"""A summary that runs past a thousand words is an omnibus. Keyword search still covers all of it."""

EMBEDDED_PASSAGES_UNVOTED = 1
"""Bills with no vote are nearly all of the record, and their opening says what they do."""

SAME_TEXT_WORDS = 8
"""A summary shorter than this is too general to show that two items share a text."""

PACK_FILE_LIMIT = 1000 * MEGABYTE
"""For one file of a pack once unpacked. Two Congresses take under 30 MB."""

PACK_ROW_LIMIT = 20 * MEGABYTE
"""An omnibus with a summary of every version takes a few MB."""

SAFE_TYPO_LETTERS = 7
"""One slip in a shorter surname often spells somebody else's (Carter, Carper), so it needs a second clue."""

STALE_AFTER_DAYS = 45
"""Longer than the August recess, so that a quiet Senate does not set off the warning."""

"""Every tunable number of the record, with the reason for its value."""

from receipts_core.disk.files import MEGABYTE

PASSAGE_WORDS = 90
"""The length of a passage. With a title in front, it is about what the embedding model reads at once."""

TITLE_WEIGHT, TOPIC_WEIGHT, SUMMARY_WEIGHT = 3.0, 0.5, 1.0
"""A title says what a text is for. A summary also names what it merely touches, and subject terms even more so."""

EMBEDDED_PASSAGES_VOTED = 12
"""A summary that runs past a thousand words is an omnibus. Keyword search still covers all of it."""

EMBEDDED_PASSAGES_UNVOTED = 1
"""Bills with no vote are nearly all of the record, and their opening says what they do."""

SAME_TEXT_WORDS = 8
"""A summary shorter than this is too general to show that two items share a text."""

PACK_FILE_LIMIT = 1000 * MEGABYTE
"""The size limit for one unpacked file of a pack. Two Congresses take under 30 MB."""

PACK_ROW_LIMIT = 20 * MEGABYTE
"""An omnibus with a summary of every version takes a few MB."""

SAFE_TYPO_LETTERS = 7
"""A typo in a shorter surname often spells another (Carter, Carper), so it is accepted only with a second word."""

STALE_AFTER_DAYS = 45
"""Longer than the August recess, so that a quiet Senate does not set off the warning."""

SAME_VERSION_OVERLAP = 0.5
"""Two versions of a bill whose summaries open with less than this share of words in common are different texts."""

SOURCE_FILE_LIMIT = 64 * MEGABYTE
"""The size limit for one unpacked official file. The historical legislators take 14 MB, and an omnibus a few."""

SOURCE_ZIP_LIMIT, SOURCE_ZIP_UNPACKED_LIMIT = 500 * MEGABYTE, 5000 * MEGABYTE
"""Several times what a Congress's twenty thousand bills take."""

MOST_FOLDER_FILES = 200_000
"""Ten Congresses of bills. Beyond it, somebody has chosen their whole disk."""

PAUSE_SECONDS = 0.25
"""The pause between requests to one site. Two Congresses of roll calls then take about seven minutes."""

ATTEMPTS = 3
"""Attempts at one file, when the failures may be temporary."""

MOST_FAILURES = 9
"""Requests failing in a row, after which a site is taken to be down and is left alone."""

LONGEST_WAIT_SECONDS = 120
"""A site that asks for a longer wait is left for the next sync."""

TIMEOUT_SECONDS = 15
"""How long a site may stay silent. It is also the longest that Cancel can take."""

ZIP_WORTH_IT = 200
"""With more changed bills than this, one zip is kinder to GovInfo than a request for each."""

MOST_SINGLE_BILLS = 300
"""The most bills of one kind fetched singly in one sync. More are needed only if a zip failed; the next may work."""

NEW_SESSION_DAYS = 90
"""A session opens on January 3 and may not vote for weeks. After this long, finding no votes is a fault."""

SMALLEST_PARTY = 5
"""Fewer colleagues than this, as independents have, make no party line to break with."""

"""Every number that the vote-claims desk can be tuned by, with the reason for its value."""

RULES_VERSION = 2
"""Raise it whenever the same stored evidence would be decided otherwise."""

LONGEST_CLAIM = 1_000
"""Characters. A claim is a sentence; anything longer is a script, which is taken apart first."""
LONGEST_FIELD = 300
LONGEST_SOURCE = 500
LONGEST_SCRIPT = 200_000
"""Characters: some three hours of talk."""

HEDGE_POINTS = 2
"""A hedged share ("about 40%") is right within this many percentage points."""
HEDGE_SHARE = 0.1
"""A hedged count ("nearly 100 votes") is right within this share of itself, or within one."""
STALE_DAYS = 45
"""A record that ends this many days before a claim's period does is missing votes.

It is longer than the August recess.
"""
FEWEST_RANKED = 0.2
"""A senator who sat for under this share of a period's roll calls is left out of its ranks and medians."""

SURE = 0.85
"""The confidence that a match by subject needs before it can make a claim inaccurate."""
SURE_SPREAD = 0.05
"""A match this far below the best one is more likely the subject's neighbour, so it is never sure."""
TEXTS_READ = 6
"""How many texts a reader is shown. The right one is nearly always among them, and each one costs time or money."""
TEXTS_COUNTED = 12
"""How many texts are read for a claim that counts votes, where every text matters. Copies count as one."""
TOPIC_TEXTS = 8
"""How many texts are listed for a senator's votes on a topic, when the vote guide lacks the topic's words."""
CLOSE_TEXTS_SHOWN = 5
"""How many texts that are close to the subject, but not counted, are listed."""
NAMES_LISTED = 6
"""How many names a sentence lists before "and 12 others"."""

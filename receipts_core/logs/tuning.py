"""Every tunable number of the log desk, with the reason for its value."""

from receipts_core.disk.files import MEGABYTE

RULES_VERSION = 3
"""Raise it whenever the same evidence and readings would be decided otherwise. Every run is stamped with it."""

LARGEST_LOG = 250 * MEGABYTE
"""A log is held twice, as written and as a terminal would show it. This much still fits a small laptop."""
LARGEST_STRUCTURED = 60 * MEGABYTE
"""JSON and XML take several times their size to parse. A day's agent transcript is a few megabytes."""
MOST_STEPS = 30_000
"""Far more commands than any one job runs. Each costs a fixed time to look at, and this many take a few seconds."""
MOST_LINES = 25_000_000
"""Each line also costs time. The largest log reaches this only if its lines average under ten characters."""
LONGEST_QUESTION = 1_000
"""A paragraph. Anything longer is a log pasted into the wrong box."""

BLOCK_BYTES = 64_000
"""Lines are decoded a block at a time, so that one emoji does not widen a whole log fourfold in memory.
A line longer than this is kept by its two ends."""
LONGEST_READ_LINE = 2_000
"""Rules look at this much of a line. Results are short; what is longer is minified code or a dump."""
LONGEST_COMMAND = 4_000
"""Enough for a pipeline with a small script in it."""
LONGEST_HEREDOC = 2_000
"""How many lines to look ahead for the end of a here-document before taking it for a stray `<<`."""

RESULT_TAIL = 200
"""A check states its result as it ends, so values and result words are sought in this many last lines."""
SHORT_TAIL = 30
"""How many last lines of a step are compared with the question, to tell whether it is about the same thing."""
ENDING_LINES = 40
"""A CI job's exit line is followed by no more than a few lines of clean-up."""
CRASH_TAIL = 12
"""An exception this near the end of a step ended it. One further up may have been caught and logged."""
CRASH_ABOVE = 3
"""A runner that died prints its empty summary straight under the exception."""
SAME_SUMMARY = 30
"""Runners that list failed tests between their counts keep those counts within this many lines."""
CAUSE_WINDOW = 1_500
"""How far above a failure its cause is sought. A long stack trace runs to a few hundred lines."""
CAUSE_GAP = 60
"""Errors this close together belong to one failure, with a stack trace between them."""
MOST_CHECKS = 12
"""How many of the latest checks are compared and listed. Earlier ones could not decide the answer."""
LEAST_RELEVANCE = 0.6
"""A check that matches less than this share of what the best one matches is about something else."""

WHOLE_EXCERPT = 300
"""A record of up to this many lines goes into its trace whole."""
EXCERPT_CONTEXT = 25
"""Otherwise this many lines are kept on each side of a cited one: a screenful."""
LONGEST_CONTEXT_LINE = 500
"""Lines kept only as context are cut here. Cited lines are kept whole."""
LONGEST_CLAIM = 400
MOST_CLAIMS = 3
"""How many of an agent's last messages are searched for claims, and how many claims are kept."""
LONGEST_PROMPT = 200_000
"""Characters, about 60,000 tokens. A model is given a whole record or none of it."""
LARGEST_SET = 200 * MEGABYTE
"""A labelled set or a saved comparison, unpacked. A thousand CI logs take about 40 MB."""

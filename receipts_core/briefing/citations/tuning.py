"""Every number that citations mode can be tuned by, with the reason for its value."""

from receipts_core.disk.files import MEGABYTE

RULES_VERSION = 3
"""Raise it whenever the same evidence and readings would be decided otherwise. Every run is stamped with it."""

LIBRARY_LIMIT = 50 * MEGABYTE
"""A reference manager's export of 25,000 works with abstracts."""
MOST_WORKS = 100_000
"""In a library. Reference managers themselves slow down before this."""
MOST_REFERENCES = 2_000
"""A long thesis has under a thousand. More than this is a library given as the list by mistake."""
LINES_PER_ENTRY = 10
"""A text with more lines than this for each entry allowed is refused. In a narrow column an entry takes five."""
LONGEST_REFERENCE = 5_000
"""Characters, enough for two hundred authors. Anything longer is prose, or a list that could not be split."""
LONGEST_QUERY = 600
"""Characters sent to a catalogue's search. Servers refuse very long addresses."""

NEAR_TITLE = 85
"""Similarity out of 100 at which a title is the same one with a slip: about one word changed in eight."""
RELATED_TITLE = 60
"""Enough when the DOI agrees too, and enough to be shown as the nearest record to one that was not found."""
DISTINCTIVE_WORDS = 6
"""A shorter title ("Social capital and health") is shared by unrelated works, so it needs an author too."""
SPELLING_LETTERS = 5
"""In words this long, one letter is spelling (ageing, aging). In shorter ones it is another word (rat, cat)."""
PRINT_LAG = 1
"""Years by which print may follow a preprint or publication online."""
SHORTLIST = 100
"""Library entries whose titles are compared with each reference: those that share its rarest words."""
CANDIDATES = 5
"""Library entries compared field by field with each reference: enough for a work's editions and reprints."""

LINES_TO_A_DATE = 6
"""A "References" heading is the real one, not a line of the contents, if a date follows within this many lines."""
NUMBERING_GAP = 5
"""A numbered list may skip this far where entries were deleted. A larger jump is a page number on a wrapped line."""
WHOLE_LINES = 0.7
"""When this share of lines each hold a date and end as a reference does, the list is not wrapped."""
AUTHORS_SHOWN = 8

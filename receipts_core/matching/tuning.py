"""Every number that search and the offline readers can be tuned by, with the reason for its value."""

# Floors

RELEVANCE_FLOOR = 0.5
"""Below this strength, less than half of what the promise names is in the text."""
CONFIDENCE_FLOOR = 0.7
"""A reading under this is withheld, with its evidence still shown."""

# Retrieval

TEXTS_READ = 10
"""The right text is nearly always among the ten best, and each further one is more paid calls."""
OWN_BILLS_READ = 3
"""Of those ten. Votes get the rest, so that hundreds of cosponsorships cannot crowd one out."""
VEHICLES_READ = 2
"""An omnibus has a passage on everything, so without a limit they would take every place."""
CANDIDATES = 60
"""From each search. Deep enough to hold every copy of a resolution that is offered a dozen times."""
FUSION_DAMPING = 10
"""Reciprocal rank fusion's constant. The usual 60 suits long lists; here only the first few places matter."""
RELATED_SHARE = 0.6
"""An unread item counts as related if its keyword score is this share of the best one's."""
WHOLE_SUMMARY = 6_000
"""Characters. A summary up to this length, as nearly all single-subject ones are, is read whole."""
NEAREST_PASSAGES = 4
"""Of a longer summary, read beside its opening."""

# Traits of a text

SPRAWLING_SUMMARY = 30_000
"""Characters. A summary this long is of hundreds of sections, and a vote on the bill is not a vote on each."""
TITLE_AGREEMENT = 0.25
"""A title is at odds with a summary that has less than this share of its words."""

# The word reader

DIRECT_COVERAGE = 0.72
"""The weighted share of a promise's terms that a text must hold. Loose speech always leaves a word or two over."""
UNRELATED_COVERAGE = 0.35
"""Below this, a text shares a word with the promise and no more."""
SENTENCE_COVERAGE = 0.6
"""A sentence is read for direction only if it and the titles hold this much, so that it is about the same thing."""
SUSTAINED_MENTIONS = 3
"""A long bill that has the promise's terms in this many sentences deals with them, whatever it does to them."""
NAME_WEIGHT = 1.0
"""Of a name, and of the very thing that the promise acts on."""
POLICY_WORD_WEIGHT = 0.7
"""Of a word that the taxonomy uses somewhere."""
WORD_WEIGHT = 0.4
"""Of any other word, which a bill will often put differently."""
OPERATOR_WEIGHT = 0.15
"""Of a word such as "ban" or "phony", which says little of the subject."""
LEADING_PHRASES = 3
"""Terms after this many phrases, counted from the object, are on the side."""
NEAR_WORDS = 4
"""The most words of its own that a text may put between an operator and the promise's object."""
SIDE_WEIGHT = 0.5
"""The share kept by a term that only says whose or who ("the agency's rule", "people who...")."""
PART_OF_A_NAME = 0.6
"""The most that some of a name's words can be worth, against the whole name."""

NAMED_CONFIDENCE = 0.95
"""The promise names the bill or nominee, so only its own stance can be misread."""
HEADLINE_CONFIDENCE = 0.9
"""The operator acts on the object in a title or in the summary's first sentence."""
DETAIL_CONFIDENCE = 0.8
"""It does so further down, where a sentence may be an exception to the main point."""
NEAR_CONFIDENCE = 0.74
"""It acts on something of the object's ("grants for rail"). Enough with a summary, and not with a title alone."""
ENQUIRY_CONFIDENCE = 0.7
TITLE_ONLY_PENALTY = 0.12
"""A purpose stated by the sponsor, with no summary to bear it out, stays just above the floor."""
CONTRARY_DETAIL_PENALTY = 0.08

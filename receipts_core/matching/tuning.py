"""Every number that search and the offline readers can be tuned by, with the reason for its value."""

# Floors

RELEVANCE_FLOOR = 0.5
"""Below this strength, less than half of what the promise names is in the text."""
CONFIDENCE_FLOOR = 0.7
"""A reading under this is withheld, with its evidence still shown."""

# Retrieval. A text's score is its closeness in meaning, from 0 to 1, with the bonuses below.

VOTES_READ = 6
"""The right text is nearly always among these, and each further one costs a pass of the model or a paid call."""
VOTES_READ_IF_BROAD = 9
"""Many texts bear on a broad promise, and the one that matters most is seldom the closest in its words."""
OWN_BILLS_READ = 3
EARLIER_READ = 2
"""Acts from before the promise, read besides."""
ALIKE_READ = 2
"""Non-binding texts or, for a broad promise, provisions on one topic. They would otherwise take every place."""
PROVISIONS_READ = 3
"""Of one bill."""
VEHICLES_READ = 2
"""Big bills whose sections are searched. An omnibus has a passage on everything, so there must be a limit."""
SOONEST_READ = 2
"""For a dated promise about "the" bill, the first close texts after that date."""
CANDIDATES = 60
"""From each search. Deep enough to hold every copy of a resolution that is offered a dozen times."""
OPENED, OWN_BILLS_OPENED = 24, 10
"""The best of those, whose items are loaded."""
KEYWORD_WEIGHT = 0.15
"""For the best keyword match. Meaning finds the subject, and keywords tell near neighbours apart."""
MENTIONED_BONUS = 0.15
"""The promise has one of the names in the text's guide entry."""
NO_ENTRY_BONUS = 0.1
"""Official words score about this much less than a guide entry on the same text, and a newer vote has only those."""
NAMED_BONUS = 1
"""The promise gives its title or number, which puts it first."""
VOTE_FLOOR, VOTE_SPREAD = 0.35, 0.25
"""A voted text is read if it scores this much, and is no further than this below the best."""
OWN_BILL_FLOOR, OWN_BILL_SPREAD = 0.55, 0.15
"""Stricter, since among twelve thousand bills some are always fairly close."""
CLOSE = 0.85
"""A best score above this counts as this, so that one named bill does not shut out all the rest."""
RELATED_SPREAD = 0.08
"""An unread text counts as related if it is this close to the best."""
GOOD_MATCH = 0.65
"""Nineteen in twenty right texts score this much."""
SECTION_FLOOR = 0.5
SECTION_DISTANCE, OWN_BILL_DISTANCE = 0.15, 0.06
"""These are not ranked among the votes. Each is the closest of thousands, so it is more likely a mere neighbour."""
HAS_A_SUBJECT = 0.55
"""A statement that cannot be tested gets leads only if some vote is this close to it."""
TYPED_WEIGHT = 3
"""Without the search model, how much more the promise's own words count than their synonyms."""
LAW_WEIGHT = 1.25
"""Without the search model, dozens of texts all but tie on a broad promise, so what became law goes first."""
KEYWORD_SHARE = 0.3
"""Without the search model, a text is read if it has this share of the best keyword score."""
WHOLE_SUMMARY = 6_000
"""Characters. A summary up to this length, as nearly all single-subject ones are, is read whole."""
NEAREST_PASSAGES = 4
"""Of a longer summary, read beside its opening."""

# Traits of a text

SPRAWLING_SUMMARY = 30_000
"""Characters. A summary this long is of hundreds of sections, and a vote on the bill is not a vote on each."""
TITLE_AGREEMENT = 0.25
"""A title is at odds with a summary that has less than this share of its words."""

# The local reader. Each is a probability that the model gives.

POLICY = 0.5
"""That a statement takes a side on a policy."""
POLICY_IF_PARSED = 0.2
"""Enough where the word reader has found an "I will" or the like, or the taxonomy a topic."""
SPECIFIC, SPECIFIC_IF_PARSED = 0.25, 0.1
"""That a promise is specific. The model takes short ones for broad, and puts truly broad ones under 0.1."""
NEAR = 0.2
"""That a text is on the promise's subject. Below this it is not even a neighbour."""
DOUBLING_DISTANCE = 0.06
"""The odds that a text is on another subject double with each such step below the closest text in the search."""
AS_CLOSE = 0.05
"""An unsure text stays a card, and does not become a lead, if it is within this of the closest."""
SECOND_OPINION = 3
"""They fall by this factor if the word reader reads the text the same way, and rise by it if the opposite way."""
LEANING = 0.75
"""One direction's share of the two, before it is given as likely."""

# The word reader

DIRECT_COVERAGE = 0.72
"""The weighted share of a promise's terms that a text must hold. Loose speech always leaves a word or two over."""
UNRELATED_COVERAGE = 0.35
"""Below this, a text shares a word with the promise and no more."""
SENTENCE_COVERAGE = 0.6
"""A sentence is read for direction only if it and the titles hold this much, so that it is about the same thing."""
NAME_WEIGHT = 1.0
"""Of a name, and of the very thing that the promise acts on."""
POLICY_WORD_WEIGHT = 0.7
"""Of a word that the taxonomy uses somewhere."""
WORD_WEIGHT = 0.4
"""Of any other word, which a bill will often put differently."""
SLIGHT_WEIGHT = 0.15
"""Of a word such as "ban" or "phony", which says little of the subject."""
LEADING_PHRASES = 3
"""Terms after this many phrases, counted from the object, count as incidental."""
NEAR_WORDS = 4
"""The most words of its own that a text may put between a verb and the promise's object."""
INCIDENTAL_SHARE = 0.5
"""The share kept by a term that only says whose or who ("the agency's rule", "people who...")."""
PART_OF_A_NAME = 0.6
"""The most that some of a name's words can be worth, against the whole name."""

NAMED_CONFIDENCE = 0.95
"""The promise names the bill or nominee, so only its own stance can be misread."""
HEADLINE_CONFIDENCE = 0.9
"""The text acts on the object in a title or in the summary's first sentence."""
DETAIL_CONFIDENCE = 0.8
"""It does so further down, where a sentence may be an exception to the main point."""
PART_CONFIDENCE = 0.74
"""It acts on something of the object's ("grants for rail"). Enough with a summary, and not with a title alone."""
STUDY_CONFIDENCE = 0.7
"""It only calls for a study or a report. That takes no side, so the floor is enough."""
TITLE_ONLY_PENALTY = 0.12
"""A purpose stated by the sponsor, with no summary to bear it out, stays just above the floor."""

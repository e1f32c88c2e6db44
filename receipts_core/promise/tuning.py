"""Every number that the promise desk can be tuned by, with the reason for its value."""

RULES_VERSION = 3
"""Raise it whenever the same evidence and readings would be decided otherwise. Every run is stamped with it."""

# Input

LONGEST_STATEMENT = 2_000
"""Characters. A promise is a sentence or two; a whole speech has a screen of its own."""
LONGEST_NAME = 200
LONGEST_SOURCE = 2_000

# Gates and confidence

CLEARLY_CLOSER = 0.15
"""A match is only partial if a text that had a vote is stronger by this much: the promise is about that one."""
SPLIT_VOTE_CAP = 0.75
"""A senator who voted both ways on a text can be judged on it, but only just."""
UNSURE_CAP = 0.6
"""Below the confidence floor, so that a text which two readers disagree on never decides."""

LEADS = 5
SENATE_BILLS_READ = 45
"""How many unvoted bills a whole-Senate check reads. A broad position finds a hundred, each costing a model call."""

# Weights

WEIGHT_PASSAGE = 1.0
WEIGHT_AMENDMENT = 0.9
"""A vote on the substance, but of a change to a bill that may itself go nowhere."""
WEIGHT_PROCEDURE = 0.7
"""Often the only vote that a bill gets, yet senators also cast it for reasons of process."""
WEIGHT_PROVISION = 0.4
"""The share left to one part of a big bill, which is backed for many reasons. A vote on the point outweighs it."""
WEIGHT_SPONSOR = 0.4
"""Enough that a rival bill of one's own is a third of the weight against a procedural Nay."""
WEIGHT_COSPONSOR = 0.25
WEIGHT_NON_BINDING = 0.1
SPONSORSHIP_CEILING = 0.6
"""For all the sponsorships on one side together: signing bills costs nothing, so no number outweighs a vote."""
NON_BINDING_CEILING = 0.2
"""The same cap for non-binding text, below one cosponsorship: a night of budget amendments yields dozens."""
PARTIAL_MATCH = 0.4
"""The share of its weight that an act keeps when the text is only partly on the point."""
CONFLICT_SHARE = 1 / 3
"""When the lesser side has this share of the weight, both are shown and neither decides."""

# Bands, from match x weight of the act x agreement

HIGH_BAND = 0.75
"""Reached by a well-matched vote on the substance with little against it, and not by procedure alone."""
MEDIUM_BAND = 0.35
"""Reached by a well-matched bill of the senator's own, and not by one cosponsorship."""

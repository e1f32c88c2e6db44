"""The numbers that bound a follow-up answer."""

LONGEST_QUESTION = 1_000
"""Characters."""
MOST_SENTENCES = 8
"""An answer is read at a glance. The stepper has the rest."""
LONGEST_FACT = 700
"""Characters. A log line or a bill's title can run to pages."""
FACTS_FOR_A_MODEL = 24_000
"""Characters: the whole of a promise check, and the most relevant part of a long briefing."""
EARLIER_TURNS = 4
"""Enough for a model to tell what "it" and "that one" refer to."""
SHARED_WORDS = 0.6
"""The share of a question's content words that a step must contain to be offered as its answer."""

"""What every desk needs to know of English: sentences, words and stems, numbers, dates and negation.

A desk builds its own patterns from the pieces here, and keeps no list of negations, number words or months.
"""

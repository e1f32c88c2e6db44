"""The readers of a promise check, and how each is asked."""

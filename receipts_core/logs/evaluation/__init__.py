"""Comparing readers on a labelled set."""

"""Saved lists of promises: the list of them, and one tracker with its meter, its rows and what is new."""

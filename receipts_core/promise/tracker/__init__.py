"""Trackers: saved lists of promises that are checked again as the record grows."""

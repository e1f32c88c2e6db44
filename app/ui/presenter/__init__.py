"""Saved checks, one at a time, in large type for an audience."""

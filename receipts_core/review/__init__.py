"""Reviewing, verifying and sharing a run of any desk."""

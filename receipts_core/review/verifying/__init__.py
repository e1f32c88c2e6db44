"""Verifying a saved run: its hash chain, its answer, its wording, its signature and its facts."""

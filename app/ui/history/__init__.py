"""Saved runs: the list and its queue, the stepper, and two runs side by side."""

"""The list of saved runs, and the queue of those that await review."""

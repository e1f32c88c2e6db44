"""One position against the whole Senate: a chart of the chamber and a table."""

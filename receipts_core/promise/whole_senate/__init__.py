"""One position put to the whole Senate. Each item is read once, and each seat is decided as a single check is."""

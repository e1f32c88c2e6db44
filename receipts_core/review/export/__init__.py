"""A result for publishing. Every format is drawn from one `Page`, so none can leave out a mark."""

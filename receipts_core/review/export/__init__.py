"""Exporting a result. Every format is built from one `Page`, so none can leave out a warning."""

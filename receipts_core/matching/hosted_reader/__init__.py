"""A language model as the reader of statements and texts."""

"""The sentences of an answer and of its trace."""

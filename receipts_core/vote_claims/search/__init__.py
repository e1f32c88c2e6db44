"""Finding the texts and roll calls that a claim is about."""

"""The user's own entries for the vote guide."""

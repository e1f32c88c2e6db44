"""Claims about a senator's record: "voted against", "five times", "missed 40%"."""

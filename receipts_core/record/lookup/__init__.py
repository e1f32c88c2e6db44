"""Questions put to a loaded record: who is meant, what they did, and what the record covers."""

"""What a person can do with any result: correct it, sign it, verify it and export it."""

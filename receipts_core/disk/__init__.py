"""The user's home folder, and reading and writing files without losing any."""

"""The user's own work, in SQLite. Unlike the record, it is never replaced."""

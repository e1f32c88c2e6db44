"""The pure functions that turn readings and votes into an answer. This is what a journalist audits."""

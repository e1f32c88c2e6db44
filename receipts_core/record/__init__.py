"""The Senate record: its models, procedure, search and sources."""

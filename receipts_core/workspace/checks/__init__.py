"""Starting a check on each desk, with the user's record, readers and store."""

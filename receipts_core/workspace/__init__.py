"""The one layer that knows the home folder, and so which record, readers and store a check uses."""

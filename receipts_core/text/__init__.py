"""What people type, and the wording that every desk shares."""

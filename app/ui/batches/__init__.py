"""Many promises at once, from a spreadsheet or a speech."""

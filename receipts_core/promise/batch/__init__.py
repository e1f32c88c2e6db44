"""Many promises at once: found in a spreadsheet or a speech, and answered in a sheet of results."""

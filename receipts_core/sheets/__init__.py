"""Spreadsheets, as people save them and as they will open them."""

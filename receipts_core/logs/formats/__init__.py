"""Readers for each kind of record. `reading.read_record` picks one."""

"""Readers for each kind of record. `detection.read_record` picks one."""

"""Search by meaning, on this machine or in a newsroom's shared index."""

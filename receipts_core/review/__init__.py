"""Verifying, revising and exporting saved runs, once for every desk. A desk plugs in through `desk.Desk`."""

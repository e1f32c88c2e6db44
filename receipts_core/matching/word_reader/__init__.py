"""Reads a promise and a bill by their words, with no model, key or network.

Each is parsed into the things that it wants more or less of: "repeal the ban on trawling" is more trawling. A bill
advances a promise if both want the same of the same thing. Where either parse is uncertain, it gives no direction.
"""

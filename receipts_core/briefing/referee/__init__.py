"""The referee: named rules in plain code that can lower a reader's proposal and never raise it."""

"""The demo gallery: scripted readers on the sample record. The search, the rules and the trace are the real ones."""

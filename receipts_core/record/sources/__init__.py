"""The official sources of the record: one module for each format, and the two ways of gathering them."""

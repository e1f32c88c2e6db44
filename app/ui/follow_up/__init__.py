"""The conversation under every result."""

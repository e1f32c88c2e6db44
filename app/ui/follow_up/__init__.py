"""Follow-up questions and their answers, under every result."""

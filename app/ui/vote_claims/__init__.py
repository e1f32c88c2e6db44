"""Claims about a senator's record in the window: the answer, its charts and lists, and many claims at once."""

"""Citations mode: the screen and its result."""

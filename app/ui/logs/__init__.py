"""The log desk's screen."""

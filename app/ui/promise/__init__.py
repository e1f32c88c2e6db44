"""The promise desk's screen."""

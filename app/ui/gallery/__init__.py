"""The demo gallery and its presenter mode."""

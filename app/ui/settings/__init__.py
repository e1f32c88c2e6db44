"""The Settings screen. A change is saved as soon as it is made."""

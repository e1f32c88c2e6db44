"""The user's trackers: filling, updating and sharing them."""

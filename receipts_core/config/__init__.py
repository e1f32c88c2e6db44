"""What the user has set up: settings, keys for services, and their signing key."""

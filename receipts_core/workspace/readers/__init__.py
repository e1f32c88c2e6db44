"""Which readers, searches and services the user's keys, settings and downloads allow."""

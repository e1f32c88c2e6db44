"""The Record screen, and the pages for a bill, a vote and a senator."""

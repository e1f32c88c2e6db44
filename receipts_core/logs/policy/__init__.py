"""The offline policy: find the checks that bear on the question, and let the last of them govern."""

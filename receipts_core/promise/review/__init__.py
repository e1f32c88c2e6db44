"""A person's corrections and sign-off on a promise check, and the desk's verification and exports."""

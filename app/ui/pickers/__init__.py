"""Inputs that several screens share: a senator, who said it and when, and a quote."""

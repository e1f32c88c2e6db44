"""Receipts as a library: no Qt, no printing."""

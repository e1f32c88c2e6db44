"""Receipts as a library: no Qt, no printing. Only `receipts_core.api` is public."""

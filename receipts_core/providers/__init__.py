"""Thin clients for outside services and local models."""

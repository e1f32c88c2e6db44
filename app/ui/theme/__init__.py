"""Colours, type and icons. Screens name a role or a tone, never a colour or a size."""

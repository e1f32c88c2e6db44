"""A saved run stage by stage, and two runs side by side."""

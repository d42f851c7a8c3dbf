"""Grouping parts into logical structures (section 3.2 of the paper)."""

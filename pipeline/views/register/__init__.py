"""The duty register: gathered once, then printed or written as a file."""

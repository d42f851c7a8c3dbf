"""Japanese statutes: reading, tagging, grouping, and the rules that follow."""

"""Logical structures of Japanese statutes, and summaries of UK judgments."""

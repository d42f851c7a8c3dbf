"""Extractive summaries of English judgments, after Hachey and Grover (2005)."""

"""Hachey and Grover's method as published, for comparison. The default model uses none of it."""

"""The references in a law's sentences, each with its targets."""

from lawlogic.statutes.extract.references.rows import by_sentence, find_references

__all__ = ["by_sentence", "find_references"]

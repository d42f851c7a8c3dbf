"""The references in a law's sentences, each with its targets."""

from lawlogic.statutes.references.rows import find_references

__all__ = ["find_references"]

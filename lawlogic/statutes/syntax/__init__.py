"""How statutes are written: words, numerals, brackets, items, outlines and citations."""

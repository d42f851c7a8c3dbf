"""The output tables: their Arrow schemas, their rows and the names of their files."""

# Raised only when an older program could no longer read an output folder correctly.
FORMAT_VERSION = 1

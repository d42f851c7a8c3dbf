"""What only a whole collection can tell: versions, and links from one law to another."""

"""The static site that `lawlogic report` writes."""

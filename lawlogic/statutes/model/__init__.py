"""What is learnt from labels: the tagger of parts, and the grouping into structures."""

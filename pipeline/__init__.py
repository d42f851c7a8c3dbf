"""The command line, and everything that drives a run."""

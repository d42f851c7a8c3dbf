"""One run of a job: its stages and shards, the runner, the output folder and the summary."""

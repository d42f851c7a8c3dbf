"""Files in and out: storage, listing, unpacking, records, and a shard's tables."""

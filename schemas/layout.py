"""Where rows lie in an output folder: DIR/<table>/<shard>.parquet, one shard per document."""

import hashlib
import re

SUMMARY = "summary.json"
# What a rerun needs to know. Readers of Parquet pass over names that start with an underscore.
STATE = "_lawlogic"
# Laid out like the output, but with only what a rerun has done anew, and a list of all its shards.
DRAFT = f"{STATE}/draft"
DRAFT_SHARDS = "shards.json"
SHARD_FILE = re.compile(r"shard-\d{5}-of-\d{5}\.parquet")


def shard_file(document_id: str, shards: int) -> str:
    """The name of the file that holds a document's rows in every table.

    It goes by a hash, so that adding a document leaves all other shards as they are.
    """
    number = int.from_bytes(hashlib.sha256(document_id.encode()).digest()[:8]) % shards
    return f"shard-{number:05}-of-{shards:05}.parquet"

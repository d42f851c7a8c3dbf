"""Inputs into shards, and shards onto workers."""

import hashlib
import importlib
import json
import math
from collections import defaultdict
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from schemas.layout import shard_file
from transforms.io.inputs import Input
from transforms.job import Job, Shard

# A shard's rows are in memory together, and it is what a rerun redoes for one changed input.
SHARD_WEIGHT = 5 * 2**20


def shard_count(inputs: Sequence[Input], previous: int | None) -> int:
    """A power of two. A new count redoes everything, so the last one stays while it is near."""
    ideal = min(max(1.0, sum(item.weight for item in inputs) / SHARD_WEIGHT), 2**16)
    if previous and ideal / 2 <= previous <= ideal * 4:
        return previous
    return 2 ** math.ceil(math.log2(ideal))


def make_shards(inputs: Sequence[Input], count: int, recipe: str) -> list[Shard]:
    """The shards that have inputs, largest first."""
    groups = defaultdict(list)
    for item in inputs:
        groups[shard_file(item.document_id, count)].append(item)
    shards = []
    for name, items in groups.items():
        described = [(i.document_id, i.source, i.fingerprint, dict(i.facts)) for i in items]
        key = hashlib.sha256(json.dumps([recipe, described]).encode()).hexdigest()
        shards.append(Shard(name, key, tuple(items)))
    return sorted(shards, key=lambda shard: (-shard.weight, shard.name))


def recipe_of(job: Job, model_fingerprint: str) -> str:
    """All that the rows depend on besides the inputs."""
    program = [version("lawlogic"), _source_hash()]
    return json.dumps([job.name, dict(job.settings), model_fingerprint, program], sort_keys=True)


def deal(shards: Sequence[Shard], workers: int) -> list[list[Shard]]:
    """Shares of about the same weight: each shard, largest first, goes to the lightest share."""
    shares: list[list[Shard]] = [[] for _ in range(min(workers, len(shards)))]
    loads = [0] * len(shares)
    for shard in shards:
        lightest = loads.index(min(loads))
        shares[lightest].append(shard)
        loads[lightest] += shard.weight
    return shares


def _source_hash() -> str:
    """Two installs from a git URL can differ and still have the same version number."""
    digest = hashlib.sha256()
    for package in ("lawlogic", "schemas", "transforms"):
        for path in sorted(Path(importlib.import_module(package).__path__[0]).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()

"""Inputs into shards, each with its rerun key, and shards onto workers."""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from schemas.layout import shard_file
from transforms.io.inputs import Input
from transforms.job import Job, Shard, Stage

# A shard's rows are in memory together, and it is what a rerun redoes for one changed input.
SHARD_WEIGHT = 5 * 2**20

# Only lawlogic's own packages, but for `display`, which the data model imports for notebooks.
_IMPORT = re.compile(
    r"^ *from ((?:lawlogic|schemas|transforms)\b(?!\S*\.display)\S*) import (\([^)]*|.*)", re.M
)


def shard_count(inputs: Sequence[Input], previous: int | None) -> int:
    """A power of two. A new count redoes everything, so the last one stays while it is near."""
    ideal = min(max(1.0, sum(item.weight for item in inputs) / SHARD_WEIGHT), 2**16)
    if previous and ideal / 2 <= previous <= ideal * 4:
        return previous
    return 2 ** math.ceil(math.log2(ideal))


def make_shards(
    inputs: Sequence[Input], count: int, recipe: str, names: Iterable[str] = ()
) -> list[Shard]:
    """The shards that have inputs or are among `names`, largest first."""
    groups: dict[str, list[Input]] = {name: [] for name in names}
    for item in inputs:
        groups.setdefault(shard_file(item.document_id, count), []).append(item)
    shards = [
        Shard(name, _digest([recipe, name, *map(_described, items)]), tuple(items))
        for name, items in groups.items()
    ]
    return sorted(shards, key=lambda shard: (-shard.weight, shard.name))


def fingerprints(inputs: Sequence[Input]) -> dict[str, str]:
    """For each document, a digest of what its rows in the first stage were made from."""
    return {item.document_id: _digest(_described(item))[:24] for item in inputs}


def recipe_of(job: Job, stage: Stage, model_fingerprint: str) -> str:
    """All that a stage's rows depend on besides its inputs."""
    # Two installs from a git URL can differ and still have the same version number.
    sources = sources_of(job.stages[0].module, stage.module)
    return _digest([job.name, dict(job.settings), model_fingerprint, version("lawlogic"), sources])


def sources_of(*modules: str) -> dict[str, str]:
    """The code of these modules and of all that they import, found without running it."""
    sources: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        if (name := waiting.pop()) not in sources and (path := _module_file(name)):
            sources[name] = path.read_text(encoding="utf-8")
            for parent, names in _IMPORT.findall(sources[name]):
                for child in re.findall(r"\w+", re.sub(r" as \w+|#.*", "", names)):
                    module = f"{parent}.{child}"
                    waiting.append(module if _module_file(module) else parent)
    return sources


def deal(shards: Sequence[Shard], workers: int) -> list[list[Shard]]:
    """Shares of about the same weight: each shard, largest first, goes to the lightest share."""
    shares: list[list[Shard]] = [[] for _ in range(min(workers, len(shards)))]
    loads = [0] * len(shares)
    for shard in shards:
        lightest = loads.index(min(loads))
        shares[lightest].append(shard)
        loads[lightest] += shard.weight
    return shares


def _module_file(name: str) -> Path | None:
    top, *below = name.split(".")
    origin = Path(find_spec(top).origin)  # type: ignore[union-attr, arg-type]
    path = origin.parent.joinpath(*below)
    files = (path / "__init__.py", path.with_suffix(".py")) if below else (origin,)
    # A file system that ignores case would take the class `Law` for the module `law`.
    return next(filter(Path.is_file, files), None) if name.islower() else None


def _described(item: Input) -> object:
    return item.document_id, item.source, item.fingerprint, dict(item.facts)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()

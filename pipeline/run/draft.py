"""A rerun writes a draft beside the last output, which it replaces only when it is complete."""

import json
import shutil
from collections.abc import Sequence

from schemas.layout import DRAFT, DRAFT_SHARDS, SUMMARY
from transforms.io import storage
from transforms.io.tables import SCRATCH, manifest_path, shard_files
from transforms.job import Stage


def is_complete(output: str) -> bool:
    return all(storage.file_at(f"{output}/{DRAFT}/{name}") for name in (SUMMARY, DRAFT_SHARDS))


def publish(output: str, stages: Sequence[Stage]) -> None:
    """Move a complete draft into place. If this is cut short, doing it again finishes it."""
    draft = f"{output}/{DRAFT}"
    shards = set(json.loads(storage.read(f"{draft}/{DRAFT_SHARDS}")))
    obsolete = []
    for stage in stages:
        kept = {manifest_path(output, stage.manifests, name) for name in shards}
        manifests = storage.files_below(f"{output}/{stage.manifests}")
        obsolete += [file.path for file in manifests if file.path not in kept]
        for table in stage.schemas:
            files = shard_files(output, table)
            obsolete += [file.path for name, file in files.items() if name not in shards]
    names = [
        name
        for file in storage.files_below(draft)
        if (name := file.path.removeprefix(f"{draft}/")) not in (SUMMARY, DRAFT_SHARDS)
        and not name.startswith(SCRATCH)
    ]
    # Readers take the summary to mean that the tables are whole, so it goes first and comes last.
    if summary := storage.file_at(f"{output}/{SUMMARY}"):
        storage.delete([summary.path])
    storage.delete(obsolete)
    for some in (names, [SUMMARY]):
        storage.move({f"{draft}/{name}": f"{output}/{name}" for name in some})
    discard(output)


def discard(output: str) -> None:
    draft = f"{output}/{DRAFT}"
    if storage.is_url(draft):
        storage.delete(file.path for file in storage.files_below(draft))
    else:
        shutil.rmtree(draft, ignore_errors=True)

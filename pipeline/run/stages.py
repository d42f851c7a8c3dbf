"""One run of a job, from the command line's options to summary.json."""

import argparse
import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from lawlogic.errors import LawlogicError
from pipeline.messages import note, plural
from pipeline.run import progress, summary
from pipeline.run.executor import Runner, Work, choose_runner, execute
from pipeline.run.output_folder import INVENTORY, OutputFolder
from pipeline.run.shards import make_shards, recipe_of, shard_count
from schemas import FORMAT_VERSION
from schemas.layout import SUMMARY
from transforms.io import storage
from transforms.io.listing import Listing, list_inputs
from transforms.io.tables import Manifest, manifest_path
from transforms.job import Job, Shard, fetch_model


@dataclass(frozen=True)
class Index:
    """A file among the inputs that describes the others, and what to do with the listing."""

    name: str
    apply: Callable[[Listing], Listing]


@dataclass(frozen=True)
class ExtraFiles:
    """Files beside the tables. `make` gets the folder, the summary, the tally and the model."""

    names: tuple[str, ...]
    make: Callable[[str, Mapping[str, Any], Mapping[str, int], Any], Sequence[str]]


def run_job(
    job: Job, args: argparse.Namespace, index: Index | None = None, extra: ExtraFiles | None = None
) -> dict[str, Any]:
    """Bring the output folder up to date with the inputs, and give the summary."""
    started, clock = datetime.now(UTC), time.monotonic()
    runner = choose_runner(args.beam_flags, args.workers, [*args.inputs, args.output])
    model_folder = args.model and storage.absolute(args.model)
    model = fetch_model(job.load_model, model_folder)
    folder = OutputFolder(args.output, job, extra.names if extra else ())
    folder.check()
    index_name = index.name if index else None
    with list_inputs(args.inputs, folder.owns, index_name) as listing, folder.locked():
        listing = index.apply(listing) if index else listing
        previous_count = folder.check()  # again, for a run may have ended meanwhile
        count = args.shards or shard_count(listing.inputs, previous_count)
        shards = make_shards(listing.inputs, count, recipe_of(job, model.fingerprint))
        pending = folder.begin(shards, count)
        listed = time.monotonic()
        note(
            f"{plural(len(listing.inputs), 'input')} in {plural(len(shards), 'shard')}, "
            f"{len(pending):,} to do"
        )
        try:
            pending = [folder.stage_inputs(shard, listing) for shard in pending]
            listing.spool.truncate(0)
            if model_folder and pending:
                model_folder = folder.stage_model(model_folder, model.fingerprint)
            _process(runner, Work(job, pending, folder.path, model_folder), folder)
        finally:
            folder.clear_scratch()
        processed = time.monotonic()

        manifests = _manifests(folder, shards)
        previous = folder.read_json(INVENTORY)
        inventory = summary.inventory_of(listing.inputs, manifests)
        result = {
            "format_version": FORMAT_VERSION,
            "lawlogic": version("lawlogic"),
            "command": job.name,
            "started": started.isoformat(timespec="seconds"),
            "model": {"folder": args.model, "fingerprint": model.fingerprint},
            "settings": dict(job.settings),
            "runner": runner.name or "DirectRunner",
            "shards": count,
            "shards_processed": len(pending),
            "shards_kept": len(shards) - len(pending),
            "inputs": {
                "found": len(listing.inputs),
                "failed": sum(len(manifest.failed) for manifest in manifests),
                "passed_over": dict(listing.passed_over.most_common()),
            },
            "rows": summary.added_up(manifest.rows for manifest in manifests),
            "failures": summary.failures_of(manifests),
            "first_run": previous is None,
            "changes": summary.changes_between(previous or {}, inventory),
        }
        if extra:
            tally = dict(sorted(summary.added_up(m.tally for m in manifests).items()))
            texts = extra.make(folder.path, result, tally, model)
            for name, text in zip(extra.names, texts, strict=True):
                folder.write(name, text)
        result["seconds"] = {
            "listing": round(listed - clock, 2),
            "pipeline": round(processed - listed, 2),
            "total": round(time.monotonic() - clock, 2),
        }
        folder.write(INVENTORY, json.dumps(inventory))
        folder.write(SUMMARY, json.dumps(result, ensure_ascii=False, indent=2) + "\n")
    return result


def _process(runner: Runner, work: Work, folder: OutputFolder) -> None:
    def finished() -> list[Shard]:
        paths = folder.manifest_paths()
        return [shard for shard in work.shards if manifest_path(folder.path, shard.name) in paths]

    if work.shards:
        with progress.watching(work.shards, finished):
            execute(runner, work)


def _manifests(folder: OutputFolder, shards: Sequence[Shard]) -> list[Manifest]:
    manifests = [manifest for shard in shards if (manifest := folder.manifest(shard))]
    if missing := len(shards) - len(manifests):
        raise LawlogicError(
            f"the runner finished, but {folder.path} lacks {plural(missing, 'shard')}. "
            "Every worker must see the same folder: use a shared disk or an object store."
        )
    return manifests

"""One run of a job, from the command line's options to summary.json."""

import argparse
import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from typing import Any

from lawlogic.errors import LawlogicError
from pipeline.messages import note, plural
from pipeline.run import progress, summary
from pipeline.run.executor import Runner, choose_runner, execute
from pipeline.run.output_folder import INVENTORY, OutputFolder
from pipeline.run.shards import fingerprints, make_shards, recipe_of, shard_count
from schemas import FORMAT_VERSION
from schemas.layout import STATE, SUMMARY
from transforms.io import storage
from transforms.io.inputs import Place
from transforms.io.listing import Listing, list_inputs
from transforms.io.tables import Manifest, Tables, read_table
from transforms.job import Job, Plan, Shard, Stage, Work, fetch_model
from transforms.traces import still_right


@dataclass(frozen=True)
class Index:
    """A file among the inputs that describes the others, and what to do with the listing."""

    name: str
    apply: Callable[[Listing], Listing]


@dataclass(frozen=True)
class ExtraFiles:
    """Files beside the tables. `make` gets the tables, the summary, the tally and the model."""

    names: tuple[str, ...]
    make: Callable[[Tables, Mapping[str, Any], Mapping[str, int], Any], Sequence[str]]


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
        folder.begin(count)
        listed = time.monotonic()
        tables = Tables(folder.path, count)
        manifests: list[list[Manifest]] = []
        shard_counts: dict[str, int] = {}
        shards: list[Shard] = []
        for stage in job.stages:
            inputs, current = listing.inputs, None
            if stage.plan:
                failed = {name for manifest in manifests[0] for name in manifest.failed}
                place = Place(folder.path)
                inputs = [replace(i, place=place) for i in inputs if i.document_id not in failed]
                plan = stage.plan(tables, job.as_of or started.date(), fingerprints(inputs))
                for name, text in plan.files.items():
                    folder.write(name, text)
                current = partial(_still_right, tables, stage, plan)
            # Every stage has the same names of shards, so that a document has a file in each table.
            recipe = recipe_of(job, stage, model.fingerprint)
            shards = make_shards(inputs, count, recipe, [shard.name for shard in shards])
            pending = folder.prune(stage, shards, current)
            note(
                f"{plural(len(inputs), 'input')} in {plural(len(shards), 'shard')}, "
                f"{len(pending):,} to do"
            )
            if pending:
                work = Work(stage, job.settings, folder.path, count, model_folder, runner.flags)
                _process(runner, work, pending, folder, listing, model.fingerprint)
            manifests.append(_manifests(folder, stage, shards))
            shard_counts[f"{stage.prefix}shards_processed"] = len(pending)
            shard_counts[f"{stage.prefix}shards_kept"] = len(shards) - len(pending)
        processed = time.monotonic()

        first, every = manifests[0], [each for some in manifests for each in some]
        previous = folder.read_json(INVENTORY)
        inventory = summary.inventory_of(listing.inputs, first)
        rows = summary.added_up(manifest.rows for manifest in every)
        result = {
            "format_version": FORMAT_VERSION,
            "lawlogic": version("lawlogic"),
            "command": job.name,
            "started": started.isoformat(timespec="seconds"),
            "model": {"folder": args.model, "fingerprint": model.fingerprint},
            "settings": dict(job.settings),
            "as_of": job.as_of and job.as_of.isoformat(),
            "runner": runner.name or "DirectRunner",
            "shards": count,
            **shard_counts,
            "inputs": {
                "found": len(listing.inputs),
                "failed": sum(len(manifest.failed) for manifest in first),
                "passed_over": dict(listing.passed_over.most_common()),
            },
            "rows": {name: count for name, count in rows.items() if not name.startswith(STATE)},
            "failures": summary.failures_of(every),
            "first_run": previous is None,
            "changes": summary.changes_between(previous or {}, inventory),
        }
        if extra:
            tally = dict(sorted(summary.added_up(m.tally for m in every).items()))
            texts = extra.make(tables, result, tally, model)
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


def _still_right(tables: Tables, stage: Stage, plan: Plan, shards: Sequence[Shard]) -> set[str]:
    paths = (f"{tables.path}/{stage.trace}/{shard.name}" for shard in shards)
    return set(
        still_right((row for path in paths for row in read_table(path).to_pylist()), plan.answer)
    )


def _process(
    runner: Runner,
    work: Work,
    shards: Sequence[Shard],
    folder: OutputFolder,
    listing: Listing,
    model_fingerprint: str,
) -> None:
    try:
        shards = [folder.stage_inputs(shard, listing) for shard in shards]
        listing.spool.truncate(0)
        if work.model:
            work = replace(work, model=folder.stage_model(work.model, model_fingerprint))
        with progress.watching(shards, lambda: folder.finished(work.stage, shards)):
            execute(runner, work, shards)
    finally:
        folder.clear_scratch()


def _manifests(folder: OutputFolder, stage: Stage, shards: Sequence[Shard]) -> list[Manifest]:
    manifests = [manifest for shard in shards if (manifest := folder.manifest(stage, shard))]
    if missing := len(shards) - len(manifests):
        raise LawlogicError(
            f"the runner finished, but {folder.path} lacks {plural(missing, 'shard')}. "
            "Every worker must see the same folder: use a shared disk or an object store."
        )
    return manifests

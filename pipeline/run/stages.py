"""One run of a job, from the command line's options to summary.json."""

import argparse
import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from lawlogic.errors import LawlogicError
from pipeline.messages import note, plural
from pipeline.run import draft, losses, progress, summary
from pipeline.run.executor import Runner, choose_runner, execute
from pipeline.run.output_folder import INVENTORY, OutputFolder
from pipeline.run.shards import fingerprints, make_shards, recipe_of, shard_count
from schemas import FORMAT_VERSION
from schemas.layout import STATE, SUMMARY
from transforms.io import storage
from transforms.io.inputs import Place
from transforms.io.listing import Listing, list_inputs
from transforms.io.tables import Manifest, Tables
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
        folder.recover()
        previous_count = folder.check()  # again, for a run may have ended meanwhile
        count = args.shards or shard_count(listing.inputs, previous_count)
        folder.begin(count)
        listed = time.monotonic()
        tables = Tables(folder.target, count)
        previous = summary.as_inventory(folder.read_json(INVENTORY))
        manifests: list[list[Manifest]] = []
        shard_counts: dict[str, int] = {}
        shards: list[Shard] = []
        for stage in job.stages:
            inputs = listing.inputs
            if stage.plan:
                failed = {name for manifest in manifests[0] for name in manifest.failed}
                place = Place(folder.target)
                inputs = [replace(i, place=place) for i in inputs if i.document_id not in failed]
                plan = stage.plan(tables, job.as_of or started.date(), fingerprints(inputs))
                for name, text in plan.files.items():
                    folder.write(name, text)
            # Every stage has the same names of shards, so that a document has a file in each table.
            recipe = recipe_of(job, stage, model.fingerprint)
            shards = make_shards(inputs, count, recipe, [shard.name for shard in shards])
            done = folder.prune(stage, shards)
            pending = [shard for shard in shards if shard.name not in done]
            if stage.plan:
                whole = [shard for shard in shards if shard.name in done]
                in_part = _to_redo_in_part(Tables(folder.target, count), stage, plan, whole)
                folder.reopen(stage, in_part)
                pending = sorted(pending + in_part, key=lambda shard: -shard.weight)
            note(
                f"{plural(len(inputs), 'input')} in {plural(len(shards), 'shard')}, "
                f"{len(pending):,} to do"
            )
            if pending:
                work = Work(stage, job.settings, folder.target, count, model_folder, runner.flags)
                _process(runner, work, pending, folder, listing, model.fingerprint)
                done |= _manifests(folder, stage, pending)
            manifests.append([done[shard.name] for shard in shards])
            if not stage.plan and folder.has_last_output:
                _keep_last_output(folder, tables, stage, listing, manifests[0], previous)
            shard_counts[f"{stage.prefix}shards_processed"] = len(pending)
            shard_counts[f"{stage.prefix}shards_kept"] = len(shards) - len(pending)
        processed = time.monotonic()

        first, every = manifests[0], [each for some in manifests for each in some]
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
        folder.end()
    return result


def _to_redo_in_part(
    tables: Tables, stage: Stage, plan: Plan, shards: Sequence[Shard]
) -> list[Shard]:
    """Whole shards, each with only the documents that would now be told something else."""
    traces = (row for each in shards for row in tables.shard(stage.trace, each.name).to_pylist())
    current = set(still_right(traces, plan.answer))
    return [
        replace(shard, inputs=inputs, documents=tuple(item.document_id for item in shard.inputs))
        for shard in shards
        if (inputs := tuple(item for item in shard.inputs if item.document_id not in current))
    ]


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


def _keep_last_output(
    folder: OutputFolder,
    tables: Tables,
    stage: Stage,
    listing: Listing,
    manifests: Sequence[Manifest],
    previous: summary.Inventory | None,
) -> None:
    """End the run if its failures would cost documents that a better night would keep."""
    if not losses.is_possible(summary.inventory_of(listing.inputs, manifests), previous):
        return
    rows = tables.scan(stage.failures)
    failures = {row["document_id"]: row for row in rows if row["paragraph_id"] is None}
    last = losses.last_documents(previous, folder.path, next(iter(stage.tables)))
    loss = losses.lost_index(failures, previous) or losses.lost_documents(listing, failures, last)
    if loss:
        if not loss.may_pass:
            draft.discard(folder.path)
        raise LawlogicError(str(loss))


def _manifests(folder: OutputFolder, stage: Stage, shards: Sequence[Shard]) -> dict[str, Manifest]:
    manifests = folder.manifests(stage, shards)
    if missing := len(shards) - len(manifests):
        raise LawlogicError(
            f"the runner finished, but {folder.path} lacks {plural(missing, 'shard')}. "
            "Every worker must see the same folder: use a shared disk or an object store."
        )
    return manifests

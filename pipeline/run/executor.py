"""Which Beam runner gets the shards, and how local workers live and die.

Locally each worker is a process that runs its share of the shards on the direct runner. The
direct runner's own `multi_processing` mode listens on every network interface, hangs when a
worker dies, and leaves orphans when the driver does. The standard library's pool can neither end
its busy workers nor say what killed one.
"""

import logging
import multiprocessing
import multiprocessing.connection
import os
import re
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lawlogic.errors import LawlogicError, UsageError
from pipeline.options import import_beam
from pipeline.run.shards import deal
from transforms.io import storage
from transforms.job import Shard, Work

MAX_DEFAULT_WORKERS = 8

_LOCAL_RUNNERS = frozenset({"direct", "switchingdirect", "fnapi"})
_RUNNER_NAME = re.compile(r"(?:.*\.)?(.*?)(?:runner)?", re.DOTALL)
_DASK_RUNNER = "apache_beam.runners.dask.dask_runner.DaskRunner"
_RESUME = "Finished shards are kept: run the same command to go on."


@dataclass(frozen=True)
class Runner:
    """`name` is None for the direct runner, and `workers` counts only for that one."""

    name: str | None
    workers: int
    flags: list[str]


def choose_runner(flags: list[str], workers: int | None, paths: Sequence[str]) -> Runner:
    """Check the options, and point Beam's filesystems at them. `paths` are inputs and output."""
    name = None
    if flags or any(map(storage.is_url, paths)):
        import_beam()
        from apache_beam.options.pipeline_options import PipelineOptions

        storage.use_options(flags)
        given = PipelineOptions(flags).get_all_options(drop_default=True)
        if given.keys() & {"direct_num_workers", "direct_running_mode"}:
            raise UsageError("use --workers N to run on several local processes")
        name = _runner_name(given.get("runner"))
    if name and workers:
        raise UsageError("--workers is for the direct runner; a cluster sets its own size")
    if name and _short(name) == "dataflow" and not all(map(storage.is_url, paths)):
        raise UsageError("Dataflow's workers cannot see local files: use gs:// for INPUT and DIR")
    if name == _DASK_RUNNER and not given.keys() & {"address", "scheduler_file"}:
        # Dask would start a cluster of its own, whose dashboard listens on every interface.
        raise UsageError("--runner DaskRunner needs --dask_client_address tcp://HOST:PORT")
    if name == _DASK_RUNNER and not given.keys() & {"npartitions", "partition_size"}:
        flags = [*flags, "--dask_partition_size=1"]  # or else one worker gets 128 shards
    return Runner(name, workers or min(_processors(), MAX_DEFAULT_WORKERS), flags)


def execute(runner: Runner, work: Work, shards: Sequence[Shard]) -> None:
    """Return when every shard is written."""
    shares = deal(shards, runner.workers)
    if runner.name is None and len(shares) > 1:
        _run_in_processes(runner, work, shares)
    else:
        _run_pipeline(runner, work, shards)


def _runner_name(given: str | None) -> str | None:
    from apache_beam.runners import create_runner

    if given is None or _short(given) in _LOCAL_RUNNERS:
        return None
    name = _DASK_RUNNER if _short(given) == "dask" else given
    try:
        create_runner(name)
    except (ValueError, ImportError, AttributeError) as error:
        if name == _DASK_RUNNER:
            raise UsageError("--runner DaskRunner needs lawlogic[dask]") from error
        raise UsageError(f"--runner {given}: {error}") from error
    return name


def _short(runner: str) -> str:
    return _RUNNER_NAME.fullmatch(runner.lower())[1]  # type: ignore[index]


def _processors() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _run_pipeline(runner: Runner, work: Work, shards: Sequence[Shard]) -> None:
    import_beam()
    import apache_beam as beam
    from apache_beam.options.pipeline_options import PipelineOptions
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner

    from transforms.shards import ProcessShards

    logging.getLogger("apache_beam.runners.common").addFilter(_needs_traceback)
    result = None
    try:
        # FnApiRunner is the direct runner's own engine. DirectRunner would first download Prism.
        options = PipelineOptions(storage.with_defaults(runner.flags))
        pipeline = beam.Pipeline(runner.name or FnApiRunner(), options)
        _ = pipeline | ProcessShards(work, shards)
        result = pipeline.run()
        result.wait_until_finish()
    except BaseException as error:
        if result is not None:
            with suppress(Exception):  # Not every runner can cancel.
                result.cancel()
        if _is_interrupt(error):
            raise KeyboardInterrupt from error
        raise LawlogicError(f"{_cause(error)}\n{_RESUME}") from error
    finally:
        if client := getattr(result, "client", None):  # Dask's, which Beam leaves open
            client.close()


def _is_interrupt(error: BaseException | None) -> bool:
    """Beam turns Ctrl-C during a step into a RuntimeError."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _is_interrupt(error.__context__)
    )


def _needs_traceback(record: logging.LogRecord) -> bool:
    """Beam logs every error of a step. Those that are no bug get one plain message from us."""
    error = record.exc_info[1] if record.exc_info else None
    return not (isinstance(error, OSError | LawlogicError) or _is_interrupt(error))


def _cause(error: BaseException) -> str:
    message = re.sub(r" \[while running .*", "", str(error), flags=re.DOTALL)
    plain = isinstance(error, OSError | LawlogicError)
    return message if plain else f"the pipeline failed: {type(error).__name__}: {message}"


def _run_in_processes(runner: Runner, work: Work, shares: Sequence[Sequence[Shard]]) -> None:
    # A fresh interpreter would otherwise look in the current folder for Python's own modules.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    workers: dict[Any, Any] = {}
    try:
        for _ in shares:
            ours, theirs = context.Pipe()
            workers[ours] = context.Process(target=_work, args=(theirs,), name="lawlogic worker")
            _start_without_ctrl_c(workers[ours])
            theirs.close()
        for pipe, share in zip(workers, shares, strict=True):
            with suppress(ConnectionError):  # Its death is noticed below.
                pipe.send((runner, work, share))
        running: list[Any] = list(workers)
        while running:
            pipe = multiprocessing.connection.wait(running)[0]
            running.remove(pipe)
            _check_ending(pipe, workers[pipe])
    finally:
        for process in workers.values():
            if process.pid:
                process.kill()
                process.join()


def _start_without_ctrl_c(process: multiprocessing.process.BaseProcess) -> None:
    """Ctrl-C is for the driver, which ends the workers. A child inherits that it is ignored."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
    finally:
        signal.signal(signal.SIGINT, handler)


def _check_ending(pipe: Any, process: multiprocessing.process.BaseProcess) -> None:
    try:
        problem = pipe.recv()
    except (EOFError, ConnectionError):
        process.join()
        code = process.exitcode or 0
        how = f"signal {-code}" if code < 0 else f"exit status {code}"
        hint = " If memory ran out, use fewer --workers or more --shards." if code == -9 else ""
        problem = f"a worker died ({how}).{hint}\n{_RESUME}"
    if problem:
        raise LawlogicError(problem)


def _work(pipe: Any) -> None:
    """A worker's life. It sends back what went wrong, or None."""
    threading.Thread(target=_follow_driver, daemon=True).start()
    try:
        _run_pipeline(*pipe.recv())
    except LawlogicError as error:
        pipe.send(str(error))
    else:
        pipe.send(None)


def _follow_driver() -> None:
    if driver := multiprocessing.parent_process():
        driver.join()
        os._exit(1)

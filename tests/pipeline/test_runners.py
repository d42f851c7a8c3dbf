"""Real processes, and what happens when they or their disk give out."""

import os
import pty
import resource
import signal
import subprocess
import sys

import psutil
import pyarrow.parquet as pq
import pytest


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def midway(collection, out, start, wait_for):
    """Starts a run, and gives it and its child processes once its first shard is done."""

    def run(workers):
        process = start(
            "lawlogic",
            "parse",
            collection[0],
            "--output",
            out,
            "--shards",
            64,
            "--workers",
            workers,
        )
        wait_for(lambda: any(out.glob("_lawlogic/manifests/*")) or process.poll() is not None)
        return process, psutil.Process(process.pid).children(recursive=True)

    return run


@pytest.fixture
def check_recovery(collection, out, parse, all_rows, wait_for):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    def check(children=()):
        wait_for(lambda: all(map(is_gone, children)))
        assert not (out / "summary.json").exists()
        for path in out.glob("[a-z]*/*"):
            pq.read_table(path)
        summary = parse(out, collection[0], "--shards", 64)
        assert all_rows(out) == collection[1]
        assert not list(out.glob("_lawlogic/scratch/*"))
        return summary

    return check


def test_two_workers_give_the_rows_of_one_and_listen_nowhere(
    midway, collection, out, all_rows, parse, capsys
):
    process, children = midway(2)
    os.killpg(process.pid, signal.SIGSTOP)
    assert [c for p in [psutil.Process(process.pid), *children] for c in p.net_connections()] == []
    assert parse(out, collection[0], status=1) is None
    assert "another run is writing" in capsys.readouterr().err
    os.killpg(process.pid, signal.SIGCONT)
    _, errors = process.communicate()
    assert process.returncode == 0
    assert "WARNING" not in errors
    assert all_rows(out) == collection[1]


def test_a_killed_run_takes_its_workers_and_its_lock_with_it(midway, check_recovery):
    process, children = midway(2)
    process.kill()
    summary = check_recovery(children)
    assert summary["shards_kept"] > 0
    assert summary["shards_processed"] > 0


def test_a_dead_worker_ends_the_run(midway, check_recovery):
    process, children = midway(2)
    next(child for child in children if "--multiprocessing-fork" in child.cmdline()).kill()
    _, errors = process.communicate()
    assert process.returncode == 1
    assert "a worker died (signal 9)" in errors
    check_recovery(children)


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_ends_the_run(midway, check_recovery, workers):
    process, children = midway(workers)
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate()
    assert process.returncode == 130
    assert "interrupted" in errors
    assert "Traceback" not in errors
    check_recovery(children)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_disk_that_takes_no_more_ends_the_run(collection, out, start, check_recovery, workers):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    process = start(
        "lawlogic",
        "parse",
        collection[0],
        "--output",
        out,
        "--shards",
        2,
        "--workers",
        workers,
        preexec_fn=limit_files,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    _, errors = process.communicate()
    assert process.returncode == 1
    assert f"lawlogic: cannot write {out}/" in errors
    assert "Traceback" not in errors
    check_recovery()


def test_a_terminal_gets_a_progress_bar(collection, out, start):
    ours, theirs = pty.openpty()
    process = start(
        "lawlogic",
        "parse",
        collection[0] / "law0.xml",
        "--output",
        out,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
    )
    assert process.wait() == 0
    shown = os.read(ours, 65536).decode(errors="replace")
    os.close(ours)
    os.close(theirs)
    assert "0 of 1 inputs" in shown
    assert "━" in shown


def test_help_and_listing_need_no_beam(collection):
    script = f"""
import contextlib, sys
from pipeline.cli import main
with contextlib.suppress(SystemExit):
    main(["parse", "--help"])
assert not {{"numpy", "pyarrow"}} & sys.modules.keys()
from transforms.io.listing import read_inputs
assert len(list(read_inputs([{str(collection[0])!r}]))) == 20
assert "apache_beam" not in sys.modules
"""
    assert "--in-force" in subprocess.check_output([sys.executable, "-c", script], text=True)

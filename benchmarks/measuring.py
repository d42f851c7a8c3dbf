"""What the statute benchmarks share: a folder to work in, and timed runs of the command."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path

LAWLOGIC = str(Path(sys.executable).with_name("lawlogic"))

FIRST_STAGE = """
import argparse, dataclasses
from pipeline.options import add_run_arguments
from pipeline.run.stages import run_job
from transforms.statutes import PARSE
add_run_arguments(parser := argparse.ArgumentParser())
run_job(dataclasses.replace(PARSE, stages=PARSE.stages[:1]), parser.parse_args())
"""


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, of the process and all its workers
    wall: float
    peak_mb: float  # of the largest process

    def __str__(self) -> str:
        return f"{self.cpu:7.1f} s CPU {self.wall:7.1f} s wall {self.peak_mb:5.0f} MB peak"


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("laws", type=Path, help="a folder of law XML")
    parser.add_argument("work", type=Path, help="a folder for the runs")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth law")
    return parser


def chosen_laws(args: argparse.Namespace) -> list[Path]:
    laws = sorted(args.laws.resolve().rglob("*.xml"))[:: args.every]
    if not laws:
        sys.exit(f"{args.laws} holds no .xml file")
    return laws


def link(laws: list[Path], folder: Path) -> Path:
    """A folder of links to exactly these laws."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.iterdir():
        if old.is_symlink():
            old.unlink()
    for law in laws:
        (folder / law.name).symlink_to(law)
    return folder


def measure(*command: object) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    errors = process.stderr.read() if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 3):
        sys.exit(errors)
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    wall = time.perf_counter() - started
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / megabyte)


def parse(source: Path, output: Path, workers: int, fresh: bool = True) -> Cost:
    if fresh and (output / "_lawlogic").is_dir():
        shutil.rmtree(output)
    return measure(LAWLOGIC, "parse", source, "--output", output, "--workers", workers)


def first_stage(work: Path) -> Cost:
    """`parse` without its second stage, on the laws of the last `full_run`. Start-up counts."""
    with tempfile.TemporaryDirectory(dir=work) as output:
        options = "--output", output, "--workers", 1
        return measure(sys.executable, "-c", FIRST_STAGE, work / "laws", *options)


def full_run(laws: list[Path], work: Path, reuse: bool) -> Cost:
    """Two workers on all the laws, into WORK/out. With `reuse`, the last such run will do."""
    record = work / "full_run.json"
    source = link(laws, work / "laws")
    if reuse and record.exists() and (last := json.loads(record.read_text()))["laws"] == len(laws):
        return Cost(**last["cost"])
    cost = parse(source, work / "out", workers=2)
    record.write_text(json.dumps({"laws": len(laws), "cost": asdict(cost)}))
    return cost

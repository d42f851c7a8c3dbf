"""A job with a second stage, and what each stage's rerun keys depend on."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.dataset import Dataset
from pipeline.run import shards
from pipeline.run.shards import sources_of
from transforms import statutes

SHARDS = ("--shards", 500)  # so many that each law is alone
TEXTS = {
    "kite": "凧条例\n第一条　町に、凧の会を置く。",
    "top": "独楽条例\n第一条　町に、会を置く。",
    "a": "東規則\n第一条　凧条例の会に、長を置く。",
    "b": "西規則\n第一条　独楽条例の会に、長を置く。",
}
CITED = [("a.txt", "kite.txt", 10), ("b.txt", "top.txt", 8)]


@pytest.fixture
def laws(tmp_path, monkeypatch):
    here = str(Path(__file__).parent)
    monkeypatch.syspath_prepend(here)
    monkeypatch.setenv("PYTHONPATH", here, prepend=os.pathsep)
    monkeypatch.setattr(statutes, "PARSE", importlib.import_module("toy_stage").JOB)
    (tmp_path / "laws").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / f"laws/{name}.txt").write_text(text, encoding="utf-8")
    return tmp_path / "laws"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def cited(out):
    return sorted(tuple(row.values()) for row in Dataset(str(out)).scan("cited"))


def redone(summary):
    return summary["shards_processed"], summary["toy_shards_processed"]


def test_a_rerun_redoes_a_changed_law_and_those_that_cite_it(laws, out, parse):
    assert redone(parse(out, laws, *SHARDS)) == (4, 4)
    assert cited(out) == CITED
    assert Dataset(str(out)).rows("cited", "kite.txt") == []
    assert redone(parse(out, laws, *SHARDS)) == (0, 0)
    (laws / "kite.txt").write_text(TEXTS["top"].replace("独楽", "凧"), encoding="utf-8")
    assert redone(parse(out, laws, *SHARDS)) == (1, 1)
    assert cited(out) == [("a.txt", "kite.txt", 8), CITED[1]]


def test_the_rows_and_files_of_what_is_gone_go(laws, out, parse):
    parse(out, laws, *SHARDS)
    (laws / "kite.txt").unlink()
    assert redone(parse(out, laws, *SHARDS)) == (0, 1)
    assert cited(out) == CITED[1:]
    parse(out, laws, "--shards", 1)
    for folder in ("cited", "toy_failures", "_lawlogic/toy_manifests"):
        assert [path.stem for path in (out / folder).iterdir()] == ["shard-00000-of-00001"]


def test_a_killed_second_stage_goes_on_and_leaves_the_first_alone(laws, out, parse, start):
    command = ("toy_stage", "parse", laws, "--output", out, *SHARDS, "--workers", 1)
    assert start(*command, env=os.environ | {"TOY_DIES_AT": "a.txt"}).wait() == -9
    assert not (out / "summary.json").exists()
    finished = len(list(out.glob("_lawlogic/toy_manifests/*")))
    first = {path: path.stat().st_mtime_ns for path in out.glob("[dfps]*/*.parquet")}
    assert 0 < finished < 4
    assert redone(parse(out, laws, *SHARDS, "--workers", 2)) == (0, 4 - finished)
    assert cited(out) == CITED
    assert {path: path.stat().st_mtime_ns for path in first} == first != {}


def test_a_fault_in_the_second_stage_is_one_documents_failure(laws, out, parse, capsys):
    (laws / "faulty.txt").write_text("南規則\n第一条　凧条例は、廃止する。", encoding="utf-8")
    rows = parse(out, laws, status=3)["rows"]
    assert (rows["documents"], rows["failures"], rows["toy_failures"]) == (5, 0, 1)
    assert cited(out) == CITED
    assert "at the step Measure" in capsys.readouterr().out


def test_a_first_stage_that_cannot_be_read_ends_the_run(laws, out, parse, capsys):
    parse(out, laws)
    (file,) = out.glob("sentences/*")
    (manifest,) = out.glob("_lawlogic/toy_manifests/*")
    file.write_bytes(bytes(file.stat().st_size))
    manifest.unlink()
    assert parse(out, laws, status=1) is None
    assert "damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("toy_stage", (0, 1)),
        ("lawlogic.statutes.analyse", (1, 1)),
        ("lawlogic.judgments.rating", (0, 0)),
    ],
)
def test_a_change_of_code_redoes_the_stages_that_run_it(
    laws, out, parse, monkeypatch, tmp_path, edited, expected
):
    parse(out, laws)
    find, copy = shards._module_file, tmp_path / "copy.py"
    copy.write_bytes(find(edited).read_bytes() + b"\nEDITED = True\n")
    monkeypatch.setattr(shards, "_module_file", lambda name: copy if name == edited else find(name))
    assert redone(parse(out, laws)) == expected


@pytest.mark.parametrize(
    ("module", "other"),
    [("transforms.statute_steps", "judgment"), ("transforms.judgment_steps", "statute")],
)
def test_a_stages_key_has_all_the_code_that_it_loads_and_none_of_the_rest(module, other):
    script = f"import sys, {module}; print(*(n for n, m in sys.modules.items() if not hasattr(m, '__path__')))"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = {name for name in loaded if name.startswith(("lawlogic.", "schemas.", "transforms."))}
    hashed = sources_of(module).keys()
    assert module in ours
    assert ours <= hashed
    words = (other, "display", "labels", "evaluat", "paper", "pipeline")
    assert [name for name in hashed if any(word in name for word in words)] == []

"""The second stage of `parse`, and what each stage's rerun keys depend on."""

import subprocess
import sys

import pytest

from lawlogic.statutes.collection import resolving
from pipeline.dataset import Dataset
from pipeline.run import shards, stages
from pipeline.run.shards import sources_of

SHARDS = ("--shards", 500)  # so many that each law is alone
KITE = "凧法\n第一条　町に、凧の会を置く。\n第二条　会の名は、政令で定める。"
TEXTS = {
    "kite": KITE,
    "top": "独楽法\n第一条　町に、会を置く。",
    "a": "凧法施行令\n第一条　凧法第二条の政令で定める名は、東とする。",
    "b": "西規則\n第一条　独楽法第一条の会に、長を置く。",
}
CITED = [("a.txt", "kite.txt", "resolved"), ("b.txt", "top.txt", "resolved")]
DIES = """
import os, signal, sys
from lawlogic.statutes.collection import resolving
from pipeline.cli import main
targets = resolving.targets
resolving.targets = lambda *given: os.kill(os.getpid(), signal.SIGKILL) if given[1] == "a.txt" else targets(*given)
sys.exit(main())
"""


@pytest.fixture
def laws(tmp_path):
    (tmp_path / "laws").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / f"laws/{name}.txt").write_text(text, encoding="utf-8")
    return tmp_path / "laws"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def linked(monkeypatch):
    """The documents whose references have been followed since it was last cleared."""
    seen, targets = set(), resolving.targets
    monkeypatch.setattr(resolving, "targets", lambda *given: seen.add(given[1]) or targets(*given))
    return seen


def cited(out):
    rows = Dataset(str(out)).scan(
        "cross_references", ["document_id", "target_document_id", "status"]
    )
    return sorted(tuple(row.values()) for row in rows)


def redone(summary):
    return summary["shards_processed"], summary["collection_shards_processed"]


def files(out):
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*.parquet")}


def test_a_rerun_redoes_a_changed_law_and_those_that_read_it(laws, out, parse):
    assert redone(parse(out, laws, *SHARDS)) == (4, 4)
    assert cited(out) == CITED
    assert redone(parse(out, laws, *SHARDS, "--as-of", "2031-01-01")) == (0, 0)
    (laws / "kite.txt").write_text(KITE.partition("\n第二条")[0], encoding="utf-8")
    assert redone(parse(out, laws, *SHARDS)) == (1, 2)
    assert cited(out) == [("a.txt", "kite.txt", "no_such_provision"), CITED[1]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("kite", KITE.replace("第二条", "第二条　削除\n第三条")),
        ("a", TEXTS["a"].replace("第一条", "第一条　町を置く。\n第二条", 1)),
        ("a", None),
        ("top", None),
        ("top", "not a law"),
        ("second_order", "凧の名を定める政令\n第一条　凧法第二条の政令で定める名は、南とする。"),
        ("namesake", "独楽法\n（令和九年法律第五号）\n第一条　村に、会を置く。"),
    ],
)
def test_a_rerun_equals_a_clean_run(laws, out, parse, tmp_path, name, text):
    status = 3 if text == "not a law" else 0
    parse(out, laws, "--shards", 3)
    before = files(out)
    path = laws / f"{name}.txt"
    path.write_text(text, encoding="utf-8") if text else path.unlink()
    parse(out, laws, "--shards", 3, status=status)
    parse(tmp_path / "clean", laws, "--shards", 3, status=status)
    assert files(out) == files(tmp_path / "clean") != before


def test_a_shard_keeps_the_rows_of_documents_that_are_not_affected(
    laws, out, parse, linked, tmp_path
):
    for number in range(12):
        (laws / f"b{number}.txt").write_text(
            TEXTS["b"].replace("西", f"西{number}"), encoding="utf-8"
        )
    parse(out, laws, "--shards", 5)
    beside_kite = {
        row["document_id"]
        for row in Dataset(str(out)).scan("documents")
        if shards.shard_file(row["document_id"], 5) == shards.shard_file("kite.txt", 5)
    }
    assert "a.txt" not in beside_kite
    linked.clear()
    (laws / "kite.txt").write_text(KITE.partition("\n第二条")[0], encoding="utf-8")
    assert redone(parse(out, laws, "--shards", 5)) == (1, 2)
    assert linked - beside_kite == {"a.txt"}
    parse(tmp_path / "clean", laws, "--shards", 5)
    assert files(out) == files(tmp_path / "clean")


def test_the_rows_and_files_of_what_is_gone_go(laws, out, parse):
    parse(out, laws, *SHARDS)
    (laws / "kite.txt").unlink()
    assert redone(parse(out, laws, *SHARDS)) == (0, 1)
    assert cited(out) == [("a.txt", None, "not_in_collection"), CITED[1]]
    parse(out, laws, "--shards", 1)
    for folder in ("delegations", "collection_failures", "_lawlogic/collection_manifests"):
        assert [path.stem for path in (out / folder).iterdir()] == ["shard-00000-of-00001"]


def test_a_killed_second_stage_goes_on_and_leaves_the_first_alone(laws, out, parse):
    command = ["parse", laws, "--output", out, *SHARDS, "--workers", 1]
    assert subprocess.run([sys.executable, "-c", DIES, *map(str, command)]).returncode == -9
    assert not (out / "summary.json").exists()
    finished = len(list(out.glob("_lawlogic/collection_manifests/*")))
    first = {path: path.stat().st_mtime_ns for path in out.glob("[fpr]*/*.parquet")}
    assert finished < 4
    assert redone(parse(out, laws, *SHARDS, "--workers", 2)) == (0, 4 - finished)
    assert cited(out) == CITED
    assert {path: path.stat().st_mtime_ns for path in first} == first != {}


def test_a_fault_in_the_second_stage_is_one_documents_failure(
    laws, out, parse, capsys, monkeypatch
):
    targets = resolving.targets
    with monkeypatch.context() as patch:
        patch.setattr(
            resolving, "targets", lambda *given: 1 / 0 if given[1] == "b.txt" else targets(*given)
        )
        rows = parse(out, laws, status=3)["rows"]
    assert (rows["documents"], rows["failures"], rows["collection_failures"]) == (4, 0, 1)
    assert cited(out) == CITED[:1]
    assert "at the step ResolveReferences" in capsys.readouterr().out
    assert parse(out, laws)["rows"]["collection_failures"] == 0
    assert cited(out) == CITED


def test_a_first_stage_that_cannot_be_read_ends_the_run(laws, out, parse, capsys, monkeypatch):
    def damage_and_execute(runner, work, some, execute=stages.execute):
        for file in out.glob("references/*"):
            file.write_bytes(bytes(file.stat().st_size))
        execute(runner, work, some)

    with monkeypatch.context() as patch:
        patch.setattr(stages, "execute", damage_and_execute)
        assert parse(out, laws, status=1) is None
    assert "damaged" in capsys.readouterr().err
    assert redone(parse(out, laws)) == (1, 1)
    assert cited(out) == CITED


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("lawlogic.statutes.collection.delegations", (0, 1)),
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
    [
        ("transforms.statute_steps", "judgment"),
        ("transforms.collection_steps", "judgment"),
        ("transforms.judgment_steps", "statute"),
    ],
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

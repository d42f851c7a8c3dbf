"""A rerun that goes wrong leaves the last output as it was."""

import json
import os
import shutil
import subprocess
from contextlib import chdir
from itertools import count
from pathlib import Path

import pytest

from pipeline.dataset import Dataset
from pipeline.run import stages
from tests.pipeline.files import put
from transforms import shards
from transforms.io import storage

SHARDS = ("--shards", 4)
ERROR_PAGE = b"<html><head><title>503</title></head><body>Service Unavailable</body></html>"
NOTICE = "第一条　点検の間は、利用することができない。".encode()  # which reads as a law
VERSION = "509AC0000000001_20010401_000000000000000"


@pytest.fixture(scope="module")
def first_night(tmp_path_factory, write_laws, law_xml, parse):
    """A folder with an INPUT of each kind, and their output."""
    folder = tmp_path_factory.mktemp("night")
    laws = write_laws(folder / "laws", 3)
    (laws / f"{VERSION}.xml").write_bytes(law_xml())
    (laws / "all_law_list.csv").write_bytes(f"本文URL,未施行,施行日備考\n{VERSION},,\n".encode())
    (laws / "mount").symlink_to("../disk")
    write_laws(folder / "disk", 1)
    for name, form in (("all", "zip"), ("more", "tar"), ("laws/inner", "zip")):
        shutil.make_archive(folder / name, form, write_laws(folder / "packed", 3))
    lines = [json.dumps({"id": key, "text": "町に凧の会を置く。"}) + "\n" for key in "abc"]
    (folder / "r.jsonl").write_text("".join(lines))
    with chdir(folder):
        parse("out", "laws", "all.zip", "more.tar", "r.jsonl", *SHARDS)
    return folder


@pytest.fixture
def rerun(first_night, tmp_path, monkeypatch, parse):
    """Runs again in a copy of that folder, which is `tmp_path`."""
    shutil.copytree(first_night, tmp_path, symlinks=True, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return lambda *flags, status=0: parse(
        "out", "laws", "all.zip", "more.tar", "r.jsonl", *(flags or SHARDS), status=status
    )


def contents(folder, draft=False):
    files = (p for p in (folder / "out").rglob("*") if p.is_file())
    return {p.relative_to(folder): p.read_bytes() for p in files if draft or "draft" not in p.parts}


@pytest.mark.parametrize(
    ("name", "harm", "cost"),
    [
        ("all.zip", lambda data: data[:-99], "3 documents"),
        ("all.zip", lambda data: b"", "3 documents"),
        ("all.zip", lambda data: ERROR_PAGE, "3 documents"),
        ("all.zip", lambda data: NOTICE, "3 documents"),
        ("r.jsonl", lambda data: NOTICE, "3 documents"),
        ("more.tar", lambda data: data[: data.rindex(b"<Law ")], "1 document"),
        ("r.jsonl", lambda data: data[: data.index(b'"b"') + 9], "2 documents"),
        ("laws/inner.zip", lambda data: ERROR_PAGE, "3 documents"),
        ("laws/all_law_list.csv", lambda data: b"", "all that the index says"),
    ],
)
def test_a_bad_download_changes_nothing(rerun, first_night, tmp_path, capsys, name, harm, cost):
    good = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(harm(good))
    rerun(status=1)
    errors = capsys.readouterr().err
    assert f"lawlogic: {name}" in errors
    assert f"would cost the last output {cost}" in errors
    assert contents(tmp_path, draft=True) == contents(first_night)


@pytest.mark.parametrize("files", ["documents/*", "_lawlogic/inventory.json"])
def test_a_bad_download_is_seen_though_the_output_is_damaged(rerun, tmp_path, files):
    for path in [tmp_path / "all.zip", *tmp_path.glob(f"out/{files}")]:
        path.write_bytes(b"")
    assert rerun(status=1)["rows"]["documents"] == 17


def test_a_disk_that_is_gone_changes_nothing_until_the_loss_is_accepted(
    rerun, first_night, tmp_path
):
    shutil.rmtree("disk")
    rerun(status=1)
    assert contents(tmp_path) == contents(first_night)
    os.remove("out/summary.json")
    assert rerun(status=3)["changes"]["removed"] == ["mount/law0.xml"]


def test_a_bad_download_under_a_new_name_is_a_failure_only_of_a_first_run(rerun, tmp_path, parse):
    (tmp_path / "new.zip").write_bytes(b"")
    assert parse("out", "new.zip", status=1)["rows"]["documents"] == 17
    assert parse("first", "new.zip", status=3)["failures"]["by_reason"] == {"empty": 1}


def test_real_changes_go_through_beside_failures(rerun, tmp_path):
    (tmp_path / "laws/law0.xml").write_text("<Law>")
    (tmp_path / "laws/law1.xml").unlink()
    (tmp_path / "laws/new.zip").write_bytes(b"PK\x03\x04")
    records = tmp_path / "r.jsonl"
    records.write_text(records.read_text().replace('"b"', "b"))
    summary = rerun(status=3)
    assert (summary["rows"]["documents"], summary["inputs"]["failed"]) == (14, 3)


def test_a_file_that_changes_after_listing_is_not_stored_as_the_old_one(
    rerun, tmp_path, law_xml, monkeypatch, capsys, all_rows
):
    def change_and_execute(*arguments, execute=stages.execute):
        law.write_bytes(law_xml(77))
        execute(*arguments)

    law = tmp_path / "laws/law0.xml"
    law.write_bytes(law_xml(55))
    with monkeypatch.context() as patch:
        patch.setattr(stages, "execute", change_and_execute)
        rerun(status=1)
    assert "changed during the run" in capsys.readouterr().err
    law.write_bytes(law_xml(55))
    rerun()
    assert [row for row in all_rows("out")["sentences"] if "毎秒55" in row["text"]]


def test_a_rerun_that_dies_leaves_the_last_output_and_keeps_its_own_work(
    rerun, first_night, tmp_path, monkeypatch, all_rows
):
    def write_one(*arguments, write=shards.write_shard, calls=count()):  # noqa: B008
        if next(calls):
            raise OSError("the disk is full")
        write(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(shards, "write_shard", write_one)
        rerun("--shards", 2, status=1)
    assert contents(tmp_path) == contents(first_night)
    assert Dataset("out").law("r.jsonl#a").paragraphs
    summary = rerun("--shards", 2)
    assert (summary["shards_kept"], summary["shards_processed"]) == (1, 1)
    assert all_rows("out") == all_rows(first_night / "out")
    assert len(os.listdir("out/rules")) == 2
    assert not os.path.exists("out/_lawlogic/draft")


def test_a_rerun_that_dies_in_its_second_stage_leaves_the_last_output(
    rerun, first_night, tmp_path, monkeypatch, law_xml
):
    def write_first(output, manifests, *rest, write=shards.write_shard):
        if "collection" in manifests:
            raise OSError("the disk is full")
        write(output, manifests, *rest)

    (tmp_path / "laws/law0.xml").write_bytes(law_xml(55))
    with monkeypatch.context() as patch:
        patch.setattr(shards, "write_shard", write_first)
        rerun(status=1)
    assert contents(tmp_path) == contents(first_night)
    summary = rerun()
    assert summary["shards_processed"] == 0 < summary["collection_shards_processed"]
    assert summary["changes"]["changed"] == ["laws/law0.xml"]


def test_a_run_that_dies_while_it_moves_its_files_in_is_finished_by_the_next(
    rerun, first_night, tmp_path, monkeypatch, all_rows
):
    def move_half(targets, move=storage.move):
        move(dict(list(targets.items())[::2]))
        if len(targets) > 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(storage, "move", move_half)
        assert rerun("--shards", 2, status=130) is None
    (tmp_path / "all.zip").write_bytes(b"")
    assert rerun("--shards", 2, status=1)["shards"] == 2
    assert all_rows("out") == all_rows(first_night / "out")


@pytest.mark.parametrize(
    ("names", "data"),
    [
        (["claim", "inventory"], b""),
        (["claim", "inventory", "catalogue"], b'{"a": []}'),
        (["claim", "../summary"], b""),
    ],
)
def test_damaged_state_is_written_again(rerun, tmp_path, names, data):
    for name in names:
        (tmp_path / f"out/_lawlogic/{name}.json").write_bytes(data)
    assert rerun()["shards_processed"] == 0
    assert not rerun()["first_run"]


def test_a_file_is_on_the_disk_before_its_name_is(tmp_path, monkeypatch):
    path, synced = tmp_path / "table/a", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd), path.exists())))
    storage.write(str(path), b"rows", str(tmp_path / "scratch"))
    assert [(status.st_ino, is_named) for status, is_named in synced] == [
        (path.stat().st_ino, False),
        (path.parent.stat().st_ino, True),
    ]
    assert synced[0][0].st_size == 4


@pytest.mark.parametrize(
    ("curl", "lawlogic", "said"),
    [(0, 0, ""), (0, 3, "some inputs failed"), (0, 1, "NOT updated"), (22, 0, "")],
)
def test_the_manuals_cron_script_passes_on_the_status(tmp_path, curl, lawlogic, said):
    page = (Path(__file__).parents[2] / "docs/scheduling.md").read_text(encoding="utf-8")
    script = page.partition("#!/bin/sh")[2].partition("```")[0].replace("/srv/law", ".")
    stand_ins = f"curl() {{ touch download.zip; return {curl}; }}"
    put(tmp_path, {"venv/bin/lawlogic": f"#!/bin/sh\nexit {lawlogic}".encode()})
    (tmp_path / "venv/bin/lawlogic").chmod(0o755)
    done = subprocess.run(
        ["sh", "-c", stand_ins + script], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, bool(done.stdout)) == (curl or lawlogic, bool(said))
    assert said in done.stdout
    assert (tmp_path / "all_xml.zip").exists() == (not curl)

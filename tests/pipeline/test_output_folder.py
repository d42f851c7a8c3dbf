"""The output folder beside the user's own files, and folders that are refused."""

import json

import pytest


def test_the_output_inside_the_input_is_not_read(laws, parse):
    parse(laws / "out", laws)
    assert parse(laws / "out", laws)["inputs"] == {"found": 8, "failed": 0, "passed_over": {}}


def test_the_input_may_lie_inside_the_output(laws, tmp_path, parse):
    parse(tmp_path, laws)
    assert parse(tmp_path, tmp_path)["inputs"] == {"found": 8, "failed": 0, "passed_over": {}}


def test_the_tables_of_another_run_are_not_taken_for_records(parsed, parse):
    laws, out = parsed
    out.rename(laws / "old")
    assert parse(out, laws, status=3)["rows"]["documents"] == 8


def test_other_files_in_the_folder_stay(laws, out, parse):
    out.mkdir()
    (out / "notes.txt").write_text("mine")
    parse(out, laws, "--shards", 2)
    (out / "parts/mine.parquet").write_text("mine")
    parse(out, laws, "--shards", 3)
    assert (out / "notes.txt").read_text() == (out / "parts/mine.parquet").read_text() == "mine"


@pytest.mark.parametrize("name", ["summary.json", "evaluation.md", "documents/letter.txt"])
def test_a_folder_in_which_a_name_is_taken_is_left_alone(laws, out, parse, capsys, name):
    (out / name).parent.mkdir(parents=True)
    (out / name).write_text("{}")
    parse(out, laws, status=2)
    assert "no record of writing it" in capsys.readouterr().err
    assert [path for path in out.rglob("*") if path.is_file()] == [out / name]


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        ({"format_version": 2}, 1, "upgrade lawlogic"),
        ({"command": "summarise"}, 2, "tables of `lawlogic summarise`"),
    ],
)
def test_the_folder_of_a_newer_version_or_another_job_is_refused(
    parsed, parse, capsys, change, status, message
):
    laws, out = parsed
    claim = out / "_lawlogic/claim.json"
    claim.write_text(json.dumps(json.loads(claim.read_text()) | change))
    assert parse(out, laws, status=status)["rows"]["documents"] == 8
    assert message in capsys.readouterr().err


def test_a_mistyped_input_leaves_the_last_output_complete(parsed, parse):
    laws, out = parsed
    assert parse(out, laws / "nothing", status=2)["rows"]["documents"] == 8

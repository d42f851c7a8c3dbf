import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from pipeline.cli import main

EXAMPLE = Path(__file__).parents[2] / "examples" / "judgment.txt"
OUTCOME = "For these reasons I would allow the appeal and quash the notice."


def rows(output, table):
    return pq.read_table(output / table).to_pylist()


def test_one_judgment_is_printed_and_a_new_length_redoes_it(tmp_path, capfd):
    command = ["summarise", str(EXAMPLE), "--output", str(tmp_path)]
    assert main([*command, "--sentences", "1"]) == 0
    assert capfd.readouterr().out.splitlines() == [
        "KITE MAKERS LTD v WINDMILL BOROUGH COUNCIL [2099] EWCA Civ 7",
        "Court of Appeal (Civil Division)",
        "Before: Lord Justice Ash, Lady Justice Oak, Lord Justice Yew",
        "Outcome: allowed, at para 6",
        "Vote: 2-1, Lord Justice Yew dissenting",
        "",
        "[disposal] Lord Justice Ash, para 6",
        f"  {OUTCOME}",
    ]
    cited = [(row["kind"], row["normalised"]) for row in rows(tmp_path, "judgment_citations")]
    assert cited == [("enactment", "Commons (Kites) Act 2060"), ("case", "[2080] 1 WLR 12")]
    assert rows(tmp_path, "judgments")[0]["summary"] == OUTCOME

    assert main([*command, "--sentences", "3", "--drop-roles", "disposal"]) == 0
    selected = [row for row in rows(tmp_path, "judgment_sentences") if row["selected"]]
    assert len(selected) == 3
    assert "disposal" not in {row["role"] for row in selected}
    assert rows(tmp_path, "judgments")[0]["summary"] == "\n".join(row["text"] for row in selected)


def test_a_bad_input_fails_alone(tmp_path):
    inputs, output = tmp_path / "in", tmp_path / "out"
    inputs.mkdir()
    shutil.copy(EXAMPLE, inputs)
    (inputs / "press.txt").write_text("Press Summary\nThe court allows the appeal of the tenant.")
    records = [
        {"id": "a", "judgment": "The kite fell on the court. I would dismiss the appeal."},
        {"id": "b", "sentences": [{"text": "I would allow the appeal ."}]},
        {"id": "c"},
    ]
    (inputs / "cases.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert main(["summarise", str(inputs), "--output", str(output), "--workers", "1"]) == 3
    found = {row["document_id"] for row in rows(output, "judgments")}
    assert found == {"judgment.txt", "cases.jsonl#a", "cases.jsonl#b"}
    assert {row["reason"] for row in rows(output, "failures")} == {"press_summary", "bad_record"}


@pytest.mark.parametrize("options", [["--roles", "facts"], ["--drop-roles", "x"], ["--words", "0"]])
def test_wrong_usage_writes_nothing(tmp_path, options):
    assert main(["summarise", str(EXAMPLE), "--output", str(tmp_path / "out"), *options]) == 2
    assert not (tmp_path / "out").exists()

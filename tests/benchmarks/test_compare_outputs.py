import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from benchmarks.compare_outputs import main


def rule(number, paragraph, modality="obligation", **more):
    place = {"paragraph_id": paragraph, "sentence_index": 0, "item_id": None}
    return {"document_id": "law", "rule_id": f"r{number}", **place, "modality": modality, **more}


def link(rule, target):
    return {"document_id": "law", "rule_id": f"r{rule}", "target_rule_id": f"r{target}"}


def write(folder, shards=1, **tables):
    for name, rows in tables.items():
        (folder / name).mkdir(parents=True)
        for shard in range(shards):
            part = pa.Table.from_pylist(rows[shard::shards])
            pq.write_table(part, folder / name / f"{shard}.parquet")
    return str(folder)


def test_shards_and_what_only_one_side_has_are_no_difference(tmp_path, capsys):
    old = write(tmp_path / "old", rules=[rule(1, "a"), rule(2, "b")])
    rules = [rule(2, "b", nested=True), rule(1, "a", nested=False)]
    new = write(tmp_path / "new", 2, rules=rules, duties=rules)
    assert main([old, new]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "duties: only in NEW",
        "rules: 2 -> 2 rows; the same",
        "  columns only in NEW: nested",
    ]


def test_renumbering_does_not_hide_what_changed(tmp_path, capsys):
    before = [rule(1, "b"), rule(2, "c"), rule(3, "d")]
    after = [rule(1, "a"), rule(2, "b"), rule(3, "c", "effort")]
    old = write(tmp_path / "old", rules=before, links=[link(2, 1), link(3, 2)])
    new = write(tmp_path / "new", rules=after, links=[link(3, 2)])
    assert main([old, new]) == 1
    out = capsys.readouterr().out
    assert "rules: 3 -> 3 rows; 1 gained, 1 lost, 1 changed, 1 renumbered" in out
    assert "    - modality: 'obligation'\n    + modality: 'effort'" in out
    assert "links: 2 -> 1 rows; 1 lost, 1 renumbered\n  lost: law rule_at='d 0'" in out


def test_a_repeated_row_is_gained(tmp_path, capsys):
    old = write(tmp_path / "old", rules=[rule(1, "a")])
    new = write(tmp_path / "new", rules=[rule(1, "a")] * 3)
    assert main([old, new, "--table", "rules", "--examples", "0"]) == 1
    assert capsys.readouterr().out == "rules: 1 -> 3 rows; 2 gained\n"


def test_a_folder_without_tables_is_an_error(tmp_path):
    with pytest.raises(SystemExit, match="2"):
        main([write(tmp_path / "old", rules=[rule(1, "a")]), str(tmp_path / "absent")])

"""What a second run into the same folder does again, and what it keeps."""

import dataclasses
import json
import shutil
import zipfile

import pytest

from lawlogic.statutes.model.folder import SHIPPED, load_model, save_model
from transforms import statutes

NO_CHANGES = {"added": [], "changed": [], "removed": [], "newly_failed": []}


def test_a_rerun_redoes_only_what_changed(laws, tmp_path, parse, all_rows, law_xml):
    out = tmp_path / "out"
    assert parse(out, laws, "--shards", 500)["shards_processed"] == 8
    (laws / "law0.xml").write_bytes((laws / "law0.xml").read_bytes())
    summary = parse(out, laws, "--shards", 500)
    assert (summary["shards_processed"], summary["changes"]) == (0, NO_CHANGES)

    (laws / "law1.xml").write_bytes(law_xml(9))
    (laws / "law2.xml").unlink()
    (laws / "law3.xml").write_text("<Law>")
    (laws / "new.xml").write_bytes(law_xml())
    summary = parse(out, laws, "--shards", 500, status=3)
    assert (summary["shards_processed"], summary["shards_kept"]) == (3, 5)
    assert summary["changes"] == {
        "added": ["new.xml"],
        "changed": ["law1.xml", "law3.xml"],
        "removed": ["law2.xml"],
        "newly_failed": ["law3.xml"],
    }
    assert parse(out, laws, "--shards", 500, status=3)["changes"] == NO_CHANGES
    parse(tmp_path / "clean", laws, status=3)
    assert all_rows(out) == all_rows(tmp_path / "clean")


def test_a_new_count_of_shards_leaves_no_old_file(parsed, parse):
    laws, out = parsed
    assert parse(out, laws)["shards_processed"] == 0
    parse(out, laws, "--shards", 1)
    assert [path.name for path in (out / "parts").iterdir()] == ["shard-00000-of-00001.parquet"]


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b"cut"),
        lambda path: path.write_bytes(path.read_bytes().replace(b"document_id", b"document_ie", 1)),
    ],
)
@pytest.mark.parametrize(
    ("table", "count"),
    [("parts", "shards_processed"), ("delegations", "collection_shards_processed")],
)
def test_a_lost_cut_or_damaged_file_is_written_again(parsed, parse, harm, table, count):
    laws, out = parsed
    path = out / table / "shard-00000-of-00002.parquet"
    before = path.read_bytes()
    harm(path)
    assert parse(out, laws, "--shards", 2)[count] == 1
    assert path.read_bytes() == before


def test_a_mended_member_is_read_again_though_its_checksum_is_the_same(
    tmp_path, out, parse, law_xml
):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.xml", law_xml(articles=40))
    good = (tmp_path / "all.zip").read_bytes()
    (tmp_path / "all.zip").write_bytes(good.replace(b"</Law>", b"</Lam>"))
    assert parse(out, tmp_path / "all.zip", status=3)["failures"]["by_reason"] == {"damaged": 1}
    (tmp_path / "all.zip").write_bytes(good)
    assert parse(out, tmp_path / "all.zip")["rows"]["documents"] == 1


def test_another_model_setting_or_program_redoes_the_work(laws, tmp_path, out, parse, monkeypatch):
    parse(out, laws)
    shutil.copytree(SHIPPED, tmp_path / "same")
    assert parse(out, laws, "--model", tmp_path / "same")["shards_processed"] == 0
    model = load_model()
    save_model(
        dataclasses.replace(
            model,
            outer=dataclasses.replace(
                model.outer,
                weights=model.outer.weights / 100,
                transitions=model.outer.transitions / 100,
            ),
        ),
        tmp_path / "unsure",
    )
    summary = parse(out, laws, "--model", tmp_path / "unsure")
    spread = json.loads((out / "evaluation.json").read_bytes())["confidence"]["parts"]
    assert (summary["shards_processed"], spread[9]) == (1, 0)
    parse(out, laws)
    monkeypatch.setattr(statutes, "PARSE", dataclasses.replace(statutes.PARSE, settings={"new": 1}))
    assert parse(out, laws)["shards_processed"] == 1
    monkeypatch.setattr("pipeline.run.shards.version", lambda _: "99")
    assert parse(out, laws)["shards_processed"] == 1

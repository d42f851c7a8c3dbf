"""`lawlogic parse` from end to end, in this process."""

import json
import shutil

import duckdb
import pandas
import pytest

from lawlogic.statutes import analyse
from lawlogic.statutes.model.folder import load_model
from pipeline.cli import main
from schemas.manual import manual
from transforms import shards

SENTENCE = "凧を揚げる者は、風速が毎秒1メートルを超えるときは、町長に届け出なければならない。"


TABLES = [
    "documents",
    "provisions",
    "sentences",
    "parts",
    "structures",
    "rules",
    "links",
    "definitions",
    "references",
    "failures",
    "cross_references",
    "delegations",
    "substitutions",
    "duties",
    "unlinked",
    "changes",
    "collection_failures",
]


def test_a_law_becomes_rows(laws, tmp_path, parse, all_rows, capsys):
    summary = parse(tmp_path / "out", laws / "law0.xml")
    rows = all_rows(tmp_path / "out")
    assert [(r["document_id"], r["source"], r["title"]) for r in rows["documents"]] == [
        ("law0.xml", f"{laws}/law0.xml", "凧揚げ法")
    ]
    assert [(r["citation"], r["text"], r["tagged"]) for r in rows["sentences"]] == [
        ("第一条", SENTENCE, True)
    ]
    assert [(r["type"], r["text"]) for r in rows["parts"]] == [
        ("T2", "凧を揚げる者は、"),
        ("A", "風速が毎秒1メートルを超えるときは、"),
        ("C", "町長に届け出なければならない。"),
    ]
    assert [r["part_ids"] for r in rows["structures"]] == [[r["part_id"] for r in rows["parts"]]]
    assert [r["modality"] for r in rows["rules"]] == ["obligation"]
    assert summary["rows"] == {name: len(rows[name]) for name in TABLES}
    assert capsys.readouterr().out.endswith(f"The tables are in {tmp_path / 'out'}\n")


def test_other_tools_read_every_table_even_without_rows(laws, tmp_path, parse):
    summary = parse(tmp_path / "out", laws, "--shards", 4)
    assert summary["rows"]["failures"] == 0
    for name in TABLES:
        folder = tmp_path / "out" / name
        assert len(pandas.read_parquet(folder)) == summary["rows"][name]
        assert duckdb.sql(f"SELECT count(document_id) FROM '{folder}/*.parquet'").fetchall() == [
            (summary["rows"][name],)
        ]


def test_bad_inputs_become_failures_and_the_rest_goes_on(laws, tmp_path, parse, all_rows, capsys):
    (laws / "cut\x1b[2J.xml").write_text("<Law><LawBody>")
    (laws / "r.jsonl").write_text(
        '{"id": "a", "body": "凧"}\n{"id": "b", "text": "町に凧の会を置く。\\ud800"}\n{"id": "c", "text": "町に凧の会を置く。"}\n',
        encoding="utf-8",
    )
    summary = parse(tmp_path / "out", laws, status=3)
    rows = all_rows(tmp_path / "out")
    assert [r["document_id"] for r in rows["failures"]] == ["cut\x1b[2J.xml", "r.jsonl#a"]
    assert summary["inputs"] == {"found": 12, "failed": 2, "passed_over": {}}
    assert [r["text"] for r in rows["sentences"] if r["document_id"] == "r.jsonl#c"] == [
        "町に凧の会を置く。"
    ]
    printed = capsys.readouterr().out
    assert "cut\ufffd[2J.xml" in printed
    assert "\x1b" not in printed


def test_an_oversized_paragraph_fails_alone(tmp_path, parse, all_rows):
    (tmp_path / "a.txt").write_text(
        "町に凧の会を置く。\n" + "凧の" * 30_000 + "会を置く。\n", encoding="utf-8"
    )
    parse(tmp_path / "out", tmp_path / "a.txt", status=3)
    rows = all_rows(tmp_path / "out")
    assert [r["tagged"] for r in rows["sentences"]] == [True, False]
    assert [r["paragraph_id"] for r in rows["failures"]] == [rows["sentences"][1]["paragraph_id"]]


def test_a_fault_in_a_step_costs_one_document(laws, tmp_path, parse, all_rows, monkeypatch):
    def faulty(law, parse_law=analyse.parse_law):
        return parse_law(law) if "毎秒1" not in law.paragraphs[0].sentences[0].text else 1 / 0

    monkeypatch.setattr(analyse, "parse_law", faulty)
    assert parse(tmp_path / "out", laws, status=3)["rows"]["documents"] == 7
    [failure] = all_rows(tmp_path / "out")["failures"]
    assert (failure["document_id"], failure["reason"]) == ("law0.xml", "internal_error")
    assert "Tokenise" in failure["message"]


def test_a_tar_and_a_zip_give_the_rows_of_the_folder(laws, tmp_path, parse, all_rows):
    results = []
    for number, source in enumerate(
        [laws, *(shutil.make_archive(tmp_path / "all", form, laws) for form in ("zip", "xztar"))]
    ):
        parse(tmp_path / f"out{number}", source, "--shards", number + 1)
        results.append(all_rows(tmp_path / f"out{number}"))
        assert [row.pop("source") for row in results[-1]["documents"]] == [
            f"{source}/law{n}.xml" for n in range(8)
        ]
        assert not list((tmp_path / f"out{number}/_lawlogic/scratch").iterdir())
    assert results[0] == results[1] == results[2]


def test_a_shard_of_several_batches_in_any_order_gives_the_same_files(
    laws, tmp_path, parse, monkeypatch
):
    (laws / "cut.xml").write_text("<Law>")
    parse(tmp_path / "whole", laws, status=3)
    monkeypatch.setattr(shards, "BATCH_WEIGHT", 20_000)
    batches = shards._batches
    monkeypatch.setattr(shards, "_batches", lambda shard: [*batches(shard)][::-1])
    parse(tmp_path / "pieces", laws, status=3)
    for name in TABLES:
        whole, pieces = (next((tmp_path / run / name).iterdir()) for run in ("whole", "pieces"))
        assert whole.read_bytes() == pieces.read_bytes()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--wokers", "2"], "did you mean --workers?"),
        (["--job_nmae=x"], "did you mean --job_name?"),
        (["--num_workers", "two"], "lawlogic: argument --num_workers: invalid int"),
        (["--labels", "nothing.txt"], "nothing.txt does not exist"),
        (["--runner"], "--runner needs a value"),
        (["--runner", "NoSuchRunner"], "--runner NoSuchRunner"),
        (["--runner", "DaskRunner", "--workers", "2"], "--workers is for the direct runner"),
        (["--runner", "DaskRunner"], "needs --dask_client_address"),
        (["--direct_num_workers", "2"], "use --workers"),
    ],
)
def test_wrong_options_are_refused_before_anything_is_written(laws, out, capsys, flags, message):
    assert main(["parse", str(laws), "--output", str(out), *flags]) == 2
    assert message in capsys.readouterr().err
    assert not out.exists()


def test_beams_options_may_stand_anywhere(laws, out, parse):
    summary = parse(
        out,
        "--runner",
        "DirectRunner",
        laws / "law0.xml",
        "--no_pipeline_type_check",
        laws / "law1.xml",
        "--job_name=kites",
    )
    assert summary["rows"]["documents"] == 2


def test_labels_add_accuracy_on_the_paragraphs_that_match(laws, tmp_path, out, parse):
    from lawlogic.statutes.law import text_hash

    # The labels call the topic T3, so the model's three parts have two right.
    spans = [("T3", 0, 8), ("A", 8, 26), ("C", 26, len(SENTENCE))]
    label = {
        "parts": [{"type": t, "sentence": 0, "start": s, "end": e} for t, s, e in spans],
        "structures": [[0, 1, 2]],
    }
    (tmp_path / "labels.jsonl").write_text(
        "".join(
            json.dumps(label | {"sha256": key}) + "\n" for key in (text_hash([SENTENCE]), "0" * 16)
        )
    )
    shutil.copy(laws / "law0.xml", laws / "again.xml")
    parse(out, laws)
    evaluation = json.loads((out / "evaluation.json").read_bytes())
    assert (evaluation["labels"], evaluation["model"]) == (None, load_model().card)
    assert evaluation["coverage"]["sentences_tagged"] == {"count": 9, "of": 9}
    assert sum(evaluation["confidence"]["parts"]) == 27

    assert parse(out, laws, "--labels", tmp_path / "labels.jsonl")["shards_processed"] == 0
    labels = json.loads((out / "evaluation.json").read_bytes())["labels"]
    assert (labels["matched"], labels["unmatched"]) == (1, 1)
    assert labels["scores"]["parts"]["f1"] == pytest.approx(66.67, abs=0.01)
    assert "66.67" in (out / "evaluation.md").read_text(encoding="utf-8")


def test_a_lone_surrogate_costs_one_character_and_a_bad_record_is_named(
    tmp_path, out, parse, all_rows, capsys
):
    records = [{"id": "a", "text": "町に\ud800会を置く。"}, {"id": "b", "text": None}]
    (tmp_path / "rules.jsonl").write_text("\n".join(map(json.dumps, records)))
    parse(out, tmp_path / "rules.jsonl", status=3)
    assert [row["text"] for row in all_rows(out)["sentences"]] == ["町に\ufffd会を置く。"]
    assert "rules.jsonl#b: The record has no string" in capsys.readouterr().out


def test_the_manual_has_every_key_of_the_summary(first_run):
    summary = json.loads((first_run / "out[1]/summary.json").read_bytes())
    assert [key for key in summary if f"`{key}`" not in manual()] == []

"""`lawlogic parse` from end to end, in this process."""

import dataclasses
import json
import shutil
import tarfile
import zipfile
from datetime import date

import duckdb
import pandas
import pytest

from lawlogic.statutes import analyse
from lawlogic.statutes.model.folder import SHIPPED, load_model, save_model
from pipeline.cli import main
from schemas.manual import manual
from transforms import shards, statutes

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
    "collection_failures",
]
NO_CHANGES = {"added": [], "changed": [], "removed": [], "newly_failed": []}


@pytest.fixture
def laws(tmp_path, write_laws):
    return write_laws(tmp_path / "laws", 8)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out[1]"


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


def test_a_new_count_of_shards_leaves_no_old_file(laws, out, parse):
    parse(out, laws, "--shards", 4)
    assert parse(out, laws)["shards_processed"] == 0
    parse(out, laws, "--shards", 1)
    assert [path.name for path in (out / "parts").iterdir()] == ["shard-00000-of-00001.parquet"]


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b"cut"),
        lambda path: path.write_bytes(path.read_bytes().replace(b"law", b"lax", 1)),
    ],
)
def test_a_lost_cut_or_damaged_file_is_written_again(laws, out, parse, harm):
    parse(out, laws, "--shards", 2)
    path = out / "parts/shard-00000-of-00002.parquet"
    before = path.read_bytes()
    harm(path)
    assert parse(out, laws, "--shards", 2)["shards_processed"] == 1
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


def test_the_output_inside_the_input_is_not_read(laws, parse):
    parse(laws / "out", laws)
    assert parse(laws / "out", laws)["inputs"] == {"found": 8, "failed": 0, "passed_over": {}}


def test_the_input_may_lie_inside_the_output(laws, tmp_path, parse):
    parse(tmp_path, laws)
    assert parse(tmp_path, tmp_path)["inputs"] == {"found": 8, "failed": 0, "passed_over": {}}


def test_the_tables_of_another_run_are_not_taken_for_records(laws, out, parse):
    parse(laws / "old", laws)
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
    laws, out, parse, capsys, change, status, message
):
    parse(out, laws)
    claim = out / "_lawlogic/claim.json"
    claim.write_text(json.dumps(json.loads(claim.read_text()) | change))
    assert parse(out, laws, status=status)["rows"]["documents"] == 8
    assert message in capsys.readouterr().err


def test_a_mistyped_input_leaves_the_last_output_complete(laws, out, parse):
    parse(out, laws)
    assert parse(out, laws / "nothing", status=2)["rows"]["documents"] == 8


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


VERSIONS = {
    "509AC0000000001_20010401_000000000000000": "",
    "509AC0000000001_20020401_510AC0000000002": "",
    "509AC0000000001_20030401_511AC0000000003": "○",
    "509AC0000000002_29990401_000000000000000": "○",
}


def bulk_zip(path, law_xml, index):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        if index is not None:
            archive.writestr("all_law_list.csv", index)
        for name in VERSIONS:
            archive.writestr(f"{name}/{name}.xml", law_xml())
            archive.writestr(f"{name}/pict/1.jpg", b"")
    return path


@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig"])
def test_the_bulk_zip_gives_versions_and_can_be_cut_to_those_in_force(
    tmp_path, parse, all_rows, law_xml, encoding
):
    lines = [
        f'"凧揚げ法,旧",{name[:15]},https://laws.e-gov.go.jp/law/{name[:15]}/{name[16:]},{mark}'
        for name, mark in VERSIONS.items()
    ]
    source = bulk_zip(
        tmp_path / "all.zip",
        law_xml,
        "\r\n".join(["法令名,法令ID,本文URL,未施行", *lines]).encode(encoding),
    )
    out = tmp_path / "out"
    assert parse(out, source)["inputs"]["passed_over"] == {".jpg": 4, ".csv": 1}
    assert [
        (r["law_id"][-1], r["in_force_from"].year, r["pending"]) for r in all_rows(out)["documents"]
    ] == [("1", 2001, False), ("1", 2002, False), ("1", 2003, True), ("2", 2999, True)]
    assert parse(out, source, "--in-force")["inputs"]["passed_over"]["not in force"] == 3
    assert [r["in_force_from"] for r in all_rows(out)["documents"]] == [date(2002, 4, 1)]


def test_a_fixed_date_begins_a_version_before_the_index_says_so(
    tmp_path, out, parse, all_rows, law_xml
):
    notes = ["", "", "", "政令で定める日"]
    lines = [f"{n},{m},{note}" for (n, m), note in zip(VERSIONS.items(), notes, strict=True)]
    index = "\n".join(["本文URL,未施行,施行日備考", *lines]).encode()
    source = bulk_zip(tmp_path / "all.zip", law_xml, index)

    def versions(*options):
        summary = parse(out, source, "--as-of", *options)
        assert summary["as_of"] == options[0]
        return summary["shards_processed"], [
            (row["in_force_from"].year, row["pending"], row["in_force_note"])
            for row in all_rows(out)["documents"]
        ]

    assert versions("2003-03-31")[1][2:] == [(2003, True, None), (2999, True, "政令で定める日")]
    assert versions("2002-01-01", "--in-force") == (1, [(2001, False, None)])
    assert versions("2003-04-01", "--in-force") == (1, [(2003, False, None)])
    assert versions("2999-04-01", "--in-force") == (0, [(2003, False, None)])


def test_of_two_versions_with_one_date_one_is_kept(tmp_path, out, parse, law_xml):
    names = [f"509AC0000000001_20010401_510AC{number}.xml" for number in (1000000002, "0000000003")]
    for name in names:
        (tmp_path / name).write_bytes(law_xml())
    assert parse(out, tmp_path, "--in-force")["changes"]["added"] == [names[1]]


def test_an_index_without_kana_and_named_by_the_shell_is_still_the_index(
    tmp_path, out, parse, all_rows, law_xml
):
    name = "509AC0000000001_20030401_511AC0000000003"
    (tmp_path / f"{name}.xml").write_bytes(law_xml())
    index = tmp_path / "all_law_list.csv"
    index.write_bytes(f"法令名,本文URL,未施行\n凧法,/law/{name},○\n".encode("cp932"))
    parse(out, index, status=2)
    parse(out, index, tmp_path / f"{name}.xml")
    assert [row["pending"] for row in all_rows(out)["documents"]] == [True]


def test_a_lone_surrogate_costs_one_character_and_a_bad_record_is_named(
    tmp_path, out, parse, all_rows, capsys
):
    records = [{"id": "a", "text": "町に\ud800会を置く。"}, {"id": "b", "text": None}]
    (tmp_path / "rules.jsonl").write_text("\n".join(map(json.dumps, records)))
    parse(out, tmp_path / "rules.jsonl", status=3)
    assert [row["text"] for row in all_rows(out)["sentences"]] == ["町に\ufffd会を置く。"]
    assert "rules.jsonl#b: The record has no string" in capsys.readouterr().out


def test_without_an_index_the_calendar_decides(tmp_path, parse, all_rows, law_xml):
    parse(tmp_path / "out", bulk_zip(tmp_path / "all.zip", law_xml, None), "--in-force")
    assert [
        (r["in_force_from"], r["pending"]) for r in all_rows(tmp_path / "out")["documents"]
    ] == [(date(2003, 4, 1), None)]


def test_an_unreadable_index_is_a_failure(tmp_path, out, parse, law_xml):
    summary = parse(out, bulk_zip(tmp_path / "all.zip", law_xml, b"a,b\n1,2\n"), status=3)
    assert (summary["failures"]["by_reason"], summary["rows"]["documents"]) == ({"bad_index": 1}, 4)


def test_real_versions_in_a_tar(shared, tmp_path, out, parse):
    with tarfile.open(tmp_path / "all.tar", "w") as archive:
        archive.add(shared / "statutes/versions", ".")
    summary = parse(out, tmp_path / "all.tar", "--in-force")
    assert summary["changes"]["added"] == [
        "334AC0000000125_20201001_501AC0000000003.xml",
        "405AC0000000047_20240613_505AC0000000051.xml",
    ]


def test_the_manual_has_every_key_of_the_summary(laws, out, parse):
    assert [key for key in parse(out, laws / "law0.xml") if f"`{key}`" not in manual()] == []

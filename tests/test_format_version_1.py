"""What users stored under format version 1 still opens, and a newer version is refused clearly."""

import json
import re
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import lawlogic
from lawlogic.statutes.labels import read_labels, to_brackets
from lawlogic.statutes.readers import read_law
from schemas import judgments, statutes
from schemas.failures import FAILURES

V1 = Path(__file__).parent / "fixtures" / "v1"
STATUTE_LABELS = ["brackets.txt", "with-text.jsonl", "paper.xml", "stand-off.jsonl"]
PARSE = "parse statutes --model statute-model --output parsed --workers 1"
SUMMARISE = (
    "summarise judgments --model judgment-model --sentences 3 --output summarised --workers 1"
)
OUTCOME = "For these reasons I would allow the appeal and quash the notice."


@pytest.fixture
def run(run_in_fixtures):
    return run_in_fixtures("v1")


def summary_of(folder):
    return json.loads(Path(folder, "summary.json").read_bytes())


@pytest.mark.parametrize(("folder", "job"), [("parsed", statutes), ("summarised", judgments)])
def test_every_table_and_column_is_still_written_with_its_type(folder, job):
    today = {**job.TABLES, "failures": FAILURES}
    for table, count in summary_of(V1 / folder)["rows"].items():
        stored = pq.read_table(V1 / folder / table)
        assert stored.num_rows == count
        for field in stored.schema:
            assert today[table].field(field.name).type == field.type


def test_show(run):
    shown = run("show parsed みなも町貸自転車条例 第9条")
    assert "T3:1  町長は、\n" in shown
    assert re.search(r"permission.*\n +who +町長\n", shown)
    assert "第十条第一項" in run("show parsed ordinance.xml")


@pytest.mark.parametrize(
    ("folder", "on_first_page", "on_its_page"),
    [("parsed", "cut.xml", "改善命令"), ("summarised", "[2099] EWCA Civ 7", OUTCOME)],
)
def test_report(run, folder, on_first_page, on_its_page):
    run(f"report {folder} --output site")
    (page,) = Path("site/pages").iterdir()
    assert on_first_page in Path("site/index.html").read_text(encoding="utf-8")
    assert on_its_page in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "status", "folder", "table", "columns"),
    [
        (PARSE, 3, "parsed", "parts", ["part_id", "parent_part_id", "type", "text"]),
        (PARSE, 3, "parsed", "structures", ["structure_id", "part_ids"]),
        (SUMMARISE, 0, "summarised", "judgment_sentences", ["text", "role"]),
    ],
    ids=["parts", "structures", "roles"],
)
def test_a_rerun_knows_the_folder_and_the_models_answer_as_they_did(
    run, command, status, folder, table, columns
):
    shutil.rmtree(Path(folder, table))  # so that these rows are today's work
    run(command, status)
    summary = summary_of(folder)
    assert not summary["first_run"]
    assert not any(summary["changes"].values())
    assert summary_of(V1 / folder).keys() <= summary.keys()
    now, then = (pq.read_table(top / folder / table, columns=columns) for top in (Path(), V1))
    assert now.to_pylist() == then.to_pylist()


def test_the_statute_model_gives_the_parts_that_it_was_taught():
    law = lawlogic.parse(V1 / "statutes/ordinance.xml", model=V1 / "statute-model")
    found = {p.sha256: [(x.type, x.text) for x in p.parts] for p in law.paragraphs}
    taught = read_labels(V1 / "labels/brackets.txt").paragraphs
    assert [found[p.sha256] for p in taught] == [
        [(x.type, x.text) for x in p.parts] for p in taught
    ]


def test_the_judgment_model_finds_the_outcome():
    judgment = lawlogic.summarise(
        V1 / "judgments/judgment.txt", sentences=1, model=V1 / "judgment-model"
    )
    assert [(s.role, s.text) for s in judgment.summary] == [("disposal", OUTCOME)]


@pytest.mark.parametrize("name", STATUTE_LABELS)
def test_statute_labels_in_every_form(name):
    law = read_law((V1 / "statutes/ordinance.xml").read_bytes())
    paragraphs = read_labels(V1 / "labels" / name, laws=[law]).paragraphs
    assert (len(paragraphs), sum(len(p.parts) for p in paragraphs)) == (17, 65)
    assert to_brackets(paragraphs[0]) == (
        "[T2:1 この条例は、][C:1 自転車の貸出しに関し必要な事項を定め、利用者の安全を図ることを目的とする。]"
    )


def test_labels_of_rules_and_of_judgments(run):
    printed = run("evaluate labels/rules.jsonl --laws statutes --model statute-model")
    assert re.search(r"modality +\| +1 \| +1 \|", printed)
    assert re.search(r"Role micro-F1 +\| +[\d.]+ \| +8 \|", run("evaluate labels/judgments.jsonl"))


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("parsed/summary.json", "show parsed ordinance.xml"),
        ("parsed/summary.json", PARSE),
        ("parsed/_lawlogic/claim.json", PARSE),
        ("summarised/summary.json", "report summarised --output site"),
        ("statute-model/card.json", PARSE),
        ("judgment-model/card.json", SUMMARISE),
        *((f"labels/{name}", f"label-check labels/{name}") for name in STATUTE_LABELS),
        ("labels/rules.jsonl", "evaluate labels/rules.jsonl --laws statutes"),
        ("labels/judgments.jsonl", "train labels/judgments.jsonl --output model"),
    ],
)
def test_a_newer_version_is_refused_and_nothing_is_touched(run, file, command):
    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    text = Path(file).read_text(encoding="utf-8")
    Path(file).write_text(re.sub(r"(format_version\W+)1", r"\g<1>99", text), encoding="utf-8")
    before = contents()
    assert re.search("format version 99.*upgrade lawlogic", run(command, 1), re.IGNORECASE)
    assert contents() == before

"""Stored duties, delegations, changes and outcomes still open, as do models with a reranker."""

import re
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import lawlogic
from schemas import collection, judgments

FIXTURES = Path(__file__).parent / "fixtures"
LINKED = FIXTURES / "v1_linked"
LATEST = "statutes/502AC0000000999_20240401_505AC0000000998.txt"


@pytest.fixture
def run(run_in_fixtures):
    return run_in_fixtures("v1_linked")


@pytest.mark.parametrize(("folder", "job"), [("parsed", collection), ("summarised", judgments)])
def test_every_stored_column_is_still_written_with_its_type(folder, job):
    tables = [path for path in (LINKED / folder).iterdir() if path.name in job.TABLES]
    assert len(tables) >= 3
    for path in tables:
        for field in pq.read_table(path).schema:
            assert job.TABLES[path.name].field(field.name).type == field.type


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("register parsed 凧法 --actor 修理業者", "(?s)預かったとき.*五日以内.*連凧.*みだりに"),
        ("diff parsed 凧法", "deadline 十日以内に → 五日以内に"),
        ("show parsed 凧法 第一条", "凧法施行令"),
        ("report summarised --output site", "index.html"),
        ("report parsed --output site", "index.html"),
        (f"evaluate labels/registers.jsonl --laws {LATEST}", r"every field right.* 100\.00"),
        (f"evaluate labels/notifications.jsonl --laws {LATEST}", r"recipient.* 100\.00"),
        ("evaluate labels/judgments.jsonl --laws ../v1/judgments", r"(?i)outcome +\| +1 "),
    ],
    ids=lambda value: value.split()[0],
)
def test_commands_read_them(run, command, expected):
    assert re.search(expected, run(command))


def test_a_rerun_takes_the_folder_over_and_keeps_the_duties(run):
    run("parse statutes --as-of 2025-01-01 --output parsed --workers 1")
    columns = ["document_id", "duty_id", "actors", "recipients"]
    now, then = (pq.read_table(top / "parsed/duties", columns=columns) for top in (Path(), LINKED))
    assert now.to_pylist() == then.to_pylist()


def test_the_model_gives_the_parts_that_it_was_taught():
    law = lawlogic.parse(FIXTURES / "v1/statutes/ordinance.xml", model=LINKED / "statute-model")
    assert [part.type for part in law.paragraphs[0].parts] == ["T2", "C"]

"""An invented ordinance with its parts given, so that no test of a view depends on the model."""

import json
import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lawlogic.statutes.analyse import derive
from lawlogic.statutes.labels import load_labels
from lawlogic.statutes.readers import read_text
from pipeline.cli import main
from schemas import FORMAT_VERSION
from schemas.layout import shard_file
from schemas.statute_rows import law_rows

ORDINANCE = """\
みどり町図書館条例
第一章　総則
（定義）
第一条　[EL:1 この条例において「資料」とは、][ER:1 図書及び記録をいう。]
第二章　利用
（入館の制限）
第二条　[T3:1,2 館長は、][A:1,2 次の各号のいずれかに該当すると認めるときは、][C:1,2 入館を拒むことができる。]
一　[A:1 他人に危害を及ぼすおそれがあるとき。]
二　[A:2 [C:3 施設]（[A:3 資料室]を含む。）の管理上支障があるとき。]
（返却）
第三条　[T3:1 利用者は、][A:1 資料を借りたときは、][C:1 十四日以内に返却しなければならない。]ただし、[A:2 災害による場合は、][C:2 この限りでない。]
２　[T2:1 館長は、][C:1 南町公民館条例（令和元年条例第二号）第一条の施設で資料を受け取ることができる。]
第三条の二　[C:1 町に、図書館協議会を置く。]
第三章　罰則
第四条　[A:1 第三条第一項の規定に違反した][T3:1 者は、][C:1 五万円以下の過料に処する。]
附　則
第一条　[T2:1 この条例は、][C:1 公布の日から施行する。]
"""
SHARDS = 2


@pytest.fixture(scope="session")
def ordinance(tmp_path_factory):
    labelled = [line for line in ORDINANCE.splitlines() if "[" in line]
    labels_file = tmp_path_factory.mktemp("labels") / "labels.txt"
    notation = "\n".join(re.sub("^[第２].*?　", "\n", line) for line in labelled)
    labels_file.write_text(notation.replace("]ただし", "]\nただし"), encoding="utf-8")
    labels = load_labels(labels_file)
    law = read_text(re.sub(r"\[\w+:[\d,]+ |\]", "", ORDINANCE))
    paragraphs = [labels[each.sha256].on(each) for each in law.paragraphs]
    council = paragraphs[4]
    paragraphs[4] = replace(council, structures=(replace(council.structures[0], confidence=0.3),))
    names = {"law_id": "501AC0000000001", "abbreviations": ("図書条例",)}
    return derive(replace(law, paragraphs=tuple(paragraphs), **names))


@pytest.fixture(scope="session")
def write_tables():
    """Writes {document id: {table: rows}} as a run would, in row groups smaller than a law."""

    def write(folder, documents):
        tables = next(iter(documents.values()))
        for table, first in tables.items():
            (folder / table).mkdir(parents=True, exist_ok=True)
            for name in {shard_file(key, SHARDS) for key in documents}:
                batches = [
                    rows[table]
                    for key, rows in documents.items()
                    if shard_file(key, SHARDS) == name
                ]
                rows = pa.Table.from_batches(batches, first.schema)
                pq.write_table(rows, folder / table / name, row_group_size=7)
        counts = {table: sum(len(rows[table]) for rows in documents.values()) for table in tables}
        summary = {"format_version": FORMAT_VERSION, "shards": SHARDS, "rows": counts}
        (folder / "summary.json").write_text(json.dumps(summary | {"settings": {}}))
        return folder

    return write


@pytest.fixture(scope="session")
def write_laws(write_tables):
    return lambda folder, laws: write_tables(
        folder, {key: law_rows(law, key, key, "") for key, law in laws.items()}
    )


@pytest.fixture(scope="session")
def parse_texts(tmp_path_factory, parse):
    """The output folder of a real run on {name: text}."""

    def run(laws):
        folder = tmp_path_factory.mktemp("linked")
        for name, text in laws.items():
            (folder / f"{name}.txt").write_text(text, encoding="utf-8")
        parse(folder / "out", *folder.glob("*.txt"))
        return folder / "out"

    return run


@pytest.fixture(scope="session")
def output(tmp_path_factory, write_laws, ordinance):
    """The ordinance, and the other one that it cites."""
    hall = read_text("南町公民館条例\n第一条　町に、公民館を置く。\n第二条　公民館に、館長を置く。")
    laws = {"library.txt": ordinance, "hall.txt": hall}
    return write_laws(tmp_path_factory.mktemp("output"), laws)


@pytest.fixture
def lawlogic(capsys, monkeypatch):
    """Runs a command line, and gives its exit status, stdout and stderr."""
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    return lambda *argv: (main(list(map(str, argv))), *capsys.readouterr())

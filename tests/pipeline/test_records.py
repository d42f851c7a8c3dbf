"""Files of many documents: JSON Lines, CSV and Parquet."""

import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic import decoding
from tests.pipeline.files import LINES, RECORDS, parquet, put, read, zipped
from transforms.io import records, unpacking


@given(st.lists(st.sampled_from(["a", "a~2", "b", "1", "2", None]), min_size=1, max_size=8))
def test_every_record_gets_an_id_of_its_own(tmp_path_factory, keys):
    lines = "\n".join(json.dumps({"id": key, "text": str(n)}) for n, key in enumerate(keys))
    found, _ = read(put(tmp_path_factory.mktemp("ids"), {"r.jsonl": lines.encode()}))
    assert sorted(int(record["text"]) for record in found.values()) == list(range(len(keys)))


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode(),
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.encode("cp932"),
        LINES.replace("\n", "").encode(),
        gzip.compress(LINES.encode()),
        parquet([r | {"id": str(r["id"])} for r in RECORDS]),
    ],
    ids=range(7),
)
def test_records_are_documents(tmp_path, data):
    found, failures = read(put(tmp_path, {"shard.txt": data}))
    assert {name: record["text"] for name, record in found.items()} == {
        "shard.txt#a": "町に凧の会を置く。",
        "shard.txt#7": "会に長を置く。",
    }
    assert failures == []


@pytest.mark.parametrize("data", [b'{"law_info": {}}\n', b'{\n "law_info": {}\n}\n'])
def test_one_json_document_is_not_taken_for_records(tmp_path, data):
    assert read(put(tmp_path, {"reply.json": data}))[0] == {"reply.json": data}


@pytest.mark.parametrize("first", ['{"text": "cut', "[1]", "words"])
def test_a_bad_line_fails_alone(tmp_path, first):
    found, failures = read(put(tmp_path, {"r.jsonl": f"{first}\n{LINES}".encode()}))
    assert (sorted(found), failures) == (["r.jsonl#7", "r.jsonl#a"], [("r.jsonl", "bad_record")])


@pytest.mark.parametrize("at", [0, 1])
def test_a_line_in_no_encoding_fails_alone(tmp_path, at):
    lines = LINES.encode().splitlines()
    lines.insert(at, '{"text": "町に凧の会を'.encode() + b'\x81\xff\x81"}')
    found, failures = read(put(tmp_path, {"r.jsonl": b"\n".join(lines)}))
    assert (sorted(found), failures) == (["r.jsonl#7", "r.jsonl#a"], [("r.jsonl", "undecodable")])


def test_bad_parquet_is_refused(tmp_path):
    put(
        tmp_path,
        {"cut.parquet": parquet([{"text": "a"}])[:-20], "other.parquet": parquet([{"body": "a"}])},
    )
    assert read(tmp_path) == ({}, [("cut.parquet", "damaged"), ("other.parquet", "bad_record")])


@pytest.mark.parametrize("at", [0, 1, 2])
@pytest.mark.parametrize("text", ["x" * 88, "x" * 89, "x" * 500, "凧" * 40])
def test_a_record_past_the_limit_fails_alone(tmp_path, monkeypatch, at, text):
    for module in (decoding, records):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", 100)
    lines = LINES.splitlines()
    lines.insert(at, f'{{"text": "{text}"}}')
    found, failures = read(put(tmp_path, {"r.jsonl": "\n".join([*lines, '{"text": ""}']).encode()}))
    assert sorted(found) == ["r.jsonl#4", "r.jsonl#7", "r.jsonl#a"]
    assert failures == [("r.jsonl", "too_large")]


def test_a_line_without_end_is_read_only_to_the_limit_of_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MAX_FILE_BYTES", 100)
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 1000)
    found, failures = read(put(tmp_path, {"r.jsonl": f"{LINES}{'x' * 2000}\n{LINES}".encode()}))
    assert (len(found), failures) == (2, [("r.jsonl", "too_large")])


def test_a_parquet_row_in_no_encoding_fails_alone(tmp_path):
    put(tmp_path, {"r.parquet": parquet([{"text": b"\xff"}, {"text": b"b"}])})
    assert read(tmp_path) == ({"r.parquet#2": {"text": "b"}}, [("r.parquet", "undecodable")])


TEXTS = {"凧": '町に、凧の会を置く。\n会の名は、"東,西"とする。', "7": "会に、長を置く。"}
CSV = (
    'id,note,text\n凧,,"町に、凧の会を置く。\n会の名は、""東,西""とする。"\n7,x,会に、長を置く。\n'
)


def texts(*patterns):
    found, failures = read(*patterns)
    return {name.partition("#")[2]: record["text"] for name, record in found.items()}, failures


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *(("r.csv", CSV.encode(code)) for code in ("utf-8", "utf-8-sig", "cp932", "utf-16")),
        ("r.txt", CSV.encode()),
        ("r.csv.gz", gzip.compress(CSV.encode())),
        ("r.zip", zipped({"r.csv": CSV})),
        (
            "r.csv",
            f"規則の一覧,,\n,,\n{CSV},,\n\n".replace("id,note,text", "ID, Note, Text ").encode(),
        ),
        ("r.tsv", CSV.replace(",", "\t").replace("東\t", "東,").encode()),
        ("r.csv", ("sep=;\n" + CSV.replace(",", ";").replace("東;", "東,")).encode()),
    ],
    ids=range(10),
)
def test_a_csv_is_a_shard_as_spreadsheets_save_it(tmp_path, name, data):
    put(tmp_path, {name: data})
    assert texts(tmp_path) == texts(tmp_path / name) == (TEXTS, [])


@given(st.lists(st.text('a凧,;"\t\n', min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_any_text_comes_back_from_a_csv(tmp_path_factory, written):
    buffer = io.StringIO()
    csv.writer(buffer).writerows([("text", "id"), *((t, f"r{n}") for n, t in enumerate(written))])
    folder = put(tmp_path_factory.mktemp("csv"), {"r.csv": buffer.getvalue().encode()})
    assert list(texts(folder)[0].values()) == written


@pytest.mark.parametrize("row", ["8,,町に,会を置く。", "8,町に会を置く。", '8,,"町に'])
def test_a_csv_row_that_does_not_fit_is_a_failure(tmp_path, row):
    put(tmp_path, {"r.csv": (CSV + row).encode()})
    assert texts(tmp_path) == (TEXTS, [("r.csv", "bad_record")])


def test_a_csv_of_something_else_is_passed_over_unless_it_is_named(tmp_path):
    put(tmp_path, {"r.csv": CSV.encode(), "other.csv": "id,本文\n1,町に会を置く。".encode()})
    assert texts(tmp_path) == (TEXTS, [])
    assert read(tmp_path / "other.csv") == ({}, [("other.csv", "bad_record")])
    assert read(put(tmp_path, {"none.csv": b""}) / "none.csv") == ({}, [("none.csv", "empty")])

import bz2
import gzip
import io
import json
import lzma
import os
import random
import tarfile
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic import decoding
from lawlogic.errors import InputError, UsageError
from transforms.io import unpacking
from transforms.io.inputs import Fetcher
from transforms.io.listing import list_inputs, read_inputs

RECORDS = [{"id": "a", "text": "町に凧の会を置く。"}, {"id": 7, "text": "会に長を置く。"}]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\r\n" for record in RECORDS)


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def parquet(records):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), buffer)
    return buffer.getvalue()


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def read(*patterns):
    """Contents by id, and reasons of failure by the last step of the source."""
    failures = []
    contents = read_inputs(
        list(map(str, patterns)),
        lambda source, failure: failures.append((source.rpartition("/")[2], failure.reason)),
    )
    return {c.document_id: c.record or c.data for c in contents}, failures


def test_an_id_is_the_path_below_the_input_that_named_it(tmp_path):
    put(tmp_path, {"in/a.xml": b"a", "in/sub/b.xml": b"b"})
    assert read(tmp_path / "in")[0] == {"a.xml": b"a", "sub/b.xml": b"b"}
    assert read(tmp_path / "in/sub/b.xml")[0] == {"b.xml": b"b"}
    assert read(tmp_path / "in/**/*.xml")[0] == {"a.xml": b"a", "sub/b.xml": b"b"}
    assert read(tmp_path / "i*")[0] == {"in/a.xml": b"a", "in/sub/b.xml": b"b"}


def test_parent_folders_settle_a_clash_and_only_a_clash(tmp_path):
    put(tmp_path, {"x/in/a.xml": b"x", "y/in/a.xml": b"y", "y/in/b.xml": b"b"})
    assert read(tmp_path / "x/in", tmp_path / "y/in")[0] == {
        "x/in/a.xml": b"x",
        "y/in/a.xml": b"y",
        "b.xml": b"b",
    }


def test_archives_with_the_same_members_are_told_apart_by_their_names(tmp_path):
    put(tmp_path, {"1.zip": zipped({"a.xml": b"1"}), "2.zip": zipped({"a.xml": b"2"})})
    assert read(tmp_path / "1.zip", tmp_path / "2.zip")[0] == {
        "1.zip/a.xml": b"1",
        "2.zip/a.xml": b"2",
    }


def test_a_file_named_twice_is_read_once(tmp_path):
    put(tmp_path, {"a.xml": b"a"})
    assert read(tmp_path, tmp_path / "a.xml")[0] == {"a.xml": b"a"}


@given(st.lists(st.sampled_from(["a", "a~2", "b", "1", "2", None]), min_size=1, max_size=8))
def test_every_record_gets_an_id_of_its_own(tmp_path_factory, keys):
    lines = "\n".join(json.dumps({"id": key, "text": str(n)}) for n, key in enumerate(keys))
    found, _ = read(put(tmp_path_factory.mktemp("ids"), {"r.jsonl": lines.encode()}))
    assert sorted(int(record["text"]) for record in found.values()) == list(range(len(keys)))


def test_brackets_in_a_real_name_are_no_pattern(tmp_path):
    put(tmp_path, {"in[1]/a[2].xml": b"a"})
    assert read(tmp_path / "in[1]")[0] == read(tmp_path / "in[1]/a[2].xml")[0] == {"a[2].xml": b"a"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nothing", "does not exist"),
        ("*.xml", "matches no file"),
        ("empty", "holds no input"),
        ("pictures", "holds no input"),
        ("none.zip", "holds no input"),
    ],
)
def test_an_input_that_gives_nothing_is_an_error(tmp_path, name, message):
    (
        put(tmp_path, {"pictures/a.png": b"", "none.zip": zipped({}), "good/a.txt": b"a"}) / "empty"
    ).mkdir()
    with pytest.raises(UsageError, match=message):
        read(tmp_path / "good", tmp_path / name)


@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_names_that_are_no_input_are_passed_over_and_counted(tmp_path, pack):
    files = dict.fromkeys(
        [
            "a.xml",
            "B.TXT",
            "part-00000",
            "第1.2版",
            "c.png",
            "d.png.gz",
            "list.csv",
            ".DS_Store",
            "__MACOSX/._a.xml",
        ],
        b"x",
    )
    put(
        tmp_path,
        {"in": pack(files)} if pack else {f"in/{name}": data for name, data in files.items()},
    )
    with list_inputs([str(tmp_path / "in")]) as listing:
        assert [item.document_id for item in listing.inputs] == [
            "B.TXT",
            "a.xml",
            "part-00000",
            "第1.2版",
        ]
        assert listing.passed_over == {".png": 2, ".csv": 1, "hidden": 2}


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_the_form_is_found_from_the_content(tmp_path, pack, compress):
    put(
        tmp_path,
        {
            "laws.xml": compress(pack({"./d/a.xml": b"a", "b.xml": compress(b"b")})),
            "one.zip": compress(b"c"),
        },
    )
    assert read(tmp_path / "laws.xml", tmp_path / "one.zip") == (
        {"d/a.xml": b"a", "b.xml": b"b", "one.zip": b"c"},
        [],
    )


def test_a_zip_is_read_in_place(tmp_path):
    put(tmp_path, {"all.zip": zipped({"a.xml": b"a", "b.xml": b"b"})})
    with list_inputs([str(tmp_path)]) as listing:
        assert [item.source for item in listing.inputs] == [
            f"{tmp_path}/all.zip/a.xml",
            f"{tmp_path}/all.zip/b.xml",
        ]
        assert listing.spool.tell() == 0


def test_a_zip_that_is_replaced_after_listing_is_not_misread(tmp_path):
    put(tmp_path, {"all.zip": zipped({"a.xml": b"a", "b.xml": b"b"})})
    with list_inputs([str(tmp_path)]) as listing, Fetcher() as fetcher:
        put(tmp_path, {"all.zip": zipped({"b.xml": b"b"})})
        for item in listing.inputs:
            with pytest.raises(InputError, match="replaced"):
                fetcher.fetch(item)


def test_member_names_in_cp932_are_read(tmp_path):
    put(tmp_path, {"a.zip": zipped({"XXXX.txt": b"a"}).replace(b"XXXX", "条例".encode("cp932"))})
    assert read(tmp_path / "a.zip")[0] == {"条例.txt": b"a"}


def test_a_name_that_is_not_utf_8_can_be_stored(tmp_path):
    try:
        put(tmp_path, {os.fsdecode(b"\x8f\xf0.txt"): b"a"})
    except OSError:
        pytest.skip("this filesystem takes only UTF-8")
    assert read(tmp_path)[0] == {"\\x8f\\xf0.txt": b"a"}


def test_archives_nest_up_to_a_limit(tmp_path):
    inner = zipped({"deep.xml": b"d", "more.zip": zipped({"lost.xml": b"l"})})
    put(tmp_path, {"a.zip": zipped({"b.tar": tarred({"c.zip": inner})})})
    assert read(tmp_path / "a.zip") == ({"b.tar/c.zip/deep.xml": b"d"}, [("more.zip", "too_deep")])


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode(),
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.encode("cp932"),
        gzip.compress(LINES.encode()),
        parquet([r | {"id": str(r["id"])} for r in RECORDS]),
    ],
    ids=range(6),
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


def test_a_zip_of_an_unknown_version_is_a_failure(tmp_path):
    data = bytearray(zipped({"a.xml": b"a"}))
    data[data.index(b"PK\x01\x02") + 6] = 200
    assert read(put(tmp_path, {"all.zip": data})) == ({}, [("all.zip", "unsupported")])


def test_a_damaged_member_fails_alone(tmp_path):
    data = zipped({"a.xml": b"first" * 9000, "b.xml": b"second"}, zipfile.ZIP_STORED)
    at = data.rindex(b"first")
    put(tmp_path, {"all.zip": data[:at] + b"FIRST" + data[at + 5 :]})
    assert read(tmp_path / "all.zip") == ({"b.xml": b"second"}, [("a.xml", "damaged")])


@pytest.mark.parametrize("length", [1024, 1100, 2000])
def test_a_cut_tar_keeps_its_start_and_says_so(tmp_path, length):
    put(tmp_path, {"all.tar": tarred({"a.xml": b"a", "b.xml": b"b" * 900})[:length]})
    found, failures = read(tmp_path / "all.tar")
    assert found == {"a.xml": b"a"}
    assert ("all.tar", "damaged") in failures


@given(
    st.sampled_from([zipped, tarred]),
    st.sampled_from([bytes, gzip.compress, bz2.compress, lzma.compress]),
    st.integers(0, 10**6),
    st.booleans(),
)
def test_damage_anywhere_never_crashes_the_listing(tmp_path_factory, pack, compress, seed, cut):
    data = bytearray(compress(pack({"a.xml": b"a" * 50, "r.jsonl": LINES.encode()})))
    at = random.Random(seed).randrange(len(data))
    data[at] ^= 0xFF
    found, failures = read(
        put(tmp_path_factory.mktemp("damage"), {"all": bytes(data[:at] if cut else data)})
    )
    assert found or failures


def test_a_cut_zip_and_a_broken_link_are_failures(tmp_path):
    put(tmp_path, {"cut.zip": zipped({"a.xml": b"a"})[:-30]})
    (tmp_path / "link.xml").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to(".")
    assert read(tmp_path) == ({}, [("cut.zip", "damaged"), ("link.xml", "unreadable")])


def test_a_document_that_unpacks_past_the_limit_fails_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", 1000)
    big = b"x" * 1001
    put(
        tmp_path,
        {
            "a.xml.gz": gzip.compress(big),
            "z.zip": zipped({"b.xml": big, "ok.xml": b"1"}),
            "t.tar": tarred({"c.txt": big, "ok.xml": b"2"}),
        },
    )
    found, failures = read(tmp_path)
    assert found == {"t.tar/ok.xml": b"2", "z.zip/ok.xml": b"1"}
    assert sorted(failures) == [
        ("a.xml.gz", "too_large"),
        ("b.xml", "too_large"),
        ("c.txt", "too_large"),
    ]


@pytest.mark.parametrize(("limit", "value"), [("MAX_UNPACKED_BYTES", 250), ("MAX_MEMBERS", 2)])
def test_an_archive_is_read_up_to_its_limits(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(unpacking, limit, value)
    put(tmp_path, {"all.tar": tarred({f"{n}.xml": b"x" * 100 for n in range(5)})})
    found, failures = read(tmp_path / "all.tar")
    assert (sorted(found), failures) == (["0.xml", "1.xml"], [("all.tar", "too_large")])


def test_a_container_with_no_document_fails_unless_its_name_says_archive(tmp_path):
    pictures = zipped({"a.png": b""})
    no_rows = io.BytesIO()
    pq.write_table(pa.table({"text": pa.array([], pa.string())}), no_rows)
    put(tmp_path, {"law.xml": pictures, "pictures.zip": pictures, "t.parquet": no_rows.getvalue()})
    assert read(tmp_path) == ({}, [("law.xml", "empty"), ("t.parquet", "empty")])

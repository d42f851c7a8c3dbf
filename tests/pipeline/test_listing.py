"""From INPUTs to documents: folders, globs, archives and their limits."""

import bz2
import gzip
import io
import lzma
import os
import random
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic import decoding
from lawlogic.errors import InputError, UsageError
from tests.pipeline.files import LINES, put, read, tarred, zipped
from transforms.io import unpacking
from transforms.io.inputs import Fetcher
from transforms.io.listing import list_inputs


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


@pytest.mark.parametrize("fill", [b"?" * 20, bytes(512)])
@pytest.mark.parametrize("at", [1024, 2048])
def test_a_tar_with_a_damaged_later_header_says_so(tmp_path, at, fill):
    data = bytearray(tarred({"a.xml": b"a", "b.xml": b"b", "c.xml": b"c"}))
    data[at : at + len(fill)] = fill
    found, failures = read(put(tmp_path, {"all.tar": data}))
    assert (len(found), failures) == (at // 1024, [("all.tar", "damaged")])


@pytest.mark.parametrize("later", [b"b", b"aa", gzip.compress(b"b" * 99)])
def test_a_file_that_changes_after_listing_is_not_misread(tmp_path, monkeypatch, later):
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", 50)
    with list_inputs([str(put(tmp_path, {"a.xml": b"a"}))]) as listing, Fetcher() as fetcher:
        put(tmp_path, {"a.xml": later})
        with pytest.raises(InputError, match="changed during the run"):
            fetcher.fetch(listing.inputs[0])


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("law.docx", {"[Content_Types].xml": b"<Types/>", "word/document.xml": b"<d/>"}),
        (
            "law.odt",
            {"mimetype": b"application/vnd.oasis.opendocument.text", "content.xml": b"<d/>"},
        ),
    ],
)
def test_an_office_file_is_not_opened_as_an_archive(tmp_path, name, members):
    assert read(put(tmp_path, {name: zipped(members)}) / name) == ({}, [(name, "binary")])


def test_markdown_is_an_input_but_for_a_readme(tmp_path):
    put(tmp_path, dict.fromkeys(["a.md", "b.markdown", "README.md", "sub/README.ja.md"], b"x"))
    with list_inputs([str(tmp_path)]) as listing:
        assert [item.document_id for item in listing.inputs] == ["a.md", "b.markdown"]
        assert listing.passed_over == {"README": 2}

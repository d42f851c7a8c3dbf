import random

import pytest

from lawlogic import decoding
from lawlogic.decoding import (
    JAPANESE_ENCODINGS,
    as_text,
    decode_text,
    encoding_of,
    parse_html_text,
    parse_xml_text,
)
from lawlogic.errors import InputError
from lawlogic.judgments.readers import read_judgment
from lawlogic.statutes.readers import read_law

TEXT = "第一条　町長は、広場の使用を許可する。\n２　使用料は、無料とする。"


def parse_xml(data):
    return parse_xml_text(decode_text(data))


def parse_html(data):
    return parse_html_text(decode_text(data))


def refusal(function, data):
    with pytest.raises(InputError) as caught:
        function(data)
    return caught.value


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp932", "euc_jp"],
)
def test_every_encoding_and_line_ending_gives_the_same_text(encoding, ending):
    assert decode_text(TEXT.replace("\n", ending).encode(encoding)) == TEXT


def test_vendor_characters_survive():
    assert decode_text("①　髙台は、町が管理する。".encode("cp932")) == "①　髙台は、町が管理する。"
    assert decode_text("①　町が管理する。".encode("euc_jis_2004")) == "①　町が管理する。"


@pytest.mark.parametrize(
    "text",
    [
        "The “café” paid £5.",
        "The appellant’s claim fails.",
        "She said: “He told me, ‘I shall pay…’” The judge did not believe her.",
    ],
)
def test_english_saved_on_windows(text):
    assert decode_text(text.encode("cp1252"), decoding.ENGLISH_ENCODINGS) == text


def test_an_apostrophe_in_a_judgment_is_no_kanji():
    text = "The appellant’s claim is one that the court has to dismiss."
    assert [each.text for each in read_judgment(text.encode("cp1252")).sentences] == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize(
    "text",
    ["町長は、許可する。", "第三条　削除", "第一条　ＮＰＯ法人は、ＰＣＢを保管する。", "ＮＰＯは、ＤＮＡ型をＵＳＢに記録する。", TEXT * 500],
    ids=len,
)  # fmt: skip
def test_short_and_long_japanese(text, encoding):
    data = text.encode(encoding)
    assert decode_text(data) == data.decode(encoding_of(data)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("step", [1, 2, 5])
def test_zero_width_spaces_change_no_encoding(step, encoding):
    text = "\u200b".join(TEXT[at : at + step] for at in range(0, 20, step))
    assert decode_text(text.encode(encoding), JAPANESE_ENCODINGS) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_only_english_may_be_utf_16_without_its_mark(encoding):
    text = "The appeal is dismissed."
    assert decode_text(text.encode(encoding), decoding.ENGLISH_ENCODINGS) == text
    assert "byte order mark" in refusal(read_law, TEXT.encode(encoding)).message


def test_a_string_is_never_decoded():
    assert as_text("\ufeff%PDF-é\r\n") == "%PDF-é\n"


def test_a_stray_nul_cuts_nothing():
    assert decode_text(TEXT.replace("広場", "広\0場").encode()).endswith("無料とする。")
    assert parse_html("<p>広\0場</p><p>公園</p>".encode()).text_content() == "広 場公園"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7 ...", "binary"),
        (random.Random(1).randbytes(4000), "binary"),
        (TEXT.encode()[:-1], "truncated"),
        (TEXT.encode("utf-16")[:-1], "truncated"),
        (TEXT.encode() + b"\xff\x81" + TEXT.encode(), "undecodable"),
        (TEXT.encode() + TEXT.encode("cp932"), "undecodable"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_bytes_are_refused_with_their_cause(data, reason):
    assert refusal(read_law, data).reason == reason


def test_a_file_past_the_size_limit_is_refused():
    error = refusal(decode_text, b"a" * (decoding.MAX_FILE_BYTES + 1))
    assert (error.reason, "64 MiB" in error.message) == ("too_large", True)


def test_too_many_tags_are_refused_before_parsing():
    error = refusal(parse_xml, b"<a>" + b"<b/>" * decoding.MAX_TAGS + b"</a>")
    assert (error.reason, "3,000,000" in error.message) == ("too_large", True)


@pytest.mark.parametrize("parse", [parse_xml, parse_html])
def test_nesting_past_the_limit_is_refused_not_cut(parse):
    error = refusal(parse, b"<div>" * 3000 + b"deep" + b"</div>" * 3000)
    assert (error.reason, "256" in error.message) == ("too_deep", True)


def test_the_bytes_overrule_the_declared_encoding():
    xml = '\n<?xml version="1.0" encoding="UTF-8"?><a>町の広場とする</a>'
    assert parse_xml(xml.encode("cp932")).text == "町の広場とする"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_refused(tmp_path, encoding):
    (tmp_path / "note.dtd").write_text('<!ENTITY e "from the file">')
    for doctype in (
        '[<!ENTITY e "x">]',
        f'[<!ENTITY e SYSTEM "{(tmp_path / "note.dtd").as_uri()}">]',
        f'SYSTEM "{(tmp_path / "note.dtd").as_uri()}"',
    ):
        data = f"<!DOCTYPE a {doctype}><a>&e;</a>".encode(encoding)
        assert refusal(parse_xml, data).reason == "entities"


def test_cut_xml_is_told_from_malformed_xml():
    xml = '<a>\n<b c="1">one</b>\n<b>two</b>\n</a>'
    assert {refusal(parse_xml, xml[:end].encode()).reason for end in range(2, len(xml))} == {
        "truncated"
    }
    assert refusal(parse_xml, b"<a>\n<b>one</c>\n</a>").reason == "malformed"


def test_text_after_the_end_of_xml_is_not_taken_for_a_cut():
    assert refusal(parse_xml, b"<a>one</a>\nmore").reason == "malformed"

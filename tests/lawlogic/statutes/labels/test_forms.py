"""Each form of label file gives the paragraph that it describes, and survives a round trip."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lawlogic.statutes.labels import (
    Label,
    jsonl,
    load_labels,
    notation,
    paper_xml,
    read_labels,
    to_brackets,
)
from lawlogic.statutes.labels.files import parse_labels
from lawlogic.statutes.labels.label import Mark
from lawlogic.statutes.law import PART_TYPES, Sentence, text_hash

ROOT = Path(__file__).parents[4]

FEES = """\
[T2:1 使用料は、][C:1 次の各号の区分に応じ、[Ob:2-4 当該各号に定める額]とする。]
一 [A:2 会議室] | [C:2 千円]
  ただし、[A:5 夜間に使うときは、][C:5 二千円とする。]
二 [A:3,4 講堂] | [C:3,4 次に掲げる額]
  イ [C:3 基本額]
  ロ [C:4 加算額]
三 削除"""

INDENTED_XML = """\
<Sentence sentID="1">
<Part type="T2" formula-id="1">
   町は、
</Part>
<Part type="C" formula-id="1">
   <Part type="C" formula-id="2">
       学校
   </Part>
  （<Part type="A" formula-id="2">
      幼稚園
  </Part>
   を含む。）に資料を貸
   し出す。
</Part>
</Sentence>
"""


def paragraphs(text):
    return [label.paragraph for label in parse_labels(text, "labels")]


def test_bracket_notation():
    (paragraph,) = paragraphs(FEES)
    assert [(s.depth, s.number, s.column, s.text) for s in paragraph.sentences[1:]] == [
        (1, "一", 1, "会議室"),
        (1, "一", 2, "千円"),
        (1, "一", 2, "ただし、夜間に使うときは、二千円とする。"),
        (1, "二", 1, "講堂"),
        (1, "二", 2, "次に掲げる額"),
        (2, "イ", 0, "基本額"),
        (2, "ロ", 0, "加算額"),
        (1, "三", 0, "削除"),
    ]
    inner = paragraph.parts[2]
    assert (inner.type, inner.start, inner.end, inner.layer, inner.parent) == ("Ob", 16, 25, 2, 1)
    assert [(s.parts, s.kind) for s in paragraph.structures] == [
        ((0, 1), "rule"),
        ((2, 3, 4), "case"),
        ((2, 7, 8, 9), "case"),
        ((2, 7, 8, 10), "case"),
        ((5, 6), "rule"),
    ]
    assert to_brackets(paragraph) == FEES


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace(" [", "　["),
        lambda text: text.replace("\n  ", "\n\t"),
        lambda text: text.replace("\n  ", "\n　"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace(" | ", "|"),
        lambda text: text.replace("][", "] ["),
        lambda text: text.replace(":3,4", "：３，４"),
        lambda text: text.replace(":3,4", ":3, 4"),
        lambda text: text.replace(":1 ", ": 1  "),
        lambda text: text.replace("ただし、[", "ただし、 ["),
        lambda text: text.replace("\n二", "\n# checked\n二"),
        lambda text: re.sub("(?m)^", "    ", text),
    ],
)
def test_bracket_notation_as_people_type_it(retype):
    assert retype(FEES) != FEES
    assert paragraphs(retype(FEES)) == paragraphs(FEES)


def test_ids_that_count_from_1_again_start_a_paragraph():
    text = "[T2:1 町は、][C:1 次の館を置く。]\n一 [C:1 本館]\n[C:2 分室も置く。]\n[C:1 会を置く。]"
    assert [len(paragraph.sentences) for paragraph in paragraphs(text)] == [3, 1]


def test_every_example_in_the_guide_is_read():
    guide = (ROOT / "docs" / "labelling-guide.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?m)^    \S.*(?:\n    [一二] .*)*", guide)
    assert len(examples) > 15
    for example in examples:
        (paragraph,) = paragraphs(example)
        assert len(paragraph.parts) == example.count("[")
        assert paragraph.sentences[0].depth == 0
        assert {sentence.depth for sentence in paragraph.sentences[1:]} <= {1}


def test_the_manuals_examples_are_read():
    manual = (ROOT / "docs" / "training.md").read_text(encoding="utf-8")
    brackets, json_lines, xml = re.findall(r"(?s)```\w+\n(.*?)```", manual)
    assert to_brackets(*paragraphs(brackets)) == FEES.removesuffix("\n三 削除")
    for text in (json_lines.replace("\n ", ""), xml):
        assert to_brackets(*paragraphs(text)) == "[T2:1 入館は、][C:1 無料とする。]"


def test_xml_laid_out_like_the_papers_figure():
    (paragraph,) = paragraphs(INDENTED_XML)
    assert (
        to_brackets(paragraph)
        == "[T2:1 町は、][C:1 [C:2 学校]（[A:2 幼稚園]を含む。）に資料を貸し出す。]"
    )
    assert [structure.kind for structure in paragraph.structures] == ["rule", "inclusion"]


def test_xml_paragraphs_begin_where_sentence_ids_begin_again():
    second = '<Item><Sentence sentID="2">削除</Sentence></Item>'
    first, other = paragraphs(f"<Corpus>{INDENTED_XML}{second}{INDENTED_XML}</Corpus>")
    assert [sentence.depth for sentence in first.sentences] == [0, 1]
    assert len(other.sentences) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_files_saved_on_windows(tmp_path, encoding):
    (tmp_path / "fees.txt").write_text(FEES, encoding=encoding, newline="\r\n")
    assert list(read_labels(tmp_path / "fees.txt").paragraphs) == paragraphs(FEES)


@st.composite
def labels(draw):
    text = st.text("あ。（ 　[]|\\#@-:,A1n<&\t\n\r", min_size=1, max_size=6)
    places = st.tuples(st.integers(1, 3), st.just("一") | st.just("") | text, st.integers(0, 3))
    sentences = [Sentence(draw(text)) for _ in range(draw(st.integers(0, 2)))]
    sentences += [Sentence(draw(text), *p) for p in draw(st.lists(places, min_size=1, max_size=5))]
    marks = []
    for index in draw(st.lists(st.integers(0, len(sentences) - 1), min_size=1, max_size=8)):
        start = draw(st.integers(0, len(sentences[index].text) - 1))
        end = draw(st.integers(start + 1, len(sentences[index].text)))
        others = [(m.start, m.end) for m in marks if m.sentence == index]
        if not any(
            a < start < b < end or start < a < end < b or (a, b) == (start, end) for a, b in others
        ):
            marks.append(Mark(draw(st.sampled_from(PART_TYPES)), index, start, end))
    sets = draw(st.sets(st.frozensets(st.integers(0, len(marks) - 1), min_size=1), max_size=5))
    sets |= {frozenset([index]) for index in range(len(marks))}
    structures = tuple(sorted(tuple(sorted(s)) for s in sets if not any(s < t for t in sets)))
    sha256 = text_hash(sentence.text for sentence in sentences)
    law_id, index = draw(st.none() | text), draw(st.none() | st.integers(0, 9))
    return Label(sha256, tuple(sentences), tuple(marks), structures, law_id, index, "第一条")


@pytest.mark.parametrize("form", [jsonl, notation, paper_xml])
@settings(max_examples=100)
@given(written=st.lists(labels(), min_size=1, max_size=2))
def test_round_trip(form, written):
    read = parse_labels(form.write(written), "labels")
    assert [(x.law_id, x.paragraph) for x in read] == [(x.law_id, x.paragraph) for x in written]


@pytest.mark.parametrize("form", [jsonl, notation, paper_xml])
def test_round_trip_of_real_labels(form, shared):
    written = load_labels(shared / "statutes" / "dev.jsonl").values()
    read = parse_labels(form.write(written), "labels")
    assert len(read) == 400
    assert [x.paragraph for x in read] == [x.paragraph for x in written]

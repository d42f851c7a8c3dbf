import json

import pytest

from lawlogic.errors import LawlogicError
from lawlogic.statutes.labels import LabelError, load_labels
from lawlogic.statutes.labels.doubts import doubts
from lawlogic.statutes.labels.files import parse_labels

GOOD = "[T2:1 町は、][C:1 館を置く。]"


def record(*parts, structures=None, **more):
    keys = ("type", "sentence", "start", "end")
    return json.dumps(
        {
            "sentences": [{"text": "町は、館を置く。"}],
            "parts": [dict(zip(keys, part, strict=False)) for part in parts],
            "structures": structures or [list(range(len(parts)))],
            **more,
        }
    )


def second_line(*parts, **more):
    return record(("C", 0, 0, 8)) + "\n" + record(*parts, **more)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (second_line(("T2", 0, 0, 4), ("C", 0, 3, 8)), "crossing parts: T2 at 0-4"),
        (second_line(("T2", 0, 0, 4), ("C", 0, 0, 4)), "two parts have the same span"),
        (second_line(("T4", 0, 0, 3)), "unknown type 'T4'"),
        (second_line(("C", 0, 0, 9)), "outside the text: the sentence has 8 characters"),
        (second_line(("C", 1, 0, 8)), "outside the text: the paragraph's last sentence is 0"),
        (second_line(("C", -5, 0, 8)), "outside the text"),
        (second_line(("C", 0, -1, 8)), "outside the text"),
        (second_line(("C", 0, 3, 3)), "is empty"),
        (second_line(("C", 0, 0)), '"end" is missing'),
        (second_line(("C", 0, "0", 8)), '"start" must be a whole number'),
        (second_line(("C", 0, 0, 8), structures=[[0, 1]]), "lists part 1"),
        (second_line(("C", 0, 0, 8), structures=[0]), "list of indexes"),
        (second_line(("C", 0, 0, 8), structures=[[0], []]), "has no parts"),
        (second_line(("T2", 0, 0, 3), ("C", 0, 3, 8), structures=[[1]]), "in no structure"),
        (second_line(("C", 0, 0, 8), sha256="0" * 16), "hash of the sentences"),
        (second_line(("C", 0, 0, 8), sentences=[{"text": "町", "unit": "号"}]), "unknown unit"),
        (second_line(("C", 0, 0, 8), format_version=2), "upgrade lawlogic"),
        (second_line(("C", 0, 0, 8))[:-5], "not one JSON object a line"),
        ('\n{"format_version": 1, "kind": "rules"}', "labels of rules"),
        (f"{GOOD}\n[X:2 館は、][C:2 無料とする。]", "unknown type 'X'"),
        (
            f"{GOOD}\n[T2:2 館は、[C:2 無料とする。]",
            "the T2 at '館は、無料とする。' has no closing ]",
        ),
        (f"{GOOD}\n[T2:2 館は、]]", "closes no part"),
        (f"{GOOD}\n[T2 館は、]", "does not open a part"),
        (f"{GOOD}\n[T2:x 館は、]", "structure ids"),
        (f"{GOOD}\n[T2:3-2 館は、]", "structure ids"),
        (f"{GOOD}\n［T2:2 館は、］［C:2 無料とする。］", "full-width"),
        (f"{GOOD}\n一 [C:1,2 無料とする。]", "subset of another"),
        (f"\n@ sha256=0123\n{GOOD}", "was changed"),
        ('\n<Paragraph sha256="0123"><Sentence>町</Sentence></Paragraph>', "was changed"),
        (f"\n# mine\n{record(('C', 0, 0, 8))}", "not one JSON object a line"),
        (f"\n@ law=1\n{GOOD}", "KEY=VALUE"),
        (f"\n@ format_version=2\n\n{GOOD}", "upgrade lawlogic"),
        (f"\n@ law_id=a\n\n{GOOD}", "no sentence follows"),
        ('<Sentence>\n<Part type="Q" formula-id="1">町</Part></Sentence>', "unknown type 'Q'"),
        ('<Sentence>\n<Part type="C">町</Part></Sentence>', "formula-id"),
        ('<?xml version="1.0"?><Sentence>\n<Part></Sentence>\n\n<x/>', "not well-formed"),
        ('<a>\n<Part type="C" formula-id="1"><Sentence/></Part></a>', "inside a Sentence"),
        ('<?xml version="1.0"?>\n<Labels format_version="2"/>', "upgrade lawlogic"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(text, fault):
    with pytest.raises(LabelError) as error:
        parse_labels(text, "mine.txt")
    assert str(error.value).startswith("mine.txt:2: ")
    assert fault in str(error.value)


def test_all_faults_are_reported_at_once():
    with pytest.raises(LabelError) as error:
        parse_labels("[X:1 町]\n\n" * 25, "mine.txt")
    lines = str(error.value).splitlines()
    assert (lines[0], lines[-1]) == ("25 faults in the labels:", "and 5 more")
    assert lines[2].startswith("mine.txt:3: ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("町は、館を置く。", "no labelled part"),
        (
            "<Law><Paragraph><Sentence>町は、館を置く。</Sentence></Paragraph></Law>",
            "no labelled part",
        ),
        (f"[{record(('C', 0, 0, 8))}]", "JSON array"),
        (None, "does not exist"),
    ],
)
def test_a_file_that_holds_no_labels(tmp_path, content, message):
    if content is not None:
        (tmp_path / "mine").write_text(content, encoding="utf-8")
    with pytest.raises(LawlogicError, match=message):
        load_labels(tmp_path / "mine")


def test_likely_slips():
    text = f"{GOOD}\nただし、[A:2 休日は、][C:3 閉じる]こととする。\n一 削除"
    (label,) = parse_labels(text, "mine.txt")
    assert [(doubt.line, doubt.message) for doubt in doubts(label)] == [
        (2, "A at 4-8 of sentence 1 is alone in its structure, as only a C may be"),
        (2, "'こととする。' in sentence 1 is in no part"),
    ]


@pytest.mark.parametrize("gap", ["（略）", "（省略）", "削　除"])
def test_an_item_that_is_left_out_needs_no_part(gap):
    (label,) = parse_labels(f"{GOOD}\n一 {gap}", "mine.txt")
    assert not list(doubts(label))


def test_a_structure_across_two_sentences_is_a_likely_slip():
    (label,) = parse_labels(f"@\n{GOOD}\n[T2:1 入館は、][C:1 無料とする。]", "mine.txt")
    assert [doubt.line for doubt in doubts(label)] == [3]

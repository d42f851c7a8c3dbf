from pathlib import Path

import pytest

from lawlogic.errors import UsageError
from lawlogic.statutes.labels import LabelError, jsonl, load_labels, read_labels, to_brackets
from lawlogic.statutes.labels.files import parse_labels
from lawlogic.statutes.readers import read_law, read_text

DATA = Path(__file__).parents[4] / "data"
LABELS = """\
@ law_id=town
[T2:1 町は、][C:1 館を置く。]

[T2:1 入館は、][C:1 無料とする。]
"""


@pytest.fixture
def stand_off(tmp_path):
    path = tmp_path / "stand-off.jsonl"
    path.write_text(jsonl.write_stand_off(parse_labels(LABELS, "")), encoding="utf-8")
    return path


def test_stand_off_holds_no_text(stand_off):
    assert stand_off.read_bytes().isascii()


def test_laws_supply_the_text_and_an_amended_paragraph_is_counted(stand_off):
    labels = read_labels(stand_off, laws=[read_text("入館は、有料とする。\n町は、館を置く。")])
    assert [to_brackets(p) for p in labels.paragraphs] == ["[T2:1 町は、][C:1 館を置く。]"]
    assert labels.law_ids == ("town",)
    assert [label.line for label in labels.unmatched] == [3]


def test_stand_off_needs_laws(stand_off):
    with pytest.raises(UsageError, match="--laws"):
        read_labels(stand_off)


def test_offsets_are_checked_once_the_text_is_known(stand_off):
    stand_off.write_text(stand_off.read_text().replace('"end":8', '"end":80'))
    with pytest.raises(LabelError, match=r"stand-off.jsonl:2: .* outside the text"):
        read_labels(stand_off, laws=[read_text("町は、館を置く。")])


def test_a_later_file_overrides_an_earlier_one(tmp_path):
    (tmp_path / "a").write_text(LABELS, encoding="utf-8")
    (tmp_path / "b").write_text("[C:1 町は、館を置く。]", encoding="utf-8")
    labels = read_labels(tmp_path / "a", tmp_path / "b")
    assert [len(paragraph.parts) for paragraph in labels.paragraphs] == [1, 2]
    assert labels.law_ids == ("town", None)


def test_the_projects_training_and_dev_labels_share_no_law():
    train, dev = load_labels(*DATA.glob("train*.jsonl")), load_labels(DATA / "dev.jsonl")
    assert len(train) >= 5250 and len(dev) == 400
    assert not {x.law_id for x in train.values()} & {x.law_id for x in dev.values()}
    assert not train.keys() & dev.keys()
    assert not any(label.sentences for label in [*train.values(), *dev.values()])


@pytest.mark.parametrize(
    ("labelled", "source"),
    [
        ("10３とする。", "<Paragraph><Sentence>値は、10<Sup>３</Sup>とする。</Sentence></Paragraph>"),
        ("による。", "<Paragraph><Sentence>値は、<ArithFormula><Sentence>Ａ×Ｂ</Sentence></ArithFormula>による。</Sentence></Paragraph>"),
        ("１０３とする。", "値は、１０³とする。"),
        ("Lmaxとする。", "値は、L_(max)とする。"),
    ],
)  # fmt: skip
def test_a_label_made_without_scripts_and_formulas_finds_its_text(tmp_path, labelled, source):
    brackets = f"[T2:1 値は、][C:1 {labelled}]"
    (tmp_path / "a").write_text(jsonl.write_stand_off(parse_labels(brackets, "")))
    labels = read_labels(tmp_path / "a", laws=[read_law(source)])
    assert [to_brackets(p) for p in labels.paragraphs] == [brackets]

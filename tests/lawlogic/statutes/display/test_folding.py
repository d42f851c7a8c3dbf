import random

from lawlogic.statutes.display.folding import Folded
from lawlogic.statutes.law import Paragraph, Part, Sentence, Structure


def test_parentheses_become_numbered_notes_and_parts_keep_their_words():
    topic, inner = "会社（支店（国外のものを除く。）を含む。）は、", "国外のもの"
    effect = "「帳簿（写しを含む。）」と凧（糸を含む。）を（１）の例により置く。"
    at = topic.index(inner)
    parts = (
        Part("T2", 0, 0, len(topic), topic),
        Part("A", 0, at, at + len(inner), inner, layer=2),
        Part("C", 0, len(topic), len(topic + effect), effect),
    )
    structures = (Structure((0, 2), "rule"), Structure((1,), "exclusion"))
    folded = Folded(Paragraph("p", "", (Sentence(topic + effect),), True, parts, structures))
    assert folded.notes == [
        ("※1", "支店（※1.1）を含む。"),
        ("※1.1", "国外のものを除く。"),
        ("※2", "糸を含む。"),
    ]
    text = folded.paragraph.sentences[0].text
    assert [text[part.start : part.end] for part in folded.paragraph.parts] == [
        "会社（※1）は、",
        "「帳簿（写しを含む。）」と凧（※2）を（１）の例により置く。",
    ]
    assert [each.parts for each in folded.paragraph.structures] == [(0, 1), ()]
    assert folded.fold("凧（糸を含む。）と鳩（雛を除く。）") == "凧（※2）と鳩（雛を除く。）"


def test_putting_the_notes_back_gives_the_text():
    draw = random.Random(1)
    for _ in range(300):
        text = "".join(draw.choices("（（））「」甲乙丙丁", k=40))
        folded = Folded(Paragraph("p", "", (Sentence(text),)))
        restored = folded.paragraph.sentences[0].text
        for mark, note in folded.notes * 5:
            restored = restored.replace(f"（{mark}）", f"（{note}）")
        assert restored == text

from dataclasses import replace

from lawlogic.statutes.analyse import analyse_paragraphs
from lawlogic.statutes.law import Paragraph, Sentence
from lawlogic.statutes.model import repeats
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.model.repeats import Repeats


def paragraph(at, item="災害のとき。", depth=1):
    lead = Sentence("館長は、次に掲げるときは、休館する。", provision_id=at)
    return Paragraph(at, at, (lead, Sentence(item, depth, "一", provision_id=f"{at}.i1")))


def test_a_repeat_elsewhere_gets_the_analysis_that_it_would_have_had():
    memory = Repeats()
    memory.remember(analyse_paragraphs([paragraph("main.a1.p1")], load_model()))
    repeat = paragraph("suppl.p2")
    others = [
        paragraph("x", item="点検のとき。"),
        paragraph("x", depth=0),
        replace(repeat, tagged=False),
    ]
    assert memory.recall([repeat, *others]) == [
        *analyse_paragraphs([repeat], load_model()),
        None,
        None,
        None,
    ]


def test_the_least_recently_used_is_forgotten(monkeypatch):
    monkeypatch.setattr(repeats, "_MOST_PARAGRAPHS", 2)
    first, second, third = (paragraph("p", item) for item in "甲乙丙")
    memory = Repeats()
    memory.remember([first, second])
    memory.recall([first])
    memory.remember([third])
    assert memory.recall([first, second, third]) == [first, None, third]

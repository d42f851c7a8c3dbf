from dataclasses import replace

from lawlogic.statutes.analyse import analyse, tokenise
from lawlogic.statutes.law import Law, Paragraph, Sentence
from lawlogic.statutes.model import repeats
from lawlogic.statutes.model.folder import load_model


def paragraph(at, item="災害のとき。", depth=1):
    lead = Sentence("館長は、図書室（分室をいう。）を、次に掲げるときは、閉じる。", provision_id=at)
    return Paragraph(at, at, (lead, Sentence(item, depth, "一", provision_id=f"{at}.i1")))


def fresh_model():
    return replace(load_model())


def are_recalled(paragraphs, model):
    return [
        each is not None
        for each in tokenise([Law((), tuple(paragraphs))], model)[0].untagged.recalled
    ]


def test_a_repeat_elsewhere_gets_the_analysis_that_it_would_have_had():
    model, repeat = fresh_model(), paragraph("suppl.p2")
    analyse(Law((), (paragraph("suppl-h30-1.a1.p1"),)), model)
    others = [
        paragraph("suppl.p3", item="点検のとき。"),
        paragraph("suppl.p4", depth=0),
        replace(repeat, tagged=False),
    ]
    assert are_recalled([repeat, *others], model) == [True, False, False, False]
    assert analyse(Law((), (repeat,)), model) == analyse(Law((), (repeat,)), fresh_model())


def test_the_least_recently_used_is_forgotten(monkeypatch):
    monkeypatch.setattr(repeats, "_MOST_BYTES", 2)
    monkeypatch.setattr(repeats, "_size", lambda _: 1)
    model = fresh_model()
    first, second, third = (paragraph("suppl.p1", item) for item in "甲乙丙")
    for paragraphs in ((first, second), (first,), (third,)):
        analyse(Law((), paragraphs), model)
    assert are_recalled([first, second, third], model) == [True, False, True]

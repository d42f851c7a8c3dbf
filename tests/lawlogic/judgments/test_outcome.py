import hashlib
import json

import pytest

from lawlogic import summarise
from lawlogic.errors import LawlogicError
from lawlogic.judgments import stand_off
from lawlogic.judgments.display import as_text
from lawlogic.judgments.press_summary import plain_result

FACTS = """1. The appellant runs a ferry under a licence from the council. The council revoked it.
2. The question on this appeal is whether a goat is freight. The judge held that it is.
3. The goat was her own, and nobody paid the appellant for its passage across the river.
"""


def ending(*paragraphs, **shape):
    numbered = "\n".join(f"{number}. {text}" for number, text in enumerate(paragraphs, 4))
    return summarise(f"LORD JUSTICE ASH:\n{FACTS}{numbered}", **shape)


def texts(judgment):
    return [sentence.text for sentence in judgment.summary]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("I would therefore, for the reasons given by Lord Oak, allow the tenant’s appeal.", "allowed"),
        ("We shall humbly advise His Majesty to dismiss this appeal.", "dismissed"),
        ("I can see no merit in the point and would dismiss the appeal.", "dismissed"),
        ("The appeal against the notice, which is dated 3 May, need not detain us.", None),
        ("The appeal against the notice of 3 May is dismissed.", "dismissed"),
        ("This appeal does not succeed.", "dismissed"),
        ("I am not prepared to allow this appeal.", "dismissed"),
        ("If my Lady agrees, I would dismiss this application.", "dismissed"),
        ("Those are our reasons for allowing the appeal.", "allowed"),
        ("The notice should be set aside, and the appeal allowed.", "allowed"),
        ("1 would allow this appeal.", "allowed"),
        ("To that extent, the appeal is allowed.", "allowed_in_part"),
        ("The appeal is dismissed, save as to interest.", "allowed_in_part"),
        ("I would dismiss the appeal on ground 1 but allow it on ground 2.", "allowed_in_part"),
        ("I would dismiss the appeal and allow the cross-appeal.", "dismissed"),
        ("I would dismiss the appeal. I would allow the cross-appeal.", "dismissed"),
        ("The appeal fails on the first issue. Nevertheless I would allow the appeal.", "allowed"),
        ("The claim succeeds. Permission to appeal is refused.", "allowed"),
        ("The appeal on the first issue is allowed. The second ground of appeal is dismissed.", "allowed_in_part"),
        ("Both grounds of appeal should be allowed.", "allowed"),
        ("The claim against the clerk fails. She is entitled to damages from the council.", "allowed_in_part"),
        ("The motion is put on the basis that the claim cannot succeed.", None),
        ("There will be judgment for the defendant.", "dismissed"),
        ("The decision of the First-tier Tribunal is set aside.", "allowed"),
        ("I make a care order.", "allowed"),
        ("The application is adjourned.", "other"),
        ("I grant the application to strike out the appeal.", "other"),
        ("I order him to pay a fine of £400.", "other"),
        ("I will adjourn all consequential matters.", None),
        ("The Court of Appeal dismissed the appeal.", None),
        ("Lord Oak concluded that the appeal should be dismissed.", None),
        ("Counsel submits that we should allow the appeal.", None),
        ("Even if we are wrong about that, we would dismiss the appeal.", None),
        ("We would be entitled to dismiss this application at once.", None),
        ("I cannot accept the reasoning that led the court to dismiss the appeal in Pike.", None),
        ("Where an appeal is allowed, the court may remit the case.", None),
        ("This ground of appeal fails.", None),
        ("The claim is likely to succeed at trial.", None),
    ],
)  # fmt: skip
def test_the_outcome_is_the_courts_own_and_final(text, outcome):
    judgment = ending(text)
    assert judgment.outcome == outcome
    assert (judgment.outcome_sentence_index is None) == (outcome is None)
    assert ("Outcome: not found" in as_text(judgment)) == (outcome is None)


def test_a_partial_win_gives_both_halves():
    halves = [
        "The claim succeeds solely as to notice.",
        "The claim is dismissed on all other grounds.",
    ]
    assert texts(ending(*halves, sentences=1)) == halves[:1]
    assert texts(ending(*halves, sentences=3))[1:] == halves


def test_the_issue_and_the_order_have_a_place():
    order = "I would remit the licence to the committee."
    assert texts(ending("I would allow the appeal.", order, sentences=3)) == [
        "The question on this appeal is whether a goat is freight.",
        "I would allow the appeal.",
        order,
    ]


def test_an_annexed_order_is_not_the_outcome():
    judgment = ending("I would allow the appeal.\nAnnex\nThe appeal from the master is dismissed.")
    assert judgment.outcome == "allowed"


def test_a_result_that_stands_only_in_the_header():
    header = (
        "Before: Judge Ash\nThe decision of the Upper Tribunal is to allow the appeal.\nDECISION\n"
    )
    judgment = summarise(header + FACTS)
    assert (judgment.outcome, judgment.outcome_sentence_index) == ("allowed", 0)


@pytest.mark.parametrize("length", range(1, 13))
@pytest.mark.parametrize("unit", ["sentences", "words"])
def test_a_rejected_argument_never_stands_alone(length, unit):
    argument = "It follows that the council was entitled to revoke the licence for the ferry."
    rejection = (
        "We are quite unable to accept any part of that argument, attractively though it was put."
    )
    judgment = ending(
        f"Counsel submits that every animal has a value. {argument} {rejection}",
        "I would allow the appeal.",
        **{unit: length if unit == "sentences" else 9 * length},
    )
    assert argument not in texts(judgment) or rejection in texts(judgment)


def test_formalities_never_enter_and_broken_items_come_last():
    thanks = "I am grateful to both counsel for their help."
    items = ["The byelaw names two things:", "(a) goats that are sold; and", "(b) other freight."]
    judgment = ending("\n".join(items), thanks, "I would allow the appeal.", sentences=99)
    assert thanks not in texts(judgment)
    assert [s.text for s in sorted(judgment.summary, key=lambda s: s.rank)][-3:] == items


@pytest.mark.parametrize(
    ("speeches", "outcome", "dissenting", "vote"),
    [
        (["OAK:\nI agree.", "YEW:\nI also agree."], "allowed", [], "unanimous"),
        (["OAK:\nI agree.", "YEW:\nI would have dismissed the appeal."], "allowed", ["Yew"], "2-1"),
        (["OAK:\nI do not dissent.", "YEW:\nI agree."], "allowed", [], "unanimous"),
        (
            ["OAK:\nI would dismiss the appeal.", "YEW:\nI agree with Lord Oak."],
            "dismissed", ["Ash"], "2-1",
        ),
        (
            ["OAK (with whom Lord Elm and Lady Fir agree):\nI would dismiss the appeal.",
             "YEW:\nI agree with Lord Ash."],
            "dismissed", ["Ash", "Yew"], "3-2",
        ),
        (["OAK:\n" + "The goat troubles me. " * 9, "YEW:\nI agree."], "allowed", [], None),
    ],
)  # fmt: skip
def test_heads_are_counted(speeches, outcome, dissenting, vote):
    judgment = summarise(
        "\nLORD ".join([f"LORD ASH:\n{FACTS}I would allow the appeal.", *speeches])
    )
    assert (judgment.outcome, judgment.vote) == (outcome, vote)
    assert judgment.dissenting == tuple(f"Lord {name}" for name in dissenting)
    assert all(s.in_dissent == (s.judge in judgment.dissenting) for s in judgment.sentences)


@pytest.mark.parametrize(
    ("summary", "stated"),
    [
        ("The Court of Appeal allowed it.\nThe Supreme Court unanimously dismisses the appeal.", ("dismissed", True)),
        ("By a majority, the Supreme Court allows the appeal.", ("allowed", False)),
        ("The Supreme Court allows the appeal in part.", None),
        ("The Supreme Court allows Ash's appeal and dismisses Oak's.", None),
    ],
)  # fmt: skip
def test_a_press_summary_gives_a_label_only_where_it_is_plain(summary, stated):
    assert plain_result(summary) == stated


def test_stand_off_labels_are_scored(example, tmp_path):
    data, path = example.read_bytes(), tmp_path / "labels.jsonl"
    label = {"sha256": hashlib.sha256(data).hexdigest(), "outcome": "dismissed"}
    label |= {"judges": ["Ash LJ", "Oak LJ", "Yew LJ"], "dissenting": ["Yew LJ"]}
    path.write_text(f"{json.dumps(label)}\n{json.dumps(label | {'sha256': '0'})}")
    right, wrong = {"right": 1, "null": 0, "wrong": 0}, {"right": 0, "null": 0, "wrong": 1}
    scores, _ = stand_off.evaluate([path], [b"another file", data])
    assert scores == {"outcome": wrong, "judges": right, "dissenting": right, "unmatched": 1}
    path.write_text(json.dumps(label | {"outcome": "won"}))
    with pytest.raises(LawlogicError, match=r"labels.jsonl:1: .*allowed_in_part"):
        stand_off.evaluate([path], [data])


@pytest.mark.parametrize(
    ("number", "words"),
    [
        ("01", "should be allowed"), ("08", "should be allowed"), ("09", "is adjourned"),
        ("10", "both these appeals"), ("11", "allow the appeal on the second"), ("12", "fine"),
        ("13", "reasons for dismissing"), ("14", "appeal allowed"), ("15", "1 would allow"),
        ("17", "properly applied"), ("18", "restrain publication"), ("annex", "I would allow"),
    ],
)  # fmt: skip
def test_rank_one_of_the_shared_cases(shared, number, words):
    (path,) = (shared / "cases" / "judgments").glob(f"{number}*")
    assert words in summarise(path, sentences=1).summary[0].text

"""Invented endings, worded as courts and tribunals of each kind word their results."""

import pytest

from lawlogic.judgments.features import extract
from lawlogic.judgments.outcome import decided, find_speeches
from lawlogic.judgments.readers import read_judgment

STORY = ["The parties run a ferry across the river, under a licence from the court."] * 50
# What the opening says is sought, the ending, and its outcome.
ENDINGS = [
    ("", "It follows that the judge's order cannot stand. I would set it aside and remit the case to the county court for a rehearing.", "allowed"),
    ("", "It was for these reasons that I joined in the decision to dismiss the appeal.", "dismissed"),
    ("", "The conviction is unsafe and must be quashed. We will hear counsel on the question of a retrial.", "allowed"),
    ("", "In our judgment the sentence, while lenient, was not unduly so. We refuse leave to refer.", "dismissed"),
    ("", "There is no arguable ground. No purpose would be served by extending time, and we refuse both the extension of time and leave to appeal.", "dismissed"),
    ("", "The claim succeeds on Ground 1 only. Grounds 2 and 3 are dismissed.", "allowed_in_part"),
    ("", "Accordingly, I will make an order in the terms of the draft, convening a single meeting of creditors.", "allowed"),
    ("The father applies for the summary return of the child.", "The mother's defence under Article 13(b) is not made out. I shall order the child's return to Spain by 3 June.", "allowed"),
    ("", "Ground 1 is upheld. Grounds 2 to 4 are dismissed.", "allowed_in_part"),
    ("", "I re-make the decision by allowing the appeal on human rights grounds.", "allowed"),
    ("", "We find that the appellant had no reasonable excuse. The penalties are confirmed.", "dismissed"),
    ("", "Permission to make a late appeal is refused and the appeal is not admitted.", "dismissed"),
    ("", "The appeal has no reasonable prospect of success and is struck out under rule 8(3)(c).", "other"),
    ("", "It was for those reasons that I concluded that the appeal had to be allowed.", "allowed"),
    ("", "For these reasons the appeal was dismissed.", "dismissed"),
    ("", "I would allow the first appellant's appeal and dismiss that of the second appellant.", "allowed_in_part"),
    ("This is a renewed application for leave to appeal against sentence.", "Like the single judge, we consider that the grounds are unarguable. Leave is refused.", "dismissed"),
    ("", "We grant the extension of time and leave to appeal, but the appeal is dismissed.", "dismissed"),
    ("", "We are not persuaded that the convictions are unsafe.", "dismissed"),
    ("This is a renewed application for permission.", "I grant permission on ground 1. I refuse permission on grounds 2 and 3.", "allowed_in_part"),
    ("", "None of the grounds of challenge succeeds.", "dismissed"),
    ("", "I find that the defendant has infringed the trade mark.", "allowed"),
    ("", "The patent is valid but it is not infringed.", "dismissed"),
    ("This judgment deals with costs.", "The defendant must pay 70% of the claimant's costs.", "other"),
    ("", "The husband will pay the wife a lump sum of \u00a3400,000, and there will be a clean break.", "other"),
    ("", "As the decision of the First-tier Tribunal involved the making of an error in point of law, it is SET ASIDE under section 12(2)(a) and the case is REMITTED.", "allowed"),
    ("", "There is no material error of law in the judge's decision.", "dismissed"),
    ("", "The complaint of unfair dismissal is not well founded.", "dismissed"),
    ("", "In Pike v Perch the appeal was dismissed.", None),
    ("", "I grant permission to the claimant to rely on the late statement.", None),
    ("This is an appeal against an order of the judge.", "Neither of these appeals succeeds.", "dismissed"),
    ("This is an appeal against an order of the judge.", "I would set aside the judge's order and dismiss the claim.", "allowed"),
    ("", "In those circumstances this appeal against sentence must be, and is, dismissed.", "dismissed"),
    ("", "This appeal has no merit and must be dismissed.", "dismissed"),
    ("", "We DISMISS the appeal.", "dismissed"),
    ("", "I am not satisfied that the defendant is not liable to the bank.", None),
    ("", "It is common ground that an error of law may be material.", None),
    ("", "The tribunal found that the claim was well founded.", None),
    ("The claimant applies for summary judgment.", "The application is granted. The application for indemnity costs is refused.", "allowed"),
    ("The claimant applies for an injunction.", "I grant the injunction. The defendant's application for permission to appeal is refused.", "allowed"),
    ("The claimant seeks judicial review of a grant of planning permission.", "I will quash the decision. I refuse permission to appeal.", "allowed"),
    ("This is a renewed application for permission.", "I grant the application for an extension of time. The application for permission is refused.", "dismissed"),
    ("The claimant applies to commit the defendant.", "I grant the application for anonymity. The committal application is dismissed.", "dismissed"),
    ("", "The appeal is allowed in relation to 2015 and dismissed in relation to 2016.", "allowed_in_part"),
    ("", "The appeal succeeds on ground 1 and fails on ground 2.", "allowed_in_part"),
    ("", "I would allow the appeal, for reasons that are partly different from those argued.", "allowed"),
    ("", "The bank argues that the judge erred and so the order should be set aside.", None),
]  # fmt: skip


def outcome_of(*paragraphs, header=""):
    numbered = (f"{n}. {text}" for n, text in enumerate(filter(None, paragraphs), 1))
    judgment = read_judgment("\n".join([header, "JUDGE ASH:", *numbered]))
    return decided(judgment, find_speeches(judgment.sentences)).outcome


@pytest.mark.parametrize(("opening", "ending", "outcome"), ENDINGS)
def test_endings(opening, ending, outcome):
    assert outcome_of(opening, *STORY, ending) == outcome


def test_a_result_may_come_first_or_before_a_postscript():
    assert (
        outcome_of("For the reasons that follow, I refuse the application.", *STORY) == "dismissed"
    )
    ending = "There will be judgment for the claimant.\nPostscript"
    assert outcome_of(*STORY * 3, ending, *STORY) == "allowed"


@pytest.mark.parametrize(
    ("citation", "opening", "outcome"),
    [("EWCOP 7", "", "other"), ("EWFC 7", "This is an appeal.", None), ("EWHC 7 (Ch)", "", None)],
)
def test_a_welfare_hearing_that_ends_in_findings_has_no_winner(citation, opening, outcome):
    ending = "For these reasons I find that she understands the decision."
    header = f"Neutral Citation Number: [2099] {citation}"
    assert outcome_of(opening, *STORY, ending, header=header) == outcome


def test_a_paragraph_that_ends_in_a_year_is_no_line_of_the_contents():
    first = "This is the decision of the court on an application that was issued on 3 May 2031"
    judgment = read_judgment(f"Contents\nThe facts 2\nThe law 5\n{first}\n\n2. {STORY[0]}")
    assert judgment.sentences[0].text.startswith(first)


def test_the_models_features_do_not_follow_the_rules_for_the_outcome():
    # The cues that stored models learnt on know neither ending; the rules know the first.
    ruled, silent = (
        extract(read_judgment(f"{STORY[0]}\nThe conviction is {word}."))
        for word in ("unsafe", "recent")
    )
    assert (ruled.main_speech.outcome, silent.main_speech.outcome) == ("allowed", None)
    assert (ruled.place == silent.place).all()

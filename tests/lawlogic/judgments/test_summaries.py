import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic import summarise
from lawlogic.errors import InputError, UsageError
from lawlogic.judgments.display import as_text
from lawlogic.judgments.judgment import ROLES, Sentence
from lawlogic.judgments.outcome import find_speeches
from lawlogic.judgments.words import tokenise

OUTCOME = "For these reasons I would allow the appeal and quash the notice."


def texts(judgment):
    return [sentence.text for sentence in judgment.summary]


def test_the_shortest_summary_is_the_outcome(example):
    assert texts(summarise(example, sentences=1)) == [OUTCOME]


def test_a_longer_minority_speech_does_not_give_the_outcome():
    dissent = "The kite was plainly a nuisance to the whole town. " * 20
    text = (
        f"LORD YEW:\n{dissent}I would dismiss the appeal.\n"
        "LORD ASH:\nThe notice was bad in law. I would allow the appeal.\n"
        "LORD OAK:\nI too would allow it, and agree that the appeal succeeds."
    )
    assert texts(summarise(text, sentences=1)) == ["I would allow the appeal."]
    assert "Lord Yew, proposing another result" in as_text(summarise(text, sentences=4))


@pytest.mark.parametrize(
    ("text", "wins"),
    [
        ("I would therefore allow the tenant’s appeal.", True),
        ("The appeal must accordingly be dismissed.", False),
        ("Appeal allowed.", True),
        ("The claim fails.", False),
        ("The Court of Appeal dismissed the appeal.", None),
        ("Counsel submits that the appeal should be allowed.", None),
        ("If that is right, the appeal must fail.", None),
    ],
)
def test_a_result_is_told_from_a_report_of_one(text, wins):
    assert find_speeches([Sentence(text)])[0].wins is wins


def test_near_duplicates_come_last(example):
    issue = "The question on this appeal is whether the council had to consult the appellant before it served the notice."
    again = issue.replace("The question", "The only question")
    text = example.read_text(encoding="utf-8").replace(
        "I cannot accept", f"{again} I cannot accept"
    )
    assert len({issue, again} & set(texts(summarise(text, sentences=15)))) == 1


@given(words=st.integers(1, 400), roles=st.sets(st.sampled_from(ROLES), min_size=1))
def test_any_shape_is_kept_to(example, words, roles):
    judgment = summarise(example, words=words, roles=roles, order="role")
    assert len(" ".join(texts(judgment)).split()) <= words
    order = [s.role for s in judgment.summary]
    assert set(order) <= roles
    assert order == sorted(order, key=ROLES.index)
    assert all(text in example.read_text(encoding="utf-8") for text in texts(judgment))


def test_ranks_cover_all_but_headings(example):
    sentences = summarise(example, sentences=5).sentences
    ranks = sorted(s.rank for s in sentences if s.kind != "heading")
    assert ranks == list(range(1, len(ranks) + 1))
    assert {s.rank for s in sentences if s.selected} == {1, 2, 3, 4, 5}


def test_spelling_of_punctuation_does_not_matter():
    assert tokenise("The tenant 's # 5 ( co-owner ) is n't") == tokenise(
        "The tenant’s £5 (co-owner) isn’t"
    )


def test_pre_tokenised_text_gets_the_same_roles(example):
    plain = [s.text for s in summarise(example).sentences]
    spaced = [" ".join(re.findall(r"'s|\w+|\S", text)) for text in plain]
    first, second = (
        summarise(json.dumps({"sentences": each})).sentences for each in (plain, spaced)
    )
    assert [s.role for s in first] == [s.role for s in second]


@pytest.mark.parametrize(
    "options",
    [{"sentences": 0}, {"sentences": 1, "words": 9}, {"roles": ["facts"]}, {"order": "rank"}],
)
def test_a_senseless_shape_is_refused(example, options):
    with pytest.raises(UsageError):
        summarise(example, **options)


def test_a_file_name_is_not_taken_for_text(example):
    with pytest.raises(InputError, match="Path"):
        summarise(str(example))


def test_statute_users_import_none_of_it():
    code = "import sys, lawlogic, pipeline.commands.summarise; print('nupunkt' in sys.modules, 'lawlogic.judgments.model' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"] * 2

from dataclasses import replace

import pytest

from lawlogic.statutes.analyse import analyse_paragraphs
from lawlogic.statutes.labels import to_brackets
from lawlogic.statutes.labels.files import parse_labels
from lawlogic.statutes.law import Sentence
from lawlogic.statutes.model.tagging.bunsetsu import bunsetsu_of
from lawlogic.statutes.model.tagging.reranking import Reranker
from lawlogic.statutes.model.training import train
from lawlogic.statutes.syntax.sentence import ParsedSentence
from lawlogic.statutes.syntax.tokens import tokenise_sentences

LONG = (
    "[T2:1 町は、][C:1 [ER:2 [C:3 図書]（[A:3 地図]を含む。）の目録]"
    "（以下[EL:2 「目録」]という。）を備える。]"
)
SHORT = (
    "[T2:1 町は、][C:1 [C:2 図書]（[A:2 地図]を含む。）の[ER:3 目録]"
    "（以下[EL:3 「目録」]という。）を備える。]"
)
SUBJECT = "[T3:1 館長は、][A:1 本を貸したときは、][C:1 記録する。]"
NO_SUBJECT = SUBJECT.replace("T3", "T2")


def paragraph(labelled):
    return parse_labels(labelled, "test")[0].paragraph


@pytest.fixture(scope="module")
def torn():
    """A model whose CRFs were taught both answers."""
    return train([paragraph(each) for each in (LONG, SHORT, SUBJECT, NO_SUBJECT)] * 10)


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ({"ER link の": 4.0}, SHORT),
        ({"ER link の": -4.0}, LONG),
        ({"topic は": 4.0}, SUBJECT),
        ({"topic は": -4.0}, NO_SUBJECT),
    ],
)
def test_the_reranker_settles_what_the_crf_cannot(torn, weights, expected):
    right = paragraph(expected)
    (found,) = analyse_paragraphs([right], replace(torn, reranker=Reranker(weights)))
    assert to_brackets(found) == to_brackets(right)
    assert min(part.confidence for part in found.parts if part.type in ("ER", "T2", "T3")) > 0.6


def test_bunsetsu_keep_a_compound_particle_and_a_parenthesis_with_their_noun():
    text = "第二条に規定する図書（地図を含む。）を借りている者は、"
    tokenise_sentences([sentence := ParsedSentence(0, Sentence(text))])
    assert bunsetsu_of(sentence.phrase()) == [
        (0, "第二条", "", "に規定する", ""),
        (8, "図書", "", "を", "地図を含む。"),
        (19, "", "借りている", "", ""),
        (24, "者", "", "は、", ""),
    ]

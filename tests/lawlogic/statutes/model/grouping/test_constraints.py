"""Pair scores that are right but for one or two, and the structures that still come of them."""

from dataclasses import replace
from itertools import combinations

import pytest

from lawlogic.statutes.labels.files import parse_labels
from lawlogic.statutes.model.grouping.pairs import candidate_pairs
from lawlogic.statutes.model.grouping.structures import with_structures
from lawlogic.statutes.syntax.paragraph import parse_paragraph

LIST = """\
[T2:1-3 館長は、][C:1-3 次に掲げる帳簿を備える。]
一 [C:1 目録]
二 [C:2 台帳]
三 [C:3 日誌]"""
REQUIREMENTS = """\
[A:1 次の要件のいずれにも該当するときは、][C:1 登録する。]
一 [A:1 町に住むこと。]
二 [A:1 成年であること。]
三 [A:1 滞納がないこと。]"""
WITH_SUBITEMS = """\
[A:1,2 次の要件のいずれにも該当するときは、][C:1,2 登録する。]
一 [A:1,2 次のいずれかに該当すること。]
  イ [A:1 町に住む者]
  ロ [A:2 町で働く者]
二 [A:1,2 滞納がないこと。]"""
TWO_CASES = (
    "[T3:1,2 館長は、][A:1 承認したときは][C:1 その旨を、]"
    "[A:2 承認しないときは][C:2 その理由を通知する。]"
)


@pytest.mark.parametrize(
    ("labelled", "mistaken"),
    [
        ("[T2:1 町は、][C:1 検討を加え、][A:1 必要があるときは、][C:1 措置を講ずる。]", [(0, 3)]),
        ("[T2:1 町は、][T2:1 分館については、][C:1 別に定める。]", [(0, 1)]),
        ("[T2:1 町は、][T2:1 分館については、][C:1 別に定める。]", [(0, 1), (0, 2)]),
        ("[EL:1 「本」とは、][ER:1 図書をいう。]", [(0, 1)]),
        (LIST, [(0, 3)]),
        (LIST, [(1, 2), (1, 3), (1, 4)]),
        (LIST, [(0, 2), (0, 3), (0, 4)]),
        (REQUIREMENTS, [(2, 4)]),
        (WITH_SUBITEMS, []),
        (TWO_CASES, []),
        (TWO_CASES, [(2, 4)]),
    ],
)
def test_a_structure_stays_whole(labelled, mistaken):
    right = parse_labels(labelled, "test")[0].paragraph
    related = {edge for each in right.structures for edge in combinations(each.parts, 2)}
    paragraph = parse_paragraph(replace(right, structures=()))
    weights = {(a, b): 0.4 if (a, b) in related else -0.4 for a, b, _ in candidate_pairs(paragraph)}
    weights |= {edge: weights[edge] / -8 for edge in mistaken}
    found = with_structures(paragraph, weights).structures
    assert [each.parts for each in found] == sorted(each.parts for each in right.structures)
    # A structure that rests on an overruled score must not look sure.
    assert (min(each.confidence for each in found) < 0.5) == bool(mistaken)

from datetime import date
from itertools import permutations

import pytest

from lawlogic.statutes.collection.versions import Version, in_force, in_order

APRIL, MAY = date(2028, 4, 1), date(2028, 5, 1)


@pytest.mark.parametrize(
    ("version", "begun"),
    [
        (Version("", APRIL, True), True),
        (Version("", APRIL, True, "政令で定める日"), False),
        (Version("", APRIL, False, "政令で定める日"), True),
        (Version("", MAY, False), False),
        (Version("", MAY), False),
        (Version("", None, True), False),
        (Version(""), True),
    ],
)
def test_what_has_begun_on_the_first_of_april(version, begun):
    assert version.has_begun(APRIL) is begun


def test_versions_of_one_date_follow_their_amending_laws():
    versions = [
        Version("undated.txt"),
        Version("z/509AC0000000001_20280401_509AC0000000090.xml", APRIL),
        Version("y/509AC0000000001_20280401_510AC1000000007.xml", APRIL),
        Version("x/509AC0000000001_20280401_510AC0000000012.xml", APRIL, True),
        Version("509AC0000000001_20280401_509AC0000000002.xml", APRIL, True, "政令で定める日"),
        Version("a.xml", MAY),
    ]
    for shuffled in permutations(versions):
        assert in_order(shuffled) == versions
        assert in_force(shuffled, APRIL) == versions[3]


def test_nothing_is_in_force_before_the_first_version_or_after_a_repeal():
    rows = [
        {"document_id": "a", "in_force_from": APRIL, "pending": None},
        {"document_id": "b", "in_force_from": MAY, "pending": False, "repealed": True},
    ]
    versions = [Version.of_row(row) for row in rows]
    days = (date(2028, 3, 31), APRIL, MAY)
    assert [in_force(versions, day) for day in days] == [None, versions[0], None]

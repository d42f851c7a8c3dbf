import pytest

from lawlogic.statutes.syntax.parties import parties


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("許可を受けた貸出業者", ["貸出業者"]),
        ("凧を揚げようとする者", ["者"]),
        ("当該事業者", ["事業者"]),
        ("国及び地方公共団体", ["国", "地方公共団体"]),
        ("使用者及び倉庫に住む番人", ["使用者", "番人"]),
        ("同居の親族、代理人又は管理者", ["親族", "代理人", "管理者"]),
        ("国又は地方公共団体が置く学校の長", ["学校の長"]),
        ("事業者又は事業者の団体", ["事業者", "団体"]),
        ("凧を作る事業者で政令で定めるもの", ["事業者"]),
        ("事業者以外の請負人", ["請負人"]),
        ("主として町が管理する水路で政令で定めるもの", []),
        ("車両、馬車又は凧を貸す者", ["者"]),
        ("町長、助役又は凧を貸す者", ["町長", "助役", "者"]),
        ("委員の定員", []),
        ("事業者の帳簿", []),
    ],
)
def test_head_nouns(phrase, expected):
    assert parties(phrase) == expected


def test_a_laws_own_term_is_kept_whole():
    assert parties("許可を受けたつり舟", {"つり舟": True}) == ["つり舟"]

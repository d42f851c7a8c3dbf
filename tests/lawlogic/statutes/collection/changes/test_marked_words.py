from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.collection.changes.marking import abridged, marked, replacements


def shown(lines):
    return [
        tuple("".join(f"[{text}]" if changed else text for text, changed in side) for side in line)
        for line in lines
    ]


def test_whole_words_and_single_steps_of_a_citation_are_marked():
    old = "販売業者は、第十三条第四項の届出を十日以内にしなければならない。"
    new = "特定販売業者は、第十三条第五項の届出を十日以内にしなければならない。"

    assert shown(marked(old, new)) == [
        (
            "[販売業者]は、第十三条[第四項]の届出を十日以内にしなければならない。",
            "[特定販売業者]は、第十三条[第五項]の届出を十日以内にしなければならない。",
        )
    ]


def test_items_stand_beside_the_ones_that_they_were():
    old = "次の物を備える。\n一　台帳\n二　標識\n三　見本\n四　その他規則で定める物"
    new = "次の物を備える。\n一　台帳\n二　標識\n三　見本\n四　名簿\n五　その他規則で定める物"

    assert shown(abridged(marked(old, new))) == [
        ("次の物を備える。", "次の物を備える。"),
        ("一～三　（略）", "一～三　（略）"),
        ("", "[四　名簿]"),
        ("[四]　その他規則で定める物", "[五]　その他規則で定める物"),
    ]
    assert list(replacements(old, new)) == [[("", ""), ("", "四　名簿"), ("", "")]]


def test_a_paragraph_with_no_partner_is_marked_whole():
    assert shown(marked(None, "凧を揚げる。")) == [("", "[凧を揚げる。]")]


WORDS = ["凧", "は", "、", "第一条", "及び", "ロ", "\n", "一　", " ", "A", "（", "。"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=25).map("".join)


@given(TEXTS, TEXTS)
def test_no_word_is_lost_and_what_is_unmarked_is_the_same(old, new):
    lines = marked(old, new)

    for side, text in enumerate((old, new)):
        joined = ["".join(each.text for each in line[side]) for line in lines if line[side]]
        assert sorted(joined) == sorted(filter(None, text.split("\n")))
    for line in lines:
        before, after = ("".join(s.text for s in side if not s.changed) for side in line)
        assert "".join(before.split()) == "".join(after.split())

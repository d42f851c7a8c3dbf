import pytest
from hypothesis import given
from hypothesis import strategies as st

ITEMS = ["災害のとき。", "点検のとき。"]


def conditions(rule):
    return [(condition.polarity, condition.group, condition.text) for condition in rule.conditions]


def with_items(lead, items=ITEMS):
    ids = f"1-{len(items)}"
    lines = [f"{'一二三四五'[n]} [A:{n + 1} {item}]" for n, item in enumerate(items)]
    return "\n".join([f"[T2:{ids} 館長は、][A:{ids} {lead}][C:{ids} 休館してはならない。]", *lines])


@pytest.mark.parametrize(
    ("antecedent", "expected"),
    [
        ("災害のときは、", [("if", 1, "災害のときは")]),
        ("災害の場合を除き、", [("unless", 1, "災害の場合")]),
        ("災害の場合を除くほか、", [("unless", 1, "災害の場合")]),
        ("災害の場合のほか、", [("unless", 1, "災害の場合")]),
        ("災害ノ場合ヲ除クノ外", [("unless", 1, "災害ノ場合")]),
        ("災害の場合のほか、点検のときも、", [("if", 1, "災害の場合のほか、点検のときも")]),
        ("前項の場合のほか、点検のときは、", [("unless", 1, "前項の場合"), ("if", 2, "点検のときは")]),
        ("告示の後でなければ、", [("unless", 1, "告示の後")]),
        ("承認を受けなければ、", [("if", 1, "承認を受けなければ")]),
        ("災害の場合であつても、", [("even_if", 1, "災害の場合であつても")]),
        ("災害ノトキト雖モ", [("even_if", 1, "災害ノトキト雖モ")]),
        ("災害の場合（火災の場合を除く。）には、", [("if", 1, "災害の場合（火災の場合を除く。）には"), ("unless", 2, "火災の場合")]),
        ("申請があつたときは、災害の場合を除き、", [("if", 1, "申請があつたときは"), ("unless", 2, "災害の場合")]),
        ("災害の場合を除き、申請があつたときは、", [("unless", 1, "災害の場合"), ("if", 2, "申請があつたときは")]),
        ("申請アリタルトキハ災害ノ場合ヲ除クノ外", [("if", 1, "申請アリタルトキハ"), ("unless", 2, "災害ノ場合")]),
        ("点検に当たつては、災害の場合を除き、", [("if", 1, "点検に当たつては"), ("unless", 2, "災害の場合")]),
        ("休日の場合においても、申請があるときは、", [("even_if", 1, "休日の場合においても"), ("if", 2, "申請があるときは")]),
        ("災害のとき、又は休日の場合において、申請があるときは、", [("if", 1, "災害のとき、又は休日の場合において、申請があるときは")]),
        ("災害のとき、又は点検のときは、休日の場合を除き、", [("if", 1, "災害のとき、又は点検のときは"), ("unless", 2, "休日の場合")]),
    ],
)  # fmt: skip
def test_polarity(rules_of, antecedent, expected):
    (rule,) = rules_of(f"[T2:1 館長は、][A:1 {antecedent}][C:1 休館してはならない。]")
    assert conditions(rule) == expected


def test_too_is_not_even_if(rules_of):
    (rule,) = rules_of("[A:1 これを変更する場合においても、][C:1 同様とする。]")
    assert [condition.polarity for condition in rule.conditions] == ["if"]


@pytest.mark.parametrize(
    ("lead", "polarity", "groups"),
    [
        ("次の各号のいずれかに該当するときは、", "if", [1, 1]),
        ("次に掲げる場合を除くほか、", "unless", [1, 1]),
        ("次の各号のいずれかに該当する場合でなければ、", "unless", [1, 1]),
        ("次の各号のいずれにも該当するときは、", "if", [1, 2]),
        ("次に掲げる場合であつても、", "even_if", [1, 1]),
    ],
)
def test_items_take_the_place_of_a_lead_that_only_points(rules_of, lead, polarity, groups):
    (rule,) = rules_of(with_items(lead))
    assert conditions(rule) == [(polarity, g, item) for g, item in zip(groups, ITEMS, strict=True)]


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("分館が次の各号のいずれかに該当すると認めるときは、", [("if", 1), ("if", 2), ("if", 2)]),
        ("申請が次に掲げる基準に適合するときは、", [("if", 1), ("if", 2), ("if", 3)]),
        ("分館が次の各号のいずれにも該当しないときは、", [("if", 1), ("unless", 2), ("unless", 2)]),
        ("次に掲げる場合以外の場合には、", [("unless", 1), ("unless", 1)]),
        ("分館が次の各号のいずれかに該当する場合を除き、", [("unless", 1)] * 3),
        ("休日には、次に掲げる場合を除き、", [("unless", 1)] * 3),
    ],
)
def test_items_stand_beside_a_lead_that_says_more(rules_of, lead, expected):
    (rule,) = rules_of(with_items(lead))
    assert [condition[:2] for condition in conditions(rule)] == expected
    assert [condition.text for condition in rule.conditions[-2:]] == ITEMS


@pytest.mark.parametrize(
    ("lead", "polarity", "text"),
    [
        ("次の各号のいずれかに適合しないときは、", "if", "次の各号のいずれかに適合しないときは"),
        ("次の各号のいずれにも該当する場合を除き、", "unless", "次の各号のいずれにも該当する場合"),
        ("休日であり、かつ、次の各号のいずれかに該当する場合を除き、", "unless", "休日であり、かつ、次の各号のいずれかに該当する場合"),
        ("次の各号のいずれかに該当するとき、又は休日のときは、", "if", "次の各号のいずれかに該当するとき、又は休日のときは"),
        ("次の各号に該当するときは、", "if", "次の各号に該当するときは"),
    ],
)  # fmt: skip
def test_what_groups_cannot_express_stays_whole(rules_of, lead, polarity, text):
    (rule,) = rules_of(with_items(lead))
    assert conditions(rule) == [(polarity, 1, f"{text}\n一　災害のとき。\n二　点検のとき。")]


def test_items_that_a_topic_leaves_out_are_unless(rules_of):
    (rule,) = rules_of("""
        [T2:1 次に掲げる者以外の者は、][C:1 書庫に入つてはならない。]
        一 [A:1 司書]
        二 [A:1 館長]
    """)
    assert conditions(rule) == [("unless", 1, "司書"), ("unless", 1, "館長")]


def test_an_item_keeps_its_sub_items_and_its_proviso(rules_of):
    rule, proviso = rules_of("""
        [T2:1-3 館長は、][A:1-3 次に掲げる場合を除き、][C:1-3 開館しなければならない。]
        一 [A:1,2 次のいずれかの日]
          イ [A:1 祝日]
          ロ [A:2 月曜日]
        二 [A:3 点検の日。]
          ただし、[A:4 半日で終わるときは、][C:4 この限りでない。]
    """)
    assert conditions(rule) == [
        ("unless", 1, "次のいずれかの日\nイ　祝日\nロ　月曜日"),
        ("unless", 1, "点検の日。ただし、半日で終わるときは、この限りでない。"),
    ]
    assert (proviso.modality, proviso.sentence_index) == ("exception", 5)


@given(
    subject=st.sampled_from(["", "分館が", "休日であつて", "休日の場合において、"]),
    pointer=st.sampled_from(["次に掲げる", "次の各号のいずれかに該当する", "次の各号のいずれにも該当する"]),
    closing=st.sampled_from(["場合を除き、", "場合を除くほか、", "ときを除いては、", "場合でなければ、"]),
    count=st.integers(2, 5),
)  # fmt: skip
def test_excepted_items_are_never_lost_and_never_if(rules_of, subject, pointer, closing, count):
    items = [f"第{n}の事由があるとき。" for n in range(count)]
    (rule,) = rules_of(with_items(subject + pointer + closing, items))
    for item in items:
        assert [c.polarity for c in rule.conditions if item in c.text] == ["unless"]


@pytest.mark.parametrize(
    ("tagged", "expected", "effect"),
    [
        ("災害の場合を除くほか、開館しなければならない。", [("unless", 1, "災害の場合")], "開館しなければならない。"),
        ("災害ノ場合ヲ除クノ外開館スヘシ", [("unless", 1, "災害ノ場合")], "開館スヘシ"),
        ("規則で定めるところにより、承認を受けたときに限り、休館することができる。", [("if", 1, "承認を受けたときに限り")], "規則で定めるところにより、休館することができる。"),
        ("掲示するとともに、災害の場合を除き、放送しなければならない。", [], None),
        ("掲示するとともに、雨のときに限り、放送しなければならない。", [], None),
        ("雨のときに限り、傘を借りることができる旨を掲示しなければならない。", [], None),
    ],
)  # fmt: skip
def test_a_condition_that_opens_the_effect_is_set_apart(rules_of, tagged, expected, effect):
    (rule,) = rules_of(f"[T2:1 館長は、][C:1 {tagged}]")
    assert (conditions(rule), rule.effect) == (expected, effect or tagged)
    assert rule.text == "館長は、" + tagged


def test_the_first_half_of_a_condition_is_no_effect(rules_of):
    (rule,) = rules_of(
        "[T2:1 館長は、][C:1 点検をする場合であって、掲示するとともに、][A:1 届け出たときは、][C:1 休館することができる。]"
    )
    assert conditions(rule) == [
        ("if", 1, "点検をする場合であって、掲示するとともに、届け出たときは")
    ]
    assert rule.effect == "休館することができる。"


def test_anyone_is_the_actor_and_no_part_of_an_exception(rules_of):
    (rule,) = rules_of("[A:1 何人も、災害の場合を除き、][C:1 入館してはならない。]")
    assert (rule.actor, conditions(rule)) == ("何人", [("unless", 1, "災害の場合")])


@pytest.mark.parametrize(
    "lead", ["次に掲げる措置を講じたときは、", "休日の場合のほか、次に掲げる場合には、"]
)
def test_items_that_are_not_plain_alternatives_stay_in_their_clause(rules_of, lead):
    (rule,) = rules_of(with_items(lead))
    assert conditions(rule) == [("if", 1, f"{lead[:-1]}\n一　{ITEMS[0]}\n二　{ITEMS[1]}")]


@pytest.mark.parametrize(
    "lead",
    ["次に掲げる費用の全部又は一部を払うときは、", "次に掲げる者が、資料の全てを返したときは、"],
)
def test_a_later_word_for_all_does_not_count_the_items(rules_of, lead):
    (rule,) = rules_of(with_items(lead))
    assert conditions(rule)[1:] == [("if", 2, item) for item in ITEMS]


def tree(clause):
    """A leaf is the index of its sentence."""
    if clause.op == "holds":
        return clause.spans[0].sentence_index
    return (clause.op, *map(tree, clause.children))


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("次に掲げる場合には、", ("any", 1, 2)),
        ("次に掲げる場合を除き、", ("not", ("any", 1, 2))),
        ("次の各号のいずれにも該当するときは、", ("all", 1, 2)),
        ("次の各号のいずれにも該当する場合を除き、", ("not", ("all", 1, 2))),
        ("館が次の各号のいずれにも該当しないときは、", ("all", 0, ("not", ("any", 1, 2)))),
        ("次に掲げる場合であつても、", ("even_if", ("any", 1, 2))),
        ("次の各号に該当するときは、", 0),
    ],
)
def test_the_tree_of_conditions(rules_of, lead, expected):
    (rule,) = rules_of(with_items(lead))
    assert tree(rule.condition_tree) == expected


def test_the_tree_goes_down_to_sub_items(rules_of):
    (rule,) = rules_of(
        "[T2:1 館長は、][A:1 次に掲げる場合には、][C:1 休館する。]\n一 [A:1 次のいずれにも該当するとき。]\n  イ [A:1 雨であること。]\n  ロ [A:1 夜であること。]\n二 [A:1 点検のとき。]"
    )
    assert tree(rule.condition_tree) == ("any", ("all", 1, ("all", 2, 3)), 4)
    assert [condition.group for condition in rule.conditions] == [1, 1]


def test_an_item_that_is_left_out_is_no_condition(rules_of):
    (rule,) = rules_of(with_items("次に掲げる場合には、") + "\n三 （省略）")
    assert [condition.text for condition in rule.conditions] == ITEMS

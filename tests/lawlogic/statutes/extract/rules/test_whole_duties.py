"""No duty is a fragment, and no sentence with two duties is one."""

import pytest


def brief(rules):
    return [(rule.actor, rule.modality, rule.effect) for rule in rules]


def test_an_aside_stays_in_its_effect(rules_of):
    rules = rules_of(
        "[T2:1,2 館長は、][A:1 組合があるときは][C:1 その組合、][A:2 組合がないときは][C:2 代表者の意見を聴かなければならない。]"
    )
    effect = "組合があるときはその組合、組合がないときは代表者の意見を聴かなければならない。"
    assert (brief(rules), rules[0].conditions) == ([("館長", "obligation", effect)], ())


def test_an_aside_stays_in_its_condition_with_the_act_that_follows(rules_of):
    (rule,) = rules_of(
        "[T2:1,2 館長は、][A:1 組合があるときは][C:1 その組合、][A:1 組合がないときは][C:1 代表者との協定をし、][A:2 これを届け出た場合には、][C:2 開館時間を延ばすことができる。]"
    )
    assert rule.effect == "開館時間を延ばすことができる。"
    assert "".join(each.text for each in rule.conditions) == (
        "組合があるときはその組合、組合がないときは代表者との協定をし、これを届け出た場合には"
    )


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("[T2:1 館長は、][C:1 公表に努めるとともに、町長に報告しなければならない。]", [("館長", "effort", "公表に努める"), ("館長", "obligation", "町長に報告しなければならない。")]),
        ("[T2:1 館長は、][C:1 貸してはならず、かつ、鍵を掛けなければならない。]", [("館長", "prohibition", "貸してはなら〔ない。〕"), ("館長", "obligation", "鍵を掛けなければならない。")]),
        ("[T2:1 館長は][C:1 台帳を、][T2:1 司書は][C:1 目録を、それぞれ備えなければならない。]", [("館長", "obligation", "台帳を、〔備えなければならない。〕"), ("司書", "obligation", "目録を、それぞれ備えなければならない。")]),
        ("[T2:1,2 利用者は、][C:1 資料を汚し、又は][A:2 休館のときは][C:2 入館してはならない。]", [("利用者", "prohibition", "資料を汚し、又は〔…てはならない。〕"), ("利用者", "prohibition", "入館してはならない。")]),
        ("[T2:1 館長及び館に住む番人は、][C:1 鍵を掛けなければならない。]", [("館長及び館に住む番人", "obligation", "鍵を掛けなければならない。")]),
    ],
)  # fmt: skip
def test_two_duties_in_a_sentence(rules_of, notation, expected):
    assert brief(rules_of(notation)) == expected


def test_the_contents_of_a_document_are_no_conditions(rules_of):
    first, again = rules_of("""
        [T2:1 館長は、][T3:1 次に掲げる事項について][C:1 規程を作らなければならない。]
        [A:2 次に掲げる事項を変更したときも、][C:2 同様とする。]
        一 [T3:1 休館日]
    """)
    assert (first.conditions, first.topics[-1]) == ((), "次に掲げる事項について\n一　休館日")
    assert [each.text for each in again.conditions] == ["次に掲げる事項を変更したときも"]

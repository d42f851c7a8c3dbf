from dataclasses import replace

import pytest

from lawlogic.statutes.analyse import derive
from lawlogic.statutes.findings import Sanction
from lawlogic.statutes.law import Law, Paragraph, Sentence, Structure
from lawlogic.statutes.model.parts import nest_parts


def test_a_proviso_is_a_rule_of_its_own(rules_of):
    duty, proviso = rules_of("""
        [T3:1 館長は、][A:1 資料を貸し出したときは、][C:1 台帳に記載しなければならない。]
        ただし、[A:2 災害による場合は、][C:2 この限りでない。]
    """)
    assert (duty.actor, duty.topics, duty.modality) == ("館長", ("館長は",), "obligation")
    assert (duty.effect, duty.sanction) == ("台帳に記載しなければならない。", None)
    assert (proviso.sentence_index, proviso.modality, proviso.actor) == (1, "exception", None)
    assert proviso.text == "ただし、災害による場合は、この限りでない。"
    assert duty.rule_id != proviso.rule_id


def test_items_of_an_effect_fold_into_one_rule(rules_of):
    (rule,) = rules_of("""
        [T2:1,2 申請者は、][C:1,2 次に掲げる事項を届け出なければならない。]
        一 [C:1 氏名]
        二 削除
        三 [C:2 住所]
    """)
    assert rule.effect == "次に掲げる事項を届け出なければならない。\n一　氏名\n三　住所"
    assert rule.text == "申請者は、" + rule.effect
    assert (rule.conditions, len(rule.structure_ids)) == ((), 2)


def test_each_item_that_names_who_must_act_is_a_rule(rules_of):
    rules = rules_of("""
        [A:1 利用者が次の各号のいずれかに該当するときは、][T2:1 [Ob:2,3 当該各号に定める者]は、][C:1 届け出なければならない。]
        一 [A:2 死亡したとき] | [C:2 その相続人]
        二 [A:3 解散したとき] | [C:3 清算人]
    """)
    assert [(rule.actor, rule.topics, rule.conditions[-1].text) for rule in rules] == [
        ("相続人", ("当該各号に定める者〔その相続人〕は",), "死亡したとき"),
        ("清算人", ("当該各号に定める者〔清算人〕は",), "解散したとき"),
    ]
    assert {rule.effect for rule in rules} == {"届け出なければならない。"}


def test_the_entries_of_a_glossary_are_no_conditions(rules_of):
    (rule,) = rules_of("""
        [T2:1 次の各号に掲げる用語の意義は、][C:1 当該各号に定めるところによる。]
        一 [EL:2 分館] | [ER:2 本館以外の図書館をいう。]
    """)
    assert rule.conditions == ()
    assert rule.effect.endswith("\n一　分館　本館以外の図書館をいう。")


def test_penalties_graded_in_items_have_the_highest_as_their_limit(rules_of):
    (rule,) = rules_of("""
        [A:1,2 凧を奪つた][T3:1,2 者は、][C:1,2 次の区別に従つて処断する。]
        一 [C:1 首謀者は、三年以下の拘禁刑に処する。]
        二 [C:2 その他の者は、十万円以下の罰金に処する。]
    """)
    assert (rule.modality, rule.sanction) == ("penalty", Sanction(("拘禁刑", "罰金"), 36, 100_000))


def test_a_phrase_with_no_predicate_is_no_rule(rules_of):
    (rule,) = rules_of(
        "[T2:1 利用者は、][C:1 館長に対して、][T2:2 開館時間内は、][C:2 閲覧を求めることができる。]"
    )
    assert (rule.actor, rule.effect) == ("利用者", "館長に対して、閲覧を求めることができる。")


@pytest.mark.parametrize(
    ("notation", "actors"),
    [
        ("[T2:1 館長は、][C:1 公告し、かつ、][T2:2 利用者には、][C:2 通知しなければならない。]", ["館長", "館長"]),
        ("[T2:1,2 館長は、][C:1 公告し、][T2:2 司書は、][C:2 通知しなければならない。]", ["館長", "司書"]),
        ("[T2:1 館長は、][C:1 公告し、][T2:2 書面は、][C:2 保存しなければならない。]", ["館長", None]),
    ],
)  # fmt: skip
def test_the_actor_of_a_later_clause(rules_of, notation, actors):
    assert [rule.actor for rule in rules_of(notation)] == actors


def test_two_agents_who_share_a_predicate_keep_a_rule_each(rules_of):
    rules = rules_of(
        "[T2:1 町長は、][C:1 本館について、][T2:2 館長は、][C:2 休館を命ずることができる。]"
    )
    assert [rule.actor for rule in rules] == ["町長", "館長"]


def test_items_go_only_to_the_clause_that_points_to_them(rules_of):
    first, second = rules_of("""
        [T2:1,2 館長は、][C:1 次に掲げる事項を公告し、][T2:2 利用者には、][C:2 通知しなければならない。]
        一 [C:1,2 休館日]
    """)
    assert (first.effect, second.effect) == (
        "次に掲げる事項を公告し、〔…なければならない。〕\n一　休館日",
        "通知しなければならない。",
    )


def test_split_consequents_join(rules_of):
    (rule,) = rules_of(
        "[T3:1 町は、][C:1 検討を加え、][A:1 必要なときは、][C:1 改めるものとする。]"
    )
    assert rule.effect == "検討を加え、改めるものとする。"


@pytest.mark.parametrize(
    ("notation", "effect", "modality"),
    [
        ("[T3:1,2 館長は、][A:1 承認したときは][C:1 その旨を、][A:2 承認しないときは][C:2 その理由を通知しなければならない。]", "その旨を、〔通知しなければならない。〕", "obligation"),
        ("[T2:1 第三条の規定は][C:1 分館について、][T2:2 第四条の規定は][C:2 分室について、それぞれ準用する。]", "分館について、〔準用する。〕", "application"),
        ("[T2:1,2 町長は、][C:1 調査するとともに、][A:2 災害のときは、][C:2 報告しなければならない。]", "調査するとともに、〔…なければならない。〕", "obligation"),
        ("[T2:1 町長は][C:1 調査し、][T2:2 館長は][C:2 報告しなければならない。]", "調査し、〔…なければならない。〕", "obligation"),
        ("[T2:1 任期は、][C:1 二年とし、][T2:2 委員は、][C:2 再任されることができる。]", "二年とし、", "declarative"),
    ],
)  # fmt: skip
def test_an_earlier_clause_shares_the_last_predicate(rules_of, notation, effect, modality):
    first, _ = rules_of(notation)
    assert (first.effect, first.modality) == (effect, modality)


def test_each_case_is_a_rule_with_its_own_fine(rules_of):
    large, small = rules_of("""
        [T1:1 法人の従業者が、][A:1 次の各号に掲げる違反行為をしたときは、][C:1 行為者を罰するほか、その法人に対して[Ob:2,3 当該各号に定める罰金刑]を科する。]
        一 [A:2 第二十条] | [C:2 一億円以下の罰金刑]
        二 [A:3 第二十一条] | [C:3 同条の罰金刑]
    """)
    assert large.sanction == Sanction(("罰金",), None, 100_000_000)
    assert small.sanction == Sanction(("罰金",), None, None)
    assert large.effect.endswith("当該各号に定める罰金刑〔一億円以下の罰金刑〕を科する。")
    assert [rule.conditions[-1].text for rule in (large, small)] == ["第二十条", "第二十一条"]
    assert len(set(large.structure_ids) & set(small.structure_ids)) == 1


def test_two_columns_under_an_exception_stay_one_rule(rules_of):
    (rule,) = rules_of("""
        [T2:1 館長は、][A:1 次の各号に掲げる者が[Ob:2,3 当該各号に定める書類]を示した場合を除き、][C:1 貸し出してはならない。]
        一 [A:2 住民] | [C:2 利用券]
        二 [A:3 学生] | [C:3 学生証]
    """)
    (condition,) = rule.conditions
    assert condition.polarity == "unless"
    assert condition.text.endswith("示した場合\n一　住民　利用券\n二　学生　学生証")


def test_of_parentheses_only_rules_and_cases_count(rules_of):
    outer, inner = rules_of(
        "[T2:1 [C:2 学校]（[A:2 幼稚園]を含む。）の使用料は、][C:1 半額（[A:3 端数があるときは、][C:3 これを切り捨てる。]）とする。]"
    )
    assert (outer.nested, outer.conditions) == (False, ())
    assert (inner.nested, inner.topics, inner.effect) == (True, ("半額",), "これを切り捨てる。")


def test_a_definition_is_no_rule(rules_of):
    assert rules_of("[EL:1 「資料」とは、][ER:1 図書をいう。]") == ()


def test_a_condition_that_grouping_left_out_is_kept():
    sentences = (Sentence("館長は、災害の場合を除き、開館する。"),)
    parts = nest_parts(sentences, [(0, 0, 4, "T2", 1), (0, 4, 13, "A", 1), (0, 13, 18, "C", 1)])
    paragraph = Paragraph("p", "第一条", sentences, parts=parts)
    paragraph = replace(paragraph, structures=(Structure((0, 2), "rule", 0.6),))
    (rule,) = derive(Law((), (paragraph,))).rules
    assert ([c.polarity for c in rule.conditions], rule.confidence) == (["unless"], 0.6)


def test_a_piece_of_an_effect_is_no_rule_without_conditions(rules_of):
    (rule,) = rules_of(
        "[T2:1,2 町は、][C:1,2 資料について、][A:1 届出があつたときは、][C:1 廃棄することができる。]\n一 [C:2 図書]"
    )
    assert [condition.text for condition in rule.conditions] == ["届出があつたときは"]


@pytest.mark.parametrize(
    ("notation", "actor"),
    [
        ("[T2:1 前項に定めるもののほか、町長は、][C:1 公表しなければならない。]", "町長"),
        ("[T2:1 館を代表する司書以外の職員は、][C:1 署名してはならない。]", "館を代表する司書以外の職員"),
        ("[T2:1 町民は、][C:1 参加するよう努めます。]", "町民"),
        ("[T2:1 主たる債務者は、][C:1 通知しなければならない。]", "主たる債務者"),
        ("[T2:1 請求は、][C:1 登録を受けた団体がしなければならない。]", "団体"),
        ("[A:1 二以上の団体が、一の展示を共同して請け負つた場合においては、][C:1 代表者を定めなければならない。]", "二以上の団体"),
        ("[A:1 団体が行う展示の期間を定めるときは、][C:1 団体の同意を得なければならない。]", None),
        ("[T2:1 前項の通知を受けた町長は、][C:1 公表しなければならない。]", "町長"),
        ("[T2:1 貸出あつせん業者（法人を除く。）は、][C:1 届け出なければならない。]", "貸出あつせん業者"),
        ("[T2:1 登録を受けようとする者は、][C:1 申請しなければならない。]", "登録を受けようとする者"),
        ("[T2:1 登録を受けた者（以下「利用者」という。）は、][C:1 借りることができる。]", "利用者"),
        ("[T2:1 登録を受けた者又は届出をした法人は、][C:1 借りることができる。]", "登録を受けた者又は届出をした法人"),
        ("[T2:1 事業者で規則で定めるものは、][C:1 届け出なければならない。]", "事業者"),
        ("[T2:1 この場合には、][T2:1 当該団体は、][C:1 届け出なければならない。]", "団体"),
        ("[A:1 資料を汚損した][T3:1 者は、][C:1 借りることができない。]", "資料を汚損した者"),
        ("[T2:1 また、コンサルタントは、][C:1 協力しなければならない。]", "コンサルタント"),
        ("[T2:1 団体のうち、登録を受けた者（以下「利用者」という。）は、][C:1 借りることができる。]", "利用者"),
        ("[T2:1 町長又は館の職員（以下「係員」という。）は、][C:1 入館を拒むことができる。]", "町長又は館の職員"),
        ("[C:1 何人も、館内で喫煙してはならない。]", "何人"),
        ("[T2:1 委員は、][C:1 住民のうちから、町長が任命する。]", "町長"),
        ("[T2:1 協議会は、][C:1 運営の方針を審議する。]", "協議会"),
        ("[A:1 団体が会議室を使おうとするときは、][C:1 申請しなければならない。]", "団体"),
        ("[T2:1 この条例は、][C:1 公布の日から施行する。]", None),
        ("[T2:1 未成年者については、][C:1 同意を得なければならない。]", None),
        ("[T2:1 申請は、][C:1 町長が定める書面でしなければならない。]", None),
        ("[T2:1 委員の定員は、][C:1 十人を超えてはならない。]", None),
        ("[T2:1 委員は、][C:1 非常勤とする。]", None),
        ("[T2:1 委員は、][C:1 解任されるものとする。]", None),
        ("[A:1 利用者が死亡したときは、][C:1 登録を抹消しなければならない。]", None),
        ("[A:1 資料を汚損した][T3:1 者は、][C:1 五万円以下の過料に処する。]", None),
    ],
)  # fmt: skip
def test_actor(rules_of, notation, actor):
    (rule,) = rules_of(notation)
    assert rule.actor == actor


def test_a_case_that_grouping_left_out_is_still_a_rule(rules_of):
    first, second = rules_of(
        "[T2:1 使用料は、][C:1 次の各号に掲げる室に応じ、当該各号に定める額とする。]\n一 [A:1 講堂]|[C:1 千円]\n二 和室|百円"
    )
    assert first.structure_ids == second.structure_ids
    assert second.effect.endswith("額〔百円〕とする。")

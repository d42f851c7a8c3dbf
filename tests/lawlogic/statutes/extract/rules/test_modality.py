import pytest

from lawlogic.statutes.extract.rules.modality import modality_of
from lawlogic.statutes.extract.rules.sanctions import sanction_of
from lawlogic.statutes.findings import Sanction
from lawlogic.statutes.law import Sentence
from lawlogic.statutes.syntax.sentence import ParsedSentence

EFFECTS = {
    "obligation": "台帳に記載しなければならない。 記載しなくてはならない。 損害を賠償する責任を負う。 届出ヲ為スヘシ 登記ヲ為スコトヲ要ス 意見を求めなければならない。",
    "permission": "入館を拒むことができる。 貸し出すことができるものとする。 再任を妨げない。 之ヲ取消スコトヲ得 延長することができ、",
    "expectation": "公表するものとする。 公表しないものとする。 公表するものとし、 交付スルモノトス",
    "prohibition": "持ち出してはならない。 持ち込んではならない。 漏洩スヘカラス",
    "effort": "協力するよう努めなければならない。 普及に努めるものとする。 努力しなければならない。 整備に努める。",
    "cannot": "委員となることができない。 対抗スルコトヲ得ス 対抗スルコトヲ得ズ 請求することはできない。",
    "exemption": "届け出ることを要しない。 通知スルコトヲ要セス 掲示すれば足りる。 責任を負わない。",
    "penalty": "五万円以下の過料に処する。 罰金に処し、又はこれを併科する。 各本条の罰金刑を科する。 科料ニ処ス 罰する。",
    "delegation": "規則で定める。 政令で定めるところによる。 町長が別に定める。 勅令ヲ以テ之ヲ定ム 省令（分館にあつては、規則）で定める。",
    "application": "分館について準用する。 なお従前の例による。 適用するものとする。 之ヲ準用ス",
    "non_application": "適用しない。 適用しないものとする。 之ヲ適用セス",
    "exception": "この限りでない。 此ノ限ニ在ラス",
    "same_as": "同様とする。 亦同シ",
    "read_as": "「館長」とあるのは、「町長」と読み替えるものとする。 「三日」とあるのは、「五日」とする。",
    "deeming": "登録を受けたものとみなす。 承認シタルモノト看做ス",
    "presumption": "到達したものと推定する。",
    "purpose": "教養の向上を図ることを目的とする。",
    "declarative": "公布の日から施行する。 次に掲げるものとする。 「町立図書館」とする。 町ノ条例ニ依ル 貸し出さなければならない資料を置く。 三冊に限る。",
}


@pytest.mark.parametrize(
    ("effect", "modality"),
    [(effect, modality) for modality, effects in EFFECTS.items() for effect in effects.split()],
)
def test_modality(effect, modality):
    assert modality_of(ParsedSentence(0, Sentence(effect)).phrase().bare) == modality


def test_a_proviso_that_only_limits_is_an_exception():
    assert modality_of("館長が認めた場合に限る。", in_proviso=True) == "exception"


@pytest.mark.parametrize(
    ("effect", "kinds", "months", "yen"),
    [
        ("一年以下の懲役又は五十万円以下の罰金に処する。", "懲役 罰金", 12, 500_000),
        ("一年六月以下の拘禁刑に処する。", "拘禁刑", 18, None),
        ("六箇月以下の禁こ又は五千円以下の罰金に処する。", "禁錮 罰金", 6, 5_000),
        ("三月以上五年以下の懲役若しくは禁錮に処する。", "懲役 禁錮", 60, None),
        ("十万円以上三千万円以下の罰金に処する。", "罰金", None, 30_000_000),
        ("二年以上の有期拘禁刑に処する。", "拘禁刑", None, None),
        ("死刑又は無期若しくは十年以下の懲役に処する。", "死刑 無期 懲役", None, None),
        ("無期拘禁刑に処する。", "無期 拘禁刑", None, None),
        ("５万円以下の過料に処する。", "過料", None, 50_000),
        ("50,000円以下の過料を科する。", "過料", None, 50_000),
        ("弐拾五圓以下ノ罰金ニ処ス", "罰金", None, 25),
        ("免れた額の五倍以下の過料に処する。", "過料", None, None),
        ("拘留又は科料に処する。", "拘留 科料", None, None),
    ],
)
def test_sanction(effect, kinds, months, yen):
    assert sanction_of(ParsedSentence(0, Sentence(effect)).text) == Sanction(
        tuple(kinds.split()), months, yen
    )


@pytest.mark.parametrize(
    ("effect", "modality"),
    [
        ("五万円以下の過料を科す。", "penalty"),
        ("五万円以下の過料を科することができる。", "penalty"),
        ("罰金を科することができる。", "permission"),
        ("返却しなければなりません。", "obligation"),
        ("撮影してはなりません。", "prohibition"),
        ("撮影することができません。", "cannot"),
        ("参加するよう努めます。", "effort"),
        ("公表するものとします。", "expectation"),
        ("この限りでありません。", "exception"),
        ("理事会の決議により定める。", "declarative"),
        ("理事会の定めるところによる。", "delegation"),
        ("それぞれ同表の下欄に掲げる字句とする。", "read_as"),
    ],
)
def test_endings_that_look_alike(effect, modality):
    assert modality_of(ParsedSentence(0, Sentence(effect)).phrase().bare) == modality

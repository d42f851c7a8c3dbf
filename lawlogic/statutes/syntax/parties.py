"""The people and bodies that a noun phrase names, each as its head noun."""

import re
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from lawlogic.statutes.syntax.lexicon import AND_OR, NOUN, NOUNS

ANYONE = "何人"

# How the names of public bodies end, and those of all other people and bodies
_PUBLIC = tuple(
    """
    官 大臣 知事 政府 内閣 国 国庫 議院 地方公共団体 県 都 府 市 町村 特別区 庁 省 課 局 署 裁判所
    審判所 検査院 人事院 登記所 安定所 保健所 相談所 警察 北海道 市長 町長 村長 区長 局長 署長 所長
    公安委員会 規制委員会 取引委員会 保護委員会 管理委員会 労働委員会 教育委員会 審議会 税関長
    """.split()  # noqa: SIM905
)
_AGENT = _PUBLIC + tuple(
    """
    者 人 員 長 団体 機関 財産区 会 会議 会社 組合 機構 公庫 金庫 銀行 基金 公社 公団 事業団 財団
    社団 本部 センター 連合 館 研究所 取引所 会議所 事務所 合議体 改良区 政党 国民 住民 理事 監事
    主事 判事 検事 幹事 参事 総裁 役 主 士 師 医 総代 隊 主体 企業 学校 大学 学園 病院 遺族 親族
    被告 相手方 一方 双方 顧客 父 母 子 夫 妻 夫婦 親 児童 少年 学生 習生 派遣先 代理店 商 参与 質屋
    問屋 赤十字社 都民 道民 府民 県民 市民 区民 町民 村民 司書 保護司 福祉司 車両 路面電車 動力船
    原告 コンサルタント 帆船 会頭 頭取 商社 供託所
    """.split()  # noqa: SIM905
)
# They end like an agent, but name a thing or an occasion.
_NO_AGENT = tuple(
    """
    定員 人員 欠員 延長 成長 伸長 機会 照会 開会 閉会 休会 入会 退会 面会 立会 散会 社会 懲役
    労役 夫役 使役 利子 種子 電子 入国 出国 帰国 任官 免官 退官 冊子 原子 分母 分子
    内燃機関 推進機関 補助機関 蒸気機関 主機関 ディーゼル機関
    通商 協商 賦課 公課 外国 全国 全長 波長 一人 二人 三人
    """.split()  # noqa: SIM905
)
_NOUNS = re.compile(NOUNS)
_POINTING = re.compile("(?:当該(?!職員)|各(?=.)|同(?=[^居業一意]..)|(?<=その)他)*")
_JOINS = re.compile(f"、?(?:{AND_OR}|その他の?|及ビ|又ハ|と(?=.*と$))、?|、")
_LISTED_OBJECT = re.compile(f"、({NOUNS})(?:(?:{AND_OR}|、){NOUNS})+を")
# 事業者「であつて」…もの: the noun comes first, and its description after it.
_QUALIFIED = re.compile("であ[つっ]て|(?<!^主)(?<![、る]主)として|のうち|で(?![あきなは])|ニシテ")
_QUALIFIER_END = re.compile(f"(?<=もの|モノ)(?:{_JOINS.pattern}|$)")
# Alone, these say nothing: 行政機関の長
_NEEDS_OWNER = ("長", "主", "一方", "双方")
# 「あへん」監視員: no particle or verb ends so.
_HIRAGANA_WORD = re.compile("(?:^|(?<=[、の])|(?<=又は|及び))[ぁ-ねは-ん]{1,4}ん$")
_NO_NAMES: Mapping[str, bool] = MappingProxyType({})


@lru_cache(maxsize=1 << 14)
def is_agent(phrase: str) -> bool:
    noun = phrase.removesuffix("等")
    return noun.endswith(_AGENT) and not noun.endswith(_NO_AGENT)


def is_public(party: str) -> bool:
    return party.removesuffix("等").endswith(_PUBLIC)


def parties(phrase: str, names: Mapping[str, bool] = _NO_NAMES) -> list[str]:
    """使用者及び寄宿舎に住む労働者 is two; 国又は町が置く学校の長 is one.

    The phrase has no parentheses. `names` says of a law's own terms whether each is a party.
    """
    if "もの" not in phrase and "モノ" not in phrase:
        return _coordinated(phrase, names)
    *qualified, last = _QUALIFIER_END.split(phrase)
    if last and not (found := _coordinated(last, names)):
        return []
    heads = []
    for each in qualified:
        before = (_coordinated(each[: m.start()], names) for m in _QUALIFIED.finditer(each))
        heads += next(filter(None, before), [])
    return list(dict.fromkeys(heads + found if last else heads))


def _coordinated(phrase: str, names: Mapping[str, bool]) -> list[str]:
    """From the end: a party that is joined to the next one stands or falls with it."""
    nouns = [
        (head, match.end())
        for match in _NOUNS.finditer(phrase)
        if (head := _head(phrase, match, names))
    ]
    if not nouns or nouns[-1][1] != len(phrase.removesuffix("と")):
        return []
    found, is_head = [nouns[-1][0]], True
    for at in reversed(range(len(nouns) - 1)):
        (noun, end), (following, following_end) = nouns[at : at + 2]
        joint = _JOINS.match(phrase, end)
        if not joint or _lists_things(phrase[end:following_end], names):
            is_head = False
        elif not is_head:
            # 事業者又は「事業者」の団体, 会社又は「その」役員の親族, 町長又は登録を受けた「者」の…
            between = phrase[joint.end() : following_end - len(following)]
            is_head = noun != "者" and (noun == following or bool(between and joint[0] != "、"))
        found += [noun] * is_head
    return list(dict.fromkeys(reversed(found)))


def _lists_things(rest: str, names: Mapping[str, bool]) -> bool:
    """車両「、船舶又は航空機を運行する者」: the list is what the last party acts on."""
    found = _LISTED_OBJECT.match(rest)
    return found is not None and not names.get(found[1], is_agent(found[1]))


def _head(phrase: str, match: re.Match[str], names: Mapping[str, bool]) -> str | None:
    start, end = match.span()
    # A term may have hiragana in it: と畜業者
    for at in range(max(0, start - 12), start + 1) if names else ():
        if (term := phrase[at:end]) in names:
            return term if names[term] else None
    pointing = _POINTING.match(phrase, start, end)
    noun = phrase[pointing.end() if pointing else start : end]
    if not (names[noun] if noun in names else is_agent(noun)):
        return None
    if word := _HIRAGANA_WORD.search(phrase, max(start - 6, 0), start):
        return word[0] + noun
    if noun in _NEEDS_OWNER and (owner := re.search(f"{NOUN}+の$", phrase[:start][-30:])):
        return owner[0].removeprefix("当該") + noun
    return noun

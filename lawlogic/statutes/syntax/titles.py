"""Where the title of a law begins. Japanese marks only where it ends."""

import re
from functools import lru_cache

from lawlogic.statutes.syntax.lexicon import KANJI, KATAKANA, NUMERAL

KINDS = "法律|法|令|規則|条例|条約|協定|規程|憲章|議定書|規約|定款|則"

_LETTER = f"[{KANJI}{KATAKANA}・Ａ-Ｚａ-ｚ]"
# Hiragana usually ends a name that is one compound. These words are parts of such names.
_INSIDE_NAMES = (
    "たばこ|じん肺|あへん|地すべり|がん対|こども|子ども|子育て|まち・ひと・しごと|いじめ|と畜|とん税|とん譲|当せん|すき入|へき地"
    "|のぞみの園|為替及び外国|管理及び難民|毒物及び劇|麻薬及び向|類及び不当|職員及び小型|造成及び特定|母子及び父子並びに寡"
    "|母子及び寡|法士及び作業|官及び労働保険審|官及び社会保険審|者庁及び消|防除及び振|法の適用に関する通|に対する特別給|に対する特別弔"
    "|沖縄の|粉じん|決算及び会計|福祉士及び介護|戦没者等の妻|戦傷病者等の妻|戦没者の父母|協定等に伴う秘密"
)
# It is matched on reversed text, from the name's end towards its beginning.
_COMPOUND = re.compile(f"(?:{_INSIDE_NAMES[::-1]}|{_LETTER})*")
# A compound that only ends a longer name: 図書の貸出しに関する「特別措置法」
LAST_WORD = re.compile(
    f"(?:(?:特別|臨時|緊急|暫定|応急)?(?:措置|特例|施行|[刑民]事特別)法|{KINDS}|[政省府勅命法]令"
    "|[細準]則|基準|告示|件|国際条約)"
    "(?:施行[法令]|施行規則)?等?"
)
# The last of the words that may come before a long name, and are hardly ever part of one
_BEFORE_NAME = re.compile(
    "(?s:.*)(?:[。「」（）　]|[ぁ-ん]、"
    "|(?:場合|際|後|の間|日|上|書|[条項号法律）二三四五六七八九十])、"
    f"|、(?!介護休業|{_LETTER}{{1,9}}(?:及び{_LETTER}{{1,9}}の|等[のに]|、|その他))"
    "|(?:改正|廃止|読替え)[前後]の|規定(?:による|により|する|に基づく|及び|並びに|中)|[準適]用(?:する|される)"
    "|(?:とされ|みなされ|読み替えられ)[るた]|において|(?:場合|の間|後)における"
    "|又は(?!家族介護)|若しくは|について(?!の)は?|にあ[つっ]ては|[にと]は|ときは|その他の?"
    f"|(?:{NUMERAL}[条項号](?:の{NUMERAL})*|）)(?:中|の(?:規定、)?(?!{NUMERAL})|、|及び|並びに|に係る|に関する|に掲げる|に定める)"
    "|(?:法|法律|令|業務|もの|罪)(?:及び|並びに)|(?<![ぁ-ん])(?<!状態|発生)(?<!我)[はがで](?![ぁ-ん]|行う|実施)"
    "|それぞれ|により(?!被害|影響|生じ|放出)|[散行止]前に|とみなされる|額と|(?:金額|氏名|住所)(?:及び|並びに)|罪、"
    "|(?:場合|もの|税)(?:についての|に係る)|に掲げる(?:..を)?|に定める|に該当する|まで(?:及び|並びに)|[県村]についての|場合に|[日時]における"
    "|現に|[日行][前後]に|のうち|もの[がはで]|その|当該|につき|であ[つっ]て|業務を|に関し|の際|の日から|ニ[付於]テハ?)"
    "(?:[にのは]|及び|並びに)?(?:掲げる|定める|[、を])?"
)
# Words that run into the name after them: 第五条中図書法, その他図書法, 又ハ図書法
_LEADING_WORDS = re.compile(
    f"(?:.*別表(?:第{NUMERAL})?|.*第{NUMERAL}[条項号](?:[のノ]{NUMERAL})*(?:中|及|並)?"
    f"|.*(?:[{KANJI}][ハヲノニカ]|ケル|トシテ|ヨリ|其ノ?他|[{KANJI}][ニトク][ハモ]|[於付依因従][テリルヒ]ハ?"
    f"|トキハ|[スレ]ル|モノハ)(?![{KATAKANA}])"
    f"|.*(?:{NUMERAL}回(?:以上)?|以[後降下]|日[前後]|[当同翌]日|毎[年月]度?)|(?<=の)(?:表(?![示彰])|結果|都度)|(?<=[のた])後(?![見期])"
    f"|.*(?:規定|表)中|.*[法律]及|.*[但対]シ|(?<=[）」])中(?![小央心部間国])|当該|施行[後前]"
    f"|(?<=その)他|(?<=の)[際間]|(?<=[のノ]){NUMERAL}中)+(?=.)"
)
# 館長は、「みどり」町図書館条例
_PLACE_IN_HIRAGANA = re.compile(
    "(?:^|[、。（「　]|及び|並びに|又は|若しくは|[前後]の|する|による)"
    "((?!その|この|これら)[ぁ-ん]{2,6})(?<![のるたびにをてで])$"
)
# Kana inside a compound, before the rest of it: 凧揚「げ」法, 桜町「まちづくり」条例.
# The first kind is a verb's stem, and no noun, in を受け and に従い.
_KANA_IN_NAME = re.compile(
    f"(?:(?<![をにき])[{KANJI}][げけめえりいきみ]|(?:づくり|くらし|暮らし|ふるさと)"
    "|(?<![ぁ-ん])(?!あらかじめ|ほか|まで|また|なお|ため|ただし|ごと|おおむね|みな|あ[わら])"
    "[あおごたなふほまみゆ][ぁ-ん]{0,5}[^\\Wのはがをにともでてるたくずばら一-龥ァ-ヶ])$"
)
_KANA = re.compile("[ぁ-ん]{1,8}$")
_ISSUER = re.compile("[年日]([^年日]+?[都道府県市区町村])(?:条例|規則|告示|[^第]*委員会)")
_OF_AN_ORDER = re.compile("(.+?(?:法|法律|条例))(?:施行(?:令|規則|細則|規程)|の施行に関する.令)")


def last_compound(before: str) -> str:
    """The run of kanji in which some words end, without the words that only run into it."""
    text = before[-40:]
    compound = _COMPOUND.match(text[::-1])
    assert compound
    length = _without_leading_words(text[-compound.end() - 2 :], compound.end())
    return text[len(text) - length :]


def title_ending(before: str, compound: str, number: str | None) -> str:
    """The title with which some words end, given their last compound and any number after it."""
    rest = before[: len(before) - len(compound)]
    if number and (issuer := _ISSUER.search(number)):
        _, town, title = before.rpartition(issuer[1])
        if town and not re.search("[。「」（）　]|[ぁ-ん]、|^[はがにので]|条例.*条例", title):
            return town + title
    if compound[0] in "市町村区県郡" and (place := _PLACE_IN_HIRAGANA.search(rest[-12:])):
        return place[1] + compound
    is_bare = LAST_WORD.fullmatch(compound)
    if is_bare and rest.endswith(("る", "ニ関スル", "に伴う", "等の", "ための")):
        other_words = _BEFORE_NAME.match(rest)
        return before[other_words.end() :] if other_words else before
    if (kana := _KANA.search(rest[-8:])) and _KANA_IN_NAME.search(rest[-12:]):
        earlier = rest[: -len(kana[0])]
        stem = last_compound(earlier)
        return (stem and title_ending(earlier, stem, None)) + kana[0] + compound
    return compound


def act_of(title: str) -> str | None:
    """凧法, from 凧法施行令 or 凧法施行規則."""
    match = _OF_AN_ORDER.fullmatch(title)
    return match[1] if match else None


@lru_cache(maxsize=8192)
def _without_leading_words(text: str, length: int) -> int:
    leading = _LEADING_WORDS.match(text, len(text) - length)
    return len(text) - leading.end() if leading else length

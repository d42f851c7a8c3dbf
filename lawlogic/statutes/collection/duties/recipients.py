"""To whom a duty gives or tells something, or whose leave it needs."""

import re
from collections.abc import Iterator, Mapping, Sequence

from lawlogic.statutes.syntax.lexicon import NOUNS
from lawlogic.statutes.syntax.parties import parties

_GIVES = (
    "届け?出|提出|報告|通知|交付|申請|提示|呈示|納付|送付|通報|申告|申し?出|返納|返還|支払|明示|周知|説明|提供|告知|告げ|連絡|送達"
    "|予告|引き?渡|納め|納入|与え|示[さしす]|知らせ|請求|送[らりる]|催告|払い?[込戻]|支給|発し|差し出|申し?立て|送信|進達|開示|返付|還付|補償|譲り渡|意見を述べ|具申|供託|登録"
)
# As the duty's own verb: 届け出なければ, 提出し、, 届出をし, 提出するものと; not 提出した書類
_VERB = re.compile(
    f"(?:{_GIVES})(?:[をの]?(?:した上|し|せ|させ|行[わいう]|する)|[わいさし])?(?:な[けく]|た上|[、て]|ず|る(?:ため|措置)|る?(?:よう|とともに|ものと|ことによ|ほか)|る?。|[ス]?[ヘベ]シ|$)"
)
_TO = re.compile(
    "(?:に対して?|に(?!係|関|よ[るりつっ]|つい|つき|おい|おけ|あ[つっ]て|代|対す|限|規定|掲げ|該当|属|準|協議|諮|と[つっ]て|なる|応じ)|へ(?!の)|ニ)"
)
_LEAVE = re.compile(
    "(?:の|(?:が|の)(?:行う|する))(?:その旨の|変更の|更新の)?(?:許可|認可|承認|免許|登録|指定|確認|認定)"
    "(?:の更新)?[をヲ]、?(?:受[けケ]|得|経|求め)(?![たる](?!後|上|とともに|もの[とヲ])|て定める)"
    f"|の{NOUNS}を申請(?:し(?!た)|する(?:もの|と))"
)
# 関係人「の請求があつたとき」は、これを提示しなければならない
_REQUEST = re.compile(
    "(?:の|から)、?(?:請求|要求|求め)があ|が(?=[^が]*(?:請求|要求)(?:し|する|をし))"
)
# 労働者に「支払う賃金」, 大臣に「提出した書類」: that goes with another verb.
_OTHER_VERB = re.compile(
    "(?:[^ぁ-ん、]{0,4}(?:する|した|される|された|すべき)|[^ぁ-ん、]{1,2}[うるたく]|[^、]{0,6}させ)"
)
_LOOKS_BACK = 120


def recipients(effect: str, conditions: Sequence[str], names: Mapping[str, bool]) -> list[str]:
    """All words are plain. A condition counts where it bars the act: 許可を受けなければ."""
    found = [*_given_to(effect, names), *whose_leave(effect, conditions, names)]
    if not found and gives(effect):
        asking = ((words, _REQUEST.search(words)) for words in (*conditions, effect))
        found = [p for words, ask in asking if ask for p in _before(words, ask.start(), names)]
    return list(dict.fromkeys(found))


def gives(effect: str) -> bool:
    return _VERB.search(effect) is not None


def whose_leave(effect: str, conditions: Sequence[str], names: Mapping[str, bool]) -> list[str]:
    found = []
    for words in (*conditions, effect):
        for match in _LEAVE.finditer(words):
            if words is effect or words.startswith(("なければ", "ないで", "た後"), match.end()):
                found += _before(words, match.start(), names)
    return found


def _given_to(effect: str, names: Mapping[str, bool]) -> Iterator[str]:
    verbs = [match.start() for match in _VERB.finditer(effect)]
    for match in _TO.finditer(effect, 0, verbs[-1] + 3) if verbs else ():
        if match.start() < verbs[-1] and (
            match.end() in verbs or not _OTHER_VERB.match(effect, match.end())
        ):
            yield from _before(effect, match.start(), names)


def _before(words: str, at: int, names: Mapping[str, bool]) -> list[str]:
    """The parties that end here. A case's value stands for the words before it."""
    if words.endswith("〕", 0, at):
        return parties(words[words.rfind("〔", 0, at) + 1 : at - 1], names)
    if "ぁ" <= words[at - 1 : at] <= "ん" and not words.endswith("もの", 0, at):
        return []
    phrase = words[max(at - _LOOKS_BACK, 0) : at]
    return parties(re.split("(?<=[はをりてしに])、", phrase)[-1], names)

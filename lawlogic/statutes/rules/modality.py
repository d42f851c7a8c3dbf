"""What kind of thing a rule does, read from the last predicate of its effect."""

import re
from functools import lru_cache

from lawlogic.statutes.wording import without_parentheses

# Laws in katakana mostly leave out the voicing marks: ヲ得ス is ヲ得ズ, and ヘシ is ベシ.
# Each row also has the forms in which a clause runs on into the next: ものとし、 でき、 せず、
_ENDINGS = {
    "obligation": "な(ければ|くては)なら(ない|ず)|ねばならない|[をヲ]要(する|し|ス)|[ヘベ]シ|可シ|べし"
    "|(義務|責任|責務|責め?)[をヲ](負[ういフ]|有(する|し|ス))|(責め?|責任)[にニ]任(ずる|じ|[スズ])",
    "prohibition": "[てで]は?なら(ない|ず)|[てで]はいけない|[ヘベ可]カラ[スズ]|[をヲ]禁(止する|ずる|止ス|[スズ])"
    "|を許さない|ヲ許サ[スズ]|許されない",
    "cannot": "(でき|出来)(ない|ず)|[をヲ]得([スズず]|ない)",
    "permission": "(でき|出来)る?|[をヲ]得[るル]?|(こと|再任|再選)を妨げ(ない|ず)|コトヲ妨[ケゲ][スズ]"
    "|(権利|権限)[をヲ]有(する|し|ス)|てもよい",
    "exemption": "要(しない|せず|セ[スズ])|必要[がは]ない|足り?[るル]|[れけせ]ばよい|なくてもよい"
    "|(義務|責任|責め?)[をヲ](負わ(ない|ず)|負ハ[スズ]|免れる)|責め?[にニ]任(じない|[セゼ][スズ])",
    "exception": "限り?で[はも]?な[いく]|限[りリ]?[にニ][在あア][らラ][ずスズ]",
    "non_application": "[適準]用(しない|せず|されない|セ[スズ]|[がは]ない)",
    "application": "[適準]用(する|し|される|ス|があ[るり])|例[にニ](よ[るり]|依[るルリ]|従[うい]|従フ)",
    "same_as": "同様(と(する|し)|で(ある)?|トス)|同[じジシ]",
    "read_as": "読み?替え(る|て適用する)?|読替フ|」と(する|し)|」トス",
    "deeming": "[とト]、?(みな[すし]|[看見]做[すしスシ]|みなされる)",
    "presumption": "推定(する|し|ス)",
    "purpose": "目的(と(する|し)|トス)",
    "penalty": "(刑|懲役|禁[錮固こ]|罰金|拘留|科料|過料)(に|ニ|を|ヲ)、?([処處科]|併科)(する|し|ス|せられる)"
    "|罰(する|ス)|(これを|之ヲ)併科(する|ス)|[没沒]収(する|ス)|追徴(する|ス)",
    "delegation": "(令|規則|条例|法律|定款|規約|規程)(で|により|において|をもつて|をもって|ヲ以テ)、?(これを|之ヲ|別に)?"
    "(定め(る|られる)?|定ム|規定する)|(令|規則|条例)[でのに]、?定めるところによる|別に法律の?で?定めるところによる"
    "|(大臣|長官|委員会|裁判所|人事院|知事|長)[がの]、?(これを|別に)?定める(ところによる)?|(大臣|長官)之ヲ定ム"
    "|に委任する",
}
_ENDING = re.compile("(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _ENDINGS.items()) + ")$")
# 努めなければならない, 努力するものとする
_EFFORT = re.compile("(努め|つとめ|努力(し|する|を(し|する)))(る|なければならない)?$|努ム[ヘベ]シ$")
_SHALL = re.compile("(もの|モノ|こと)(と(する|し)|トス)$")
# Here もの is a thing, not "shall": 次に掲げるものとする, 書面によるものとする is left to be a duty.
_THING = re.compile("(掲げる|[のなた]|である|[にで]定める|規定する|に係る|以上|以下)$")
_LIMITS = ("に限る", "ニ限ル", "を除く", "ヲ除ク", "に限られる")
_TAIL = 24
_CLOSING = "。、｡，,．　 "


def modality_of(effect: str, in_proviso: bool = False) -> str:
    """The modality of an effect that ends in its predicate."""
    words = effect.rstrip(_CLOSING)
    if words.endswith(("）", ")")):
        words = without_parentheses(words).rstrip(_CLOSING)
    modality = _modality_of_tail(words[-_TAIL:])
    if modality == "declarative" and in_proviso and words.endswith(_LIMITS):
        return "exception"
    if modality == "read_as" and "読" not in words[-12:] and not _has_original(words):
        return "declarative"
    return modality


def _has_original(words: str) -> bool:
    return "とあ" in words or "トア" in words


@lru_cache(maxsize=1 << 14)
def _modality_of_tail(tail: str) -> str:
    tail = tail.removesuffix("ほか").removesuffix("外").removesuffix("が")
    shall = _SHALL.search(tail)
    if shall:
        tail = tail[: shall.start()]
    if _EFFORT.search(tail):
        return "effort"
    ending = _ENDING.search(tail)
    if ending and ending.lastgroup:
        return ending.lastgroup
    return "expectation" if shall and not _THING.search(tail) else "declarative"

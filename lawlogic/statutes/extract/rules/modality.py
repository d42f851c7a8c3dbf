"""What kind of thing a rule does, read from the last predicate of its effect."""

import re
from functools import lru_cache

# Laws in katakana mostly leave out the voicing marks: ヲ得ス is ヲ得ズ, and ヘシ is ベシ.
# There are also the forms in which a clause runs on into the next: ものとし、 でき、 せず、
_ENDINGS = {
    "obligation": [
        "な(ければ|くては)なら(ない|ず)|ねばならない|[ヘベ可]シ|べし",
        "[をヲ]要(する|し|ス)|を必要とする|義務(があ[るり]|ア[ルリ])",
        "(義務|責任|責務|責め?)[をヲ](負[ういフ]|有(する|し|ス))",
        "(責め?|責任)[にニ]任(ずる|じ|[スズ])",
    ],
    "prohibition": [
        "[てで]は?なら(ない|ず)|[てで]はいけない|[ヘベ可]カラ[スズ]",
        "[をヲ]禁(止する|ずる|止ス|[スズ])|を許さない|ヲ許サ[スズ]|許されない",
    ],
    "cannot": [
        "(でき|出来)(ない|ず)|(ことを|ヲ)得([スズず]|ない)|権[利限]?[をヲ]有(しない|セ[スズ])"
    ],
    "permission": [
        "(でき|出来)る?|ことを得る?|ヲ得|てもよい|権[利限]?[をヲ]有(する|し|ス)",
        "(こと|再任|再選)を妨げ(ない|ず|られない)|(コト|ル)ヲ妨[ケゲ][スズ]",
    ],
    "exemption": [
        "要(しない|せず|セ[スズ])|必要[がは]ない|必要としない|足り?[るル]|[れけせ]ばよい|なくても?よい",
        "(義務|責任|責め?)[をヲ](負わ(ない|ず)|負ハ[スズ]|免れる|免ル)",
        "責め?[にニ]任(じない|[セゼ][スズ])",
    ],
    "exception": ["限り?で[はも]?な[いく]|限[りリ]?[にニ][在あア][らラ][ずスズ]"],
    "non_application": ["[適準]用は?(しない|せず|されない|セ[スズ]|[がは]ない)"],
    "application": [
        "[適準]用(する|し|される|ス|があ[るり])",
        "(?<![条特慣])例[にニ](よ[るり]|依[るルリ]|従[ういフ])",
    ],
    "same_as": ["同様(と(する|し)|で(ある)?|トス)|同[じジシ]"],
    "read_as": ["読み?替え(る|て適用する)?|読替フ|(」|掲げる字句)と(する|し)|」トス"],
    "deeming": ["[とト]、?(みな[すし]|[看見]做[すしスシ]|みなされる)"],
    "presumption": ["推定(する|し|ス)"],
    "purpose": ["目的(と(する|し)|トス)"],
    "penalty": [
        "(刑|懲役|禁[錮固こ]|罰金|拘留|科料|過料)[にニをヲ]、?([処處科]|併科)(する?|し|ス|せられる)",
        "以下の過料[をに][科処]する?ことができる",
        "罰(する|ス)|処断する|(これを|之ヲ)併科(する|ス)|([没沒]収|追徴)(する|ス)",
    ],
    "delegation": [
        "(令|規則|条例|(?<!方)法律?|定款|規約|規程)(で|により|において|をも[つっ]て|ヲ以テ)、?(これを|之ヲ|別に)?"
        "(定め(る|られる)?|定ム|規定する)",
        "(令|規則|条例|別に法律)[でのに]、?定めるところによる",
        "(大臣|長官|会|会議|裁判所|人事院|内閣|知事|長)"
        "(が[^、がの]{0,9}、?定める(ところによる)?|の[^、がの]{0,9}定めるところによる)",
        "(大臣|長官|長)之ヲ定ム|に委任する",
    ],
}
_ENDING = re.compile(
    "(?:{})$".format("|".join(f"(?P<{name}>{'|'.join(rows)})" for name, rows in _ENDINGS.items()))
)
# 努めなければならない, 努力するものとする
_EFFORT = re.compile("(努め|つとめ|努力を?(し|する))(る|なければならない)?$|努ム[ヘベ]シ$")
# What joins a whole clause to the next: 努める「とともに、」, してはならず「、かつ、」
RUNS_ON = re.compile(
    "(?:とともに|ことはもとより)?、?(?:(?:かつ|且つ|また|及び|又は|若しくは)、?)?$"
)
_SHALL = re.compile("(もの|モノ|こと)(と(する|し)|トス)$")
# After these, もの is a thing and not "shall": 次に掲げるものとする
_THING = re.compile("(掲げる|[のなた]|である|[にで]定める|規定する|に係る|に限る)$")
_LIMITS = ("に限る", "ニ限ル", "を除く", "ヲ除ク", "に限られる", "に限るものとする")
# Some local ordinances are written in the polite style.
_PLAIN_FORMS = {
    "なりません": "ならない",
    "ありません": "ない",
    "ません": "ない",
    "みなします": "みなす",
    "します": "する",
    "負います": "負う",
    "よります": "よる",
    "ます": "る",
}
_CLOSING = "。、．　"
# Enough for the longest ending.
_TAIL = 20
# Endings that decide by themselves. Cutting a tail down to one of them makes it a known tail.
_USUAL = re.compile(
    "(?:(?<![科処]する)(?<![科処]す)ことができ(?:る|ない)|(?<!め)(?<!力し)(?<!力をし)なければならない|(?<!なく)てはならない|施行する|準用する"
    "|とみなす|の例による|令で定める|この限りでない|」とする|と読み替えるものとする)$"
)


@lru_cache(maxsize=1 << 12)  # Many effects recur: 政令で定める。
def modality_of(effect: str, in_proviso: bool = False) -> str:
    """The modality of an effect, without its parentheses, that ends in its predicate."""
    words = effect.rstrip(_CLOSING)
    if effect.endswith("、") and (joint := RUNS_ON.search(words, max(len(words) - 12, 0))):
        words = words[: joint.start()]
    if words.endswith(("ます", "ません")):
        polite = next(ending for ending in _PLAIN_FORMS if words.endswith(ending))
        words = words.removesuffix(polite) + _PLAIN_FORMS[polite]
    usual = _USUAL.search(words[-12:])
    modality = _modality_of_tail(usual[0] if usual else words[-_TAIL:])
    if in_proviso and modality == "declarative" and words.endswith(_LIMITS):
        return "exception"
    # 名称は、「町立図書館」とする。 replaces nothing.
    if modality == "read_as" and not any(cue in words for cue in ("とあ", "トア", "読", "字句")):
        return "declarative"
    return modality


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

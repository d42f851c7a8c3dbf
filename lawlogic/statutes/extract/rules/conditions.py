"""Antecedents and items as conditions, each with a polarity and a group.

Where groups cannot express what the law says, the clause stays whole, with its items below it,
as one condition. Its words are then the law's own, so it cannot say the opposite.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from lawlogic.statutes.syntax.item_texts import POINTER, ItemText, listing
from lawlogic.statutes.syntax.wording import AND_OR, CASE, COMMAS, masked

# A polarity, and the texts of which one must hold.
Group = tuple[str, list[str]]

# 災害の場合を除き, 許可を受けた後でなければ
_EXCEPT = (
    "(?:を除(?:き|いて[は]?|く(?:の?ほか|の?外)は?)|ヲ除(?:キ|クノ?外)|[のノ](?:ほか|外)[はハ]?"
    "|以外(?:の場合)?(?:に(?:おいて|あ[つっ]て)?)?は?)"
)
_UNLESS = re.compile(f"(?:{_EXCEPT}|(?<![のん])でなければ|ニ非[サザ]レ[ハバ])$")
_EVEN_IF = re.compile(
    "(?:[てでにテニ][もモ]|(?:場合|とき|トキ|）)[もモ]|[とト](?:いえど|雖)[もモ]?)$"
)
_TOO = re.compile("(?:とき|場合|）|に|おいて|ついて|あ[つっ]て(?<!であ.て))も$")
_CLAUSE_END = re.compile(
    f"(?:{CASE}(?:{_EXCEPT}、|ヲ除クノ?外|(?:ニ於テ|ニ)?ハ(?!、)"
    "|(?:に(?:おいて|あ[つっ]て)?[はも]?|[はも]|であ[つっ]ても|でも|に限り)、)"
    "|(?:た[つっ]て|に際して|するに)は、)(?!又は|若しくは|及び|並びに|かつ|あるいは)"
)
# 災害の場合のほか、点検のときは: both cases count. 前項の場合のほか leaves that case to 前項.
_BESIDES = re.compile(
    "(?<!規定する)(?<!定める)(?<!掲げる)(?<![条項号]の)(?:場合|とき)のほか、(?=.)"
)
_JOINED = re.compile(f"{CASE}、?(?:{AND_OR}|あるいは|又ハ|その他)")
# 次の各号のいずれかに該当する場合には: it adds nothing to its items.
_ONLY_POINTS = re.compile(
    "(?:次に掲げる|左に掲げる|左ニ掲クル|[次左][のノ])(?:各号)?[のノに]?(?:いずれか|いずれ|一|掲げる)?"
    "(?:[にニ]も?(?:該当(?:する|スル)|掲げる)|の)?(?:(?:場合|とき|トキ)(?:のいずれかに該当する(?:場合|とき))?)?"
    "(?:に?は|に(?:おいて|ついて|あ[つっ]て)は?|ニ?ハ|ニ於テハ|(?:であ[つっ]て|において|[でに])?も)?"
)
# 申請者が次の各号のいずれかに該当する場合
_MEETS_AN_ITEM = re.compile(
    "(?:(?!かつ|であ[つっ]て|場合|とき|[しりき]、).)*(?:が、?|[はもず]、)[次左](?:の各号)?[のに]"
    "(?:(?:いずれか|一)に該当する(?:と認め(?:られ)?る)?|掲げる)(?:場合|とき)"
)
_ANY = re.compile("いずれか|[のノ]一[にニ]")
_ALL = re.compile(
    "いずれ[にを]?も|全て|すべて|全部(?!又は|若しくは)|各号に適合"
    "|(?:[要条]件|基準)(?:（＿*）)?(?:を(?:満た|みた|備え|具備|充)|に(?:該当|適合|従|合致))"
)
# The items are what is left out: 次に掲げる者以外の者, 次の各号のいずれにも該当しない
_NONE = re.compile(
    "[^、ぁ-ん]*(?:[のにげる]|掲げる|定める)*(?:[^、ぁ-ん]|もの)*(?:（＿*）)?(?:以外の|を除[きく])"
    "|[^、]*?いずれにも該当(?:しない|せず)"
)
_NEGATION = re.compile(
    "な[いくかけ]|[せらわか]ず|以外|除[きくい]|欠[くきいけ]|ざる|[サザ]ル|非[サザスズ]"
)
# The items are one alternative among others, or are counted, compared or written down together.
_OTHERS_BEFORE = re.compile(f"(?:{AND_OR}|その他の?)、?$")
_OTHERS_AFTER = re.compile(
    "(?:者|もの|事項|事由|行為|規定|該当し|該当する[^、ぁ-ん]+)(?:（＿*）)?、?(?:又は|若しくは|及び|並びに|その他|のほか)"
    "|^[^、]*(?:合計|合算|二以上|うち(?:いずれか|最も)[多少高低早遅長短]|を(?:記載|記録|定め|明らかに|示し|添))"
)
# 次に掲げる措置を講じたとき seldom means any one of them.
_DONE_TOGETHER = re.compile(
    "次(?:の各号)?[にの](?:掲げる|定める)?"
    "(?:(?:措置|手続|方法|ところ|方式)|(?:事項|書類|書面)(?![^、]*(?:変更|異動|うとする)))(?![^、]*いずれか)"
)
# 次の各号に該当する is used for both "any" and "all"; 当該各号 ties two columns together.
_UNCLEAR = re.compile("^.の各号に該当|当該各号")


def antecedent_groups(antecedent: str, items: Sequence[ItemText], same_as: bool) -> list[Group]:
    """The groups of one A part. `items` are those that it points to, if any.

    Before 同様とする or after のほか, the も of ときも means "too" and not "even".
    """
    groups: list[Group] = []
    for clause in _clauses(antecedent):
        polarity, text = _polarity(clause.rstrip(COMMAS), same_as)
        if items and POINTER.search(text):
            groups += _with_items(polarity, text, items)
            items = ()
        else:
            groups.append((polarity, [text]))
    if items:
        polarity, texts = groups.pop()
        groups.append((polarity, [texts[0] + listing(items)]))
    return groups


def topic_groups(topic: str, items: Sequence[ItemText]) -> list[Group] | None:
    """The groups of the items that a topic points to, or None if they are no conditions."""
    return _item_groups("if", _quantifier(topic), items)


def are_alternatives(clause: str) -> bool:
    """Whether any one of the items that the clause points to is enough for it."""
    return _quantifier(clause) == "any" and not _UNLESS.search(clause.rstrip(COMMAS)[-12:])


def _clauses(antecedent: str) -> list[str]:
    """Stacked conditions one by one. Those joined by 又は stay together: their reach is unclear."""
    if "、" not in antecedent[:-1] and "除" not in antecedent and "ハ" not in antecedent[:-1]:
        return [antecedent]
    words = masked(antecedent)
    ends = [match for match in _CLAUSE_END.finditer(words) if match.end() < len(words)]
    if "のほか" in words:
        besides = {match.end() for match in _BESIDES.finditer(words)}
        ends = [match for match in ends if match.end() not in besides]
    if ends and _JOINED.search(words):
        last_is_unless = _UNLESS.search(words.rstrip(COMMAS)[-12:])
        ends = [
            match
            for match in ends
            if "除" in match[0] or (last_is_unless and match[0].endswith(("は、", "ハ")))
        ]
    cuts = [0, *(match.end() for match in ends), len(antecedent)]
    return [antecedent[start:end] for start, end in pairwise(cuts)]


def _polarity(clause: str, same_as: bool) -> tuple[str, str]:
    """An `unless` loses the words that negate it, so that its text names the excepted case."""
    if (
        clause.endswith(("ときは", "合には", "合において", "合においては"))
        and "以外" not in clause[-12:]
    ):
        return "if", clause  # nearly all
    tail = clause[-16:]
    unless = _UNLESS.search(tail)
    if unless:
        return "unless", clause[: -len(unless[0])]
    concedes = _EVEN_IF.search(tail) and not (
        (same_as or "のほか、" in clause) and _TOO.search(tail)
    )
    return "even_if" if concedes else "if", clause


def _with_items(polarity: str, clause: str, items: Sequence[ItemText]) -> list[Group]:
    quantifier = _quantifier(clause)
    if quantifier == "any" and _DONE_TOGETHER.search(masked(clause)):
        quantifier = None
    groups = _item_groups(polarity, quantifier, items)
    if groups and _ONLY_POINTS.fullmatch(clause):
        return groups
    if groups and polarity != "unless":
        return [(polarity, [clause]), *groups]
    # Under an `unless` that asks for more than one of its items, they alone would except too much.
    if groups and _MEETS_AN_ITEM.fullmatch(masked(clause)):
        return [(polarity, [clause, *groups[0][1]])]
    return [(polarity, [clause + listing(items)])]


def _item_groups(
    polarity: str, quantifier: str | None, items: Sequence[ItemText]
) -> list[Group] | None:
    if quantifier == "any":
        return [(polarity, [item.wording() for item in items])]
    if quantifier == "all" and polarity == "if":
        return [(polarity, [item.wording()]) for item in items]
    if quantifier == "none" and polarity == "if":
        return [("unless", [item.wording() for item in items])]
    return None


def _quantifier(clause: str) -> str | None:
    """How many of its items the clause asks for: any, all or none. None if it is not that plain."""
    words = masked(clause)
    pointer = POINTER.search(words)
    if not pointer or _JOINED.search(words) or _BESIDES.search(words):
        return None
    before, rest = words[: pointer.start()], words[pointer.start() :]
    if _OTHERS_BEFORE.search(before[-5:]) or _OTHERS_AFTER.search(rest) or _UNCLEAR.search(rest):
        return None
    none = _NONE.match(rest)
    if _NEGATION.search(rest, none.end() if none else 0):
        return None
    if none:
        return None if _ALL.search(none[0].replace("いずれにも該当", "")) else "none"
    # The words that count the items stand in the pointer's own clause.
    own = rest.partition("、")[0]
    return "all" if _ALL.search(own) and not _ANY.search(own) else "any"

"""Antecedents and items as a tree of conditions, and that tree as the column `conditions`.

Where the tree or the column cannot express what the law says, the clause stays whole, with its
items below it, as one condition. Its words are then the law's own, so it cannot say the opposite.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lawlogic.statutes.findings import Clause, Condition, new_clause, new_condition
from lawlogic.statutes.syntax.brackets import outermost
from lawlogic.statutes.syntax.items import POINTER, Item, listing
from lawlogic.statutes.syntax.lexicon import AND_OR, CASE, PARENTHESIS
from lawlogic.statutes.syntax.sentence import Phrase, Words, printed, spans_of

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
    f"|(?:[要条]件|基準){PARENTHESIS}?(?:を(?:満た|みた|備え|具備|充)|に(?:該当|適合|従|合致))"
)
# The items are what is left out: 次に掲げる者以外の者, 次の各号のいずれにも該当しない
_NONE = re.compile(
    f"[^、ぁ-ん]*(?:[のにげる]|掲げる|定める)*(?:[^、ぁ-ん]|もの)*{PARENTHESIS}?(?:以外の|を除[きく])"
    "|[^、]*?いずれにも該当(?:しない|せず)"
)
_NEGATION = re.compile(
    "な[いくかけ]|[せらわか]ず|以外|除[きくい]|欠[くきいけ]|ざる|[サザ]ル|非[サザスズ]"
)
# The items are one alternative among others, or are counted, compared or written down together.
_OTHERS_BEFORE = re.compile(f"(?:{AND_OR}|その他の?)、?$")
_OTHERS_AFTER = re.compile(
    f"(?:者|もの|事項|事由|行為|規定|該当し|該当する[^、ぁ-ん]+){PARENTHESIS}?、?(?:又は|若しくは|及び|並びに|その他|のほか)"
    "|^[^、]*(?:合計|合算|二以上|うち(?:いずれか|最も)[多少高低早遅長短]|を(?:記載|記録|定め|明らかに|示し|添))"
)
# 次に掲げる措置を講じたとき seldom means any one of them.
_DONE_TOGETHER = re.compile(
    "次(?:の各号)?[にの](?:掲げる|定める)?"
    "(?:(?:措置|手続|方法|ところ|方式)|(?:事項|書類|書面)(?![^、]*(?:変更|異動|うとする)))(?![^、]*いずれか)"
)
# 次の各号に該当する is used for both "any" and "all"; 当該各号 ties two columns together.
_UNCLEAR = re.compile("^.の各号に該当|当該各号")

_CASE_LEFT_OUT = re.compile(f"([^。]*{CASE})を除く。")


class Node(NamedTuple):
    """A `Clause` with all the words that it stands for, also where it has children."""

    op: str
    words: Words
    children: Sequence["Node"] = ()
    is_item: bool = False  # which in the column is one condition, whatever is below it


def of_antecedent(antecedent: Phrase, items: Sequence[Item], same_as: bool) -> list[Node]:
    """The conditions of one A part. `items` are those that it points to, if any.

    Before 同様とする or after のほか, the も of ときも means "too" and not "even".
    """
    clauses = [_polarity(clause.without(), same_as) for clause in _clauses(antecedent)]
    pointing = None
    if items:
        sure = (at for at, (_, clause) in enumerate(clauses) if POINTER.search(clause.text))
        pointing = next(sure, len(clauses) - 1)
    nodes = []
    for at, (op, clause) in enumerate(clauses):
        node = _with_items(clause, items, op) if at == pointing else Node("holds", [clause])
        nodes.append(Node(op, node.words, [node]) if op else node)
    return nodes


def of_items(clause: Phrase, items: Sequence[Item]) -> Node | None:
    """How many of its items a clause asks for; None unless that is plain."""
    quantifier = _quantifier(clause)
    if not quantifier:
        return None
    words, children = [clause, *listing(items)], list(map(_item, items))
    if quantifier == "none":
        return Node("not", words, [Node("any", words, children)])
    return Node(quantifier, words, children)


def left_out_of(part: Phrase) -> list[Node]:
    """The cases that a part's parentheses take out of the rule: （軽微な変更の場合を除く。）"""
    # Of cases joined by 又は, a parenthesis narrows one alone.
    if "を除く。" not in part.text or _JOINED.search(part.masked):
        return []
    sentence, nodes = part.sentence, []
    after_citations = {citation.end for citation in sentence.citations}
    for bracket in outermost(sentence.brackets, part.start, part.end):
        inside = sentence.phrase(bracket.start + 1, bracket.end - 1)
        case = _CASE_LEFT_OUT.match(inside.masked)
        if case and not bracket.is_quotation and bracket.start not in after_citations:
            words: Words = [inside.cut(0, case.end(1))]
            nodes.append(Node("not", words, [Node("holds", words)]))
    return nodes


def are_alternatives(clause: Phrase) -> bool:
    """Whether any one of the items that the clause points to is enough for it."""
    return _quantifier(clause) == "any" and not _UNLESS.search(clause.without().text[-12:])


def as_clause(conditions: Sequence[Node]) -> Clause | None:
    """The tree of conditions that must all hold."""
    if len(conditions) > 1:
        return new_clause("all", (), tuple(map(_clause, conditions)))
    return _clause(conditions[0]) if conditions else None


def as_conditions(conditions: Sequence[Node]) -> tuple[Condition, ...]:
    groups = [group for node in conditions for group in _groups("if", node)]
    return tuple(
        [
            new_condition(printed(node.words), polarity, number)
            for number, (polarity, nodes) in enumerate(groups, 1)
            for node in nodes
        ]
    )


def _clause(node: Node) -> Clause:
    if node.children:
        return new_clause(node.op, (), tuple(map(_clause, node.children)))
    return new_clause(node.op, spans_of(node.words))


def _groups(polarity: str, node: Node) -> list[tuple[str, Sequence[Node]]]:
    """Each polarity, with the conditions of which one must hold."""
    op, children = "holds" if node.is_item else node.op, node.children
    if op == "any":
        return [(polarity, children)]
    if op in ("not", "even_if") and polarity == "if":
        return _groups("unless" if op == "not" else op, children[0])
    has_alternatives = op == "all" and children[-1].op == "any" and not children[-1].is_item
    if op == "all" and (polarity == "if" or (polarity == "even_if" and has_alternatives)):
        return [group for child in children for group in _groups(polarity, child)]
    return [(polarity, [node])]


def _item(item: Item) -> Node:
    below = item.stated_items()
    if below and len(item.own) == 1:
        return _with_items(item.own[0].phrase(), below, "")._replace(is_item=True)
    return Node("holds", item.wording(), is_item=True)


def _with_items(clause: Phrase, items: Sequence[Item], op: str) -> Node:
    node = of_items(clause, items)
    if not node or (node.op == "any" and _DONE_TOGETHER.search(clause.masked)):
        return Node("holds", [clause, *listing(items)])
    if _ONLY_POINTS.fullmatch(clause.text):
        return node
    own = Node("holds", [clause])
    if op == "not" and node.op == "any" and _MEETS_AN_ITEM.fullmatch(clause.masked):
        return Node("any", node.words, [own, *node.children])  # It only says whose case each is.
    return Node("all", node.words, [own, node])


def _clauses(antecedent: Phrase) -> list[Phrase]:
    """Stacked conditions one by one. Those joined by 又は stay together: their reach is unclear."""
    text = antecedent.text
    if "、" not in text[:-1] and "除" not in text and "ハ" not in text[:-1]:
        return [antecedent]
    words = antecedent.masked
    ends = [match for match in _CLAUSE_END.finditer(words) if match.end() < len(words)]
    if "のほか" in words:
        besides = {match.end() for match in _BESIDES.finditer(words)}
        ends = [match for match in ends if match.end() not in besides]
    if ends and _JOINED.search(words):
        last_is_unless = _UNLESS.search(words.rstrip("、　")[-12:])
        ends = [
            match
            for match in ends
            if "除" in match[0] or (last_is_unless and match[0].endswith(("は、", "ハ")))
        ]
    cuts = [0, *(match.end() for match in ends), len(text)]
    return [antecedent.cut(start, end) for start, end in pairwise(cuts)]


def _polarity(clause: Phrase, same_as: bool) -> tuple[str, Phrase]:
    """Not, even_if or nothing. A clause loses the words that negate it, and so names the case."""
    tail = clause.text[-16:]
    if (
        tail.endswith(("ときは", "合には", "合において", "合においては"))
        and "以外" not in tail[-12:]
    ):
        return "", clause  # nearly all
    if unless := _UNLESS.search(tail):
        return "not", clause.cut(0, -len(unless[0]))
    concedes = _EVEN_IF.search(tail) and not (
        (same_as or "のほか、" in clause.text) and _TOO.search(tail)
    )
    return "even_if" if concedes else "", clause


def _quantifier(clause: Phrase) -> str | None:
    """How many of its items the clause asks for: any, all or none. None if it is not that plain."""
    words = clause.masked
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

"""The wording of items (号), for folding into the rule or definition that points to them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from lawlogic.statutes.law import Sentence

# Words that point to items beyond doubt: 次に掲げる, 左ノ各号; not 次の表 or 次の事業年度
POINTER = re.compile(
    "[次左](?<![順逐年目漸]次)(?:[にニ](?:掲|定|規定|よ[りる])|記"
    "|[のノ](?:各号|とおり|通り|如|ように|いずれ|[ア-ン一](?:から|又は|及び)|すべて|全て"
    "|事[項由務]|業務|[要条]件|基準|区分|場合|書類|者|行為|もの))"
)
# The lead of a list of terms and their meanings
GLOSSARY = re.compile("用語の(?:意義|定義)は")
_OMITTED = ("削除", "略", "（略）")


@dataclass(slots=True)
class ItemText:
    """An item with its sub-items. Its sentences, and theirs, are `start` up to `stop`."""

    start: int
    stop: int
    own: list[Sentence]
    children: list["ItemText"] = field(default_factory=list)

    @property
    def has_columns(self) -> bool:
        return self.own[-1].column > 1

    def wording(self) -> str:
        """The item as printed, without its number, with each sub-item on a line below."""
        own = self.own[0].text if len(self.own) == 1 else _join_columns(self.own)
        return own + listing(self.children) if self.children else own

    def case_and_value(self) -> tuple[str, str]:
        """The first column and the rest. Sub-items go with the one that points to them."""
        case = _join_columns([sentence for sentence in self.own if sentence.column <= 1])
        value = _join_columns([sentence for sentence in self.own if sentence.column > 1])
        if self.children and POINTER.search(case) and not POINTER.search(value):
            return case + listing(self.children), value
        return case, value + listing(self.children)


def items_below(sentences: Sequence[Sentence], index: int) -> list[ItemText]:
    """The items that a sentence can point to: the paragraph's, or its own item's sub-items.

    Items that are deleted or left out (削除, 略) do not count.
    """
    lead = sentences[index]
    items: list[ItemText] = []
    around: list[ItemText] = []
    for at in range(index + 1, len(sentences)):
        sentence = sentences[at]
        if sentence.depth <= lead.depth:
            if lead.depth and not same_item(lead, sentence):
                break
            continue
        if sentence.text in _OMITTED:
            continue
        if around and same_item(around[-1].own[-1], sentence):
            around[-1].own.append(sentence)
        else:
            while around and around[-1].own[0].depth >= sentence.depth:
                around.pop()
            item = ItemText(at, at, [sentence])
            (around[-1].children if around else items).append(item)
            around.append(item)
        for item in around:
            item.stop = at + 1
    return items


def listing(items: Iterable[ItemText]) -> str:
    """The items with their numbers, each after a line break."""
    return "".join([f"\n{item.own[0].number}　{item.wording()}" for item in items])


def same_item(a: Sentence, b: Sentence) -> bool:
    return a.number == b.number and a.depth == b.depth and a.provision_id == b.provision_id


def _join_columns(sentences: Sequence[Sentence]) -> str:
    text, column = "", 0
    for sentence in sentences:
        text += "　" + sentence.text if text and sentence.column != column else sentence.text
        column = sentence.column
    return text

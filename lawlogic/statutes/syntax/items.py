"""The tree of a paragraph's items (号), and the words with which a sentence points to them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lawlogic.statutes.syntax.brackets import around
from lawlogic.statutes.syntax.sentence import ParsedSentence, Phrase, Words, text_of

# Words that point to items beyond doubt: 次に掲げる, 左ノ各号; not 次の表 or 次の事業年度
POINTER = re.compile(
    "[次左](?<![順逐年目漸]次)(?:[にニ](?:掲|定|規定|よ[りる])|記"
    "|[のノ](?:各号|とおり|通り|如|ように|いずれ|(?:[ア-ン一]|（[1１]）)(?:から|又は|及び)|すべて"
    "|全て|事[項由務]|業務|[要条]件|基準|区分|場合|書類|者|行為|もの))"
)
# Words that may: 次の団体, イ及びロ. Stored models have learnt from where these stand.
_MAY_POINT = re.compile(
    "次の各号|[次左][ノの](?!表)|[次左][にニ](?:掲|定|該|よ|依)|イ(?:から|及び|又は|、)"
)
# The lead of a list of terms and their meanings
GLOSSARY = re.compile("用語の(?:意義|定義)は")


class Item:
    """An item with its sub-items. At the root stands the paragraph itself, which has no heads."""

    __slots__ = ("heads", "items", "lead", "own", "stop")

    def __init__(self, lead: ParsedSentence | None) -> None:
        self.lead = lead  # the sentence that points to the item
        self.own: list[ParsedSentence] = []
        self.heads: list[ParsedSentence] = []  # those that open it or a column: each is one part
        self.items: list[Item] = []
        self.stop = 0  # the index after its last sentence, or its sub-items' last

    @property
    def start(self) -> int:
        return self.own[0].index

    @property
    def has_value(self) -> bool:
        """Whether a second column says something of the first."""
        return any(each.source.column > 1 and not each.is_gap for each in self.own)

    def below(self) -> Iterator["Item"]:
        """The items at any depth, in reading order."""
        for item in self.items:
            yield item
            yield from item.below()

    def stated_items(self) -> list["Item"]:
        """The items that are not deleted or left out."""
        return [item for item in self.items if item.items or not all(s.is_gap for s in item.own)]

    def is_pointed_to_by(self, phrase: Phrase) -> bool:
        """Whether a phrase of this item's own sentences points to the items below it.

        Items always hang on something. With no sure words, that is 次の… or else their whole lead.
        """
        if not self.items or POINTER.search(phrase.text):
            return bool(self.items)
        sentence = phrase.sentence
        if sentence is not self.items[0].lead or any(POINTER.search(s.text) for s in self.own):
            return False
        at = find_pointer(sentence)
        if at is None or sentence.text[at] == "イ":  # That may be another provision's イ.
            return phrase.text == sentence.text
        return phrase.holds(sentence, at)

    def wording(self) -> Words:
        """The item as printed, without its number, with each sub-item on a line below."""
        return _columns(self.own) + listing(self.stated_items())

    def case_and_value(self) -> tuple[Words, Words]:
        """The first column and the rest. Sub-items go with the one that points to them."""
        case = _columns([sentence for sentence in self.own if sentence.source.column <= 1])
        value = _columns([sentence for sentence in self.own if sentence.source.column > 1])
        below = listing(self.stated_items())
        if below and POINTER.search(text_of(case)) and not POINTER.search(text_of(value)):
            return case + below, value
        return case, value + below


def find_items(sentences: Sequence[ParsedSentence]) -> tuple[Item, list[Item]]:
    """The root of the tree, and for each sentence the item whose own it is."""
    opened = [root := Item(None)]
    owners: list[Item] = []
    for sentence in sentences:
        here, item = sentence.source, opened[-1]
        before = item.own[-1].source if item.heads else None
        if not here.depth:
            del opened[1:]
        elif (
            before
            and (here.depth, here.number) == (before.depth, before.number)
            and here.provision_id == before.provision_id
            and here.column >= before.column
        ):
            item.heads += [sentence] * (here.column > before.column)
        else:
            while opened[-1].heads and opened[-1].own[0].source.depth >= here.depth:
                opened.pop()
            above = opened[-1]
            opened.append(Item(above.items[0].lead if above.items else _lead(above.own)))
            above.items.append(opened[-1])
            opened[-1].heads.append(sentence)
        opened[-1].own.append(sentence)
        owners.append(opened[-1])
        for item in opened:
            item.stop = len(owners)
    return root, owners


def find_pointer(sentence: ParsedSentence) -> int | None:
    """Where a sentence likeliest points to items: outside quotations, and as shallow as can be."""
    text, ranked = sentence.text, []
    for match in _MAY_POINT.finditer(text):
        bracket = around(sentence.brackets, at := match.start())
        if not bracket.quotation:
            ranked.append((text[at] == "イ" and bool(sentence.brackets), bracket.depth, at))
    return min(ranked)[2] if ranked else None


def listing(items: Iterable[Item]) -> Words:
    """The items with their numbers, each after a line break."""
    words: Words = []
    for item in items:
        words += f"\n{item.own[0].source.number}　", *item.wording()
    return words


def _lead(candidates: list[ParsedSentence]) -> ParsedSentence | None:
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    if pointing := [each for each in candidates if find_pointer(each) is not None]:
        return max(pointing, key=lambda each: each.source.column)
    return candidates[-1] if candidates[-1].source.column else candidates[0]


def _columns(sentences: Sequence[ParsedSentence]) -> Words:
    words: Words = []
    column = 0
    for sentence in sentences:
        if not sentence.is_gap:
            words += ["　"] * bool(words and sentence.source.column != column)
            words.append(sentence.phrase())
            column = sentence.source.column
    return words

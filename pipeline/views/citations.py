"""Finding the provisions that a typed citation means."""

import re
import unicodedata
from itertools import takewhile

from lawlogic.errors import UsageError
from lawlogic.statutes.law import Law, Paragraph, Provision
from lawlogic.statutes.syntax.numerals import to_int
from pipeline.messages import printable

_NUMERAL = re.compile("[〇一二三四五六七八九十百千]+")
_TOKEN = re.compile(r"\d{1,9}|.")
# Which amending law a 附則 belongs to: 附則(平成二年三月四日法律第五号)
_AMENDING_LAW = re.compile(r"(?<=^附則)\(.*?\)")
# A piece of a provision is shown with the rest of it: 第五条ただし書
_PORTION = re.compile("(本文|ただし書き?|但書|前段|後段|柱書き?|各号)$")
# An article by its numbers alone: 27, 27の2 or 27-2
_BARE_NUMBER = re.compile(r"(\d+)((?:[-の]\d+)*)")
_SUGGESTIONS = 5

_Key = tuple[int | str, ...]


def cited_paragraphs(law: Law, citation: str) -> list[Paragraph]:
    """The paragraphs under the cited provision, or the one that holds a cited item."""
    provisions = _find(law, citation)
    parents = {each.provision_id: each.parent_id for each in law.provisions}
    paragraph_ids = {paragraph.paragraph_id for paragraph in law.paragraphs}
    wanted: set[str | None] = set()
    for provision in provisions:
        holder: str | None = provision.provision_id
        while "item" in provision.level and holder and holder not in paragraph_ids:
            holder = parents[holder]
        wanted.add(holder or provision.provision_id)
    for provision in law.provisions:  # Parents come before their children.
        if provision.parent_id in wanted:
            wanted.add(provision.provision_id)
    return [paragraph for paragraph in law.paragraphs if paragraph.paragraph_id in wanted]


def _find(law: Law, citation: str) -> list[Provision]:
    if by_id := [each for each in law.provisions if each.provision_id == citation]:
        return by_id
    if bare := _BARE_NUMBER.fullmatch(citation):
        typed = _key(f"{bare[1]}条{bare[2].replace('-', 'の')}")
    else:
        typed = _key(_PORTION.sub("", citation))
    keyed = [(_key(each.citation), each) for each in law.provisions]
    for key in (typed, _without_first_paragraph(typed)):
        if found := [each for other, each in keyed if other == key]:
            return found
    if found := [each for _, each in keyed if _is_deleted_with(each, typed)]:
        return found
    keyed.sort(key=lambda pair: _distance(typed, pair[1].citation))
    nearest = list(dict.fromkeys(each.citation for _, each in keyed if each.citation))
    lines = [f"{law.title or 'This law'} has no {citation}. The nearest citations:"]
    raise UsageError("\n  ".join(map(printable, lines + nearest[:_SUGGESTIONS])))


def _key(citation: str) -> _Key:
    """The same for 第二十七条の二第一項, 第２７条の２第１項 and 27条の2 1項."""
    text = unicodedata.normalize("NFKC", citation).replace("第", " ")
    text = _NUMERAL.sub(lambda match: _digits(match[0]), text)
    text = re.sub(r"ノ(?=\d)", "の", text)
    tokens = [token for token in _TOKEN.findall(text) if not token.isspace()]
    return tuple(int(token) if token.isdecimal() else token for token in tokens)


def _digits(numeral: str) -> str:
    try:
        return str(to_int(numeral))
    except ValueError:
        return numeral


def _without_first_paragraph(key: _Key) -> _Key:
    """An article with one paragraph is cited without 第一項, but people type it."""
    for at in range(1, len(key)):
        if key[at : at + 2] == (1, "項"):
            return key[:at] + key[at + 2 :]
    return key


def _is_deleted_with(provision: Provision, key: _Key) -> bool:
    """Whether the key is one of a main provision's deleted articles: 第五条から第八条まで　削除"""
    span = re.fullmatch(r"(\d+):(\d+)", provision.num)
    match key:
        case (int(number), "条") if span and provision.level == "article":
            return provision.division == "main" and int(span[1]) <= number <= int(span[2])
    return False


def _distance(typed: _Key, citation: str) -> tuple[int, int, int]:
    """Nearest is the longest shared beginning, then the same units, then the closest number."""
    if "(" not in typed[2:3]:
        citation = _AMENDING_LAW.sub("", unicodedata.normalize("NFKC", citation))
    other = _key(citation)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(typed, other, strict=False))))
    match typed[shared:], other[shared:]:
        case (int(one), *_), (int(another), *_):
            gap = abs(one - another)
        case _:
            gap = 0
    return -shared, _units(other) != _units(typed), gap


def _units(key: _Key) -> list[str]:
    return [token for token in key if isinstance(token, str)]

"""Words, parts of speech and bunsetsu. The paper has them from CaboCha; here they are UniDic's."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import fugashi
import unidic_lite

from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.syntax.normalising import usual_forms

_FUNCTION_WORDS = ("助詞", "助動詞", "接尾辞")
_NOUN_LIKE = ("名詞", "接尾辞")


class Word(NamedTuple):
    surface: str
    pos: str
    bunsetsu: str  # B for the first word of a bunsetsu, else I
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.surface)


class Span(NamedTuple):
    """A part, by the positions of its first and last word."""

    first: int
    last: int
    type: str


@lru_cache(maxsize=8192)  # Cross-validation meets each sentence once for every fold and model.
def words_of(sentence: str) -> tuple[Word, ...]:
    text = usual_forms(sentence)
    words: list[Word] = []
    for node in _tagger()(text):
        pos = "-".join(node.feature[:2])
        begins = not words or _begins_bunsetsu(words[-1].pos, pos)
        start = text.index(node.surface, words[-1].end if words else 0)
        words.append(Word(node.surface, pos, "B" if begins else "I", start))
    return tuple(words)


def labelled_spans(paragraph: Paragraph, sentence: int) -> Iterator[tuple[Span, int]]:
    """A sentence's parts with their layers, but for the rare part with an edge inside a word."""
    words = words_of(paragraph.sentences[sentence].text)
    firsts = {word.start: at for at, word in enumerate(words)}
    lasts = {word.end: at for at, word in enumerate(words)}
    for part in paragraph.parts:
        if part.sentence == sentence and part.start in firsts and part.end in lasts:
            yield Span(firsts[part.start], lasts[part.end], part.type), part.layer


def window(name: str, values: Sequence[str]) -> list[list[str]]:
    """For each position, the values up to two places from it, and their pairs with its own."""
    padded = ["<s>", "<s>", *values, "</s>", "</s>"]
    return [
        [
            *(f"{name}{offset}={padded[at + offset]}" for offset in range(-2, 3)),
            f"{name}-1,0={padded[at - 1]}|{padded[at]}",
            f"{name}0,1={padded[at]}|{padded[at + 1]}",
        ]
        for at in range(2, len(values) + 2)
    ]


def word_features(words: Sequence[Word], feature_set: str) -> list[list[str]]:
    """Each word's features in a set such as W+B (W: word, P: part of speech, B: bunsetsu)."""
    columns = {
        "W": [word.surface for word in words],
        "P": [word.pos for word in words],
        "B": [word.bunsetsu for word in words],
    }
    windows = [window(name, columns[name]) for name in feature_set.split("+")]
    return [[feature for row in rows for feature in row] for rows in zip(*windows, strict=True)]


def _begins_bunsetsu(before: str, pos: str) -> bool:
    """A bunsetsu is a compound content word with what follows it: 資料を｜貸し出した｜ときは、"""
    if before.startswith(("接頭辞", "補助記号-括弧開")):
        return False
    if pos.startswith("補助記号"):
        return pos == "補助記号-括弧開"
    if pos.startswith(_FUNCTION_WORDS):
        return False
    if pos.endswith("非自立可能"):  # 記載する, なければならない, but 館を｜する
        return before.startswith(("助詞-格助詞", "助詞-係助詞", "補助記号"))
    return not (before.startswith(_NOUN_LIKE) and pos.startswith(("名詞", "接頭辞")))


@cache
def _tagger() -> fugashi.Tagger:
    return fugashi.Tagger(f'-d "{unidic_lite.DICDIR}" -r "{unidic_lite.DICDIR}/mecabrc"')

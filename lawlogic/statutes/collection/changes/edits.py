"""What differs between two wordings of a paragraph, and whether that only follows a renumbering."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawlogic.statutes.collection.changes.alignment import Alignment
from lawlogic.statutes.collection.changes.editions import Cited, Edition, Line, Unit
from lawlogic.statutes.collection.changes.wording import (
    CITED,
    differences,
    one_spelling,
    plain,
    words_and_citations,
)
from lawlogic.statutes.syntax.lexicon import NUMERAL

WORDS, SPELLING, RENUMBERING, UNCHECKED = "words", "spelling", "renumbering", "unchecked"

_NUMBER = re.compile(f"(?:第{NUMERAL}|[前次同]|この)([編章節款目条項号])(?:の{NUMERAL})*|[ァ-ン]")

_Target = tuple[str, str | None]  # a provision's id, and any portion of it


class Token(NamedTuple):
    key: str
    sentence: int
    start: int
    end: int


class Edit(NamedTuple):
    """`kind` is UNCHECKED for a new number in a citation that leads out of the two versions."""

    kind: str
    old: Sequence[Token]
    new: Sequence[Token]


def edits(alignment: Alignment, old: Unit, new: Unit) -> Iterator[Edit]:
    for before, after in alignment.lines(old):
        if before and after and before.plain == after.plain:
            continue
        olds, news = _tokens(old, before), _tokens(new, after)
        changed = differences([t.key for t in olds], [t.key for t in news])
        for gone, come in changed:
            pair = olds[gone.start : gone.stop], news[come.start : come.stop]
            respelt = _spelling(olds, gone) == _spelling(news, come)
            yield Edit(SPELLING if respelt else WORDS, *pair)
        kept = (
            _without(olds, [gone for gone, _ in changed]),
            _without(news, [come for _, come in changed]),
        )
        for a, b in zip(*kept, strict=True):
            if a.key == CITED and _words(old, a) != _words(new, b):
                yield Edit(_citation_edit(alignment, (old, a), (new, b)), [a], [b])


def _tokens(unit: Unit, line: Line | None) -> list[Token]:
    return [
        Token(word.key, at, word.start, word.end)
        for at in (line.sentences if line else ())
        for word in words_and_citations(unit.paragraph.sentences[at].text)
    ]


def _spelling(tokens: Sequence[Token], stretch: range) -> str:
    """With the word before, since 行なう is two."""
    return one_spelling("".join([t.key for t in tokens[max(stretch.start - 1, 0) : stretch.stop]]))


def _without(tokens: Sequence[Token], stretches: Sequence[range]) -> list[Token]:
    left_out = {at for stretch in stretches for at in stretch}
    return [token for at, token in enumerate(tokens) if at not in left_out]


def _words(unit: Unit, token: Token) -> str:
    return plain(unit.paragraph.sentences[token.sentence].text[token.start : token.end])


def _citation_edit(alignment: Alignment, old: tuple[Unit, Token], new: tuple[Unit, Token]) -> str:
    before, after = _cited(*old), _cited(*new)
    if not (before and after):  # 国道第九号 only looks like a citation.
        return WORDS
    if all(each.target_provision_id for each in [*before, *after]):
        return RENUMBERING if _follows(alignment, before, after) else WORDS
    # Another law's numbers are not at hand, but a renumbering keeps a list's shape.
    was, now = (_NUMBER.sub(r"\1", _words(*side)) for side in (old, new))
    both_lead_here = all(any(each.target_provision_id for each in side) for side in (before, after))
    if was != now or (both_lead_here and not _follows(alignment, before, after)):
        return WORDS
    return UNCHECKED


def _cited(unit: Unit, token: Token) -> list[Cited]:
    cited = unit.cited.get(token.sentence, ())
    return [each for each in cited if each.start_char < token.end and token.start < each.end_char]


def _follows(alignment: Alignment, before: Sequence[Cited], after: Sequence[Cited]) -> bool:
    """Whether the same provisions are cited. A range that takes in a new one is not the same."""
    olds, news = _targets(alignment.old, before), _targets(alignment.new, after)
    moved = {each: (alignment.successors.get(each[0], ""), each[1]) for each in olds}
    # 第五条 becomes 第五条第一項 when the article gains a second paragraph.
    rest = _paragraphs(alignment.old, {each for each in olds if moved[each] not in news})
    return {(alignment.successors.get(name), portion) for name, portion in rest} == _paragraphs(
        alignment.new, news - set(moved.values())
    )


def _targets(edition: Edition, cited: Sequence[Cited]) -> set[_Target]:
    return {
        (each.target_provision_id, each.portion)
        for each in cited
        if each.target_provision_id and each.target_provision_id not in edition.deleted
    }


def _paragraphs(edition: Edition, targets: set[_Target]) -> set[_Target]:
    return {
        (each, portion)
        for name, portion in targets
        for each in [unit.name for unit in edition.units_under(name)] or [name]
    }

"""A table's sentences as a grid. Each sentence knows its column, and the rows follow from those."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lawlogic.statutes.law import Sentence


class Cell(NamedTuple):
    """With no sentences, it stands for cells that are empty, or merged with others."""

    sentences: list[int]
    width: int = 1


def stretches(sentences: Sequence[Sentence]) -> Iterator[tuple[bool, list[int]]]:
    """Whether each run of sentences is a table's, and their indexes."""
    for in_table, run in groupby(range(len(sentences)), lambda at: sentences[at].column > 0):
        yield in_table, list(run)


def grid(sentences: Sequence[Sentence], indexes: Sequence[int]) -> list[list[Cell]]:
    """A row ends where the next sentence is further left. Sentences of one column share a cell."""
    columns = sorted({sentences[at].column for at in indexes})
    places = {column: place for place, column in enumerate(columns)}
    rows: list[dict[int, list[int]]] = []
    last = len(columns)
    for at in indexes:
        place = places[sentences[at].column]
        if place < last or len(columns) == 1:
            rows.append({})
        rows[-1].setdefault(place, []).append(at)
        last = place
    return [list(_filled(row, len(columns))) for row in rows]


def _filled(row: dict[int, list[int]], width: int) -> Iterator[Cell]:
    done = 0
    for place, sentences in row.items():
        if place > done:
            yield Cell([], place - done)
        yield Cell(sentences)
        done = place + 1
    if width > done:
        yield Cell([], width - done)

"""Tables of figures in Markdown, for every evaluation."""

from collections.abc import Iterable, Sequence

from tabulate import tabulate


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table of figures, named in its first column, that is also aligned as plain text."""
    cells = [[cell(value) for value in row] for row in rows]
    sides = ["left", *["right"] * (len(header) - 1)] if cells else None
    return tabulate(cells, header, "pipe", disable_numparse=True, colalign=sides)


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "-" if value is None else str(value)

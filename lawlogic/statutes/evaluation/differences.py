"""Where an analysis differs from the labels, in bracket notation."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, product

from lawlogic.statutes.evaluation.scoring import groups
from lawlogic.statutes.labels.label import Label
from lawlogic.statutes.labels.notation import label_lines
from lawlogic.statutes.law import Paragraph

# For each paragraph, its name and its differing lines.
Errors = Sequence[tuple[str, Sequence[tuple[str, str]]]]

_EDGE = re.compile(r"\[\w+:\S+ |\]")


def differing_lines(gold: Paragraph, predicted: Paragraph) -> list[tuple[str, str]]:
    """Each line on which the two differ, as labelled and as predicted."""
    renumbered = replace(Label.of(predicted), structures=_in_gold_order(gold, predicted))
    pairs = zip(label_lines(Label.of(gold)), label_lines(renumbered), strict=True)
    return [(left, right) for left, right in pairs if left != right]


def markdown(errors: Errors) -> str:
    blocks = [f"# {len(errors):,} paragraphs differ from their labels"]
    for name, lines in errors:
        cells = [[re.sub(r"[\\|*_<`]", r"\\\g<0>", line) for line in pair] for pair in lines]
        rows = [["Labelled", "Predicted"], ["---", "---"], *cells]
        blocks += [f"## {name}", "\n".join(f"| {left} | {right} |" for left, right in rows)]
    return "\n\n".join(blocks) + "\n"


def print_side_by_side(errors: Errors) -> None:
    """Two columns, in which the brackets that the other side lacks stand out."""
    from rich.cells import chop_cells
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    console = Console()
    width = max((console.width - 7) // 2, 10)

    def marked(line: str, other: str) -> Text:
        shared = {(at, edge) for at, edge, _ in _edges(other)}
        text = Text(line)
        for at, edge, span in _edges(line):
            text.stylize("dim" if (at, edge) in shared else "bold reverse", *span)
        # Left to wrap at spaces, each part's text would be cut off from its type.
        return Text("\n").join(
            text.divide(list(accumulate(map(len, chop_cells(line, width))))[:-1])
        )

    for name, lines in errors:
        columns = [Column(title, width=width) for title in ("Labelled", "Predicted")]
        table = Table(*columns, title=Text(name), show_lines=True)
        for left, right in lines:
            table.add_row(marked(left, right), marked(right, left))
        console.print(table, "")


def _edges(line: str) -> list[tuple[int, str, tuple[int, int]]]:
    """Each bracket: its offset in the bare text, itself, and its span in the line."""
    edges, markup = [], 0
    for match in _EDGE.finditer(line):
        edges.append((match.start() - markup, match[0], match.span()))
        markup += len(match[0])
    return edges


def _in_gold_order(gold: Paragraph, predicted: Paragraph) -> tuple[tuple[int, ...], ...]:
    """Each predicted structure at the place of the labelled one most like it.

    Otherwise one structure too many would shift every later id, and every later line would differ.
    """
    labelled, found = groups(gold), groups(predicted)

    def likeness(pair: tuple[int, int]) -> float:
        left, right = labelled[pair[0]], found[pair[1]]
        return len(left & right) / len(left | right)

    left_over = dict(enumerate(structure.parts for structure in predicted.structures))
    placed: list[tuple[int, ...]] = [()] * len(labelled)
    for place, index in sorted(product(range(len(placed)), left_over), key=likeness, reverse=True):
        if not placed[place] and index in left_over:
            placed[place] = left_over.pop(index)
    return (*placed, *left_over.values())

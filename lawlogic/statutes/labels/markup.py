"""What the bracket notation and the paper's XML share: parts inline, and structures by id."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lawlogic.statutes.labels.label import Label, Mark

HEADING = ("law_id", "paragraph_index", "citation", "sha256")
TEXT_CHANGED = (
    "the text of this paragraph was changed, and no longer has its sha256: "
    "restore the text, or delete sha256= if the change is meant"
)

_IDS = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?")

# A part that opens, with its ids; a run of text; or None for a part that closes.
Piece = tuple[Mark, list[int]] | str | None


def heading_of(label: Label) -> dict[str, str]:
    return {key: str(value) for key in HEADING if (value := getattr(label, key)) not in (None, "")}


def sentence_pieces(label: Label) -> Iterator[list[Piece]]:
    """Each sentence as its text and the edges of its parts, in order."""
    ids: list[list[int]] = [[] for _ in label.marks]
    for id_, structure in enumerate(label.structures, 1):
        for index in structure:
            ids[index].append(id_)
    edges: dict[int, list[tuple[int, int, int, int]]] = defaultdict(list)
    for index, mark in enumerate(label.marks):
        edges[mark.sentence] += [(mark.start, 1, -mark.end, index), (mark.end, 0, 0, index)]
    for number, sentence in enumerate(label.sentences):
        pieces: list[Piece] = []
        done = 0
        for at, opens, _, index in sorted(edges[number]):
            pieces += [sentence.text[done:at], (label.marks[index], ids[index]) if opens else None]
            done = at
        yield [piece for piece in [*pieces, sentence.text[done:]] if piece != ""]


def parse_ids(text: str) -> list[int]:
    """The ids in `1,3-5`."""
    ids: list[int] = []
    for item in re.split(r"[,，、;\s]+", text.strip()):
        match = _IDS.fullmatch(item)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise ValueError(f"{text!r} is not a list of structure ids, such as 1 or 1,3 or 1-4")
        ids += range(int(match[1]), int(match[2] or match[1]) + 1)
    return ids


def structures_by_id(ids_of_parts: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    members = defaultdict(set)
    for index, ids in enumerate(ids_of_parts):
        for id_ in ids:
            members[id_].add(index)
    return tuple(tuple(sorted(members[id_])) for id_ in sorted(members))

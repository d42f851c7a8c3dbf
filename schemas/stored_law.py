"""A `Law` rebuilt from its rows: the inverse of `schemas.statute_rows`."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

from lawlogic.errors import Failure
from lawlogic.statutes.findings import (
    Clause,
    Condition,
    Definition,
    Link,
    Pinpoint,
    Reference,
    Route,
    Rule,
    Sanction,
    Span,
    Step,
)
from lawlogic.statutes.law import Law, Paragraph, Part, Provision, Sentence, Structure

Row = dict[str, Any]
T = TypeVar("T")

# What the structs in a column, or in a struct's field, stand for
_STRUCTS: dict[str, type] = {
    "conditions": Condition,
    "routes": Route,
    "sanction": Sanction,
    "steps": Step,
    **dict.fromkeys(["topic_spans", "effect_spans"], Span),
    **dict.fromkeys(["target_address", "target_last_address"], Pinpoint),
}


def load_law(rows: Callable[[str], list[Row]]) -> Law:
    """`rows` gives the law's rows in the table of that name."""
    provisions = _build(Provision, rows("provisions"))
    citations = {provision.provision_id: provision.citation for provision in provisions}
    failures, parts, structures = (
        _by_paragraph(rows(table)) for table in ("failures", "parts", "structures")
    )
    paragraphs = tuple(
        Paragraph(
            key,
            citations[key],
            _build(Sentence, sentences),
            sentences[0]["tagged"],
            *_parts_and_structures(parts[key], structures[key]),
            failure=next(iter(_build(Failure, failures[key])), None),
        )
        for key, sentences in _by_paragraph(rows("sentences")).items()
    )
    contents = {
        "provisions": provisions,
        "paragraphs": paragraphs,
        "rules": _build(Rule, rows("rules")),
        "links": _build(Link, rows("links")),
        "definitions": _build(Definition, rows("definitions")),
        "references": _build(Reference, rows("references")),
    }
    return _build(Law, [row | contents for row in rows("documents")])[0]


def _parts_and_structures(
    parts: list[Row], structures: list[Row]
) -> tuple[tuple[Part, ...], tuple[Structure, ...]]:
    indexes = {row["part_id"]: index for index, row in enumerate(parts)}
    for row in parts:
        row.update(sentence=row["sentence_index"], start=row["start_char"], end=row["end_char"])
        row["parent"] = indexes.get(row["parent_part_id"])
    for row in structures:
        row["parts"] = [indexes[part_id] for part_id in row["part_ids"]]
    return _build(Part, parts), _build(Structure, structures)


def condition_tree(nodes: list[Row]) -> Clause | None:
    children: dict[int | None, list[Clause]] = defaultdict(list)  # each from the last to the first
    for at, node in reversed(list(enumerate(nodes))):
        clause = Clause(node["op"], _build(Span, node["spans"]), tuple(children[at][::-1]))
        children[node["parent"]].append(clause)
    return next(iter(children[None]), None)


def _by_paragraph(rows: list[Row]) -> dict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row["paragraph_id"]].append(row)
    return grouped


def _build(kind: type[T], rows: list[Row]) -> tuple[T, ...]:
    """A dataclass for each row. A field that is newer than the table keeps its default."""
    known = {field.name for field in fields(kind)}  # type: ignore[arg-type]
    names = known.intersection(*rows[:1])
    return tuple(kind(**{name: _frozen(name, row[name]) for name in names}) for row in rows)


def _frozen(name: str, value: Any) -> Any:
    if name == "condition_tree":
        return condition_tree(value)
    if isinstance(value, dict):
        return _build(_STRUCTS[name], [value])[0]
    if isinstance(value, list):
        return _build(_STRUCTS[name], value) if name in _STRUCTS else tuple(value)
    return value

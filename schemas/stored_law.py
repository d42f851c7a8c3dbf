"""A `Law` rebuilt from its rows: the inverse of `schemas.statute_rows`."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

from lawlogic.errors import Failure
from lawlogic.statutes.findings import Condition, Definition, Link, Reference, Rule, Sanction
from lawlogic.statutes.law import Law, Paragraph, Part, Provision, Sentence, Structure

Row = dict[str, Any]
T = TypeVar("T")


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
        "rules": _build(Rule, [_with_nested_values(row) for row in rows("rules")]),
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


def _with_nested_values(rule: Row) -> Row:
    return rule | {
        "conditions": _build(Condition, rule["conditions"]),
        "sanction": rule["sanction"] and _build(Sanction, [rule["sanction"]])[0],
    }


def _by_paragraph(rows: list[Row]) -> dict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row["paragraph_id"]].append(row)
    return grouped


def _build(kind: type[T], rows: list[Row]) -> tuple[T, ...]:
    """A dataclass for each row. A field that is newer than the table keeps its default."""
    known = {field.name for field in fields(kind)}  # type: ignore[arg-type]
    names = known.intersection(*rows[:1])
    return tuple(kind(**{name: _frozen(row[name]) for name in names}) for row in rows)


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value

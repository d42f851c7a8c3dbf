"""Labels as JSON Lines: a paragraph a line, with its text or stand-off."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from lawlogic.statutes.labels.label import FORMAT_VERSION, Fault, Label, Mark, version_faults
from lawlogic.statutes.law import Sentence, text_hash

KIND = "structures"
_UNIT = re.compile(r"Paragraph|Item|Subitem(\d+)")
_NAMES = {str: "a string", int: "a whole number", list: "a list"}
_REQUIRED = object()


def parse(text: str) -> Iterator[Label | Fault]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if not isinstance(record, dict):
                raise ValueError("each line must be a JSON object")
            if faults := list(version_faults(record.get("format_version", 1), number)):
                yield from faults
                return
            if record.get("kind", KIND) != KIND:
                yield Fault(number, f"these are labels of {record['kind']}, not of {KIND}")
                return
            if "format_version" not in record or {"parts", "sentences", "sha256"} & set(record):
                yield _label(record, number)
        except json.JSONDecodeError as error:
            yield Fault(number, f"not one JSON object a line: {error.msg} at column {error.colno}")
        except (ValueError, RecursionError) as error:
            yield Fault(number, str(error))


def write(labels: Iterable[Label]) -> str:
    records = [{"format_version": FORMAT_VERSION, "kind": KIND}, *map(_record, labels)]
    return "".join(json.dumps(r, ensure_ascii=False, separators=(",", ":")) + "\n" for r in records)


def write_stand_off(labels: Iterable[Label]) -> str:
    return write(replace(label, sentences=(), citation="") for label in labels)


def unit_name(depth: int) -> str:
    """e-Gov's name for the element at this depth of a paragraph."""
    return ("Paragraph", "Item")[depth] if depth < 2 else f"Subitem{depth - 1}"


def unit_depth(unit: str) -> int:
    match = _UNIT.fullmatch(unit)
    if not match:
        raise ValueError(f"unknown unit {unit!r}; the units are Paragraph, Item, Subitem1…")
    return int(match[1]) + 1 if match[1] else int(unit == "Item")


def _label(record: dict[str, Any], line: int) -> Label:
    sentences = tuple(map(_sentence, _field(record, "sentences", list, [])))
    sha256 = _field(record, "sha256", str, None)
    if sentences:
        actual = text_hash(sentence.text for sentence in sentences)
        if sha256 not in (None, actual):
            raise ValueError(f"sha256 is {sha256}, but the hash of the sentences is {actual}")
        sha256 = actual
    elif not sha256:
        raise ValueError('a paragraph needs its "sentences", or their "sha256" for stand-off')
    marks = tuple(
        Mark(
            _field(part, "type", str),
            _field(part, "sentence", int),
            _field(part, "start", int),
            _field(part, "end", int),
            line,
        )
        for part in _field(record, "parts", list)
    )
    structures = _field(record, "structures", list)
    if not all(type(s) is list and all(type(i) is int for i in s) for s in structures):
        raise ValueError('each of "structures" must be a list of indexes into "parts"')
    return Label(
        sha256,
        sentences,
        marks,
        tuple(map(tuple, structures)),
        _field(record, "law_id", str, None),
        _field(record, "paragraph_index", int, None),
        _field(record, "citation", str, ""),
        line=line,
    )


def _sentence(record: Any) -> Sentence:
    return Sentence(
        _field(record, "text", str),
        unit_depth(_field(record, "unit", str, "Paragraph")),
        _field(record, "number", str, ""),
        _field(record, "column", int, 0),
    )


def _field(record: Any, name: str, kind: type, default: object = _REQUIRED) -> Any:
    if not isinstance(record, dict):
        raise ValueError(f'expected an object with "{name}", not {record!r:.40}')
    value = record.get(name)
    if value is None:
        if default is _REQUIRED:
            raise ValueError(f'"{name}" is missing')
        return default
    if kind is int and type(value) is float and value.is_integer():
        return int(value)  # pandas writes a column of integers with a gap in it as 3.0
    if type(value) is not kind:
        raise ValueError(f'"{name}" must be {_NAMES[kind]}, not {value!r:.40}')
    return value


def _record(label: Label) -> dict[str, Any]:
    record = {
        "law_id": label.law_id,
        "paragraph_index": label.paragraph_index,
        "citation": label.citation or None,
        "sha256": label.sha256,
        "sentences": [
            {"unit": unit_name(s.depth), "number": s.number, "column": s.column, "text": s.text}
            for s in label.sentences
        ]
        or None,
        "parts": [
            {"type": m.type, "sentence": m.sentence, "start": m.start, "end": m.end}
            for m in label.marks
        ],
        "structures": label.structures,
    }
    return {name: value for name, value in record.items() if value is not None}

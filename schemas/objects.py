"""Dataclasses from Arrow rows, a column at a time: the inverse of `schemas.columns.batch`."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar, get_args, get_type_hints

import pyarrow as pa

from lawlogic.frozen import quick
from schemas.stored_law import condition_tree

T = TypeVar("T")


def column_names(kind: type) -> tuple[str, ...]:
    return tuple(_fields(kind))


def objects(kind: type[T], rows: pa.RecordBatch) -> list[T]:
    """`kind` is a frozen dataclass with slots. Its fields' types say what the structs are."""
    return _built(kind, rows.column) if rows.num_rows else []


def _built(kind: type[T], column: Callable[[str], pa.Array]) -> list[T]:
    columns = [
        [condition_tree(nodes) for nodes in column(name).to_pylist()]
        if name == "condition_tree"
        else _values(column(name), inner)
        for name, inner in _fields(kind).items()  # type: ignore[arg-type]
    ]
    return list(map(_constructor(kind), *columns))


def _values(array: pa.Array, kind: Any) -> list[Any]:
    if array.null_count == len(array):
        return [None] * len(array)
    if isinstance(array, pa.ListArray):
        values, offsets = tuple(_values(array.flatten(), kind)), array.offsets.to_pylist()
        first = offsets[0]
        return [values[start - first : end - first] for start, end in pairwise(offsets)]
    if not isinstance(array, pa.StructArray):
        return array.to_pylist()
    if not array.null_count:
        return _built(kind, array.field)
    present = iter(_built(kind, array.drop_null().field))
    return [next(present) if valid else None for valid in array.is_valid().to_pylist()]


@cache
def _fields(kind: type) -> dict[str, type | None]:
    """Each field, with the dataclass that it holds, if any."""
    hints = get_type_hints(kind)
    return {
        name: next(filter(is_dataclass, (hints[name], *get_args(hints[name]))), None)  # type: ignore[misc]
        for name in (field.name for field in fields(kind))
    }


_constructor: Callable[[Any], Any] = cache(quick)

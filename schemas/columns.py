"""Schemas that describe themselves, and rows built a column at a time."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any

import pyarrow as pa

TEXT = pa.string()
TEXTS = pa.list_(TEXT)
INTEGER = pa.int32()
NUMBER = pa.float64()
FLAG = pa.bool_()


def column(name: str, kind: pa.DataType, description: str) -> pa.Field:
    return pa.field(name, kind, metadata={"description": description})


def table(description: str, *columns: pa.Field) -> pa.Schema:
    return pa.schema(columns, metadata={"description": description})


def description_of(described: pa.Field | pa.Schema) -> str:
    return described.metadata[b"description"].decode()


def batch(schema: pa.Schema, **columns: Sequence[Any]) -> pa.RecordBatch:
    """Rows from one list for each column of the schema."""
    arrays = [_array(columns[field.name], field.type) for field in schema]
    return pa.RecordBatch.from_arrays(arrays, schema=schema)


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """A struct is made from an object's attributes."""
    if isinstance(kind, pa.StructType):
        fields = list(kind)
        named = [(field.name, field.type) for field in fields]
        arrays = [_array([v and getattr(v, name) for v in values], each) for name, each in named]
        nulls = pa.array([value is None for value in values], FLAG)
        return pa.StructArray.from_arrays(arrays, fields=fields, mask=nulls)
    if values and isinstance(kind, pa.ListType) and isinstance(kind.value_type, pa.StructType):
        lists = [value or () for value in values]
        offsets = pa.array(list(accumulate(map(len, lists), initial=0)), INTEGER)
        return pa.ListArray.from_arrays(offsets, _array(list(chain(*lists)), kind.value_type), kind)
    return pa.array(values, kind)


DOCUMENT_ID = column(
    "document_id",
    TEXT,
    "The input's path below the INPUT that named it, with archive member and `#record`.",
)
SOURCE = column("source", TEXT, "The file as it was named, followed by the archive member.")

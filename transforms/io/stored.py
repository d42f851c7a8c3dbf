"""The first stage's tables as a `Collection`, read a few columns and rows at a time."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.compute as pc
from cachetools import LRUCache, cached

from lawlogic.statutes.collection.catalogue import Catalogue, Entry
from lawlogic.statutes.collection.library import Collection
from schemas.collection import folder_of
from schemas.layout import STATE
from schemas.objects import column_names, objects
from transforms.io import storage
from transforms.io.tables import Tables, read_row_group, reading_output

T = TypeVar("T")

CATALOGUE = f"{STATE}/catalogue.json"

_BYTES_KEPT = 72 * 2**20


def catalogue_text(tables: Tables, day: date, fingerprints: Mapping[str, str]) -> str:
    """All that the catalogue needs, in one file, so that no worker need open every shard."""
    fills = defaultdict(set)
    names = ["document_id", "law", "law_number"]
    for claims in tables.batches(folder_of("claims"), names):
        for key, *law in set(zip(*claims.to_pydict().values(), strict=True)):
            fills[key].add(tuple(law))
    rows = [
        row | {"fingerprint": fingerprints[key], "fills": sorted(fills[key], key=str)}
        for row in tables.scan("documents")
        if (key := row["document_id"])
    ]
    return json.dumps({"day": day, "documents": rows}, ensure_ascii=False, default=str)


def read_catalogue(text: str | bytes) -> Catalogue:
    stored = json.loads(text)
    for row in stored["documents"]:
        row["in_force_from"] = row["in_force_from"] and date.fromisoformat(row["in_force_from"])
    return Catalogue(map(Entry.of_row, stored["documents"]), date.fromisoformat(stored["day"]))


def open_collection(tables: Tables) -> Collection:
    path = f"{tables.path}/{CATALOGUE}"
    with reading_output(path):
        return Collection(read_catalogue(storage.read(path)), _Rows(tables).read)


@lru_cache(maxsize=1)
def shared_collection(output: str, shard_count: int, run: str) -> Collection:
    """The one that all of a process's steps use during a run."""
    return open_collection(Tables(output, shard_count))


class _Rows:
    """Keeps the columns last read of a shard, since its documents are asked for in turn."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        kept: Any = LRUCache(_BYTES_KEPT, lambda shard: shard[0].nbytes + 1024)
        self._shard = cached(kept, lock=Lock())(self._read_shard)

    def read(
        self, document_id: str, table: str, kind: type[T], where: Mapping[str, Iterable[Any]]
    ) -> list[T]:
        columns = tuple(dict.fromkeys(["document_id", *column_names(kind), *where]))
        found: list[T] = []
        for group in self._tables.row_groups(folder_of(table), document_id):
            rows, stretches = self._shard(*group, columns)
            if document_id not in stretches:
                continue
            rows = rows.slice(*stretches[document_id])
            for name, values in where.items():
                wanted = pa.array(list(values), rows[name].type)
                rows = rows.filter(pc.is_in(rows[name], wanted))
            found += objects(kind, rows)
        return found

    def _read_shard(
        self, path: str, group: int, columns: tuple[str, ...]
    ) -> tuple[pa.RecordBatch, dict[str, tuple[int, int]]]:
        table = read_row_group(path, group, columns).combine_chunks()
        (rows,) = table.to_batches() or [pa.RecordBatch.from_pylist([], table.schema)]
        return rows, stretches_of(rows["document_id"])


def stretches_of(ids: pa.Array) -> dict[str, tuple[int, int]]:
    """Where each id's run begins, and how long it is."""
    runs = pc.run_end_encode(ids)
    ends = runs.run_ends.to_pylist()
    places = zip(runs.values.to_pylist(), [0, *ends], ends, strict=False)
    return {name: (start, end - start) for name, start, end in places}

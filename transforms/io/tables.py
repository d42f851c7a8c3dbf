"""A shard's Parquet files, in both directions, and the manifest that marks them as done."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import feather

from lawlogic.errors import LawlogicError
from schemas.layout import DRAFT, DRAFT_SHARDS, SHARD_FILE, STATE, shard_file
from transforms.io import storage

SCRATCH = f"{STATE}/scratch"

Row = dict[str, Any]
Tally = Callable[[Mapping[str, pa.Table]], Mapping[str, int]]  # counts to add up for the whole run

# These can pass with no change to an input's fingerprint, so the next run tries again.
_PASSING_REASONS = frozenset({"unreadable", "damaged", "out_of_memory"})

_ROW_GROUP = 32_768


@dataclass(frozen=True, slots=True)
class Manifest:
    """Counts travel in these files, because not every runner has metrics."""

    key: str | None  # None if the next run should try the shard again
    sizes: dict[str, int]
    rows: dict[str, int]
    failed: list[str]  # the ids of inputs that failed whole
    reasons: dict[str, int]
    first_failures: list[dict[str, Any]]
    tally: dict[str, int]
    checksums: dict[str, int] = field(default_factory=dict)  # each file's CRC-32


class DamagedOutput(LawlogicError):
    """A file of an output folder cannot be read."""


class Tables:
    """The tables in a local or remote folder, whether or not its run has finished.

    Those of a draft are its own files, and the last output's for the shards that it keeps.
    """

    def __init__(self, folder: str, shard_count: int) -> None:
        self.path = storage.absolute(folder)
        self._shard_count = shard_count
        self._ranges = lru_cache(4096)(_document_ranges)
        # Enough for one shard of every table, whose documents are mostly asked for in turn.
        self._row_group = lru_cache(16)(read_row_group)
        self._in_draft = self.path.endswith(f"/{DRAFT}")
        self._paths = lru_cache(None)(self._list_paths)

    def scan(self, table: str, columns: Sequence[str] | None = None) -> Iterator[Row]:
        """Every row of a table, a shard after a shard."""
        for batch in self.batches(table, columns, 1000):
            yield from batch.to_pylist()

    def batches(
        self, table: str, columns: Sequence[str] | None = None, size: int = _ROW_GROUP
    ) -> Iterator[pa.RecordBatch]:
        for path in self.files(table):
            with _opened(path) as file:
                yield from file.iter_batches(size, columns=columns, use_threads=False)

    def files(self, table: str) -> list[str]:
        if not (paths := self._paths(table)):
            raise DamagedOutput(f"{self.path}/{table} is missing. Run the job again.")
        return list(paths.values())

    def rows(self, table: str, document_id: str) -> list[Row]:
        """One document's rows. It is quickest to ask for documents in the order of `scan`."""
        rows = []
        for path, number in self.row_groups(table, document_id):
            group = self._row_group(path, number)
            rows += group.filter(pc.equal(group["document_id"], document_id)).to_pylist()
        return rows

    def row_groups(self, table: str, document_id: str) -> list[tuple[str, int]]:
        """The file and number of each row group that may hold some of a document's rows."""
        path = self._path(table, shard_file(document_id, self._shard_count))
        return [
            (path, number)
            for number, ids in enumerate(self._ranges(path))
            if ids is None or ids[0] <= document_id <= ids[1]
        ]

    def shard(self, table: str, name: str) -> pa.Table:
        with _opened(self._path(table, name)) as file:
            return file.read(use_threads=False)

    def _path(self, table: str, name: str) -> str:
        path = f"{self.path}/{table}/{name}"
        return self._paths(table).get(name, path) if self._in_draft else path

    def _list_paths(self, table: str) -> dict[str, str]:
        with reading_output(f"{self.path}/{table}"):
            paths = {name: file.path for name, file in shard_files(self.path, table).items()}
        if not self._in_draft:
            return paths
        last = f"{self.path.removesuffix(DRAFT)}{table}"
        with reading_output(listed := f"{self.path}/{DRAFT_SHARDS}"):
            names = sorted(json.loads(storage.read(listed)))
        return {name: paths.get(name, f"{last}/{name}") for name in names}


@contextmanager
def reading_output(path: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError) as error:
        message = f"{path} is missing or damaged ({error}). Run the job again."
        raise DamagedOutput(message) from error


def manifest_path(output: str, manifests: str, shard_name: str) -> str:
    return f"{output}/{manifests}/{shard_name.removesuffix('.parquet')}.json"


def join_pieces(
    output: str, key: str, number: int, count: int, tables: Mapping[str, pa.Table]
) -> Mapping[str, pa.Table] | None:
    """Put aside one of a shard's pieces. Whoever finds all of them there gets the whole shard."""
    if count == 1:
        return tables
    paths = [f"{output}/{SCRATCH}/{key}.{each}.piece" for each in range(count)]
    # One row, with a whole table in each cell, so that a piece is one file.
    cells = {
        name: pa.ListArray.from_arrays([0, len(table)], table.to_struct_array().combine_chunks())
        for name, table in tables.items()
    }
    sink = pa.BufferOutputStream()
    feather.write_feather(pa.table(cells), sink)
    storage.write(paths[number], sink.getvalue().to_pybytes(), f"{output}/{SCRATCH}")
    if not all(map(storage.file_at, reversed(paths))):
        return None
    pieces = [feather.read_table(pa.BufferReader(storage.read(path))) for path in paths]
    return {
        name: pa.Table.from_batches(
            [pa.RecordBatch.from_struct_array(piece[name][0].values) for piece in pieces]
        ).replace_schema_metadata(table.schema.metadata)
        for name, table in tables.items()
    }


def with_kept_rows(
    stored: Tables,
    name: str,
    tables: Mapping[str, pa.Table],
    documents: Sequence[str],
    redone: Sequence[str],
) -> dict[str, pa.Table]:
    """A shard's tables, with the rows that its files have for the documents not redone."""
    order, replaced = (pa.array(ids, pa.string()) for ids in (documents, redone))
    merged = {}
    for table, new in tables.items():
        old = stored.shard(table, name).cast(new.schema)
        rows = pa.concat_tables(
            [new, old.filter(pc.invert(pc.is_in(old["document_id"], replaced)))]
        )
        merged[table] = rows.take(pc.sort_indices(pc.index_in(rows["document_id"], order)))
    return merged


def value_counts(tables: Mapping[str, pa.Table], table: str, column: str) -> dict[str, int]:
    """How often a column has each value, as a tally names them."""
    entries = tables[table][column].value_counts().to_pylist()
    return {f"{table}.{column}.{entry['values']}": entry["counts"] for entry in entries}


def write_shard(
    output: str,
    manifests: str,
    name: str,
    key: str,
    tables: Mapping[str, pa.Table],
    tally: Tally | None,
) -> None:
    """The last of the tables is that of failures. Writing a shard twice does no harm."""
    sizes, checksums = {}, {}
    for table, rows in tables.items():
        data = _parquet(rows.combine_chunks())
        storage.write(f"{output}/{table}/{name}", data, f"{output}/{SCRATCH}")
        sizes[table], checksums[table] = len(data), zlib.crc32(data)
    failures = [*tables.values()][-1].to_pylist()
    reasons = Counter(row["reason"] for row in failures)
    manifest = Manifest(
        key=key if _PASSING_REASONS.isdisjoint(reasons) else None,
        sizes=sizes,
        rows={table: rows.num_rows for table, rows in tables.items()},
        failed=[row["document_id"] for row in failures if row["paragraph_id"] is None],
        reasons=dict(reasons),
        first_failures=failures[:5],
        tally=dict(tally(tables)) if tally else {},
        checksums=checksums,
    )
    data = json.dumps(asdict(manifest)).encode()
    storage.write(manifest_path(output, manifests, name), data, f"{output}/{SCRATCH}")


def shard_files(output: str, table: str) -> dict[str, storage.File]:
    """The files of a table that lawlogic wrote, by name."""
    folder = f"{storage.absolute(output)}/{table}/"
    files = {file.path.removeprefix(folder): file for file in storage.files_below(folder)}
    return {name: file for name, file in files.items() if SHARD_FILE.fullmatch(name)}


@contextmanager
def _opened(path: str) -> Iterator[pq.ParquetFile]:
    with reading_output(path), storage.open_file(path) as file:
        yield pq.ParquetFile(file)


def _document_ranges(path: str) -> list[tuple[str, str] | None]:
    """Each row group's least and greatest `document_id`, which is every table's first column."""
    with _opened(path) as file:
        found = [file.metadata.row_group(n).column(0) for n in range(file.num_row_groups)]
        return [(s.min, s.max) if (s := c.statistics) and s.has_min_max else None for c in found]


def read_row_group(path: str, number: int, columns: Sequence[str] | None = None) -> pa.Table:
    with _opened(path) as file:
        return file.read_row_group(number, columns, use_threads=False)


def _parquet(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    # Statistics on document_id let a reader skip to one document's row groups.
    pq.write_table(
        table,
        sink,
        _ROW_GROUP,
        use_dictionary=["document_id"],  # The other columns compress as well without, and sooner.
        compression="zstd",
        write_statistics=["document_id"],
    )
    return sink.getvalue().to_pybytes()

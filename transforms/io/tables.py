"""A shard's Parquet files, in both directions, and the manifest that marks them as done."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import feather

from lawlogic.errors import LawlogicError
from schemas.layout import SHARD_FILE, STATE, shard_file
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


class DamagedOutput(LawlogicError):
    """A file of an output folder cannot be read."""


class Tables:
    """The tables in a local or remote folder, whether or not its run has finished."""

    def __init__(self, folder: str, shard_count: int) -> None:
        self.path = storage.absolute(folder)
        self._shard_count = shard_count
        # Enough for one shard of every table, whose documents are mostly asked for in turn.
        self._ranges = lru_cache(32)(_document_ranges)
        self._row_group = lru_cache(16)(_row_group)

    def scan(self, table: str, columns: Sequence[str] | None = None) -> Iterator[Row]:
        """Every row of a table, a shard after a shard."""
        if not (files := shard_files(self.path, table)):
            raise DamagedOutput(f"{self.path}/{table} is missing. Run the job again.")
        for each in files.values():
            with _opened(each.path) as file:
                for batch in file.iter_batches(1000, columns=columns, use_threads=False):
                    yield from batch.to_pylist()

    def rows(self, table: str, document_id: str) -> list[Row]:
        """One document's rows. It is quickest to ask for documents in the order of `scan`."""
        path = f"{self.path}/{table}/{shard_file(document_id, self._shard_count)}"
        rows = []
        for number, ids in enumerate(self._ranges(path)):
            if ids is None or ids[0] <= document_id <= ids[1]:
                group = self._row_group(path, number)
                rows += group.filter(pc.equal(group["document_id"], document_id)).to_pylist()
        return rows


@contextmanager
def reading_output(path: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DamagedOutput(
            f"{path} is missing or damaged ({error}). Run the job again, into an empty folder."
        ) from error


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


def write_shard(
    output: str,
    manifests: str,
    name: str,
    key: str,
    tables: Mapping[str, pa.Table],
    tally: Tally | None,
) -> None:
    """The last of the tables is that of failures. Writing a shard twice does no harm."""
    sizes = {}
    for table, rows in tables.items():
        data = _parquet(rows.combine_chunks())
        storage.write(f"{output}/{table}/{name}", data, f"{output}/{SCRATCH}")
        sizes[table] = len(data)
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


def _row_group(path: str, number: int) -> pa.Table:
    with _opened(path) as file:
        return file.read_row_group(number, use_threads=False)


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

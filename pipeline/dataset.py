"""A complete run's output folder, read one document at a time."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.formats import check_version
from lawlogic.statutes.law import Law
from schemas import FORMAT_VERSION
from schemas.layout import SHARD_FILE, SUMMARY, shard_file
from schemas.stored_law import load_law

Row = dict[str, Any]


class Dataset:
    """Opening one checks that its run finished, and that this program knows its format."""

    def __init__(self, folder: str) -> None:
        if "://" in folder:
            raise UsageError(f"{folder} is a URL. Copy the output folder to this machine first.")
        self.folder = Path(folder)
        if not self.folder.is_dir():
            raise UsageError(f"{folder} is not a folder. Name the --output of a run.")
        if not (self.folder / SUMMARY).is_file():
            raise LawlogicError(
                f"{folder} has no {SUMMARY}: it is not the output of `lawlogic parse` or "
                "`lawlogic summarise`, or that run has not finished."
            )
        self.summary = _read_summary(self.folder / SUMMARY)
        self._open: dict[str, _TableFile] = {}

    @property
    def holds_judgments(self) -> bool:
        return "judgments" in self.summary["rows"]

    def scan(self, table: str, columns: list[str] | None = None) -> Iterator[Row]:
        """Every row of a table, a shard after a shard."""
        for path in sorted((self.folder / table).iterdir()):
            if SHARD_FILE.fullmatch(path.name):
                with _reading(path), pq.ParquetFile(path) as file:
                    for batch in file.iter_batches(1000, columns=columns):
                        yield from batch.to_pylist()

    def rows(self, table: str, document_id: str) -> list[Row]:
        """One document's rows. It is quickest to ask for documents in the order of `scan`."""
        path = self.folder / table / shard_file(document_id, self.summary["shards"])
        with _reading(path):
            if table not in self._open or self._open[table].path != path:
                self._open[table] = _TableFile(path)
            return self._open[table].rows(document_id)

    def law(self, document_id: str) -> Law:
        return load_law(lambda table: self.rows(table, document_id))


class _TableFile:
    """A Parquet file of which one row group at most is in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = pq.ParquetFile(path)
        self._last: tuple[int, pa.Table] | None = None
        self._groups: dict[str, list[tuple[int, pa.Scalar]]] = defaultdict(list)
        for group in range(self._file.num_row_groups):
            for document_id in self._file.read_row_group(group, ["document_id"])[0].unique():
                self._groups[document_id.as_py()].append((group, document_id))

    def rows(self, document_id: str) -> list[Row]:
        rows = []
        for group, scalar in self._groups.get(document_id, ()):
            if self._last is None or self._last[0] != group:
                self._last = group, self._file.read_row_group(group)
            table = self._last[1]
            rows += table.filter(pc.equal(table["document_id"], scalar)).to_pylist()
        return rows


def _read_summary(path: Path) -> dict[str, Any]:
    with _reading(path):
        summary = json.loads(path.read_bytes())
        check_version(path.parent, summary["format_version"], FORMAT_VERSION)
        return {key: summary[key] for key in ("rows", "shards", "settings")}


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise LawlogicError(
            f"{path} is missing or damaged ({error}). Run the job again, into an empty folder."
        ) from error

"""DuckDB on an output folder, with each table as a view."""

import glob
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from lawlogic.errors import LawlogicError, UsageError
from pipeline.dataset import Dataset, Row
from pipeline.messages import note, printable
from pipeline.views.export import as_text, replacing, write_csv, write_jsonl
from schemas.collection import TABLES
from transforms.io import storage

_ALIASES = {"refs": "references"}  # REFERENCES is a keyword
_NO_TABLE = re.compile(r'Table with name "?(\w+)"? does not exist')
# DuckDB answers these with a count, or an empty table.
_GIVE_NO_ROWS = [getattr(duckdb.StatementType, name) for name in ("CREATE", "SET", "COPY", "DROP")]
_BATCH = 10_000
_ROWS_IN_TERMINAL = 100


@contextmanager
def answer(output: Dataset, sql: str) -> Iterator[pa.RecordBatchReader | None]:
    """The rows of the last statement, or None if it has none to give."""
    with tempfile.TemporaryDirectory() as scratch:
        # A missing extension is an error, and no reason to go to the network.
        settings = {"autoinstall_known_extensions": False, "temp_directory": scratch}
        try:
            with duckdb.connect(config=settings) as database:  # type: ignore[arg-type]
                _add_views(database, output, sql, scratch)
                last = [statement.type for statement in database.extract_statements(sql)][-1:]
                result = database.sql(sql)
                if result is None or last[0] in _GIVE_NO_ROWS:
                    yield None
                else:  # Selecting again gives each of two columns with one name its own.
                    yield pa.RecordBatchReader.from_stream(result.select("*"))
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise LawlogicError(str(error)) from error
        except (duckdb.Error, pa.ArrowException) as error:
            if (missing := _NO_TABLE.search(str(error))) and missing[1].lower() in TABLES:
                output.require(missing[1].lower())
            raise UsageError(str(error)) from error


def _add_views(
    database: duckdb.DuckDBPyConnection, output: Dataset, sql: str, scratch: str
) -> None:
    """They have their own schema, so that a query may make a view of the same name."""
    database.execute("CREATE SCHEMA lawlogic; SET search_path = 'main,lawlogic'")
    words = set(re.findall(r"\w+", sql.lower(), re.ASCII))
    for view, table in {**{name: name for name in output.summary["rows"]}, **_ALIASES}.items():
        if table not in output.summary["rows"] or not view.isidentifier():
            continue
        if not storage.is_url(output.path):
            paths = output.files(table)
        elif view in words:
            paths = [
                _fetched(p, f"{scratch}/{view}.{n}") for n, p in enumerate(output.files(table))
            ]
        else:
            continue
        files = ", ".join("'" + glob.escape(path).replace("'", "''") + "'" for path in paths)
        database.execute(
            f'CREATE VIEW lawlogic."{view}" AS FROM read_parquet([{files}], hive_partitioning = 0)'
        )


def _fetched(url: str, path: str) -> str:
    with storage.open_file(url) as remote, open(path, "wb") as local:
        shutil.copyfileobj(remote, local)
    return path


def write_answer(batches: pa.RecordBatchReader, path: str, kind: str) -> None:
    if kind == ".csv":
        write_csv(path, batches.schema.names, _rows(batches))
    elif kind == ".jsonl":
        write_jsonl(path, _rows(batches))
    else:
        with replacing(path) as temporary, pq.ParquetWriter(temporary, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)


def print_answer(batches: pa.RecordBatchReader) -> None:
    """A terminal gets the first rows as a table, and a pipe all of them, separated by tabs."""
    names = list(map(printable, batches.schema.names))
    rows = ([printable(as_text(value)) for value in row.values()] for row in _rows(batches))
    if not sys.stdout.isatty():
        print(*names, sep="\t")
        sys.stdout.writelines("\t".join(row) + "\n" for row in rows)
        return
    table = Table(*[Column(Text(name), overflow="fold") for name in names], box=box.SIMPLE_HEAD)
    for row in islice(rows, _ROWS_IN_TERMINAL):
        table.add_row(*map(Text, row))
    Console().print(table)
    if next(rows, None):
        note(f"These are the first {_ROWS_IN_TERMINAL} rows. A pipe or --output gets them all.")


def _rows(batches: pa.RecordBatchReader) -> Iterator[Row]:
    for batch in batches:
        for start in range(0, len(batch), _BATCH):
            yield from batch.slice(start, _BATCH).to_pylist()

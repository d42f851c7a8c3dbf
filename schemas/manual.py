"""Prints docs/tables.md: `python -m schemas.manual > docs/tables.md`."""

from collections.abc import Iterator, Mapping

import pyarrow as pa

from schemas import FORMAT_VERSION, collection, judgments, statutes
from schemas.columns import description_of
from schemas.failures import FAILURES

_INTRODUCTION = f"""\
# Tables

<!-- Generated from schemas/ by `python -m schemas.manual > docs/tables.md`. -->

This is format version {FORMAT_VERSION}. Each table is a folder of Parquet files that pyarrow,
DuckDB, pandas and Spark read as it is, even when it has no rows:

```python
pandas.read_parquet("out/rules")
duckdb.sql("SELECT * FROM 'out/rules/*.parquet'")
```

Every id but `document_id` is unique only within its document, so join on both. A document's rows
lie together and in reading order, in files of the same name in every table. `references`,
`column` and `group` are SQL keywords: quote them as names.

| Beside the tables | What it holds |
|---|---|
| `summary.json` | Written last, so it marks a complete run. Its keys are below. |
| `evaluation.json`, `evaluation.md` | From `parse`: coverage, how much was linked, the \
spread of confidence, the model card's scores and, with `--labels`, accuracy on \
the paragraphs that match by hash. |
| `_lawlogic/` | What a rerun needs in order to skip finished work. Its form is private. |

| Key of `summary.json` | Meaning |
|---|---|
| `format_version`, `lawlogic` | The versions of the format and of the program. |
| `command`, `settings`, `runner` | What was run. |
| `as_of` | The day taken as today, which decides what is in force; null for `summarise`. |
| `model` | Its `folder`, null for the shipped one, and a `fingerprint` of its weights. |
| `started`, `seconds` | When, in UTC, and for how long. |
| `inputs` | How many were `found` and `failed`, and the files `passed_over`, by kind. |
| `rows` | The number in each table. |
| `failures` | Their counts `by_reason`, and five `examples`. |
| `changes`, `first_run` | The documents `added`, `changed`, `removed` and `newly_failed` since \
the last complete run, and whether there was none. |
| `shards`, `shards_processed`, `shards_kept` | How many the inputs are divided into; of those \
with inputs, how many this run did and how many were already done. |
| `collection_shards_processed`, `collection_shards_kept` | The same for the second stage of \
`parse`. |"""

_TYPE_NAMES = {"double": "float64", "date32[day]": "date"}


def manual() -> str:
    groups = {
        "Tables of `lawlogic parse`": statutes.TABLES | collection.TABLES,
        "Tables of `lawlogic summarise`": judgments.TABLES,
        "Tables of both": {"failures": FAILURES},
    }
    sections = [text for title, tables in groups.items() for text in _sections(title, tables)]
    return "\n\n".join([_INTRODUCTION, *sections]) + "\n"


def _sections(title: str, tables: Mapping[str, pa.Schema]) -> Iterator[str]:
    yield f"## {title}"
    for name, schema in tables.items():
        yield f"### {name}"
        yield description_of(schema)
        rows = [f"| `{f.name}` | {_type_name(f.type)} | {description_of(f)} |" for f in schema]
        yield "\n".join(["| Column | Type | Meaning |", "|---|---|---|", *rows])


def _type_name(kind: pa.DataType) -> str:
    if pa.types.is_list(kind):
        return f"list of {_type_name(kind.value_type)}"
    if pa.types.is_struct(kind):
        return "{" + ", ".join(f"{field.name}: {_type_name(field.type)}" for field in kind) + "}"
    return _TYPE_NAMES.get(str(kind), str(kind))


if __name__ == "__main__":
    print(manual(), end="")

"""Rows gained, lost and changed between two output folders. The exit status is 1 if any are.

python benchmarks/compare_outputs.py OLD NEW [--table rules]... [--examples 3]
"""

import argparse
import random
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from pathlib import Path
from typing import Any

import duckdb

Row = dict[str, Any]
Pair = tuple[Row | None, Row | None]

# What makes two rows of one document the same thing. Another table's rows are only gained or lost.
KEYS = {
    "documents": [],
    "provisions": ["provision_id"],
    "sentences": ["paragraph_id", "sentence_index"],
    "parts": ["paragraph_id", "sentence_index", "start_char", "layer"],
    "structures": ["paragraph_id"],
    "rules": ["paragraph_id", "sentence_index", "item_id"],
    "links": ["rule_at", "target_rule_at"],
    "definitions": ["paragraph_id", "term"],
    "references": ["paragraph_id", "sentence_index", "start_char"],
    "judgments": [],
    "judgment_sentences": ["sentence_index"],
    "judgment_citations": ["sentence_index", "start_char"],
    "failures": ["paragraph_id"],
}
# Counters, which move when an earlier row comes or goes.
SERIALS = {
    "parts": {"part_id", "parent_part_id"},
    "structures": {"structure_id"},
    "rules": {"rule_id", "structure_ids"},
    "links": {"rule_id", "target_rule_id"},
    "provisions": {"position"},
}
KINDS = ("gained", "lost", "changed", "renumbered")


def tables_in(folder: Path) -> set[str]:
    return {path.parent.name for path in folder.glob("[!_]*/*.parquet")}


def open_table(db: duckdb.DuckDBPyConnection, side: str, folder: Path, table: str) -> list[str]:
    """Makes the table a view named `side`, and gives its columns."""
    rows = db.read_parquet(str(folder / table / "*.parquet"))
    if table == "links":
        # A link is known by where its rules stand, which outlasts their ids.
        rules = db.read_parquet(str(folder / "rules" / "*.parquet"))
        for end in ("rule", "target_rule"):
            place = "concat_ws(' ', coalesce(item_id, paragraph_id), sentence_index)"
            places = rules.select(f"document_id, rule_id AS {end}_id, {place} AS {end}_at")
            rows = rows.join(places.set_alias(end), f"document_id, {end}_id", how="left")
    rows.create_view(side)
    return rows.columns


def unequal_rows(db: duckdb.DuckDBPyConnection, columns: Sequence[str]) -> Iterator[Row]:
    """The rows that the sides hold unequally often, by document. Only hashes are held for all."""
    names = ", ".join(f'"{column}"' for column in columns)
    # As JSON, since DuckDB's own hash of several values can be the same in another order.
    both = f"""(SELECT *, hash(to_json(row({names}))) AS digest FROM (
        SELECT -1 AS side, {names} FROM old UNION ALL SELECT 1, {names} FROM new))"""
    db.execute(f"""CREATE OR REPLACE TABLE unequal AS
        SELECT digest FROM {both} GROUP BY digest HAVING sum(side) != 0""")
    if db.sql("FROM unequal LIMIT 1").fetchall():
        found = db.sql(f"""SELECT side, {names} FROM {both} SEMI JOIN unequal USING (digest)
            ORDER BY document_id""")
        for batch in found.to_arrow_reader(10_000):
            yield from batch.to_pylist()


def pair_off(rows: list[Row], columns: Sequence[str]) -> tuple[list[Pair], list[Row]]:
    """The old and new rows that agree in these columns, and the rows left over."""
    groups: dict[str, tuple[list[Row], list[Row]]] = defaultdict(lambda: ([], []))
    for row in rows:
        groups[repr([row[column] for column in columns])][row["side"] > 0].append(row)
    pairs = [pair for sides in groups.values() for pair in zip_longest(*sides)]
    return [pair for pair in pairs if all(pair)], [a or b for a, b in pairs if not (a and b)]


def differences(
    rows: Iterator[Row], columns: Sequence[str], key: Sequence[str], serials: set[str]
) -> Iterator[tuple[str, Pair]]:
    content = [column for column in columns if column not in serials]
    for _, document in groupby(rows, lambda row: row["document_id"]):
        _, rest = pair_off(list(document), columns)
        for kind, alike in (("renumbered", content), ("changed", key)):
            pairs, rest = pair_off(rest, alike)
            yield from ((kind, pair) for pair in pairs)
        for row in rest:
            yield ("gained", (None, row)) if row["side"] > 0 else ("lost", (row, None))


def describe(kind: str, pair: Pair, columns: Sequence[str], key: Sequence[str]) -> Iterator[str]:
    old, new = pair
    row = old or new or {}
    yield f"  {kind}: {row['document_id']} " + " ".join(f"{name}={row[name]!r}" for name in key)
    for column in columns:
        if old and new:
            if old[column] != new[column]:
                yield f"    - {column}: {old[column]!r}\n    + {column}: {new[column]!r}"
        elif column not in ("document_id", *key) and row[column] not in (None, []):
            yield f"      {column}: {row[column]!r}"


def compare(db: duckdb.DuckDBPyConnection, old: Path, new: Path, table: str, examples: int) -> bool:
    """Prints how one table differs, and says whether it does."""
    before, after = open_table(db, "old", old, table), open_table(db, "new", new, table)
    columns = [column for column in before if column in after]
    key = [column for column in KEYS.get(table, columns) if column in columns]
    serials = SERIALS.get(table, set())
    counts: Counter[str] = Counter()
    changed_columns: Counter[str] = Counter()
    shown: dict[str, list[Pair]] = defaultdict(list)
    draw = random.Random(0)
    for kind, (a, b) in differences(unequal_rows(db, columns), columns, key, serials):
        counts[kind] += 1
        if kind == "changed" and a and b:
            changed_columns.update(c for c in columns if a[c] != b[c] and c not in serials)
        # A reservoir sample, so that the examples do not all come from the first law.
        if len(shown[kind]) < examples:
            shown[kind].append((a, b))
        elif (slot := draw.randrange(counts[kind])) < examples:
            shown[kind][slot] = (a, b)
    sizes = [db.sql(f"SELECT count(*) FROM {side}").fetchall()[0][0] for side in ("old", "new")]
    found = ", ".join(f"{counts[kind]:,} {kind}" for kind in KINDS if counts[kind])
    print(f"{table}: {sizes[0]:,} -> {sizes[1]:,} rows; {found or 'the same'}")
    for side, own in (("OLD", before), ("NEW", after)):
        if alone := [column for column in own if column not in columns]:
            print(f"  columns only in {side}: {', '.join(alone)}")
    if changed_columns:
        print("  changed in:", ", ".join(f"{c} {n:,}" for c, n in changed_columns.most_common()))
    for kind in KINDS[:3]:
        for pair in shown[kind]:
            print(*describe(kind, pair, columns, key), sep="\n")
    return bool(counts)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("old", type=Path, metavar="OLD")
    parser.add_argument("new", type=Path, metavar="NEW")
    parser.add_argument("--table", action="append", help="only this table; may be repeated")
    parser.add_argument("--examples", type=int, default=3, help="of each kind, in each table")
    args = parser.parse_args(arguments)
    old, new = tables_in(args.old), tables_in(args.new)
    if not old & new:
        parser.error(f"{args.old} and {args.new} have no table in common")
    if unknown := set(args.table or ()) - old - new:
        parser.error(f"neither folder has the table {', '.join(sorted(unknown))}")
    differ = False
    with tempfile.TemporaryDirectory() as spill:
        db = duckdb.connect(config={"memory_limit": "1GB", "temp_directory": spill, "threads": 2})
        db.execute("SET enable_progress_bar = false")
        for table in args.table or sorted(old | new):
            if table in old & new:
                differ |= compare(db, args.old, args.new, table, args.examples)
            else:
                print(f"{table}: only in {'OLD' if table in old else 'NEW'}")
    return int(differ)


if __name__ == "__main__":
    sys.exit(main())

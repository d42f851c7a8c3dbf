"""Whether a run would lose documents of the last output to a bad night, and not to a real change.

A document that is gone from its folder or archive has been removed, and one that no longer parses
is a row of `failures`. But a failed download or a store that errs says nothing of the documents.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from pipeline.messages import plural
from pipeline.run.summary import Inventory, changes_between
from transforms.io import storage
from transforms.io.listing import Listing
from transforms.io.tables import DamagedOutput, Row, Tables

# Of the failures that may pass, those that are no fault of the document itself
_TROUBLE = frozenset({"unreadable", "out_of_memory"})


@dataclass(frozen=True)
class Loss:
    """`may_pass` if the same inputs may do better next time, so that the work is worth keeping."""

    failure: Row
    what: str
    may_pass: bool = False

    def __str__(self) -> str:
        return (
            f"{self.failure['source']}: {self.failure['message']}\n"
            f"That would cost the last output {self.what}, so it is left as it was. "
            "Mend the cause and run again, or delete summary.json to accept the loss."
        )


def is_possible(now: Inventory, last: Inventory | None) -> bool:
    """A quick test, so that a night with only the usual failures reads no table."""
    changes = changes_between(last or {}, now)
    return last is None or bool(changes["removed"] or changes["newly_failed"])


def lost_index(failures: Mapping[str, Row], last: Inventory | None) -> Loss | None:
    """Without its index, a rerun would take other versions to be in force."""
    failure = next((row for row in failures.values() if row["reason"] == "bad_index"), None)
    if failure and any(entry["content"][1] for entry in (last or {}).values()):
        return Loss(failure, "all that the index says")
    return None


def last_documents(last: Inventory | None, output: str, table: str) -> Iterator[Row]:
    """The last output's documents. Its table stands in for a damaged or older inventory."""
    if last and all("source" in entry for entry in last.values()):
        yield from ({"document_id": name, **e} for name, e in last.items() if not e["failed"])
        return
    with suppress(DamagedOutput):
        yield from Tables(output, 1).scan(table, ["document_id", "source"])


def lost_documents(
    listing: Listing, failures: Mapping[str, Row], last: Iterable[Row]
) -> Loss | None:
    """`failures` has this run's inputs that failed whole, by id, and `last` the last documents."""
    listed = {item.document_id for item in listing.inputs}
    good = [item for item in listing.inputs if item.document_id not in failures]
    alive = {place for item in good for place in _places(item.source)}
    dead_roots = set(map(storage.absolute, listing.roots)) - alive
    dead: dict[str, Row] = {}  # INPUTs that gave no document
    broken: dict[str, Row] = {}  # files and folders that could not be read to their end
    # An error page in place of an archive or a file of records may even pass for a document.
    single = {_places(item.source)[0]: item.source for item in good if not item.is_record}
    for item in listing.inputs:
        if failure := failures.get(item.document_id):
            places = _places(item.source)
            for root in dead_roots.intersection(places):
                dead.setdefault(root, failure)
            if not item.is_record or item.is_cut:
                broken[places[0]] = failure

    lasting, passing = [], []
    for row in last:
        name = row["document_id"]
        if name in listed and name not in failures:
            continue
        causes = [broken[p] for p in _containers(row) if p in broken]
        causes += [dead[p] for p in _places(row["source"]) if p in dead]
        if name in failures and failures[name]["reason"] in _TROUBLE:
            passing.append(failures[name])
        elif causes:
            lasting.append(causes[0])
        elif source := next(filter(None, map(single.get, _containers(row))), None):
            lasting.append({"source": source, "message": "The file is now a single document."})
        elif not good:  # as when each night's download has a new name
            lasting.append(next(iter(failures.values())))
    lost = lasting + passing
    return Loss(lost[0], plural(len(lost), "document"), may_pass=not lasting) if lost else None


def _containers(row: Row) -> list[str]:
    """The file of records, the archives and the folders that a document came from."""
    places = _places(row["source"])
    is_record = f"{row['source'].rpartition('/')[2]}#" in row["document_id"]
    return places if is_record else places[1:]


def _places(source: str) -> list[str]:
    """A path, and then each folder or archive above it."""
    parts = storage.absolute(source).split("/")
    return ["/".join(parts[:end]) for end in range(len(parts), 0, -1)]

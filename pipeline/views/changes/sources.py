"""The two versions that `lawlogic diff` compares: from files, or from an output folder."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from lawlogic import parse
from lawlogic.errors import InputError, LawlogicError, UsageError
from lawlogic.statutes.collection.catalogue import Catalogue
from lawlogic.statutes.collection.changes import Change
from lawlogic.statutes.collection.changes.citing import citing
from lawlogic.statutes.collection.in_memory import collection_of
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.versions import today_in_japan
from lawlogic.statutes.law import Law
from pipeline.messages import plural
from pipeline.views.changes.report import Report, report


def from_files(old: str, new: str) -> Report:
    before, after = _read(old), _read(new)
    names = Path(old).name, Path(new).name
    if names[0] == names[1]:
        names = f"{names[0]} (old)", f"{names[1]} (new)"
    laws = dict(zip(names, (before, after), strict=True))
    library = Library(collection_of(laws, today_in_japan()))
    notes = []
    if before.law_number and after.law_number and before.law_number != after.law_number:
        notes.append(f"These are two laws: {before.law_number} and {after.law_number}.")
    if (after.in_force_from or date.max) < (before.in_force_from or date.min):
        notes.append("NEW is dated before OLD, so this is the amendment undone.")
    failed = sum(bool(each.failure) for law in laws.values() for each in law.paragraphs)
    return report(library, *names, notes=notes, failed=failed)


def _read(path: str) -> Law:
    if not os.path.exists(path):
        raise UsageError(f"there is no file or folder {path}")
    if os.path.isdir(path):
        raise UsageError(f"{path} is a folder. Give two files, or an output folder and a law.")
    try:
        return parse(Path(path))
    except InputError as error:
        raise LawlogicError(f"{path}: {error}") from error


def from_folder(folder: str, name: str, since: date | None, until: date | None) -> Report:
    # Comparing two files need not wait for Arrow.
    from pipeline.dataset import Dataset
    from pipeline.views.names import listing, named_documents

    output = Dataset(folder)
    output.require("changes")
    library = Library(output.collection)
    named = named_documents(list(output.scan("documents")), name)
    versions = library.versions(named[0]["document_id"])
    if any(row["document_id"] not in versions for row in named):
        raise UsageError(listing(f"Several laws are named {name}. Give one's id:", named))
    if len(versions) < 2:
        raise UsageError(
            f"{folder} has only one version of {name}: {versions[0]}. "
            "Parse several versions together, without --in-force."
        )
    first, last = _span(output.collection.catalogue, versions, since, until)
    old, new = versions[first], versions[last]
    notes = []
    if since and (begins := library.entry(old).version.in_force_from) and since < begins:
        notes.append(f"The earliest version at hand begins on {begins}, after --from.")
    law_id = library.entry(new).law_id
    columns = ["document_id", "target_law_id", "target_document_id"]
    cites = {
        row["document_id"]
        for row in output.scan("cross_references", columns)
        if row["target_document_id"] in versions or (law_id and row["target_law_id"] == law_id)
    }
    return report(
        library,
        old,
        new,
        steps=[library.rows(each, "changes", Change) for each in versions[first + 1 : last + 1]],
        citing=citing(library, old, new, cites),
        notes=notes,
        failed=sum(len(output.rows("failures", each)) for each in (old, new)),
    )


def _span(
    catalogue: Catalogue, versions: Sequence[str], since: date | None, until: date | None
) -> tuple[int, int]:
    """By default, all that is still to come; or, if nothing is, the last amendment."""
    days = [catalogue.entries[each].version.in_force_from for each in versions]
    if (since or until) and not any(days):
        raise UsageError(
            "These versions have no dates, so --from and --to cannot choose among them. "
            "Give two files to `lawlogic diff`, or name the files as e-Gov does."
        )

    def on(day: date) -> int:
        return max(sum((each or date.min) <= day for each in days) - 1, 0)

    last = on(until) if until else len(versions) - 1
    current = [at for at in range(last) if catalogue.standpoint(versions[at]) is None]
    first = on(since) if since else max(current, default=last - 1)
    if not 0 <= first < last:
        dates = ", ".join(dict.fromkeys(str(each or "no date") for each in days))
        count = plural(len(versions), "version")
        raise UsageError(f"No amendment takes effect in that period. The {count} begin on {dates}.")
    return first, last

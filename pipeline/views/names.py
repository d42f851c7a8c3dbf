"""Finding the documents that a typed name means."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from datetime import date
from difflib import SequenceMatcher

from lawlogic.errors import UsageError
from lawlogic.statutes.collection.versions import Version, in_order, today_in_japan
from pipeline.dataset import Row
from pipeline.messages import printable

_NAME_COLUMNS = ("document_id", "law_id", "title", "law_number", "citation")
_SUGGESTIONS = 5
# Where a citation may begin when it is typed straight after the name: 図書条例第3条
_CITATION_START = re.compile(r"第|附則|別表|(?<!\d)\d+条")


def named_documents(documents: Sequence[Row], name: str) -> list[Row]:
    """Every document with this id, title, number, abbreviation or, for a judgment, citation."""
    if by_id := [row for row in documents if row["document_id"] == name]:
        return by_id
    typed = name_key(name)
    if found := [row for row in documents if typed in _keys(row)]:
        return found
    nearest = sorted(documents, key=lambda row: max(_likeness(typed, key) for key in _keys(row)))
    heading = f"Nothing is named {name} in this output." + (" The nearest:" if nearest else "")
    raise UsageError(listing(heading, nearest[::-1][:_SUGGESTIONS]))


def split_name(documents: Sequence[Row], typed: str) -> tuple[str, str]:
    """A document's name, and the citation after it, if what was typed is both."""
    known = {key for row in documents for key in _keys(row)}
    if name_key(typed) not in known:
        for match in reversed(list(_CITATION_START.finditer(typed))):
            if name_key(typed[: match.start()]) in known:
                return typed[: match.start()], typed[match.start() :]
    return typed, ""


def current_version(documents: Sequence[Row], day: date | None = None) -> Row | None:
    """The version in force, or else the last that was or the first that will be.

    None if they are not one law.
    """
    if len({row["law_number"] or row["law_id"] or row["document_id"] for row in documents}) > 1:
        return None
    rows = {Version.of_row(row): row for row in documents}
    versions = in_order(rows)
    begun = [version for version in versions if version.has_begun(day or today_in_japan())]
    return rows[begun[-1] if begun else versions[0]]


def chosen_version(documents: Sequence[Row], name: str, day: date) -> Row:
    """The one document that a command works on. Any others of that name are listed on stderr."""
    versions = named_documents(documents, name)
    if not (version := current_version(versions, day)):
        raise UsageError(listing(f"Several laws are named {name}. Give one's id:", versions))
    if others := [row for row in versions if row is not version]:
        heading = f"Showing {version['document_id']}, not these versions:"
        print(listing(heading, others), file=sys.stderr)
    return version


def listing(heading: str, documents: Sequence[Row]) -> str:
    lines = [f"{row['document_id']}  {row['title'] or ''}".rstrip() for row in documents]
    return "\n  ".join(map(printable, [heading, *lines]))


def _keys(row: Row) -> list[str]:
    names = [*map(row.get, _NAME_COLUMNS), *row.get("abbreviations", ())]
    return [name_key(name) for name in names if name]


def name_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _likeness(typed: str, key: str) -> tuple[bool, float]:
    """A name that holds what was typed is nearer than any that does not."""
    return typed in key, SequenceMatcher(None, typed, key).ratio()

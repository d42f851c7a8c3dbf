"""Finding the documents that a typed name means."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date
from difflib import SequenceMatcher

from lawlogic.errors import UsageError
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
    typed = _key(name)
    if found := [row for row in documents if typed in _keys(row)]:
        return found
    nearest = sorted(documents, key=lambda row: max(_likeness(typed, key) for key in _keys(row)))
    heading = f"Nothing is named {name} in this output." + (" The nearest:" if nearest else "")
    raise UsageError(listing(heading, nearest[::-1][:_SUGGESTIONS]))


def split_name(documents: Sequence[Row], typed: str) -> tuple[str, str]:
    """A document's name, and the citation after it, if what was typed is both."""
    known = {key for row in documents for key in _keys(row)}
    if _key(typed) not in known:
        for match in reversed(list(_CITATION_START.finditer(typed))):
            if _key(typed[: match.start()]) in known:
                return typed[: match.start()], typed[match.start() :]
    return typed, ""


def current_version(documents: Sequence[Row]) -> Row | None:
    """The latest version in force, or else the first that will be. None if they are not one law."""
    if len({row["law_number"] or row["law_id"] or row["document_id"] for row in documents}) > 1:
        return None
    versions = sorted(
        documents, key=lambda row: (row["in_force_from"] or date.min, row["document_id"])
    )
    today = date.today()
    in_force = [
        row for row in versions if not row["pending"] and (row["in_force_from"] or today) <= today
    ]
    return in_force[-1] if in_force else versions[0]


def listing(heading: str, documents: Sequence[Row]) -> str:
    lines = [f"{row['document_id']}  {row['title'] or ''}".rstrip() for row in documents]
    return "\n  ".join(map(printable, [heading, *lines]))


def _keys(row: Row) -> list[str]:
    names = [*map(row.get, _NAME_COLUMNS), *row.get("abbreviations", ())]
    return [_key(name) for name in names if name]


def _key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _likeness(typed: str, key: str) -> tuple[bool, float]:
    """A name that holds what was typed is nearer than any that does not."""
    return typed in key, SequenceMatcher(None, typed, key).ratio()

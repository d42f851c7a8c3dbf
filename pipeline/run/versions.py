"""e-Gov's index and file names, applied to a listing: what is pending, and `--in-force`."""

import io
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from lawlogic.decoding import decode_text
from lawlogic.errors import Failure, InputError, UsageError
from lawlogic.statutes.collection.versions import VERSION_NAME, Version, in_force
from lawlogic.statutes.readers.api import parse_date
from transforms.io import delimited
from transforms.io.inputs import Input
from transforms.io.listing import Listing

INDEX_NAME = "all_law_list.csv"

_URL, _PENDING, _NOTE = "本文URL", "未施行", "施行日備考"
# An index without the column of notes does not tell which of its dates are fixed.
_NOT_STATED = "not stated"

_Key = tuple[str, ...]  # the law, the date and the amending law


def apply_index(listing: Listing, day: date, only_in_force: bool) -> Listing:
    """Give inputs what the index says of them, and perhaps drop those not in force on the day."""
    indexed: dict[_Key, Version] = {}
    refused = []
    for source, data in listing.indexes.items():
        try:
            indexed |= _read_index(data)
        except InputError as error:
            message = f"The index cannot be read, so `pending` is null. {error}"
            refused.append(Input(source, source, Failure("bad_index", message), 0, message))
    inputs = [
        replace(item, facts=_facts(indexed[key], day)) if (key := _key(item)) in indexed else item
        for item in listing.inputs
    ]
    kept = _in_force(inputs, indexed, day) if only_in_force else inputs
    if not kept:
        raise UsageError(f"--in-force leaves nothing: none of these versions is in force on {day}")
    passed_over = listing.passed_over + Counter({"not in force": len(inputs) - len(kept)})
    return replace(listing, inputs=kept + refused, passed_over=passed_over)


def _read_index(data: bytes) -> dict[_Key, Version]:
    lines = io.StringIO(decode_text(data))
    if not (header := delimited.find_header(lines, (_URL, _PENDING))):
        raise InputError("bad_index", f"It lacks the column {_URL} or {_PENDING}.")
    indexed = {}
    for line, row in delimited.rows(lines, header):
        if row is None:
            raise InputError("bad_index", f"Line {line} is cut short, or does not fit the header.")
        if match := VERSION_NAME.search(row[_URL.lower()]):
            pending, note = row[_PENDING].strip(), row.get(_NOTE, _NOT_STATED).strip()
            indexed[match.groups()] = _version(match.groups(), bool(pending), note)
    if not indexed:
        raise InputError("bad_index", f"No {_URL} in it names a version of a law.")
    return indexed


def _version(key: _Key, pending: bool | None = None, note: str | None = None) -> Version:
    return Version("_".join(key), parse_date(key[1]), pending, note)


def _facts(version: Version, day: date) -> dict[str, Any]:
    """Fields of the `Law`. Being in the rerun key, they hold the day's effect, not the day."""
    facts: dict[str, Any] = {"pending": version.pending and not version.has_begun(day)}
    if version.in_force_note not in ("", _NOT_STATED):
        facts["in_force_note"] = version.in_force_note
    return facts


def _key(item: Input) -> _Key:
    """Empty for a file whose name gives no version."""
    match = VERSION_NAME.search(item.source.rpartition("/")[2])
    return match.groups() if match else ()


def _in_force(inputs: list[Input], indexed: Mapping[_Key, Version], day: date) -> list[Input]:
    """Each law's version in force, and every input that names no version."""
    laws = defaultdict(list)
    for key in filter(None, map(_key, inputs)):
        laws[key[0]].append(indexed.get(key) or _version(key))
    names = {version.name for each in laws.values() if (version := in_force(each, day))}
    return [item for item in inputs if not (key := _key(item)) or "_".join(key) in names]

"""The versions of a law in e-Gov's bulk download: which are pending, and which is in force."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from datetime import date

from lawlogic.decoding import decode_text
from lawlogic.errors import Failure, InputError, UsageError
from transforms.io.inputs import Input
from transforms.io.listing import Listing

INDEX_NAME = "all_law_list.csv"

# A law, the day on which the version takes effect, and the amending law, in a name or a URL:
# 509AC0000000012_20280401_510AC0000000003
_VERSION = re.compile(r"([0-9]{3}[0-9A-Z]{12})[_/]([0-9]{8})_([0-9A-Z]{15})")
_URL, _PENDING = "本文URL", "未施行"


def apply_index(listing: Listing, in_force_on: date | None) -> Listing:
    """Give inputs the index's `pending`. With a day, keep only the versions in force on it."""
    pending: dict[tuple[str, ...], bool] = {}
    refused = []
    for source, data in listing.indexes.items():
        try:
            pending |= _read_index(data)
        except (InputError, csv.Error) as error:
            message = f"The index cannot be read, so `pending` is null. {error}"
            refused.append(Input(source, source, Failure("bad_index", message), 0, message))
    inputs = [
        replace(item, facts={"pending": pending[key]})
        if (key := _version(item)) in pending
        else item
        for item in listing.inputs
    ]
    kept = _in_force(inputs, f"{in_force_on:%Y%m%d}") if in_force_on else inputs
    if not kept:
        raise UsageError("--in-force leaves nothing: none of these versions is in force")
    passed_over = listing.passed_over + Counter({"not in force": len(inputs) - len(kept)})
    return replace(listing, inputs=kept + refused, passed_over=passed_over)


def _read_index(data: bytes) -> dict[tuple[str, ...], bool]:
    rows = csv.DictReader(io.StringIO(decode_text(data)), restval="")
    if missing := [name for name in (_URL, _PENDING) if name not in (rows.fieldnames or ())]:
        raise InputError("bad_index", f"It has no column {missing[0]}.")
    return {
        match.groups(): bool(row[_PENDING].strip())
        for row in rows
        if (match := _VERSION.search(row[_URL]))
    }


def _version(item: Input) -> tuple[str, ...]:
    """The law, day and amending law in a file's name; empty if it has no such name."""
    match = _VERSION.search(item.source.rpartition("/")[2])
    return match.groups() if match else ()


def _in_force(inputs: list[Input], today: str) -> list[Input]:
    """Each law's latest version that has begun, and every input that names no version."""

    def has_begun(item: Input) -> bool:
        # The index goes before the calendar, because a pending version's day may be a guess.
        return not item.facts.get("pending", _version(item)[1] > today)

    begun = [item for item in inputs if not _version(item) or has_begun(item)]
    latest = {law: day for law, day, _ in sorted(filter(None, map(_version, begun)))}
    return [item for item in begun if not (key := _version(item)) or latest[key[0]] == key[1]]

"""The versions of one law: their order, and which of them is in force on a day."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from typing import Any

from lawlogic.statutes.syntax.lexicon import LAW_ID

# A law, the day on which the version takes effect, and the amending law, in a name or a URL:
# 509AC0000000012_20280401_510AC0000000003
VERSION_NAME = re.compile(rf"({LAW_ID})[_/]([0-9]{{8}})_([0-9A-Za-f]{{15}})")

_JAPAN = timezone(timedelta(hours=9))


@dataclass(frozen=True, slots=True)
class Version:
    """`name` is a document's id or a file's name. One of e-Gov's gives the amending law."""

    name: str
    in_force_from: date | None = None
    pending: bool | None = None
    in_force_note: str | None = None
    repealed: bool | None = None

    @classmethod
    def of_row(cls, row: Mapping[str, Any]) -> "Version":
        """From a row of `documents`, which in an older output lacks the last two columns."""
        columns = ("document_id", "in_force_from", "pending", "in_force_note", "repealed")
        return cls(*map(row.get, columns))  # type: ignore[arg-type]

    @property
    def awaits_its_day(self) -> bool:
        """With a note such as 政令で定める日, a pending version's date is only a guess."""
        return bool(self.pending and (self.in_force_note or not self.in_force_from))

    def has_begun(self, day: date) -> bool:
        """e-Gov leaves a version pending until it next rebuilds its files, so the date decides."""
        return not self.awaits_its_day and (self.in_force_from or day) <= day


def in_order(versions: Iterable[Version]) -> list[Version]:
    """Oldest first, and those without a date before all others.

    Of those with one date, any that awaits its day is last. The rest follow the year and number
    of their amending laws, and then their names.
    """
    return sorted(versions, key=_place)


def in_force(versions: Iterable[Version], day: date) -> Version | None:
    """The last version that has begun. None if none has, or if that one is repealed."""
    last = max((each for each in versions if each.has_begun(day)), key=_place, default=None)
    return None if last is None or last.repealed else last


def today_in_japan() -> date:
    return datetime.now(_JAPAN).date()


def _place(version: Version) -> tuple[date, bool, str, str]:
    match = VERSION_NAME.search(version.name)
    # Era and year, then number. Between them, an id tells a member's bill from the cabinet's.
    amending = match[3][:3] + match[3][-3:] if match else ""
    return version.in_force_from or date.min, version.awaits_its_day, amending, version.name

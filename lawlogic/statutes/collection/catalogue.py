"""The laws of a collection: which one a name or a number means, and in which version."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from lawlogic.statutes.collection.versions import Version, in_force, in_order
from lawlogic.statutes.syntax.lexicon import ERA, NUMERAL
from lawlogic.statutes.syntax.numerals import to_int

_NUMBER = re.compile(f"({ERA})(元|{NUMERAL})年(?:{NUMERAL}月{NUMERAL}日)?(.*?)第({NUMERAL})号")
_EXTRACT = re.compile("\\s+抄$")
# Each town numbers its own, so such a number alone names nothing.
_LOCAL = re.compile("条例|規則|告示|訓令")
# A name may overrun: 「それぞれ」凧法, 「毎月一回」凧法. But 「地方」法人税法 is another law.
_OVERRUN = re.compile("[ぁ-ん、後前中上際間回及並但外他付ガカハヲニノトシテリルズクモヒキ]")

Question = tuple[Any, ...]  # the name of a method of the catalogue, and its arguments


@dataclass(frozen=True, slots=True)
class Entry:
    """A document. `fills` has the name and number of each law whose delegations it may fill."""

    document_id: str
    fingerprint: str
    law_id: str | None
    title: str | None
    abbreviations: Sequence[str]
    law_number: str | None
    version: Version
    fills: Sequence[Sequence[Any]]

    @classmethod
    def of_row(cls, row: Mapping[str, Any]) -> "Entry":
        """From a row of `documents`, with `fingerprint` and `fills`."""
        names = ("document_id", "fingerprint", "law_id", "title", "abbreviations", "law_number")
        return cls(*[row[name] for name in names], Version.of_row(row), row["fills"])  # type: ignore[call-arg]


class Located(NamedTuple):
    """`status` is resolved, not_in_collection or ambiguous."""

    status: str
    law_id: str | None = None
    document_id: str | None = None


class _Number(NamedTuple):
    year: str
    issuers: frozenset[str]  # in no order, since a joint ordinance is cited in several
    serial: int


class Catalogue:
    """A rerun asks again what was asked through `answer`, so JSON must hold both."""

    def __init__(self, entries: Iterable[Entry], day: date) -> None:
        self.entries = {entry.document_id: entry for entry in entries}
        self._day = day
        self._answers: dict[Question, Any] = {}
        self._law_of: dict[str, str] = {}
        self._versions: dict[str, list[Version]] = defaultdict(list)
        self._numbered: dict[object, set[str]] = defaultdict(set)
        self._titled: dict[str, set[str]] = defaultdict(set)
        self._abbreviated: dict[str, set[str]] = defaultdict(set)
        self._numbers: dict[str, set[_Number]] = defaultdict(set)
        self._ending: dict[str, list[str]] = defaultdict(list)
        self._fillers: dict[str, set[str]] | None = None
        same: dict[object, str] = {}
        # Those with e-Gov's id come first, so that a copy without it joins them.
        for entry in sorted(self.entries.values(), key=lambda e: (not e.law_id, e.document_id)):
            title, number = _plain(entry.title or ""), _number(entry.law_number)
            identity = (title, number) if title or number else entry.document_id
            law = entry.law_id or same.get(identity, entry.document_id)
            same.setdefault(identity, law)
            self._law_of[entry.document_id] = law
            self._versions[law].append(entry.version)
            self._titled[title].add(law)
            if number:
                self._numbered[number].add(law)
                self._numbers[law].add(number)
            for abbreviation in entry.abbreviations:
                self._abbreviated[_plain(abbreviation)].add(law)
        self._titled.pop("", None)
        for title in sorted(self._titled):
            self._ending[title[-3:]].append(title)

    def answer(self, question: Question) -> Any:
        if question not in self._answers:
            self._answers[question] = getattr(self, question[0])(*question[1:])
        return self._answers[question]

    def fingerprint(self, document_id: str) -> str | None:
        entry = self.entries.get(document_id)
        return entry.fingerprint if entry else None

    def versions(self, document_id: str) -> list[str]:
        """The documents of the same law, oldest first."""
        versions = self._versions.get(self._law_of.get(document_id, ""), ())
        return [version.name for version in in_order(versions)]

    def standpoint(self, document_id: str) -> str | None:
        """The first day of a superseded or pending version. None stands for the run's own day."""
        if not (entry := self.entries.get(document_id)) or not entry.version.in_force_from:
            return None
        current = in_force(self._versions[self._law_of[document_id]], self._day)
        return None if current == entry.version else entry.version.in_force_from.isoformat()

    def locate(self, name: str, number: str | None, standpoint: str | None) -> Located:
        laws = self._laws(name, number)
        current = {law: found for law in laws if (found := self._in_force(law, standpoint))}
        if len(current or laws) != 1:
            return Located("ambiguous" if laws else "not_in_collection")
        (law,) = current or laws
        law_id = law if law not in self.entries else self.entries[law].law_id
        return Located("resolved" if current else "not_in_collection", law_id, current.get(law))

    def titles_ending(self, name: str) -> list[str]:
        """The titles of which a name may be only the end."""
        name = _plain(name)
        return [title for title in self._ending.get(name[-3:], ()) if title.endswith(name)]

    def orders(self, document_id: str) -> list[str]:
        """The documents that may fill this one's delegations, in the versions that go with it."""
        if self._fillers is None:
            fillers = defaultdict(set)
            for entry in self.entries.values():
                for name, number in entry.fills:
                    for law in self._laws(name, number) or self._completed(name):
                        fillers[law].add(self._law_of[entry.document_id])
            self._fillers = fillers
        law, standpoint = self._law_of.get(document_id, ""), self.standpoint(document_id)
        orders = (self._in_force(each, standpoint) for each in self._fillers.get(law, ()))
        return sorted(order for order in orders if order and self._law_of[order] != law)

    def _in_force(self, law: str, standpoint: str | None) -> str | None:
        day = date.fromisoformat(standpoint) if standpoint else self._day
        version = in_force(self._versions[law], day)
        return version.name if version else None

    def _completed(self, name: str) -> set[str]:
        return {law for title in self.titles_ending(name) for law in self._titled[title]}

    def _laws(self, name: str, printed_number: str | None) -> set[str]:
        named, number = self._named(_plain(name)), _number(printed_number)
        if not number:
            return named
        numbered = self._numbered.get(number, set())
        is_local = all(map(_LOCAL.fullmatch, number.issuers))
        if numbered & named or (numbered and not is_local):
            return numbered & named or numbered
        # A law of that title with another number is an older one, or another amending law.
        return {
            law
            for law in named
            if all(own[::2] == number[::2] for own in self._numbers.get(law, ()))
        }

    def _named(self, name: str) -> set[str]:
        if laws := self._titled.get(name) or self._abbreviated.get(name):
            return laws
        return next(filter(None, map(self._titled.get, endings(name))), set())


def endings(name: str) -> list[str]:
    """What a name may be without the words that ran into it, the longest first."""
    return [name[before.end() :] for before in _OVERRUN.finditer(name, 0, len(name) - 1)]


@lru_cache(maxsize=1 << 15)
def _plain(title: str) -> str:
    return "".join(unicodedata.normalize("NFKC", _EXTRACT.sub("", title)).split())


@lru_cache(maxsize=1 << 15)
def _number(printed: str | None) -> _Number | None:
    if not (printed and (match := _NUMBER.fullmatch(_plain(printed)))):
        return None
    era, year, kind, serial = match.groups()
    issuers = frozenset(issuer.removesuffix("令") for issuer in re.split("[・、/]", kind))
    return _Number(f"{era}{1 if year == '元' else to_int(year)}", issuers, to_int(serial))

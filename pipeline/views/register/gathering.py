"""A register's contents, read from an output folder."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lawlogic.statutes.collection.catalogue import Entry
from lawlogic.statutes.collection.duties.rows import Duty, Exemption, Place, Unlinked
from lawlogic.statutes.collection.families import laws_above
from lawlogic.statutes.collection.library import Library, Passage
from pipeline.dataset import Dataset
from pipeline.views.across import Across
from pipeline.views.register.choosing import MATCHES, Chooser

_SOUNDS_LIKE_A_DUTY = re.compile("(?:なければ|[てで]は)ならない。$")


class Quoted(NamedTuple):
    """A provision of any law, with its words."""

    law: Entry
    provision_id: str
    citation: str
    text: str


class Line(NamedTuple):
    law: Entry
    duty: Duty
    match: str  # one of `MATCHES`
    text: str  # the paragraph's own words
    source: Quoted | None  # those that it borrows
    details: list[Quoted]
    bases: list[tuple[Entry, Duty]]  # for an order's duty, the higher ones that it fills out


@dataclass
class Register:
    actors: Sequence[str]
    laws: list[Entry] = field(default_factory=list)  # each named law, followed by its orders
    lines: list[Line] = field(default_factory=list)
    law_wide: list[tuple[Entry, Exemption]] = field(default_factory=list)
    gaps: list[tuple[Entry, Unlinked]] = field(default_factory=list)
    supplementary: int = 0  # duties of 附則, which are left out
    titles: dict[str, str] = field(default_factory=dict)  # of every law that is spoken of


def gather(
    output: Dataset, across: Across, document_ids: Sequence[str], actors: Sequence[str] = ()
) -> Register:
    """The duties of the laws' main provisions, and those that their orders add."""
    library, register = across.library(), Register(actors)
    family = dict.fromkeys(at for law in document_ids for at in (law, *_orders(across, law)))
    register.laws = [library.entry(at) for at in family]
    duties = [
        (law, d) for law in register.laws for d in library.rows(law.document_id, "duties", Duty)
    ]
    main = [(law, duty) for law, duty in duties if _is_main(duty.paragraph_id)]
    chooser = Chooser(actors, [duty for _, duty in main])
    register.supplementary = sum(
        bool(chooser.match(duty)) for _, duty in duties if not _is_main(duty.paragraph_id)
    )
    bases = _bases(library, main)
    for law, duty in main:
        if match := chooser.match(duty):
            own = _quoted(library, Place(law.document_id, duty.paragraph_id, duty.citation))
            details = [_quoted(library, place) for place in duty.details]
            higher = bases.get((law.document_id, duty.paragraph_id), [])
            line = Line(law, duty, match, own.text, _source(library, duty), details, higher)
            register.lines.append(line)
    # The party's own come first, each group in the laws' order.
    register.lines.sort(key=lambda line: max(MATCHES.index(line.match), MATCHES.index("similar")))
    exemptions = dict.fromkeys(x for _, duty in main for x in duty.exceptions)
    register.law_wide = [(library.entry(x.document_id), x) for x in exemptions if x.law_wide]
    register.gaps = [(law, gap) for law in register.laws for gap in _gaps(output, library, law)]
    spoken_of = {*family, *(each.document_id for each in exemptions)}
    register.titles = {at: across.title(at) for at in spoken_of}
    return register


def _orders(across: Across, document_id: str) -> list[str]:
    """Cabinet orders come before ordinances, as their ids do."""
    library = across.library()
    found: dict[str, None] = {}
    waiting = [document_id]
    while waiting:
        law = waiting.pop()
        for order in sorted({*library.orders(law), *across.citing_laws(law)} - found.keys()):
            entry = library.entry(order)
            goes_with = library.locate(document_id, entry.title or "", entry.law_number).document_id
            if goes_with in (order, None) and document_id in library.once(laws_above, order):
                found[order] = None
                waiting.append(order)
    title = library.entry(document_id).title or "\n"

    def place(order: str) -> tuple[bool, bool, str]:
        own = library.entry(order).title or ""
        return not own.startswith(title), not own.endswith("令"), order

    return sorted(found, key=place)


def _is_main(paragraph_id: str) -> bool:
    return paragraph_id.startswith("main.")


def _bases(
    library: Library, duties: Sequence[tuple[Entry, Duty]]
) -> dict[tuple[str, str], list[tuple[Entry, Duty]]]:
    found = defaultdict(list)
    for law, duty in duties:
        places = {
            (each.document_id, provision.provision_id)
            for each in (() if duty.borrowed_from_rule_id else duty.details)
            for provision in library.under(each.document_id, each.provision_id)
        }
        for place in places:
            found[place].append((law, duty))
    return found


def _source(library: Library, duty: Duty) -> Quoted | None:
    paragraph_id = (duty.borrowed_from_rule_id or "").partition("#")[0]
    place = duty.borrowed_from_document_id or "", paragraph_id, duty.borrowed_from_citation or ""
    is_elsewhere = paragraph_id and place[2] != duty.citation
    return _quoted(library, Place(*place)) if is_elsewhere else None


def _quoted(library: Library, place: Place) -> Quoted:
    """Each item on a line of its own, with its number."""
    titles = {p.provision_id: p.title for p in library.under(place.document_id, place.provision_id)}
    lines: dict[str, str] = {}
    for passage in library.passages(place.document_id, place.provision_id):
        at = passage.provision_id
        before = lines.get(at, "" if at == place.provision_id else titles[at])
        lines[at] = before + "　" * bool(before and before[-1] != "。") + passage.text
    law = library.entry(place.document_id)
    return Quoted(law, place.provision_id, place.citation, "\n".join(lines.values()))


def _gaps(output: Dataset, library: Library, law: Entry) -> Iterator[Unlinked]:
    """Beside the rows of `unlinked`, what was not analysed and may hold a duty."""
    at = law.document_id
    yield from (row for row in library.rows(at, "unlinked", Unlinked) if _is_main(row.paragraph_id))
    unread = {
        passage.paragraph_id: ("not_tagged", passage.text)
        for passage in library.rows(at, "sentences", Passage, tagged=[False])
        if not passage.paragraph_id.startswith("suppl") and _SOUNDS_LIKE_A_DUTY.search(passage.text)
    }
    for row in output.rows("failures", at):
        if row["paragraph_id"]:
            unread[row["paragraph_id"]] = row["reason"], row["message"]
    for row in output.rows("collection_failures", at):
        yield Unlinked("", "", "", "unread", row["reason"], row["message"])
    for paragraph_id, (reason, text) in unread.items():
        citation = library.under(at, paragraph_id)[0].citation
        yield Unlinked(paragraph_id, paragraph_id, citation, "unread", reason, text)

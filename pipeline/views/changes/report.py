"""A comparison as every view presents it: sorted by what matters, and with each duty's terms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from lawlogic.statutes.collection.catalogue import Entry
from lawlogic.statutes.collection.changes import FORMAL, Change, compare
from lawlogic.statutes.collection.changes.bearing import duties_by_paragraph
from lawlogic.statutes.collection.changes.citing import Citing
from lawlogic.statutes.collection.duties.rows import Duty, Penalty
from lawlogic.statutes.collection.library import Library
from pipeline.messages import plural
from pipeline.views.sanctions import MODALITIES, sanction_words, yen_words

# In the order in which they are shown
DUTY_GROUPS = ("added", "removed", "reworded", "affected")
OTHER, FORM, MOVED, SUPPLEMENTARY = "other", "form", "moved", "supplementary"


class Terms(NamedTuple):
    """Those of all the duties of a paragraph."""

    modality: str
    actor: str
    deadline: str
    penalty: str


@dataclass(frozen=True)
class Item:
    """`dates` has more than one where several amendments changed the paragraph in turn."""

    row: Change
    old_duties: Sequence[Duty]
    new_duties: Sequence[Duty]
    dates: Sequence[date]

    @property
    def group(self) -> str:
        row = self.row
        if row.division == "supplementary":
            return SUPPLEMENTARY
        if row.change == "moved":
            return MOVED
        if row.change == "reworded" and FORMAL.issuperset(row.aspects):
            return FORM
        return row.change if row.has_duty else OTHER

    @property
    def place(self) -> str:
        row = self.row
        if row.old_paragraph_id == row.new_paragraph_id:
            return str(row.new_citation)
        return " → ".join(filter(None, [row.old_citation, row.new_citation]))

    @property
    def caption(self) -> str:
        duties = [*self.new_duties, *self.old_duties]
        shared = duties[0].caption if duties else None
        return self.row.new_caption or self.row.old_caption or shared or ""

    @property
    def supplement(self) -> str:
        """The 附則 in which it stands."""
        citation = self.row.new_citation or self.row.old_citation or ""
        return citation[: citation.find("）") + 1] if citation.startswith("附則（") else "附則"

    @property
    def when(self) -> str:
        return ", ".join(map(str, self.dates))

    @cached_property
    def terms(self) -> tuple[Terms, Terms]:
        return _terms(self.old_duties), _terms(self.new_duties)


@dataclass(frozen=True)
class Report:
    """`citing` is None where no other laws were at hand."""

    old: Entry
    new: Entry
    items: Sequence[Item]
    citing: Sequence[Citing] | None
    notes: Sequence[str]
    failed: int

    @property
    def title(self) -> str:
        return self.new.title or self.old.title or ""

    def of(self, *groups: str) -> list[Item]:
        return [item for group in groups for item in self.items if item.group == group]


def report(
    library: Library,
    old_id: str,
    new_id: str,
    *,
    steps: Sequence[Sequence[Change]] = (),
    citing: Sequence[Citing] | None = None,
    notes: Iterable[str] = (),
    failed: int = 0,
) -> Report:
    """`steps` are the rows of each amendment between the two, from which a change gets its date."""
    old, new = library.entry(old_id), library.entry(new_id)
    before, after = (library.once(duties_by_paragraph, each) for each in (old_id, new_id))
    history, last_day = _History(steps), list(filter(None, [new.version.in_force_from]))
    items = [
        Item(
            row,
            before.get(row.old_paragraph_id or "", ()),
            after.get(row.new_paragraph_id or "", ()),
            history.dates(row) or last_day,
        )
        for row in compare(library, old_id, new_id)
    ]
    notes = [*notes, *_notes(old, new, failed), *_of_the_whole_law(items, before, after)]
    return Report(old, new, items, citing, notes, failed)


def _notes(old: Entry, new: Entry, failed: int) -> Iterable[str]:
    if old.title and new.title and old.title != new.title:
        yield f"The title was {old.title}."
    if new.version.awaits_its_day:
        note = new.version.in_force_note
        yield f"The new version's date is not fixed yet{f': {note}' if note else '.'}"
    if new.version.repealed:
        yield "The new version is marked as repealed, so none of its duties binds."
    if failed:
        yield (
            f"{plural(failed, 'paragraph')} could not be analysed. "
            "Their words are compared, but their duties are not known."
        )


def _of_the_whole_law(
    items: Sequence[Item], *versions: Mapping[str, Sequence[Duty]]
) -> Iterable[str]:
    before, after = (
        {x.paragraph_id for own in duties.values() for d in own for x in d.exceptions if x.law_wide}
        for duties in versions
    )
    for item in items:
        exempts = item.row.old_paragraph_id in before or item.row.new_paragraph_id in after
        if exempts and item.group not in (FORM, MOVED):
            yield f"{item.place} exempts from the whole law, so its change may bear on any duty."


class _History:
    """Follows a paragraph through the amendments, under each number that it had."""

    def __init__(self, steps: Sequence[Sequence[Change]]) -> None:
        self._forward = [{row.old_paragraph_id: row for row in rows} for rows in steps]
        self._backward = [{row.new_paragraph_id: row for row in rows} for rows in reversed(steps)]

    def dates(self, net: Change) -> list[date]:
        back = net.new_paragraph_id is not None
        name, met = net.new_paragraph_id or net.old_paragraph_id, []
        for rows in self._backward if back else self._forward:
            if name and (row := rows.get(name)):
                met.append(row)
                name = row.old_paragraph_id if back else row.new_paragraph_id
        # An added duty binds from the day when it came, and a renumbering is no day to prepare for.
        alike = [row for row in met if _weight(row) == _weight(net)]
        return sorted({row.in_force_from for row in alike or met if row.in_force_from})


def _weight(row: Change) -> str | bool:
    return row.change if row.change in ("added", "removed") else FORMAL.issuperset(row.aspects)


def _terms(duties: Sequence[Duty]) -> Terms:
    return Terms(
        _joined("・", (MODALITIES[duty.modality] for duty in duties)),
        _joined("、", (actor for duty in duties for actor in duty.actors)),
        _joined("／", (each.text for duty in duties for each in duty.deadlines)),
        _joined("／", (_penalty(each) for duty in duties for each in duty.penalties)),
    )


def _joined(mark: str, texts: Iterable[str]) -> str:
    return mark.join(dict.fromkeys(texts))


def _penalty(penalty: Penalty) -> str:
    words = "命令違反に" * (penalty.via == "order") + sanction_words(penalty)
    heavier = penalty.company_max_yen != penalty.max_yen and penalty.company_max_yen
    return f"{words}、法人は{yen_words(heavier)}以下" if heavier else words

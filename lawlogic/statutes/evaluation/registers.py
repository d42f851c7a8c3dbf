"""Scoring duties and delegations: on whole labelled Acts, and on the notifications of a survey."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from lawlogic.markdown import table
from lawlogic.statutes.analyse import analyse, derive
from lawlogic.statutes.collection.delegations import delegations
from lawlogic.statutes.collection.duties import duties
from lawlogic.statutes.collection.duties.book import grouped
from lawlogic.statutes.collection.duties.rows import Deadline, Duty
from lawlogic.statutes.collection.in_memory import collection_of
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.evaluation.findings import Record
from lawlogic.statutes.labels.wordings import wordings
from lawlogic.statutes.law import Law
from lawlogic.statutes.model.folder import Model
from lawlogic.tally import Report, Tally, percent, totals

KINDS = ("registers", "notifications")

_NAMES = ("actors", "recipients")
_FIELDS = ("modality", *_NAMES, "deadlines", "exceptions", "direct_penalties", "order_penalties")
_PENALTY = ("paragraph_id", "max_months", "max_yen", "company_max_yen")
_AT_ONCE = {
    "直ちに": "直ちに",
    "やかに": "速やかに",
    "遅滞なく": "遅滞なく",
    "あらかじめ": "あらかじめ",
    "予め": "あらかじめ",
}

_Values = Mapping[str, set[Any]]


def law_ids(records: Sequence[Record]) -> set[str]:
    return {each for record in records for each in (record["law_id"], record.get("order")) if each}


def evaluate(kind: str, records: Sequence[Record], laws: Mapping[str, Law], model: Model) -> Report:
    """Each Act is read with the orders that its labels name, and with no other law."""
    results: list[tuple[str, Tally]] = []
    unmatched = 0
    for law_id, own in grouped(records, lambda record: record["law_id"]).items():
        family = {at: laws[at] for at in sorted(law_ids(own)) if at in laws}
        if law_id not in family:
            unmatched += len(own)
            continue
        family = {
            at: analyse(law, model) if at == law_id else derive(law) for at, law in family.items()
        }
        library = Library(collection_of(family, date.max))
        changed = _changed(own, family[law_id])
        unmatched += len(changed)
        found = grouped(duties(library, law_id), lambda duty: duty.paragraph_id)
        if kind == "notifications":
            results += _notifications(own, found)
        else:
            results += _duties(own, found, changed)
            results.append(("delegations", _delegations(library, law_id, own, family)))
    tallies = totals(results)
    scores = {name: _figures(name, tally) for name, tally in tallies.items()}
    rows = [[name.replace("_", " "), *row.values()] for name, row in scores.items()]
    markdown = table(["Measure", "Labelled", "Found", "Right", "%"], rows)
    return {"unmatched": unmatched, **scores}, (
        f"{markdown}\n\nThe last column is F1, or a share of the labelled where Found is empty. "
        f"Labels whose paragraph was not found: {unmatched}\n"
    )


def _figures(name: str, tally: Tally) -> dict[str, Any]:
    is_share = name not in (*_FIELDS, "paragraphs", "delegations")
    score = tally.recall if is_share else percent(tally.f1, 1) if tally.gold else None
    found = None if is_share else tally.predicted
    return {"labelled": tally.gold, "found": found, "right": tally.correct, "score": score}


def _changed(records: Sequence[Record], law: Law) -> set[str]:
    """The labelled paragraphs that the law no longer has in those words."""
    labelled = {r["paragraph_id"]: r.get("sha256") for r in records if "paragraph_id" in r}
    kept = {
        paragraph.paragraph_id
        for paragraph in law.paragraphs
        if paragraph.paragraph_id in labelled
        and labelled[paragraph.paragraph_id] in (None, *(w.sha256 for w in wordings(paragraph)))
    }
    return labelled.keys() - kept


def _is(holds: object) -> Tally:
    return Tally(1, 1, 1, 1) if holds else Tally(gold=1)


def _notifications(
    records: Sequence[Record], found: Mapping[str, Sequence[Duty]]
) -> Iterator[tuple[str, Tally]]:
    for record in records:
        own = found.get(record["paragraph_id"], ())
        yield "with_a_duty", _is(own)
        yield "with_an_actor", _is(any(duty.actors for duty in own))
        yield "with_an_actor_and_a_recipient", _is(any(d.actors and d.recipients for d in own))


def _duties(
    records: Sequence[Record], found: Mapping[str, Sequence[Duty]], changed: set[str]
) -> Iterator[tuple[str, Tally]]:
    """A field is scored on pairs of a paragraph and a value. Only the main provision counts."""
    law_wide = {each for record in records for each in record.get("law_wide", ())}
    labelled = {r["paragraph_id"]: _labelled(r) for r in records if "paragraph_id" in r}
    given = {at: _given(some) for at, some in found.items() if at.startswith("main.")}
    yield "paragraphs", Tally.of(labelled.keys() - changed, given.keys() - changed)
    for at in (labelled.keys() | given.keys()) - changed:
        is_whole = True
        for field in _FIELDS:
            wanted, got = (
                side.get(at, {}).get(field, set()) - law_wide for side in (labelled, given)
            )
            got = {_head(name, wanted) for name in got} if field in _NAMES else got
            is_whole &= wanted == got
            yield field, Tally.of(wanted, got)
        if at in labelled:
            yield "every_field_right", _is(is_whole)


def _labelled(record: Record) -> _Values:
    values = defaultdict(set, {field: set(record.get(field, ())) for field in _FIELDS})
    for penalty in record.get("penalties", ()):
        values[f"{penalty['via']}_penalties"].add(tuple(map(penalty.get, _PENALTY)))
    return values


def _given(found: Iterable[Duty]) -> _Values:
    values: dict[str, set[Any]] = defaultdict(set)
    for duty in found:
        values["modality"].add(duty.modality)
        values["actors"].update(duty.actors)
        values["recipients"].update(duty.recipients)
        values["deadlines"].update(map(_deadline, duty.deadlines))
        exceptions = (each.paragraph_id for each in duty.exceptions if not each.law_wide)
        values["exceptions"].update(each for each in exceptions if each.startswith("main."))
        for penalty in (each for each in duty.penalties if each.paragraph_id.startswith("main.")):
            values[f"{penalty.via}_penalties"].add(tuple(getattr(penalty, key) for key in _PENALTY))
    return values


def _deadline(deadline: Deadline) -> str:
    if deadline.unit:
        return f"{deadline.amount}{deadline.unit[0]}"
    return next((word for cue, word in _AT_ONCE.items() if cue in deadline.text), "other")


def _head(name: str, labelled: set[str]) -> str:
    """都道府県知事 is right where the label says only 知事."""
    return max(filter(name.endswith, labelled), key=len, default=name)


def _delegations(
    library: Library, law_id: str, records: Sequence[Record], laws: Mapping[str, Law]
) -> Tally:
    """Which article of an order fills which paragraph. Those on 準用 are labelled unevenly."""
    lines = [record for record in records if record.get("order") in laws]
    skipped = {(line["order"], line["article"]) for line in lines if line.get("borrowed")}
    labelled = {(line["order"], line["article"], at) for line in lines for at in line["fills"]}
    given = {
        (row.target_document_id, ".".join(target.split(".")[:2]), row.paragraph_id)
        for row in delegations(library, law_id)
        if (target := row.target_provision_id or "").startswith("main.")
        and row.paragraph_id.startswith("main.")
    }
    return Tally.of(
        *([each for each in side if each[:2] not in skipped] for side in (labelled, given))
    )

"""Scoring references across laws: recall of e-Gov's hyperlinks, and precision on a sample."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from lawlogic.errors import LawlogicError
from lawlogic.markdown import table
from lawlogic.statutes.analyse import derive
from lawlogic.statutes.collection.in_memory import collection_of
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import CrossReference, cross_references
from lawlogic.statutes.evaluation.findings import Record
from lawlogic.statutes.law import Law
from lawlogic.tally import Report, percent

KINDS = ("hyperlinks", "cross_references")


def law_ids(records: Sequence[Record]) -> set[str]:
    """The laws that cite, and those that are cited. `targets` has provisions' ids by their law."""
    if not all(isinstance(record.get("targets"), dict) for record in records):
        raise LawlogicError('each label needs "targets": the ids of provisions, by their law')
    return {law_id for record in records for law_id in (record["law_id"], *record["targets"])}


def evaluate(kind: str, records: Sequence[Record], laws: Mapping[str, Law]) -> Report:
    citing = {record["law_id"] for record in records} & laws.keys()
    laws = {law_id: derive(law) if law_id in citing else law for law_id, law in laws.items()}
    library = Library(collection_of(laws, date.max))
    matched = [record for record in records if record["law_id"] in citing]
    rows = {law_id: cross_references(library, law_id) for law_id in citing}
    score = _hyperlinks if kind == "hyperlinks" else _sample
    scores, unmatched = score(matched, rows, laws)
    unmatched += len(records) - len(matched)
    header = ["Measure", *(key.capitalize() for key in next(iter(scores.values())))]
    lines = [[measure.replace("_", " "), *row.values()] for measure, row in scores.items()]
    markdown = f"{table(header, lines)}\n\nLabels whose paragraph was not found: {unmatched}\n"
    return {"unmatched": unmatched, **scores}, markdown


_Scores = tuple[Mapping[str, Mapping[str, float | None]], int]


def _hyperlinks(
    records: Sequence[Record], rows: Mapping[str, Sequence[CrossReference]], laws: Mapping[str, Law]
) -> _Scores:
    """A record gives an `article` and the articles that it links to. Some of those do not exist."""
    found = {
        (law_id, _article(row.paragraph_id), row.target_document_id, _article(target))
        for law_id, some in rows.items()
        for row in some
        if (target := row.target_provision_id)
    }
    ids = {law_id: {each.provision_id for each in law.provisions} for law_id, law in laws.items()}
    links = {
        (record["law_id"], record["article"], law_id, article)
        for record in records
        for law_id, articles in record["targets"].items()
        for article in articles
    }
    live = {link for link in links if link[3] in ids.get(link[2], ())}
    scores = {
        name: {
            "links": len(some),
            "found": (n := len(some & found)),
            "recall": percent(n, len(some)),
        }
        for name, some in {"all_hyperlinks": links, "to_an_article_that_exists": live}.items()
    }
    return scores, sum(record["article"] not in ids[record["law_id"]] for record in records)


def _sample(
    records: Sequence[Record], rows: Mapping[str, Sequence[CrossReference]], laws: Mapping[str, Law]
) -> _Scores:
    """A record gives the reference that covers `at` in a `sentence`, and all its targets.

    A whole law is the target null. A law with no target is one that was wrongly taken for it.
    """
    answers: Counter[str] = Counter()
    for record in records:
        place = record["paragraph_id"], record["sentence"]
        hashes = (p.sha256 for p in laws[record["law_id"]].paragraphs if p.paragraph_id == place[0])
        if record["sha256"] not in hashes:
            continue
        found = {
            (row.target_document_id, row.target_provision_id)
            for row in rows[record["law_id"]]
            if (row.paragraph_id, row.sentence_index) == place
            if row.start_char <= record["at"] < row.end_char
            if row.status in ("resolved", "law_only")
        }
        right = {(law_id, each) for law_id, some in record["targets"].items() for each in some}
        answers["unanswered" if not found else "right" if found == right else "wrong"] += 1
    counts = {name: answers[name] for name in ("right", "wrong", "unanswered")}
    precision = percent(answers["right"], answers["right"] + answers["wrong"])
    return {"references": {**counts, "precision": precision}}, len(records) - answers.total()


def _article(provision_id: str) -> str:
    return ".".join(provision_id.split(".")[:2])

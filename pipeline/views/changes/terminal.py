"""A comparison as lines of text, with what matters first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from lawlogic.statutes.collection.catalogue import Entry
from lawlogic.statutes.collection.changes.citing import Citing
from lawlogic.statutes.collection.changes.marking import replacements
from pipeline.messages import printable
from pipeline.views.changes.report import FORM, MOVED, OTHER, SUPPLEMENTARY, Item, Report, Terms

_DUTIES = {"added": "added", "removed": "removed", "reworded": "changed", "affected": "affected"}
_DOUBTS = {
    "weak_match": "paired by place more than by words",
    "unchecked_citation": "a new number is in another law or a quotation, and is not checked",
}
_CITING = {"amended": "  (amended with it)", "later": "  (this text is newer, and may follow it)"}
_LONGEST_TEXT, _LONGEST_EDIT, _CONTEXT, _MOST_EDITS = 160, 60, 10, 6


def print_report(report: Report) -> None:
    for line in _lines(report):
        print(printable(line))


def _lines(report: Report) -> Iterator[str]:
    if heading := f"{report.title}  {report.new.law_number or ''}".strip():
        yield heading
    yield from (_version("old", report.old), _version("new", report.new), *report.notes, "")
    if not report.items:
        yield "No paragraph differs."
        return
    counts = Counter(item.group for item in report.items)
    yield f"Duties: {', '.join(f'{counts[group]:,} {word}' for group, word in _DUTIES.items())}."
    if report.of(*_DUTIES):
        yield "Where no actor, deadline or penalty is shown, none was found."
    for group in ("added", "removed", "reworded"):
        yield from _heading(f"Duties {_DUTIES[group]}", counts[group])
        for item in report.of(group):
            modality = item.terms[1].modality or item.terms[0].modality
            yield from (_title(item, modality), *_terms(item), *_words(item))
    yield from _heading("Duties affected by other provisions", counts["affected"])
    yield from _affected(report.of("affected"))
    yield from _heading("Other provisions", counts[OTHER])
    for item in report.of(OTHER):
        yield from (_title(item, "" if item.row.aspects else item.row.change), *_words(item))
    yield from _heading("Changed only in citations, spelling or caption", counts[FORM])
    yield from map(_title, report.of(FORM))
    yield from _heading("Renumbered", counts[MOVED])
    yield from (f"  {item.place}" for item in report.of(MOVED))
    yield from _heading("附則", counts[SUPPLEMENTARY])
    yield from _supplements(report.of(SUPPLEMENTARY))
    if report.citing:
        yield from _heading("Other laws' citations of what moved or went", len(report.citing))
        yield from _citing(report.citing)
    elif report.citing is not None:
        yield from ("", "No other law in the folder cites a provision that moved or went.")


def _version(side: str, entry: Entry) -> str:
    return f"{side}  {entry.version.in_force_from or 'no date   '}  {entry.document_id}"


def _heading(words: str, count: int) -> list[str]:
    return ["", f"{words} ({count:,})"] if count else []


def _title(item: Item, kind: str = "") -> str:
    aspects = f"[{', '.join(item.row.aspects)}]" if item.row.aspects else ""
    doubts = [f"(? {_DOUBTS[code]})" for code in item.row.doubts]
    words = [item.place + item.caption, kind, aspects, item.when and f"from {item.when}", *doubts]
    return "  " + "  ".join(filter(None, words))


def _terms(item: Item) -> Iterator[str]:
    stays = item.row.old_paragraph_id and item.row.new_paragraph_id
    for label, old, new in zip(Terms._fields, *item.terms, strict=True):
        if stays and old != new:
            yield _replaced_term(label, old, new)
        elif (old or new) and label != "modality":
            yield _field(label, new or old)


def _replaced_term(label: str, old: str, new: str) -> str:
    return _field(label, f"{old or 'none found'} → {new or 'none found'}")


def _field(label: str, text: str) -> str:
    return f"      {label:<9}{text}"


def _words(item: Item) -> Iterator[str]:
    row = item.row
    if row.causes:
        yield _field("through", "、".join(row.causes))
    if not (row.old_text and row.new_text):
        yield _field("text", _short(row.new_text or row.old_text or "", _LONGEST_TEXT))
        return
    lines = replacements(row.old_text, row.new_text)
    found = list(dict.fromkeys(excerpt for line in lines for excerpt in _excerpts(line)))
    more = [f"and {len(found) - _MOST_EDITS:,} more"] * (len(found) > _MOST_EDITS)
    for at, text in enumerate(found[:_MOST_EDITS] + more):
        yield _field("" if at else "words", text)


def _excerpts(line: Sequence[tuple[str, str]]) -> Iterator[str]:
    """As `git diff --word-diff` writes them, which needs no colour."""
    lead = line[0][1]
    text = "…" * (len(lead) > _CONTEXT) + lead[-_CONTEXT:]
    for at in range(1, len(line), 2):
        old, new = (_short(words, _LONGEST_EDIT) for words in line[at])
        text += (old and f"[-{old}-]") + (new and f"{{+{new}+}}")
        same, is_last = line[at + 1][1], at + 2 == len(line)
        if is_last or len(same) > 2 * _CONTEXT:
            yield text + same[:_CONTEXT] + "…" * (len(same) > _CONTEXT)
            text = "…" + same[-_CONTEXT:]
        else:
            text += same


def _short(text: str, most: int) -> str:
    """The middle is left out, since a sentence's ending says what it does."""
    text = text.replace("\n", " ")
    return text if len(text) <= most else f"{text[: most * 2 // 3]}…{text[-most // 3 :]}"


def _affected(items: Sequence[Item]) -> Iterator[str]:
    """One new penalty can reach dozens of duties, so those that share a change go together."""
    alike = defaultdict(list)
    for item in items:
        pairs = zip(Terms._fields, *item.terms, strict=True)
        changed = tuple(_replaced_term(label, old, new) for label, old, new in pairs if old != new)
        alike[item.row.aspects, item.row.causes, item.when, changed].append(item)
    for (aspects, causes, when, changed), members in alike.items():
        yield f"  Through {'、'.join(causes)}  [{', '.join(aspects)}]" + (when and f"  from {when}")
        yield from changed
        for item in members:
            yield _field("duty", f"{item.place}{item.caption}  {item.terms[1].actor}".rstrip())


def _supplements(items: Sequence[Item]) -> Iterator[str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        counts[item.supplement].update([item.row.change, *["with a duty"] * item.row.has_duty])
    for name, count in counts.items():
        ordered = sorted(count.items(), key=lambda pair: pair[0] == "with a duty")
        yield f"  {name}  {', '.join(f'{number:,} {what}' for what, number in ordered)}"


def _citing(rows: Sequence[Citing]) -> Iterator[str]:
    last = None
    for row in rows:
        if row.document_id != last:
            yield f"  {row.title or ''}  {row.document_id}"
        last = row.document_id
        fate = f"is now {row.new_citation}" if row.new_citation else "is gone"
        remark = _CITING.get(row.status, "")
        yield f"      {row.citation}  {row.text}: {row.old_citation} {fate}{remark}"

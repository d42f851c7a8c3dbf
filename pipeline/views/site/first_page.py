"""What the first page says of the site's documents, and of the run that they come from."""

from collections import Counter, defaultdict
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from lawlogic.statutes.display.marking import PART_NAMES
from lawlogic.statutes.law import Law
from pipeline.dataset import Dataset, Row
from pipeline.views.site.shelf import Shelf

_MOST_FAILURES = 200


class Tally:
    """Counts over the documents of the report, and a chart for each title."""

    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()
        self.charts: dict[str, Counter[str]] = defaultdict(Counter)

    def add_law(self, law: Law) -> None:
        self.totals.update(
            laws=1,
            sentences=sum(len(paragraph.sentences) for paragraph in law.paragraphs),
            rules=len(law.rules),
            definitions=len(law.definitions),
        )
        self.charts["Rules by modality"].update(rule.modality for rule in law.rules)
        self.charts["Parts by type"].update(
            PART_NAMES[part.type] for paragraph in law.paragraphs for part in paragraph.parts
        )

    def add_judgment(self, sentences: list[Row]) -> None:
        self.totals.update(judgments=1, sentences=len(sentences))
        self.charts["Sentences by role"].update(row["role"] for row in sentences)
        self.charts["Sentences of the summaries by role"].update(
            row["role"] for row in sentences if row["selected"]
        )


def run_context(output: Dataset, shelf: Shelf, tally: Tally) -> dict[str, Any]:
    is_whole = len(shelf.chosen) == len(shelf.all)
    failures, count = [], 0
    for table in (name for name in output.summary["rows"] if name.endswith("failures")):
        for row in output.scan(table):
            if is_whole or row["document_id"] in shelf.chosen:
                count += 1
                failures += [_without_paths(row)] * (count <= _MOST_FAILURES)
    return {
        "noun": "judgment" if output.holds_judgments else "law",
        "entries": sorted(shelf.chosen.values()),
        "counts": {**tally.totals, "failures": count},
        "charts": {title: each.most_common() for title, each in tally.charts.items() if each},
        "failures": failures,
        "evaluation": _evaluation(output),
    }


def _without_paths(row: Row) -> Row:
    """A site is passed on, and its readers have no use for the folders of whoever built it."""
    source = row["source"] or row["document_id"]
    return row | {"message": row["message"].replace(source, row["document_id"])}


def _evaluation(output: Dataset) -> Markup | None:
    """The run's own evaluation.md. Only these marks are read in it, so no HTML and no links."""
    if (text := output.text("evaluation.md")) is None:
        return None
    markdown = MarkdownIt("zero").enable(["heading", "table", "list", "emphasis", "backticks"])
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):  # The page has a title of its own.
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))

"""What the first page says of the run: its counts, charts, failures and evaluation."""

from collections import Counter, defaultdict
from itertools import islice
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from lawlogic.statutes.display.marking import PART_NAMES
from lawlogic.statutes.law import Law
from pipeline.dataset import Dataset, Row

_MOST_FAILURES = 200


class Charts:
    """Counts over the documents of the report, a chart for each title."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)

    def add_law(self, law: Law) -> None:
        self._counts["Rules by modality"].update(rule.modality for rule in law.rules)
        for paragraph in law.paragraphs:
            self._counts["Parts by type"].update(
                f"{part.type}, {PART_NAMES[part.type]}" for part in paragraph.parts
            )

    def add_judgment(self, sentences: list[Row]) -> None:
        self._counts["Sentences by role"].update(row["role"] for row in sentences)
        self._counts["Sentences of the summaries by role"].update(
            row["role"] for row in sentences if row["selected"]
        )

    def bars(self) -> dict[str, list[tuple[str, int]]]:
        return {title: counts.most_common() for title, counts in self._counts.items() if counts}


def run_context(output: Dataset) -> dict[str, Any]:
    return {
        "noun": "judgment" if output.holds_judgments else "law",
        "counts": output.summary["rows"],
        "failures": list(islice(output.scan("failures"), _MOST_FAILURES)),
        "evaluation": _evaluation(output),
    }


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

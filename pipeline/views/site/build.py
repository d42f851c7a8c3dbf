"""Writing the site: a page for each document, then the first page."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import jinja2

from lawlogic.statutes.display.marking import percent, stylesheet
from pipeline.dataset import Dataset, Row
from pipeline.messages import plural
from pipeline.views.names import current_version, named_documents
from pipeline.views.site import folder
from pipeline.views.site.first_page import Charts, run_context
from pipeline.views.site.inline import anchor
from pipeline.views.site.judgment_page import judgment_context
from pipeline.views.site.law_page import law_context

_INDEX = "index.html"
_JUDGMENT_COLUMNS = ["document_id", "title", "citation"]


class Entry(NamedTuple):
    """A document, as the first page lists it and its own page is headed."""

    document_id: str
    page: str
    name: str
    details: list[str]


def build_site(
    output: Dataset, site: Path, names: Sequence[str], progress: Callable[[int, int], None]
) -> Path:
    """Write the named documents, or all, with one in memory at a time. Returns the first page."""
    documents = _chosen_documents(output, names)
    entries = [_entry(row) for row in documents]
    assets = dict(_assets())
    written = {_INDEX, *assets, *(f"pages/{entry.page}" for entry in entries)}
    folder.prepare(site, written)
    for name, text in assets.items():
        folder.write(site, name, [text])

    templates = _templates()
    page = templates.get_template("judgment.html" if output.holds_judgments else "law.html")
    pages = {} if output.holds_judgments else _pages_by_title(documents)
    charts = Charts()
    for done, entry in enumerate(entries, 1):
        if output.holds_judgments:
            sentences = output.rows("judgment_sentences", entry.document_id)
            charts.add_judgment(sentences)
            context = judgment_context(sentences, output.summary["settings"])
        else:
            law = output.law(entry.document_id)
            charts.add_law(law)
            context = law_context(law, pages)
        folder.write(site, f"pages/{entry.page}", page.generate(context, entry=entry, root="../"))
        progress(done, len(entries))

    first_page = templates.get_template(_INDEX).generate(
        run_context(output), entries=sorted(entries), charts=charts.bars(), root=""
    )
    folder.write(site, _INDEX, first_page)
    folder.remove_stale(site, written)
    return site / _INDEX


def _chosen_documents(output: Dataset, names: Sequence[str]) -> list[Row]:
    if output.holds_judgments:
        documents = list(output.scan("judgments", _JUDGMENT_COLUMNS))
    else:
        documents = list(output.scan("documents"))
    chosen = {row["document_id"] for name in names for row in named_documents(documents, name)}
    return [row for row in documents if not names or row["document_id"] in chosen]


def _entry(row: Row) -> Entry:
    details = [
        row.get("law_number") or row.get("citation"),
        *row.get("abbreviations", ()),
        row.get("in_force_from") and f"from {row['in_force_from']}",
        row.get("pending") and "not yet in force",
        (row.get("law_id") or "") not in row["document_id"] and row["law_id"],
        row["document_id"],
    ]
    name = row["title"] or row.get("citation") or row["document_id"]
    return Entry(row["document_id"], _page(row), name, [x for x in details if x and x != name])


def _page(row: Row) -> str:
    """A file name that is safe everywhere, and the same from one report to the next."""
    document_id = row["document_id"]
    words = re.findall("[A-Za-z0-9]+", row.get("law_id") or row.get("citation") or "")
    return "-".join([*words[:4], hashlib.sha256(document_id.encode()).hexdigest()[:12]]) + ".html"


def _pages_by_title(documents: Sequence[Row]) -> dict[str, str]:
    """Where a reference to another law leads. It leads nowhere if two laws share the title."""
    versions: dict[str, list[Row]] = {}
    for row in documents:
        if row["title"]:
            versions.setdefault(row["title"], []).append(row)
    return {
        title: _page(version)
        for title, rows in versions.items()
        if (version := current_version(rows))
    }


def _assets() -> Iterator[tuple[str, str]]:
    yield "assets/parts.css", stylesheet()
    for asset in files(__package__).joinpath("assets").iterdir():
        yield f"assets/{asset.name}", asset.read_text(encoding="utf-8")


def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.filters.update(
        anchor=anchor,
        number="{:,}".format,
        percent=percent,
        words=lambda code: code.replace("_", " "),
        counted=plural,
    )
    return templates

"""The documents of an output folder: which are in the site, and where a link to one leads."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from pipeline.dataset import Dataset, Row
from pipeline.views.names import current_version, named_documents


class Listed(NamedTuple):
    """A document, as the first page lists it and its own pages are headed."""

    document_id: str
    stem: str  # of the names of its files
    name: str
    details: list[str]
    flags: list[str]  # in the site's own words
    is_current: bool  # the only version, or the one that `show` would choose


class Shelf:
    """`wanted` gathers the provisions that are linked to in laws outside the site."""

    def __init__(self, output: Dataset, names: Sequence[str]) -> None:
        documents = [
            {key: value for key, value in row.items() if key != "summary"}
            for row in output.scan("judgments" if output.holds_judgments else "documents")
        ]
        named = {row["document_id"] for name in names for row in named_documents(documents, name)}
        laws = () if output.holds_judgments else documents
        versions = _grouped(laws, "law_number").values()
        others = {
            row["document_id"]
            for rows in versions
            for same in _grouped(rows, "title").values()
            if len(same) > 1 and (current := current_version(same))
            for row in same
            if row is not current
        }
        self.rows = {row["document_id"]: row for row in documents}
        self.all = {key: _listed(row, key not in others) for key, row in self.rows.items()}
        self.chosen = {key: each for key, each in self.all.items() if not names or key in named}
        self.wanted: dict[str, set[str]] = defaultdict(set)
        chosen = [self.rows[key] for key in self.chosen]
        column = "citation" if output.holds_judgments else "title"
        self._by_name = _grouped(chosen, column)

    def named(self, name: str | None) -> Listed | None:
        """The site's one law with this title, or its one judgment with this citation."""
        rows = self._by_name.get(name or "", ())
        row = rows[0] if len(rows) == 1 else rows and "law_id" in rows[0] and current_version(rows)
        return self.all[row["document_id"]] if row else None

    def address(self, document_id: str, provision_id: str | None) -> tuple[str, bool]:
        """Where a provision's page would be, from any page but the first, and whether it is."""
        is_here = document_id in self.chosen
        if not is_here:
            self.wanted[document_id].update(filter(None, [provision_id]))
        page = f"../pages/{self.all[document_id].stem}.html"
        return page + (anchor(provision_id) if provision_id else ""), is_here

    def link(self, document_id: str, provision_id: str | None) -> Markup:
        """A link's attributes. One to a law outside the site leads nowhere, but has its preview."""
        address, is_here = self.address(document_id, provision_id)
        attribute = "href" if is_here else 'tabindex="0" data-to'
        return Markup(f'class="reference" {attribute}="{escape(address)}"')


def anchor(provision_id: str) -> str:
    return f"#{quote(provision_id, safe='/:')}"


def _grouped(rows: Sequence[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        if row[column]:
            groups[row[column]].append(row)
    return groups


def _listed(row: Row, is_current: bool) -> Listed:
    document_id = row["document_id"]
    name = row["title"] or row.get("citation") or document_id
    details = [
        row.get("law_number") or row.get("citation"),
        *row.get("abbreviations", ()),
        row.get("in_force_from") and f"{row['in_force_from']}〜",
        row.get("court"),
        row.get("date") and str(row["date"]),
        (row.get("law_id") or "") not in document_id and row["law_id"],
        document_id,
    ]
    flags = [
        row.get("pending") and "not yet in force",
        not (is_current or row.get("pending")) and "another version",
        row.get("repealed") and "no longer in force",
        row.get("outcome") and row["outcome"].replace("other", "other outcome").replace("_", " "),
        row.get("reporting_restriction") and "reporting restriction",
    ]
    shown = [each for each in details if each and each != name]
    return Listed(document_id, _stem(row), name, shown, [x for x in flags if x], is_current)


def _stem(row: Row) -> str:
    """A file name that is safe everywhere, and the same from one report to the next."""
    words = re.findall("[A-Za-z0-9]+", row.get("law_id") or row.get("citation") or "")
    return "-".join([*words[:4], hashlib.sha256(row["document_id"].encode()).hexdigest()[:12]])

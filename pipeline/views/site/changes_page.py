"""What the template of a version's changes needs to know: the tables of `lawlogic diff`."""

from typing import Any

from lawlogic.statutes.collection.changes.citing import citing
from pipeline.dataset import Dataset
from pipeline.views.across import Across
from pipeline.views.changes.report import report
from pipeline.views.changes.tables import tables


def changes_context(output: Dataset, across: Across, old: str, new: str) -> dict[str, Any]:
    library = across.library()
    cites = {law for version in library.versions(new) for law in across.citing_laws(version)}
    failed = sum(len(output.rows("failures", each)) for each in (old, new))
    found = report(library, old, new, citing=citing(library, old, new, cites), failed=failed)
    return {
        "report": found,
        "tables": tables(found),
        "paragraphs": {
            name: item.row.new_paragraph_id
            for item in found.items
            if item.row.new_paragraph_id
            for name in (item.place, item.row.new_citation)
        },
    }

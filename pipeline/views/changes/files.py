"""A comparison as a page, a workbook or JSON."""

from dataclasses import asdict
from typing import Any

import jinja2

from lawlogic.statutes.collection.catalogue import Entry
from pipeline.views.changes.report import Report
from pipeline.views.changes.tables import tables
from pipeline.views.workbook import Column, Sheet, workbook_bytes
from schemas import FORMAT_VERSION


def page(report: Report) -> bytes:
    """One file with no script, which can be mailed or printed."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    html = templates.get_template("changes.html").render(report=report, tables=tables(report))
    return html.encode(errors="replace")


def workbook(report: Report) -> bytes:
    notes = [Sheet("注", [Column("注", 120)], [[note] for note in report.notes])]
    return workbook_bytes(tables(report) + notes * bool(report.notes))


def data(report: Report) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "old": _version(report.old),
        "new": _version(report.new),
        "notes": report.notes,
        "changes": [
            asdict(item.row)
            | {
                "dates": item.dates,
                "old_duties": list(map(asdict, item.old_duties)),
                "new_duties": list(map(asdict, item.new_duties)),
            }
            for item in report.items
        ],
        "citing": report.citing and list(map(asdict, report.citing)),
    }


def _version(entry: Entry) -> dict[str, Any]:
    names = {
        name: getattr(entry, name) for name in ("document_id", "law_id", "title", "law_number")
    }
    return names | {"in_force_from": entry.version.in_force_from}

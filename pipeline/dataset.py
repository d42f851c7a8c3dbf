"""The one reader of a complete run's output folder, local or remote."""

import json
import os
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.formats import check_version
from lawlogic.statutes.collection.library import Collection
from lawlogic.statutes.collection.versions import today_in_japan
from lawlogic.statutes.law import Law
from pipeline.options import import_beam
from schemas import FORMAT_VERSION
from schemas.layout import SUMMARY
from schemas.stored_law import load_law
from transforms.io import storage
from transforms.io.stored import open_collection
from transforms.io.tables import Row, Tables, reading_output

__all__ = ["Dataset", "Row"]


class Dataset(Tables):
    """Opening one checks that its run finished, and that this program knows its format."""

    def __init__(self, folder: str, beam_flags: Sequence[str] = ()) -> None:
        if storage.is_url(folder):
            import_beam()
            storage.use_options(beam_flags)
        elif not os.path.isdir(folder):
            raise UsageError(f"{folder} is not a folder. Name the --output of a run.")
        path = f"{folder.rstrip('/')}/{SUMMARY}"
        if not storage.file_at(path):
            raise LawlogicError(
                f"{folder} has no {SUMMARY}: it is not the output of `lawlogic parse` or "
                "`lawlogic summarise`, or that run has not finished."
            )
        with reading_output(path):
            summary = json.loads(storage.read(path))
            check_version(folder, summary["format_version"], FORMAT_VERSION)
            self.summary = {key: summary[key] for key in ("rows", "shards", "settings")}
            day = summary.get("as_of")  # The first release wrote none.
            self.as_of = date.fromisoformat(day) if day else today_in_japan()
        super().__init__(folder, summary["shards"])

    @property
    def holds_judgments(self) -> bool:
        return "judgments" in self.summary["rows"]

    @property
    def is_linked(self) -> bool:
        """The first release wrote no tables that link laws."""
        return "cross_references" in self.summary["rows"]

    def require(self, *tables: str) -> None:
        """Refuse a folder that lacks one of these tables."""
        for table in tables:
            if table not in self.summary["rows"]:
                raise UsageError(
                    f"{self.path} holds judgments, so it has no table {table}."
                    if self.holds_judgments
                    else f"{self.path} is from an earlier release, and has no table {table}. "
                    "Run `lawlogic parse` again, with the same --output."
                )

    @cached_property
    def collection(self) -> Collection:
        """For reading across laws, with `Library(output.collection)`."""
        self.require("cross_references")
        return open_collection(self)

    def law(self, document_id: str) -> Law:
        return load_law(lambda table: self.rows(table, document_id))

    def text(self, name: str) -> str | None:
        """A file beside the tables, if it is there."""
        path = f"{self.path}/{name}"
        return storage.read(path).decode(errors="replace") if storage.file_at(path) else None

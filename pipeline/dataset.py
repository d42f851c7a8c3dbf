"""The one reader of a complete run's output folder, local or remote."""

import json
import os
from collections.abc import Sequence

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.formats import check_version
from lawlogic.statutes.law import Law
from pipeline.options import import_beam
from schemas import FORMAT_VERSION
from schemas.layout import SUMMARY
from schemas.stored_law import load_law
from transforms.io import storage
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
        super().__init__(folder, summary["shards"])

    @property
    def holds_judgments(self) -> bool:
        return "judgments" in self.summary["rows"]

    def law(self, document_id: str) -> Law:
        return load_law(lambda table: self.rows(table, document_id))

    def text(self, name: str) -> str | None:
        """A file beside the tables, if it is there."""
        path = f"{self.path}/{name}"
        return storage.read(path).decode(errors="replace") if storage.file_at(path) else None

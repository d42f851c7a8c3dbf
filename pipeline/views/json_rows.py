"""A law's rows as one JSON object, safe to print in a terminal."""

import json

from lawlogic.statutes.law import Law
from pipeline.views.terminal import UNPRINTABLE
from schemas import FORMAT_VERSION
from schemas.statute_rows import law_rows

# These say where an input was found, and pasted text was found nowhere.
_ORIGIN = ("document_id", "source", "sha256")


def law_json(law: Law) -> str:
    tables = {
        name: batch.select([each for each in batch.schema.names if each not in _ORIGIN]).to_pylist()
        for name, batch in law_rows(law, "", "", "").items()
    }
    data = {"format_version": FORMAT_VERSION, **tables}
    lines = json.dumps(data, ensure_ascii=False, indent=2, default=str).split("\n")
    return "\n".join(UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", x) for x in lines)

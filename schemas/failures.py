"""The table of what was not processed, which every job writes."""

from collections.abc import Sequence

import pyarrow as pa

from lawlogic.errors import Failure
from schemas.columns import DOCUMENT_ID, SOURCE, TEXT, batch, column, table

FAILURES = table(
    "One row per input or paragraph that was not processed.",
    DOCUMENT_ID,
    SOURCE,
    column("paragraph_id", TEXT, "The paragraph that failed alone; null if the whole input did."),
    column("reason", TEXT, "A short code for the cause."),
    column("message", TEXT, "The cause, as a sentence."),
)


def failure_rows(
    document_id: str, source: str, failures: Sequence[tuple[str | None, Failure]]
) -> pa.RecordBatch:
    """Rows for one input's failures, each with its paragraph's id or None."""
    return batch(
        FAILURES,
        document_id=[document_id] * len(failures),
        source=[source] * len(failures),
        paragraph_id=[paragraph_id for paragraph_id, _ in failures],
        reason=[failure.reason for _, failure in failures],
        # A message may quote bad input, lone surrogates included.
        message=[f.message.encode(errors="backslashreplace").decode() for _, f in failures],
    )

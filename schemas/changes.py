"""The table of what each amendment changed."""

import pyarrow as pa

from schemas.columns import FLAG, TEXT, TEXTS, column, table

CHANGES = table(
    "One row per paragraph that differs between two successive versions of a law.",
    column("document_id", TEXT, "The same as `new_document_id`."),
    column("law_id", TEXT, "e-Gov's id of the law, if it is known."),
    column("old_document_id", TEXT, "The version before."),
    column("new_document_id", TEXT, "The version that makes the change."),
    column("in_force_from", pa.date32(), "The new version's first day, if it is known."),
    column(
        "change",
        TEXT,
        "added, removed, reworded, moved (same words, new number), or affected (a duty that "
        "changed through another provision).",
    ),
    column(
        "aspects",
        TEXTS,
        "[What was touched](changes.md#aspects): actor, modality, condition, effect, deadline, "
        "exception, penalty, definition or borrowed; or else caption, spelling or citation_only.",
    ),
    column("old_paragraph_id", TEXT, "This and the other `old_` columns are null if it is added."),
    column("new_paragraph_id", TEXT, "The `new_` columns are null if it is removed, or is 削除."),
    column("old_citation", TEXT, "The paragraph's citation before."),
    column("new_citation", TEXT, "And after."),
    column("old_caption", TEXT, "Its caption or its article's, before."),
    column("new_caption", TEXT, "And after."),
    column("old_text", TEXT, "Its text before, with a line for each item."),
    column("new_text", TEXT, "And after."),
    column("division", TEXT, "main, supplementary or appendix."),
    column("has_duty", FLAG, "Whether the paragraph has a row in `duties`, in either version."),
    column("causes", TEXTS, "The provisions whose penalty, exception or borrowed words changed."),
    column("doubts", TEXTS, "[Why a person should check the row](changes.md#doubts)."),
)

"""The tables of duties, and of what reached none."""

import pyarrow as pa

from schemas.columns import DOCUMENT_ID, FLAG, INTEGER, NUMBER, TEXT, TEXTS, column, table
from schemas.statutes import RULES

_PARAGRAPH = {"document_id": TEXT, "paragraph_id": TEXT, "citation": TEXT}


def _list_of(**fields: pa.DataType) -> pa.DataType:
    return pa.list_(pa.struct(list(fields.items())))


DUTIES = table(
    "One row per duty or prohibition, as it binds. Rules inside parentheses are no duties.",
    DOCUMENT_ID,
    column("paragraph_id", TEXT, "The paragraph that binds: for a borrowed duty, the borrower."),
    column("duty_id", TEXT, "Unique in the document."),
    column("rule_id", TEXT, "The rule that states the duty, or that borrows it."),
    RULES.field("citation"),
    column("caption", TEXT, "The article's caption, or the one that it shares."),
    column("modality", TEXT, "obligation, prohibition or effort."),
    column("actors", TEXTS, "Who is bound, each as a head noun; 何人 for everyone."),
    column("actor_source", TEXT, "stated, inherited, borrowed or everyone; null with no actor."),
    column("actor_kinds", TEXTS, "Wider names that the actors fall under, by their definitions."),
    column("topics", TEXTS, "As in `rules`. These three are as they read after any 読替え."),
    column("conditions", RULES.field("conditions").type, "As in `rules`."),
    column("effect", TEXT, "As in `rules`."),
    column("borrowed_from_document_id", TEXT, "Where a borrowed duty's words stand; else null."),
    column("borrowed_from_rule_id", TEXT, "The rule that is borrowed."),
    column("borrowed_from_citation", TEXT, "Its paragraph's citation."),
    column(
        "deadlines",
        _list_of(text=TEXT, amount=INTEGER, unit=TEXT, side=TEXT),
        "`unit` is hour, day, week, month or year, and `side` before or after. All but `text` are "
        "null for 遅滞なく and other limits that are no period.",
    ),
    column("recipients", TEXTS, "Who must be given or told something, or whose leave is needed."),
    column(
        "exceptions",
        _list_of(**_PARAGRAPH, text=TEXT, law_wide=FLAG),
        "The rules that lift or narrow it. Those in its own sentence are in `conditions`.",
    ),
    column(
        "penalties",
        _list_of(
            **_PARAGRAPH,
            via=TEXT,
            kinds=TEXTS,
            max_months=INTEGER,
            max_yen=pa.int64(),
            company_max_yen=pa.int64(),
        ),
        "One for each paragraph, route and amount. `via` is direct, or order for disobeying an "
        "order that a breach can bring. `company_max_yen` is the employer's fine by that route.",
    ),
    column(
        "details",
        _list_of(document_id=TEXT, provision_id=TEXT, citation=TEXT),
        "The provisions that fill its delegations.",
    ),
    column("confidence", NUMBER, "The lower of its rules'."),
    column("doubts", TEXTS, "[Why a person should check the row](register.md#doubts)."),
)

UNLINKED = table(
    "One row per offence, exemption or 準用 that was seen, but reached no duty.",
    DOCUMENT_ID,
    RULES.field("paragraph_id"),
    column("provision_id", TEXT, "The paragraph, or its item."),
    column("citation", TEXT, "That provision's citation."),
    column("kind", TEXT, "offence, exemption or borrowing."),
    column(
        "reason",
        TEXT,
        "no_rule; power_only, for an offence against an order or inspection for which no duty is "
        "a ground; or, for a borrowing, a cross-reference's status, unresolved, cycle or too_deep.",
    ),
    column("text", TEXT, "Its words."),
)

"""The tables that `lawlogic parse` writes."""

import pyarrow as pa

from schemas.columns import DOCUMENT_ID, FLAG, INTEGER, NUMBER, SOURCE, TEXT, TEXTS, column, table

_PARAGRAPH_ID = column(
    "paragraph_id", TEXT, "The `provision_id` of the 項, or of the table, appendix or preamble."
)
_PARAGRAPH_CITATION = column("citation", TEXT, "The paragraph's citation.")
_SENTENCE_INDEX = column(
    "sentence_index", INTEGER, "The sentence, counted from 0 through the paragraph and its items."
)
_START = column("start_char", INTEGER, "Where it starts in the sentence's `text`, in code points.")
_END = column("end_char", INTEGER, "Where it ends; this code point is not included.")
_CONFIDENCE = column("confidence", NUMBER, "The model's confidence, from 0 to 1, to four places.")
_SPANS = pa.list_(
    pa.struct([("sentence_index", INTEGER), ("start_char", INTEGER), ("end_char", INTEGER)])
)
_STEP = pa.struct([("level", TEXT), ("number", pa.list_(pa.int64()))])
_ADDRESS = pa.struct([("supplementary", FLAG), ("steps", pa.list_(_STEP))])

DOCUMENTS = table(
    "One row per version of a law.",
    DOCUMENT_ID,
    SOURCE,
    column("sha256", TEXT, "The SHA-256 of the input's bytes, once unpacked."),
    column("law_id", TEXT, "e-Gov's id, from the path or an API reply; else null."),
    column("title", TEXT, "The law's title, if the input has one."),
    column("abbreviations", TEXTS, "The short titles that the input gives."),
    column("law_number", TEXT, "The law's number as printed: 令和元年法律第一号."),
    column("law_type", TEXT, "e-Gov's type of law: Act, CabinetOrder, MinisterialOrdinance…"),
    column("in_force_from", pa.date32(), "When this version takes effect; null if not stated."),
    column("pending", FLAG, "Whether this version is not yet in force; null if not stated."),
    column(
        "repealed",
        FLAG,
        "Whether the law is repealed, expired, suspended or void. Only a reply of API v2 says.",
    ),
    column(
        "in_force_note",
        TEXT,
        "e-Gov's note on the date, such as 政令で定める日. If a pending version has one, "
        "`in_force_from` is only the latest possible day.",
    ),
)

PROVISIONS = table(
    "One row per 編, 章, 節, 款, 目, 条, 項, 号, sub-item, 附則, preamble, table or appendix.",
    DOCUMENT_ID,
    column(
        "provision_id",
        TEXT,
        "Unique in the document. It follows from the levels and numbers above the provision, "
        "so an amendment elsewhere leaves it alone.",
    ),
    column("parent_id", TEXT, "The provision that holds this one; null at the top."),
    column("position", INTEGER, "The place in the document's order, from 0."),
    column(
        "level",
        TEXT,
        "part, chapter, section, subsection, division, article, paragraph, item, subitem1, "
        "subitem2…, preamble, supplement (one whole 附則), table, appendix, quotation (text "
        "that an amending provision quotes) or note (a 付記, or a note of amendments).",
    ),
    column("num", TEXT, "As in e-Gov's `Num`: `12_2` is 第十二条の二, `15:18` a range."),
    column("title", TEXT, "The heading or number as printed; empty for a first paragraph."),
    column(
        "citation",
        TEXT,
        "As a lawyer writes it, without the law's name: 第十二条の二第一項第三号イ. Not unique.",
    ),
    column("caption", TEXT, "The caption above an article or paragraph, if it has one."),
    column("division", TEXT, "main, supplementary or appendix."),
    column("amending_law", TEXT, "In the 附則 of an amending law, that law's number."),
    column("text_sha256", TEXT, "16 hex digits of a hash of the text, for comparing versions."),
)

SENTENCES = table(
    "One row per sentence, tagged or not.",
    DOCUMENT_ID,
    _PARAGRAPH_ID,
    _SENTENCE_INDEX,
    column("provision_id", TEXT, "The innermost provision that holds the sentence."),
    column("citation", TEXT, "That provision's citation."),
    column("depth", INTEGER, "0 in the paragraph itself, 1 in an item, 2 in a sub-item…"),
    column("number", TEXT, "The item's number as printed (一, イ); empty outside an item."),
    column("column", INTEGER, "The column, from 1, of an item or of a table's cell; else 0."),
    column("text", TEXT, "The source's wording, without ruby readings."),
    column("tagged", FLAG, "False in tables, forms and appendices, and in a failed paragraph."),
)

PARTS = table(
    "One row per logical part. Parts nest, and never cross.",
    DOCUMENT_ID,
    _PARAGRAPH_ID,
    column("part_id", TEXT, "Unique in the document."),
    column("parent_part_id", TEXT, "The part directly around this one; null in layer 1."),
    _SENTENCE_INDEX,
    _START,
    _END,
    column(
        "type",
        TEXT,
        "A (antecedent), C (consequent), T1, T2 or T3 (topics), EL or ER (a term and its "
        "meaning), Ob (object of a case), RepO or RepR (replaced and replacing words).",
    ),
    column("layer", INTEGER, "The depth of nesting, from 1."),
    column("text", TEXT, "The sentence's `text` from `start_char` to `end_char`."),
    _CONFIDENCE,
)

STRUCTURES = table(
    "One row per logical structure: parts that make one statement together.",
    DOCUMENT_ID,
    _PARAGRAPH_ID,
    column("structure_id", TEXT, "Unique in the document."),
    column("part_ids", TEXTS, "Its parts, in reading order. A part can be in several structures."),
    column(
        "kind",
        TEXT,
        "definition (with EL), case (with Ob), substitution (RepO with A), read_as (RepO "
        "without A), inclusion, exclusion or restriction (a parenthesis with 含む, 除く or 限る), "
        "or else rule.",
    ),
    _CONFIDENCE,
)

RULES = table(
    "One row per rule, with its items folded in.",
    DOCUMENT_ID,
    _PARAGRAPH_ID,
    column("rule_id", TEXT, "Unique in the document."),
    column("sentence_index", INTEGER, "The sentence that holds the effect."),
    column("structure_ids", TEXTS, "The structures that the rule is made from."),
    _PARAGRAPH_CITATION,
    column("actor", TEXT, "Who bears the duty or power, as a short noun phrase; else null."),
    column("topics", TEXTS, "The texts of the rule's topics."),
    column(
        "conditions",
        pa.list_(pa.struct([("text", TEXT), ("polarity", TEXT), ("group", INTEGER)])),
        "`polarity` is if, unless or even_if. A group holds when any of its conditions does. "
        "The rule applies when every `if` group holds and no `unless` group does.",
    ),
    column("effect", TEXT, "What follows: the rule's consequents, joined."),
    column(
        "modality",
        TEXT,
        "obligation, permission, expectation, prohibition, effort, cannot, exemption, penalty, "
        "delegation, application, non_application, exception, same_as, read_as, deeming, "
        "presumption, purpose or declarative.",
    ),
    column(
        "sanction",
        pa.struct([("kinds", TEXTS), ("max_months", INTEGER), ("max_yen", pa.int64())]),
        "For a penalty, its kinds in the law's words (拘禁刑, 罰金, 過料…), longest term and "
        "largest fine; else null.",
    ),
    column("text", TEXT, "The rule's wording, with its items."),
    _CONFIDENCE,
    column("item_id", TEXT, "The item that holds the rule, or whose case it is; else null."),
    column("nested", FLAG, "Whether the rule is stated inside a parenthesis."),
    column("topic_spans", _SPANS, "Where the words of `topics` stand in the paragraph."),
    column("effect_spans", _SPANS, "Where the words of `effect` stand, in its order."),
    column(
        "condition_tree",
        pa.list_(pa.struct([("op", TEXT), ("parent", INTEGER), ("spans", _SPANS)])),
        "The conditions as a tree, root first. `op` is all, any, not, even_if or, for a leaf with "
        "its words, holds. `parent` is a place in this list, from 0; null for the root.",
    ),
)

_ROUTE = ("offence_id", "penalty_rule_id", "via", "borrowed_rule_id", "borrowed_citation")
LINKS = table(
    "One row per rule that acts on a rule. No row means that none was found, not that none exists.",
    DOCUMENT_ID,
    column("rule_id", TEXT, "The rule that acts."),
    column("relation", TEXT, "exception_to, overrides, applies, same_as, reads_as or penalises."),
    column("target_rule_id", TEXT, "The rule that is acted on, in the same document."),
    column(
        "via",
        TEXT,
        "direct, order (through an order to comply), applied (through 準用) or dual (a "
        "company's liability for its staff).",
    ),
    column("evidence", TEXT, "The words that show the link."),
    column(
        "routes",
        pa.list_(pa.struct([(name, TEXT) for name in _ROUTE])),
        "For penalises, each way from an offence to the target: the provision that states it, its "
        "penalty, and `via` direct or order. A dual link has those for which the company is fined. "
        "If the target borrows duties, `borrowed_*` say which is meant; else all are.",
    ),
    column("law_wide", FLAG, "Whether the link is an exemption from the whole law."),
    column("inferred", FLAG, "Whether the target was found by its words, and not by a citation."),
)

DEFINITIONS = table(
    "One row per definition of a term.",
    DOCUMENT_ID,
    _PARAGRAPH_ID,
    column("citation", TEXT, "Where the term is defined."),
    column(
        "kind",
        TEXT,
        "sentence, list, parenthesis, short_name, inclusion, exclusion or restriction.",
    ),
    column("term", TEXT, "The term, without 「」."),
    column("meaning", TEXT, "What it means, with its items and proviso."),
    column("scope_text", TEXT, "The words that say where the meaning holds, if there are any."),
    column(
        "scope_provision_ids",
        TEXTS,
        "The fewest provisions that, with all below them, cover the scope; empty if unresolved.",
    ),
)

REFERENCES = table(
    "One row per reference and target.",
    DOCUMENT_ID,
    _PARAGRAPH_ID,
    _SENTENCE_INDEX,
    _START,
    _END,
    column("text", TEXT, "The reference as written."),
    column("status", TEXT, "resolved (in this law), external (in another) or unresolved."),
    column("target_law", TEXT, "The other law's name without its number; null in the same law."),
    column("target_citation", TEXT, "The target's citation, where it is known."),
    column("target_provision_id", TEXT, "The target, if the status is resolved."),
    column(
        "portion",
        TEXT,
        "The part of the target that is meant: 本文, ただし書, 前段, 後段 or 各号列記以外の部分; "
        "null for the whole.",
    ),
    column("target_law_number", TEXT, "The other law's number, if it is given here or before."),
    column(
        "target_address",
        _ADDRESS,
        "A provision of another law: whether it is in the 附則, and each `level` with its "
        "`number`, which is [12, 2] for 第十二条の二.",
    ),
    column("target_last_address", _ADDRESS, "Likewise, the end of a range."),
    column("target_each", TEXT, "item for 各号 and paragraph for 各項 in another law; else null."),
    column(
        "target_old_version",
        FLAG,
        "Whether the law is meant as it stood before an amendment or repeal: 改正前の…, 旧法.",
    ),
)

TABLES = {
    "documents": DOCUMENTS,
    "provisions": PROVISIONS,
    "sentences": SENTENCES,
    "parts": PARTS,
    "structures": STRUCTURES,
    "rules": RULES,
    "links": LINKS,
    "definitions": DEFINITIONS,
    "references": REFERENCES,
}

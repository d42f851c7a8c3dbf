"""Rules: one row for each effect in a law, readable by itself."""

from lawlogic.statutes.extract.rules.paragraphs import paragraph_rules
from lawlogic.statutes.findings import Rule
from lawlogic.statutes.law import Law


def find_rules(law: Law) -> tuple[Rule, ...]:
    """The rules of a law whose paragraphs are analysed, in document order."""
    return tuple(
        rule
        for paragraph in law.paragraphs
        if paragraph.structures
        for rule in paragraph_rules(paragraph)
    )

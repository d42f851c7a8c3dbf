"""From structures to answers."""

from dataclasses import replace

from lawlogic.statutes.extract.definitions import find_definitions
from lawlogic.statutes.extract.links import find_links
from lawlogic.statutes.extract.references import find_references
from lawlogic.statutes.extract.rules import find_rules
from lawlogic.statutes.law import Law


def derive(law: Law) -> Law:
    """An analysed law with its references, rules, definitions and links filled in."""
    law = replace(law, references=find_references(law), rules=find_rules(law))
    return replace(law, definitions=find_definitions(law), links=find_links(law))

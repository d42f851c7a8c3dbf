"""How a law's rules act on one another."""

from lawlogic.statutes.extract.links.index import LawIndex
from lawlogic.statutes.extract.links.penalties import penalties
from lawlogic.statutes.extract.links.relations import relations
from lawlogic.statutes.findings import Link
from lawlogic.statutes.law import Law

__all__ = ["find_links"]


def find_links(law: Law) -> tuple[Link, ...]:
    """One row per pair of rules, relation and `via`, with a line of evidence for each ground."""
    index = LawIndex(law)
    paragraphs = [index.paragraphs[paragraph_id] for paragraph_id in index.by_paragraph]
    links = [link for paragraph in paragraphs for link in relations(index, paragraph)]
    links += penalties(index, [link for link in links if link.relation == "same_as"])
    grounds: dict[tuple[str, str, str, str], dict[str, None]] = {}
    for link in links:
        key = link.rule_id, link.relation, link.target_rule_id, link.via
        if link.rule_id != link.target_rule_id:
            grounds.setdefault(key, {})[link.evidence] = None
    return tuple(Link(*key, "\n".join(lines)) for key, lines in grounds.items())

"""How a law's rules act on one another."""

from collections.abc import Callable, Iterable, Iterator, Set

from lawlogic.statutes.extract.links.index import LawIndex
from lawlogic.statutes.extract.links.penalties import Penalties
from lawlogic.statutes.extract.links.relations import relations
from lawlogic.statutes.findings import Link, new_link
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

Pass = Callable[[ParsedParagraph], Iterable[Link]]


def passes(index: LawIndex, links: list[Link]) -> Iterator[tuple[str, Pass]]:
    """Each paragraph that may have links, with what finds them. Add those to `links` in turn."""
    yield from ((at, lambda paragraph: relations(index, paragraph)) for at in index.by_paragraph)
    penalties = Penalties(index, links)
    for find in (penalties.enforced, penalties.shared):
        yield from ((paragraph_id, find) for paragraph_id in penalties.paragraph_ids)


def merged(links: Iterable[Link], rule_ids: Set[str]) -> tuple[Link, ...]:
    """One row per pair of these rules, relation and `via`, with each ground as a line."""
    grounds: dict[tuple[str, str, str, str], dict[str, None]] = {}
    for link in links:
        source, target = link.rule_id, link.target_rule_id
        if source != target and source in rule_ids and target in rule_ids:
            grounds.setdefault((source, link.relation, target, link.via), {})[link.evidence] = None
    return tuple(new_link(*key, "\n".join(lines)) for key, lines in grounds.items())

"""How a law's rules act on one another."""

from collections.abc import Callable, Iterable, Iterator, Set

from lawlogic.statutes.extract.links.index import LawIndex
from lawlogic.statutes.extract.links.penalties import Penalties
from lawlogic.statutes.extract.links.relations import relations
from lawlogic.statutes.findings import Link, new_link
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

# Penalties times duties is quadratic. The largest Acts have under 10,000.
MAX_LINKS = 100_000

Pass = Callable[[ParsedParagraph], Iterable[Link]]


def passes(index: LawIndex, links: list[Link]) -> Iterator[tuple[str, Pass]]:
    """Each paragraph that may have links, with what finds them. Add those to `links` in turn."""
    yield from ((at, lambda paragraph: relations(index, paragraph)) for at in index.by_paragraph)
    penalties = Penalties(index, links)
    for find in (penalties.enforced, penalties.shared):
        yield from ((paragraph_id, find) for paragraph_id in penalties.paragraph_ids)


def merged(links: Iterable[Link], rule_ids: Set[str]) -> tuple[Link, ...]:
    """One row per pair of these rules, relation and `via`, with each ground as a line."""
    alike: dict[tuple[str, str, str, str], list[Link]] = {}
    for link in links:
        source, target = link.rule_id, link.target_rule_id
        if source != target and source in rule_ids and target in rule_ids:
            alike.setdefault((source, link.relation, target, link.via), []).append(link)
    return tuple(
        new_link(
            *key,
            "\n".join(dict.fromkeys([link.evidence for link in found])),
            tuple(dict.fromkeys([route for link in found for route in link.routes])),
            all(link.law_wide for link in found),
            all(link.inferred for link in found),
        )
        if len(found) > 1
        else found[0]
        for key, found in alike.items()
    )

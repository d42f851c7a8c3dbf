"""Which duties may be a party's, and why."""

from collections import Counter
from collections.abc import Iterable, Sequence

from lawlogic.errors import UsageError
from lawlogic.statutes.collection.duties.rows import Duty
from lawlogic.statutes.syntax.parties import ANYONE
from pipeline.messages import printable
from pipeline.views.names import name_key

# In the register's order. The first four are the party's own.
MATCHES = ("named", "narrower", "wider", "similar", "anyone", "whoever", "unnamed")
_MOST_LISTED = 60


class Chooser:
    """With no names, every duty is chosen as `named`."""

    def __init__(self, names: Sequence[str], duties: Sequence[Duty]) -> None:
        self._names = {name_key(name) for name in names}
        self._wider = {
            kind
            for duty in duties
            if len(duty.actors) == 1 and name_key(duty.actors[0]) in self._names
            for kind in duty.actor_kinds
        }
        for name in names:
            if not any(_own({name_key(name)}, duty) for duty in duties):
                raise UsageError(_unknown(name, duties))

    def match(self, duty: Duty) -> str | None:
        if not self._names:
            return "named"
        own = _own(self._names, duty)
        if own in (None, "similar") and not self._wider.isdisjoint(duty.actors):
            return "wider"
        if own or not duty.actors:
            return own or "unnamed"
        if ANYONE in duty.actors:
            return "anyone"
        # A 者 who is known to be some other party is left out.
        return "whoever" if "者" in duty.actors and not duty.actor_kinds else None


def actor_counts(duties: Iterable[Duty]) -> Counter[str]:
    return Counter(actor for duty in duties for actor in duty.actors)


def _own(names: set[str], duty: Duty) -> str | None:
    actors = [name_key(actor) for actor in duty.actors]
    if not names.isdisjoint(actors):
        return "named"
    if not names.isdisjoint(map(name_key, duty.actor_kinds)):
        return "narrower"
    endings = tuple(name for name in names if len(name) > 1)
    return "similar" if any(each.removesuffix("等").endswith(endings) for each in actors) else None


def _unknown(name: str, duties: Sequence[Duty]) -> str:
    counts = actor_counts(duties)
    lines = [f"{count:5,}  {actor}" for actor, count in counts.most_common(_MOST_LISTED)]
    if len(counts) > _MOST_LISTED:
        lines.append(f"       and {len(counts) - _MOST_LISTED:,} more, with fewer duties")
    heading = f"No duty here is on {name}. " + (
        "The actors are:" if lines else "None names anyone."
    )
    return "\n".join(map(printable, [heading, *lines]))

"""The second stage's steps. Each fills the table of its name, for one document."""

from collections.abc import Callable, Sequence
from typing import Any

from lawlogic.statutes.collection.changes import changes
from lawlogic.statutes.collection.delegations import delegations
from lawlogic.statutes.collection.duties import duties
from lawlogic.statutes.collection.duties.unlinked import unlinked
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import cross_references
from lawlogic.statutes.collection.substitutions import substitutions

# A step gets another's rows, for this document or any other, by `library.once(step, id)`.
Step = Callable[[Library, str], Sequence[Any]]
STEPS: tuple[Step, ...] = (cross_references, delegations, substitutions, duties, unlinked, changes)

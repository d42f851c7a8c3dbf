"""Looking along many sequences at once, when they lie end to end in flat arrays."""

import numpy as np


class Runs:
    """Consecutive positions that share an id. No look passes the end of its run.

    A look that finds nothing gives the position -1, and `pick` turns that into the value 0.
    """

    def __init__(self, ids: np.ndarray) -> None:
        self.ids = ids
        self.index = np.arange(len(ids))
        edges = np.concatenate([[0], (ids[1:] != ids[:-1]).nonzero()[0] + 1, [len(ids)]])
        self.starts, self.lengths = edges[:-1], edges[1:] - edges[:-1]
        self.first = np.repeat(self.starts, self.lengths)
        self.last = self.first + np.repeat(self.lengths - 1, self.lengths)

    def shift(self, values: np.ndarray, by: int) -> np.ndarray:
        """The value `by` positions further on."""
        moved = np.zeros_like(values)
        if by > 0:
            moved[:-by] = values[by:]
        else:
            moved[-by:] = values[:by]
        for step in range(abs(by)):  # These would have looked into another run.
            edges = self.starts + self.lengths - 1 - step if by > 0 else self.starts + step
            moved.put(edges, 0, mode="clip")
        return moved

    def next_where(self, holds: np.ndarray) -> np.ndarray:
        """The nearest position at or after each one where the condition holds."""
        found = np.minimum.accumulate(np.where(holds, self.index, len(holds))[::-1])[::-1]
        return np.where(found <= self.last, found, -1)

    def last_where(self, holds: np.ndarray) -> np.ndarray:
        """The nearest position at or before each one where the condition holds."""
        found = np.maximum.accumulate(np.where(holds, self.index, -1))
        return np.where(found >= self.first, found, -1)

    def any(self, holds: np.ndarray) -> np.ndarray:
        """Whether the condition holds anywhere in each position's run."""
        return np.repeat(np.logical_or.reduceat(holds, self.starts), self.lengths)


def pick(values: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return values[positions] * (positions >= 0)


def count(holds: np.ndarray, after: np.ndarray, through: np.ndarray, most: int = 2) -> np.ndarray:
    """How often the condition holds in each stretch, up to `most`."""
    total = holds.cumsum(dtype=np.int32)
    return np.minimum(np.maximum(total[through] - total[after], 0), most) * (through >= 0)


def among(values: np.ndarray, *wanted: int) -> np.ndarray:
    """`np.isin` for a few values, at a fraction of its fixed cost."""
    found = values == wanted[0]
    for value in wanted[1:]:
        found |= values == value
    return found


def ranges(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ranges laid end to end, and for each element the number of its range."""
    lengths = ends - starts
    ids = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(ids)) + (ends - np.cumsum(lengths))[ids], ids

"""What items say and show, as short vectors that can be added up."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hotspots.geometry import Floats

# These of an embedding's numbers keep its cosines. A few of SigLIP's are large in every picture, so not any would do.
KEPT = slice(288, 384)
WIDTH = KEPT.stop - KEPT.start

# By channel: caption, picture, subject.
WEIGHTS = (4.0, 4.0, 0.3)  # two subjects are a full step apart, and two groups' mean embeddings a tenth of that
UNRELATED = (0.0, 0.5, 0.0)  # the cosine of two items with nothing in common
MOST_DIFFERENCE = 0.8
CAUTION = 4.0


@dataclass(frozen=True)
class Content:
    """Of n items or groups: for each channel the sum of their unit vectors, and how many have one."""

    sums: tuple[NDArray[np.float32], ...]  # each (n, width), and of no width if no item has the channel
    counts: NDArray[np.float32]  # (n, 3)

    @classmethod
    def of(cls, captions: NDArray[np.floating], pictures: NDArray[np.floating], subjects: NDArray[np.int64]) -> Self:
        """From embeddings and subjects' numbers, which are zero where missing."""
        channels = captions, pictures, subjects[:, None] == np.setdiff1d(subjects, [0])
        vectors = tuple(_unit(channel.astype(np.float32)) for channel in channels)
        return cls(vectors, np.column_stack([channel.any(axis=1) for channel in vectors]).astype(np.float32))

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(tuple(sums[rows] for sums in self.sums), self.counts[rows])

    def by_group(self, groups: NDArray[np.integer]) -> Self:
        return type(self)(tuple(summed(sums, groups) for sums in self.sums), summed(self.counts, groups))

    def total(self) -> Self:
        return type(self)(tuple(sums.sum(axis=0)[None] for sums in self.sums), self.counts.sum(axis=0)[None])

    def add(self, rows: NDArray[np.integer], others: NDArray[np.integer]) -> None:
        for values in (*self.sums, self.counts):
            values[rows] += values[others]


def summed(values: NDArray[Any], groups: NDArray[np.integer]) -> NDArray[Any]:
    """The rows of `values` (n, k) added up by their group's number."""
    return sparse.csr_array((np.ones(len(groups), values.dtype), (groups, np.arange(len(groups))))) @ values


def difference(first: Content, second: Content) -> Floats:
    """How far each group's content is from the other's in the same row, from 0 to MOST_DIFFERENCE.

    It is the squared distance between their means, less what chance gives groups so small, and trusted as they grow.
    """
    total = np.zeros(len(first.counts))
    for weight, one, other, n, m in zip(WEIGHTS, first.sums, second.sums, first.counts.T, second.counts.T, strict=True):
        both = (n > 0) & (m > 0) & (n + m > 2)
        n, m = np.maximum(n, 1), np.maximum(m, 1)
        own, others = np.vecdot(one, one) / n**2, np.vecdot(other, other) / m**2
        apart = own + others - 2 * np.vecdot(one, other) / (n * m)
        variance = (n * (1 - own) + m * (1 - others)) / np.maximum(n + m - 2, 1)
        evidence = n * m / (n + m)
        total += weight * both * np.maximum(apart - variance / evidence, 0) * evidence / (evidence + CAUTION)
    return np.minimum(total, MOST_DIFFERENCE)


def likeness(items: Content, groups: Content) -> Floats:
    """Of n items to k groups (n, k): 0 for unrelated, 1 for alike, NaN with no channel in common."""
    has, have = items.counts > 0, groups.counts > 0
    total = np.zeros((len(has), len(have)))
    for channel, unrelated in enumerate(UNRELATED):
        cosines = items.sums[channel] @ _unit(groups.sums[channel]).T
        total += np.outer(has[:, channel], have[:, channel]) * (cosines - unrelated) / (1 - unrelated)
    shared = has.astype(np.float32) @ have.T
    return total / np.where(shared, shared, np.nan)


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return vectors / np.sqrt(np.maximum(np.vecdot(vectors, vectors), 1e-24))[:, None]

"""What items say and show, as short vectors of integers that can be added up and taken away exactly."""

import zlib
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from hotspots.geometry import Floats

Sketch = NDArray[np.int8]

CHANNELS = 3  # caption, picture, subject
WIDTH = 96
UNIT = 127

# Two subjects are always a full step apart, while two groups' mean embeddings differ by a tenth of that.
WEIGHTS = np.array([4.0, 4.0, 0.15])
MOST_DIFFERENCE = 0.8
CAUTION = 4.0
UNRELATED = np.array([0.0, 0.5, 0.0])  # the cosine of two items with nothing in common


def sketch(caption: NDArray[np.floating] | None, picture: NDArray[np.floating] | None, subject: str) -> Sketch:
    """Unit vectors (3, 96) in 127ths, from two embeddings and a subject's slug. What is missing is zero."""
    channels = np.zeros((CHANNELS, WIDTH))
    for row, embedding in enumerate((caption, picture)):
        if embedding is not None:
            channels[row] = embedding.astype(np.float64) @ _projection(len(embedding))
    if subject:
        channels[2] = _direction(subject)
    return np.rint(UNIT * _unit(channels)).astype(np.int8)


def difference(sums: Floats, counts: Floats, other_sums: Floats, other_counts: Floats) -> Floats:
    """How far one group's content (3, 96) is from each of k others' (k, 3, 96), from 0 to MOST_DIFFERENCE.

    It is the squared distance between their means, less what chance gives groups so small, and trusted as they grow.
    """
    both = (counts > 0) & (other_counts > 0)
    n, m = np.maximum(counts, 1), np.maximum(other_counts, 1)
    own = np.einsum("cw,cw->c", sums, sums) / (UNIT * n) ** 2
    other = np.einsum("kcw,kcw->kc", other_sums, other_sums) / (UNIT * m) ** 2
    apart = own + other - 2 * np.einsum("cw,kcw->kc", sums, other_sums) / (UNIT**2 * (n * m))
    variance = np.where(n + m > 2, (n * (1 - own) + m * (1 - other)) / np.maximum(n + m - 2, 1), apart / 2)
    evidence = n * m / (n + m)
    beyond_chance = np.maximum(apart - variance / evidence, 0) * evidence / (evidence + CAUTION)
    return np.minimum((beyond_chance * both * WEIGHTS).sum(axis=1), MOST_DIFFERENCE)


def likeness(sketches: NDArray[np.number], sums: NDArray[np.number]) -> Floats:
    """Of n items (n, 3, 96) to k groups (k, 3, 96): 0 for unrelated, 1 for alike, NaN with no channel in common."""
    items, groups = _unit(sketches.astype(np.float64)), _unit(sums.astype(np.float64))
    total, shared = np.zeros((2, len(items), len(groups)))
    for channel, unrelated in enumerate(UNRELATED):
        both = np.outer(items[:, channel].any(axis=1), groups[:, channel].any(axis=1))
        total += both * (items[:, channel] @ groups[:, channel].T - unrelated) / (1 - unrelated)
        shared += both
    return total / np.where(shared, shared, np.nan)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


# Stored sketches must stay comparable with new ones, and only RandomState promises the same numbers for ever.
@cache
def _projection(dimensions: int) -> Floats:
    return np.random.RandomState(dimensions).standard_normal((dimensions, WIDTH))


@lru_cache(maxsize=1000)
def _direction(subject: str) -> Floats:
    return np.random.RandomState(zlib.crc32(subject.encode())).standard_normal(WIDTH)

"""Items as the method sees them."""

import hashlib
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from hotspots.geometry import Floats

Integers = NDArray[np.int64]

RANKS = 2**62


def fingerprint(text: str) -> int:
    """A number below RANKS that looks random and is the same on every machine."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) % RANKS


@dataclass(frozen=True)
class Observations:
    """Parallel arrays, with zeros for the position or time that an item's layer lacks."""

    layers: Integers
    points: Floats  # (n, 3) metres
    times: Floats  # seconds
    sketches: NDArray[np.int8]  # (n, 3, 96)
    kinds: Integers  # a fingerprint of the subject and, where there is no position, the place; 0 for no subject
    places: Integers  # the place that an item with no position is known to be in, or 0
    ranks: Integers  # a fingerprint of the ref: the lowest are a sample that no order of arrival changes

    def __len__(self) -> int:
        return len(self.layers)

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

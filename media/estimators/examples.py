"""What classifiers read: the subject tree, and pictures as numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from media.vision.colours import COLOURS

NONE = 0  # the class of pictures that show no subject; every other class is a subject's id
MOST_DOUBT = 12.0  # in logits
CELLS = [f"{row} {column}" for row in ("top", "middle", "bottom") for column in ("left", "centre", "right")]
VISUAL_NAMES = [*(f"the colour {colour}" for colour in COLOURS), *(f"an object at {cell}" for cell in CELLS)]


@dataclass(frozen=True)
class Tree:
    parents: Mapping[int, int | None]  # of every subject
    further: frozenset[int] = frozenset()  # never an item's main subject

    @cached_property
    def classes(self) -> np.ndarray:
        """The columns of every (items, classes) array."""
        return np.array([NONE, *sorted(self.parents)])

    @cached_property
    def may_be_main(self) -> np.ndarray:
        return ~np.isin(self.classes, list(self.further))

    def columns(self, classes: Sequence[int] | np.ndarray | int) -> np.ndarray:
        return np.searchsorted(self.classes, classes)

    def spread(self, shares: np.ndarray, classes: np.ndarray) -> np.ndarray:
        """Shares of some classes, widened to all with zeros."""
        widened = np.zeros((len(shares), len(self.classes)))
        widened[:, self.columns(classes)] = shares
        return widened

    def path(self, subject: int) -> list[int]:
        """From the top of the tree down to `subject`."""
        path = [subject]
        while (parent := self.parents.get(path[0])) is not None and parent not in path:
            path.insert(0, parent)
        return path


@dataclass(frozen=True)
class Examples:
    """One row for each picture."""

    visual: np.ndarray  # (n, 21): 12 colour shares, then 9 object locations
    picture: np.ndarray  # (n, 768)
    caption: np.ndarray  # (n, 384), zero where there is none
    words: np.ndarray  # (n,) lists of the caption's words
    described: np.ndarray  # (n, classes): how well the class's descriptions fit the picture, as a logit
    named: np.ndarray  # (n, classes): whether the caption states the subject
    group: np.ndarray  # (n,) equal for near-duplicates

    def __len__(self) -> int:
        return len(self.picture)

    def __getitem__(self, rows: np.ndarray | slice) -> "Examples":
        return Examples(*(getattr(self, field.name)[rows] for field in fields(self)))

    def described_within(self, among: np.ndarray) -> np.ndarray:
        """`described`, less the best of the classes `among`, and never so low that labels couldn't make it up."""
        return np.maximum(self.described - self.described[:, among].max(axis=1, keepdims=True), -MOST_DOUBT)

    @property
    def captioned(self) -> np.ndarray:
        return np.asarray(self.caption.any(axis=1))

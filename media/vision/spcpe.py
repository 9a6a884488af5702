"""The paper's nine object locations, by simultaneous partition and class parameter estimation (SPCPE)."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

SIDE = 48
SMALLEST_OBJECT = 0.08
MOST_ROUNDS = 15
LEAST_VARIANCE = 1.0  # in grey levels; a perfectly flat class would otherwise have an unbounded likelihood

_i, _j = (axis.ravel() for axis in np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j])
TERMS = np.column_stack([np.ones(SIDE * SIDE), _i, _j, _i * _j])  # a class is a0 + a1 i + a2 j + a3 ij

Mask = NDArray[np.bool_]
Levels = NDArray[np.float64]


def object_locations(picture: Image.Image) -> NDArray[np.int64]:
    """1 for each cell of a 3x3 grid, in reading order, that holds the centre of an object's bounding rectangle."""
    grey = np.asarray(picture.convert("L").resize((SIDE, SIDE), Image.Resampling.BOX), dtype=float).ravel()
    cells = np.zeros(9, dtype=np.int64)
    _, _, parts, _ = cv2.connectedComponentsWithStats(foreground(grey).astype(np.uint8))
    for left, top, width, height, area in parts[1:]:
        if area >= SMALLEST_OBJECT * grey.size:
            cells[3 * int(3 * (top + height / 2) / SIDE) + int(3 * (left + width / 2) / SIDE)] = 1
    return cells


def foreground(grey: Levels) -> Mask:
    """The class with less of the border, shape (SIDE, SIDE). Two fixed starts keep the result repeatable."""
    starts = _otsu(grey), _otsu(_residuals(grey, np.ones(grey.size, dtype=bool)))
    _, members = min((_partition(grey, start) for start in starts), key=lambda result: result[0])
    mask = members.reshape(SIDE, SIDE)
    border = np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])
    return ~mask if border.mean() > 0.5 else mask


def _partition(grey: Levels, members: Mask) -> tuple[float, Mask]:
    """Alternate fitting each class's surface with giving each pixel to the cheaper class."""
    for _ in range(MOST_ROUNDS):
        if min(members.sum(), (~members).sum()) <= TERMS.shape[1]:
            return float(_costs(grey, np.ones_like(members)).sum()), np.zeros_like(members)
        inside, outside = _costs(grey, members), _costs(grey, ~members)
        members, previous = inside < outside, members
        if np.array_equal(members, previous):
            break
    return float(np.minimum(inside, outside).sum()), members


def _costs(grey: Levels, members: Mask) -> Levels:
    """Each pixel's negative log-probability in the class: r^2 / 2v + (ln v) / 2 - ln(class share)."""
    squares = _residuals(grey, members) ** 2
    variance = max(squares[members].mean(), LEAST_VARIANCE)
    return squares / (2 * variance) + np.log(variance) / 2 - np.log(members.mean())


def _residuals(grey: Levels, members: Mask) -> Levels:
    weighted = TERMS.T * members
    return grey - TERMS @ np.linalg.solve(weighted @ TERMS + 1e-9 * np.eye(4), weighted @ grey)


def _otsu(levels: Levels) -> Mask:
    scaled = np.round((levels - levels.min()) * 255 / max(np.ptp(levels), 1)).astype(np.uint8)
    return cv2.threshold(scaled, 0, 1, cv2.THRESH_OTSU)[1].ravel().astype(bool)

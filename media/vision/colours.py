"""The paper's twelve HSV colour features."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

COLOURS = (
    "black", "white", "red", "red-yellow", "yellow", "yellow-green",
    "green", "green-blue", "blue", "blue-purple", "purple", "purple-red",
)  # fmt: skip

# Where each hue after red begins, in degrees, and where red begins again. Equal sectors would misname green and blue.
HUE_STARTS = np.array([15, 45, 75, 105, 165, 195, 255, 285, 315, 345])


def colour_shares(picture: Image.Image) -> NDArray[np.float64]:
    """The share of pixels in each of `COLOURS`. Shape (12,), summing to 1."""
    hue, saturation, value = np.asarray(picture.convert("HSV")).reshape(-1, 3).T / 255
    colour = 2 + np.searchsorted(HUE_STARTS, hue * 360, side="right") % len(HUE_STARTS)
    grey = saturation < 0.15
    colour[grey] = COLOURS.index("white")
    colour[(value < 0.2) | (grey & (value < 0.5))] = COLOURS.index("black")
    return np.bincount(colour, minlength=len(COLOURS)) / len(colour)

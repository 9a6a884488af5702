"""A perceptual hash, which a picture keeps when a chat app shrinks and recompresses it."""

import numpy as np
from PIL import Image

BITS = 63  # the 8x8 lowest frequencies without the mean, so it fits a signed 64-bit column
BANDS = 5
MOST_DIFFERING_BITS = 6
LEAST_CONTRAST = 4  # grey levels; the hash of a blank picture is only noise


def perceptual_hash(picture: Image.Image) -> int | None:
    import cv2

    grey = np.asarray(picture.convert("L").resize((32, 32), Image.Resampling.BOX), dtype=np.float32)
    if grey.std() < LEAST_CONTRAST:
        return None
    frequencies = cv2.dct(grey)[:8, :8].ravel()[1:]
    return sum(1 << int(bit) for bit in np.flatnonzero(frequencies > np.median(frequencies)))


def bands(picture_hash: int) -> list[int]:
    """Numbered pieces for an index. Hashes within four bits always share one, and those within six mostly do."""
    width = -(-BITS // BANDS)
    return [band << width | (picture_hash >> band * width) % (1 << width) for band in range(BANDS)]


def are_close(first: int, second: int) -> bool:
    return (first ^ second).bit_count() <= MOST_DIFFERING_BITS

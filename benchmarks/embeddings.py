"""Any number of picture embeddings that lie where SigLIP puts real ones."""

from functools import cache
from pathlib import Path

import numpy as np

DRAWINGS = 300
SPREAD = 0.6  # as a share of the sample's own


@cache
def sample_embeddings(source: Path | None) -> np.ndarray:
    """Of the JPEGs under a folder, or of the demo's drawings. A `.npy` file holds embeddings made earlier."""
    if source and source.suffix == ".npy":
        return np.load(source).astype(np.float32)
    from PIL import Image

    from madis.demo.scenes import SCENES, draw_scene
    from media.siglip import embed_pictures

    scenes = list(SCENES)
    drawings = (draw_scene(scenes[number % len(scenes)], str(number)) for number in range(DRAWINGS))
    pictures = (Image.open(path) for path in sorted(source.rglob("*.jpg"))) if source else drawings
    return np.vstack([embed_pictures([picture.convert("RGB")]) for picture in pictures])


def embeddings_near(sample: np.ndarray, rows: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """A unit vector near each of these rows, moved in the directions in which the sample varies."""
    others = sample[chance.integers(len(sample), size=(4, len(rows)))]
    vectors = sample[rows] + SPREAD * (others[0] - others[1] + others[2] - others[3]) / 2
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

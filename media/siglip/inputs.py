"""Pictures and texts in the form that SigLIP's towers take."""

from pathlib import Path

import numpy as np
from PIL import Image
from tokenizers import CompiledTokenizer, Padding, Tokenizer, Truncation

SIDE = 224
PATCH_SIDE = 16
GRID = SIDE // PATCH_SIDE
PATCHES = GRID**2
PATCH_VALUES = 3 * PATCH_SIDE**2
TEXT_TOKENS = 64
END_OF_TEXT = 1


def patches(picture: Image.Image) -> np.ndarray:
    """An RGB picture squeezed into a square and cut into patches: (1, 196, 768), from -1 to 1."""
    pixels = np.asarray(picture.resize((SIDE, SIDE), Image.Resampling.BICUBIC))
    cut = pixels.reshape(GRID, PATCH_SIDE, GRID, PATCH_SIDE, 3).swapaxes(1, 2)
    return cut.reshape(1, PATCHES, PATCH_VALUES) / np.float32(127.5) - 1


def load_tokenizer(path: Path) -> CompiledTokenizer:
    """SigLIP was trained on texts padded to 64 tokens with its end mark, and no attention mask."""
    tokenizer = Tokenizer.from_file(path)
    tokenizer.truncation = Truncation(TEXT_TOKENS)
    tokenizer.padding = Padding(pad_id=END_OF_TEXT, pad_token="</s>", length=TEXT_TOKENS)
    return tokenizer.compile()


def token_ids(tokenizer: CompiledTokenizer, text: str) -> np.ndarray:
    return np.array([tokenizer.encode(text).ids], dtype=np.int64)

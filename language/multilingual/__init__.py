"""The multilingual encoder, paraphrase-multilingual-MiniLM-L12-v2: sentence embeddings, and the reader's base.

Four fifths of its weights are the table of words. That is mapped from disk, so all processes share the rows in use.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from sentencepiece import SentencePieceProcessor

from core.downloads import cached
from core.inference import load_model
from language.multilingual.tokens import Tokens, tokenise

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

DIMENSIONS = 384


def model_folder() -> Path:
    def build(folder: Path) -> None:
        from language.multilingual.building import build_encoder

        build_encoder(folder)

    return cached("multilingual-minilm-l12-1", build)


def embed(texts: Sequence[str]) -> np.ndarray:
    """Unit vectors (n, 384). Texts that mean the same lie close together, in any of some fifty languages."""
    means = [run(_plain_network(), tokens_of(text)).mean(axis=0) for text in texts]
    vectors = np.array(means, dtype=np.float32).reshape(-1, DIMENSIONS)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def tokens_of(sentence: str, before: str = "") -> Tokens:
    return tokenise(_pieces(), sentence, before)


def run(network: "InferenceSession", tokens: Tokens) -> np.ndarray:
    """A row for each token. Texts go one at a time, since in a batch of integers each would sway the others."""
    words, scales = _words()
    return network.run(None, {"input": (words[tokens.ids] * scales[tokens.ids, None])[None]})[0][0]


@cache
def _pieces() -> SentencePieceProcessor:
    return SentencePieceProcessor(model_file=str(model_folder() / "pieces.model"))


@cache
def _words() -> tuple[np.ndarray, np.ndarray]:
    return np.load(model_folder() / "words.npy", mmap_mode="r"), np.load(model_folder() / "scales.npy")


@cache
def _plain_network() -> "InferenceSession":
    return load_model(model_folder() / "plain.onnx")

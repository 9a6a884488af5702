"""The sentence encoder, all-MiniLM-L6-v2: texts that mean the same lie close together."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from core.downloads import cached, hub_file
from core.inference import load_model

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
GRAPH = "onnx/model_quantized.onnx"
DIMENSIONS = 384
MOST_TOKENS = 128


def model_folder() -> Path:
    def download(folder: Path) -> None:
        for name in (GRAPH, "tokenizer.json"):
            hub_file(REPOSITORY, REVISION, name, folder)

    return cached("minilm-l6-v2-1", download)


def embed(texts: Sequence[str]) -> np.ndarray:
    """Unit vectors (n, 384), each from its text's first 128 tokens."""
    vectors = np.empty((len(texts), DIMENSIONS), dtype=np.float32)
    # Integer layers scale by the whole input's range, so in a batch a text's vector would depend on the others.
    for row, text in enumerate(texts):
        model, tokenizer = _encoder()
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors[row] = model.run(None, feed)[0][0].mean(axis=0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@cache
def _encoder() -> tuple[InferenceSession, CompiledTokenizer]:
    tokenizer = Tokenizer.from_file(model_folder() / "tokenizer.json")
    tokenizer.padding = None
    tokenizer.truncation = Truncation(MOST_TOKENS)
    return load_model(model_folder() / GRAPH), tokenizer.compile()

"""SigLIP's picture and text encoders (Zhai et al., 2023), stated as ONNX graphs over the published weights."""

import numpy as np
import onnx

from core.graphs import Dense, Transformer, Weights
from media.siglip.inputs import PATCH_VALUES, PATCHES, TEXT_TOKENS

WIDTH = 768
HEADS = 12
LAYERS = 12
LAYERS_WITH_OUTLIERS = 7  # in the picture tower, a few tokens leave these layers' GELU far larger than the rest


def picture_tower(weights: Weights, bits: int) -> onnx.ModelProto:
    """Patches (n, 196, 768) to embeddings (n, 1, 768)."""
    tower = _Tower(weights, "vision_model", bits)
    kernel, bias = tower.pair("embeddings.patch_embedding")
    positions = tower.tensor("embeddings.position_embedding.weight")
    x = tower.input(onnx.TensorProto.FLOAT, ["n", PATCHES, PATCH_VALUES])
    x = tower.dense(x, kernel.transpose(0, 2, 3, 1).reshape(WIDTH, -1), bias + positions)
    for layer in range(LAYERS):
        after_gelu = tower.fast_dense_by_token if layer < LAYERS_WITH_OUTLIERS else tower.fast_dense
        x = tower.block(x, f"encoder.layers.{layer}", tower.fast_dense, after_gelu)
    x = tower.pool(tower.norm(x, "post_layernorm"))
    head = tower.perceptron(tower.norm(x, "head.layernorm"), ["head.mlp.fc1", "head.mlp.fc2"], tower.dense, tower.dense)
    return tower.finish(tower.node("Add", x, head))


def text_tower(weights: Weights, bits: int) -> onnx.ModelProto:
    """Token ids (n, 64) to embeddings (n, 1, 768), read at the last position."""
    tower = _Tower(weights, "text_model", bits)
    ids = tower.input(onnx.TensorProto.INT64, ["n", TEXT_TOKENS])
    x = tower.node("Gather", tower.tensor("embeddings.token_embedding.weight").astype(np.float16), ids)
    x = tower.node("Cast", x, to=onnx.TensorProto.FLOAT)
    x = tower.node("Add", x, tower.tensor("embeddings.position_embedding.weight"))
    for layer in range(LAYERS):
        x = tower.block(x, f"encoder.layers.{layer}", tower.blockwise_dense, tower.blockwise_dense)
    x = tower.norm(tower.node("Gather", x, np.array([-1]), axis=1), "final_layer_norm")
    return tower.finish(tower.dense(x, *tower.pair("head")))


class _Tower(Transformer):
    def __init__(self, weights: Weights, prefix: str, bits: int) -> None:
        super().__init__(lambda name: weights(f"{prefix}.{name}"), bits, heads=HEADS, epsilon=1e-6, gelu="FastGelu")

    def block(self, x: str, name: str, dense: Dense, after_gelu: Dense) -> str:
        projections = [f"{name}.self_attn.{part}_proj" for part in ("q", "k", "v", "out")]
        x = self.node("Add", x, self.attention(self.norm(x, f"{name}.layer_norm1"), projections, dense))
        layers = [f"{name}.mlp.fc1", f"{name}.mlp.fc2"]
        return self.node("Add", x, self.perceptron(self.norm(x, f"{name}.layer_norm2"), layers, dense, after_gelu))

    def pool(self, x: str) -> str:
        """Attention from one learned query. It is constant, so it folds into the keys' weights: a score a head."""
        to_query, to_key, to_value = np.split(self.tensor("head.attention.in_proj_weight"), 3)
        query_bias, _, value_bias = np.split(self.tensor("head.attention.in_proj_bias"), 3)
        query = (to_query @ self.tensor("head.probe").ravel() + query_bias).reshape(HEADS, -1)
        to_score = np.einsum("hd,hdw->wh", query, to_key.reshape(HEADS, -1, WIDTH)) / (WIDTH // HEADS) ** 0.5
        shares = self.node("Softmax", self.node("Transpose", self.node("MatMul", x, to_score), perm=[0, 2, 1]))
        means = self.node("Unsqueeze", self.node("MatMul", shares, x), np.array([2]))
        values = self.node("MatMul", means, to_value.reshape(HEADS, -1, WIDTH).transpose(0, 2, 1))
        values = self.node("Add", self.node("Reshape", values, np.array([-1, 1, WIDTH])), value_bias)
        return self.dense(values, *self.pair("head.attention.out_proj"))

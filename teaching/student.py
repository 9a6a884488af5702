"""The encoder in PyTorch, frozen, with the low-rank adapters (Hu et al., 2021) and heads that are taught."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from language.multilingual.building import ATTENTION, HEADS, PERCEPTRON, WIDTH
from language.reader.heads import CLASSES, COLUMNS, FARTHEST, LAYERS, OUTPUTS, TIE_WIDTH, TIES, distances
from teaching.lessons import UNTAUGHT, Lesson

RANK = 16
DROPOUT = 0.1
LOSS_WEIGHTS = {"counted": 2.0, "unit": 0.5, "stance": 1.0, "extent": 0.7, "cause": 0.5}


class Student(nn.Module):
    def __init__(self, published: dict[str, Tensor]) -> None:
        super().__init__()
        self.published = published
        self.taught = {
            "head.weight": torch.randn(OUTPUTS, WIDTH) * 0.05,
            "head.bias": torch.zeros(OUTPUTS),
            "leanings": torch.zeros(len(TIES), 2 * FARTHEST + 1),
        }
        for name in (f"encoder.layer.{layer}.{part}" for layer in range(LAYERS) for part in ATTENTION + PERCEPTRON):
            outputs, inputs = published[f"{name}.weight"].shape
            self.taught[f"{name}.down"] = torch.randn(RANK, inputs) / inputs**0.5
            self.taught[f"{name}.up"] = torch.zeros(outputs, RANK)
        for tensor in self.taught.values():
            tensor.requires_grad_()

    def take(self, weights: dict[str, Tensor]) -> None:
        for name, tensor in weights.items():
            self.taught[name].data.copy_(tensor.detach())

    def forward(self, batch: Sequence[Lesson]) -> Tensor:
        """(lessons, tokens, OUTPUTS)"""
        ids = nn.utils.rnn.pad_sequence([torch.from_numpy(lesson.tokens.ids) for lesson in batch], True, 1)
        table = {
            part: self.published[f"embeddings.{part}_embeddings.weight"] for part in ("word", "position", "token_type")
        }
        x = table["word"][ids] + table["position"][: ids.shape[1]] + table["token_type"][0]
        x = functional.dropout(self._norm(x, "embeddings"), DROPOUT, self.training)
        for layer in range(LAYERS):
            x = self._block(x, (ids != 1)[:, None, None], f"encoder.layer.{layer}")
        x = functional.dropout(x, DROPOUT, self.training)
        return functional.linear(x, self.taught["head.weight"], self.taught["head.bias"])

    def judge(self, batch: Sequence[Lesson]) -> tuple[Tensor, dict[str, np.ndarray]]:
        """The loss, and for each head which of its answers were right."""
        outputs = self(batch)
        rows = [(row, lesson.tokens, target) for row, lesson in enumerate(batch) for target in lesson.targets]
        shape = len(rows), outputs.shape[1]
        shares, apart = np.zeros(shape, np.float32), np.zeros(shape, int)
        tied, weights = np.zeros((2, len(TIES), *shape), np.float32)
        for at, (_, tokens, target) in enumerate(rows):
            span, own = target.tokens + tokens.first, slice(tokens.first, tokens.first + len(tokens.offsets))
            shares[at, span], apart[at] = 1 / len(span), distances(span[0], span[-1], shape[1])
            tied[:, at, own], weights[:, at, own] = target.tied, target.weights
        outputs = outputs[[row for row, _, _ in rows]]
        spans = torch.einsum("st,sto->so", torch.from_numpy(shares), outputs)
        labels = torch.tensor([target.labels for _, _, target in rows])
        loss, right = torch.zeros(()), {}
        for head, wanted in zip(CLASSES, labels.T, strict=True):
            said = spans[:, COLUMNS[head]]
            loss = loss + LOSS_WEIGHTS[head] * functional.cross_entropy(
                said, wanted, reduction="sum", label_smoothing=0.02
            )
            right[head] = (said.argmax(1) == wanted)[wanted != UNTAUGHT].numpy()
        for row, tie in enumerate(TIES):
            queries, keys = spans[:, COLUMNS[tie]][:, :TIE_WIDTH], outputs[..., COLUMNS[tie]][..., TIE_WIDTH:]
            said = torch.einsum("sw,stw->st", queries, keys) / TIE_WIDTH**0.5 + self.taught["leanings"][row][apart]
            wanted, weight = torch.from_numpy(tied[row]), torch.from_numpy(weights[row])
            loss = loss + functional.binary_cross_entropy_with_logits(said, wanted, weight, reduction="sum")
            right[tie] = ((said > 0) == (wanted > 0))[weight > 0.16].numpy()
        return loss / len(rows), right

    def _block(self, x: Tensor, mask: Tensor, name: str) -> Tensor:
        query, key, value = (
            self._dense(x, f"{name}.{part}").unflatten(-1, (HEADS, -1)).transpose(1, 2) for part in ATTENTION[:3]
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)
        x = self._norm(x + self._dense(mixed, f"{name}.attention.output.dense"), f"{name}.attention.output")
        hidden = functional.gelu(self._dense(x, f"{name}.intermediate.dense"))
        return self._norm(x + self._dense(hidden, f"{name}.output.dense"), f"{name}.output")

    def _dense(self, x: Tensor, name: str) -> Tensor:
        y = functional.linear(x, self.published[f"{name}.weight"], self.published[f"{name}.bias"])
        if f"{name}.up" not in self.taught:
            return y
        return y + functional.linear(functional.linear(x, self.taught[f"{name}.down"]), self.taught[f"{name}.up"])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = (self.published[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, (WIDTH,), weight, bias, 1e-12)

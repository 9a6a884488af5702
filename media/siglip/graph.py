"""Writing a transformer as an ONNX graph, with ONNX Runtime's fused operators."""

from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

FUSED = "com.microsoft"
FULL_PRECISION = 32


class Graph:
    """Each method adds nodes and returns the name of their output. `bits` is the precision of the dense layers."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.model = helper.make_model(
            helper.make_graph([], "siglip", [], []),
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(FUSED, 1)],
            ir_version=10,
        )

    def input(self, element: int, shape: list[int | str]) -> str:
        self.model.graph.input.append(helper.make_tensor_value_info("input", element, shape))
        return "input"

    def finish(self, output: str) -> onnx.ModelProto:
        self.model.graph.output.append(helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None))
        return self.model

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        output = f"n{len(self.model.graph.node)}"
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self.model.graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def dense(self, x: str, weight: np.ndarray, bias: np.ndarray, *, exact: bool = False) -> str:
        """x W' + b, for a weight of shape (outputs, inputs). In integers, each output has its own scale."""
        if exact or self.bits == FULL_PRECISION:
            return self.node("Add", self.node("MatMul", x, weight.T), bias)
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(2 ** (self.bits - 1) - 1)
        integers = np.round(weight.T / scale).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", x, integers, scale, "", bias, domain=FUSED)

    def _constant(self, value: np.ndarray) -> str:
        name = f"c{len(self.model.graph.initializer)}"
        self.model.graph.initializer.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name

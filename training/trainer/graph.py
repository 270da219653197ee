"""Writes the model as an int8 ONNX graph, with the fused operators that onnxruntime runs fastest."""

from collections.abc import Iterable

import numpy as np
import onnxruntime
import torch
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor, nn

from .model import ATTENTION_HEADS, EPSILON, WIDTH, Layer, Top

MOST_TOKENS = 256
# With weights of eight bits, a processor without VNNI overflows its 16-bit sums, and answers differently.
MOST_WEIGHT = 63


def _quantised(rows: Tensor, most: int) -> tuple[Tensor, Tensor]:
    scale = rows.abs().amax(dim=1).clamp(min=1e-8) / most
    return (rows / scale[:, None]).round().to(torch.int8), scale


class Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Tensor) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value.detach().numpy()), name))
        return name

    def node(self, operator: str, *inputs: str, outputs: int = 1, **attributes: float) -> list[str]:
        domain, _, name = operator.rpartition(":")
        names = [f"n{len(self.nodes)}_{index}" for index in range(outputs)]
        node = helper.make_node(name, inputs, names, domain=domain)
        node.attribute.extend(helper.make_attribute(key, value) for key, value in attributes.items())
        self.nodes.append(node)
        return names

    def linear(self, states: str, linear: nn.Linear) -> str:
        weight, scale = _quantised(linear.weight, MOST_WEIGHT)
        constants = [self.constant(weight.T), self.constant(scale), "", self.constant(linear.bias)]
        return self.node("com.microsoft:DynamicQuantizeMatMul", states, *constants)[0]

    def add_and_norm(self, one: str, other: str, weight: Tensor, bias: Tensor) -> str:
        constants = [self.constant(weight), self.constant(bias)]
        return self.node("com.microsoft:SkipLayerNormalization", one, other, *constants, epsilon=EPSILON)[0]

    def layers(self, states: str, layers: Iterable[nn.Module]) -> str:
        for layer in layers:
            assert isinstance(layer, Layer)
            qkv = self.node("Split", self.linear(states, layer.qkv), outputs=3, axis=2)
            (mixed,) = self.node("com.microsoft:MultiHeadAttention", *qkv, num_heads=ATTENTION_HEADS)
            norm = layer.attended_norm
            states = self.add_and_norm(self.linear(mixed, layer.attended), states, norm.weight, norm.bias)
            (inner,) = self.node("com.microsoft:Gelu", self.linear(states, layer.up))
            norm = layer.down_norm
            states = self.add_and_norm(self.linear(inner, layer.down), states, norm.weight, norm.bias)
        return states

    def embeddings(self, pretrained: dict[str, Tensor], rows: list[int]) -> str:
        def weight(name: str) -> Tensor:
            return pretrained[f"embeddings.{name}.weight"]

        table, scale = _quantised(weight("word_embeddings")[rows], 127)
        (words,) = self.node("Cast", *self.node("Gather", self.constant(table), "ids"), to=TensorProto.FLOAT)
        (words,) = self.node("Mul", words, *self.node("Gather", self.constant(scale[:, None]), "ids"))
        positions = (weight("position_embeddings")[:MOST_TOKENS] + weight("token_type_embeddings")[0])[None]
        zero, one = self.constant(torch.tensor([0])), self.constant(torch.tensor([1]))
        (placed,) = self.node("Slice", self.constant(positions), zero, *self.node("Shape", "ids", start=1), one)
        return self.add_and_norm(words, placed, weight("LayerNorm"), pretrained["embeddings.LayerNorm.bias"])


def onnx_of(pretrained: dict[str, Tensor], rows: list[int], frozen: int, top: Top | None = None) -> bytes:
    """The whole model or, with no `top`, only its frozen layers."""
    graph = Graph()
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT32, [1, "tokens"])]
    states = graph.layers(graph.embeddings(pretrained, rows), (Layer(pretrained, number) for number in range(frozen)))
    if top:
        inputs.append(
            helper.make_tensor_value_info("features", TensorProto.FLOAT, [1, "tokens", top.features.in_features])
        )
        (states,) = graph.node("Add", states, *graph.node("MatMul", "features", graph.constant(top.features.weight.T)))
        (scores,) = graph.node("MatMul", graph.layers(states, top.layers), graph.constant(top.scores.weight.T))
        (states,) = graph.node("Add", scores, graph.constant(top.scores.bias))
    graph.nodes.append(helper.make_node("Identity", [states], ["scores"]))
    shape: list[int | str] = [1, "tokens", top.scores.out_features if top else WIDTH]
    output = helper.make_tensor_value_info("scores", TensorProto.FLOAT, shape)
    model = helper.make_model(
        helper.make_graph(graph.nodes, "extractor", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())


def session_of(model: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)

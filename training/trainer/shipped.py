"""Reads the trained layers back from an exported model, so that a further round needs no checkpoint."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from .model import Layer, Top


def load_top(top: Top, path: Path) -> None:
    """The weights come back as they were rounded, which a few steps of training make good."""
    graph = onnx.load(path).graph
    constants = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in graph.initializer}

    def last_to_first(operator: str) -> list[list[Tensor]]:
        nodes = [node for node in graph.node if node.op_type == operator]
        return [[constants[name] for name in node.input if name in constants] for node in reversed(nodes)]

    linears, norms = iter(last_to_first("DynamicQuantizeMatMul")), iter(last_to_first("SkipLayerNormalization"))
    for layer in reversed(top.layers):
        assert isinstance(layer, Layer)
        for linear in (layer.down, layer.up, layer.attended, layer.qkv):
            weight, scale, bias = next(linears)
            linear.load_state_dict({"weight": weight.T * scale[:, None], "bias": bias})
        for norm in (layer.down_norm, layer.attended_norm):
            norm.load_state_dict(dict(zip(("weight", "bias"), next(norms), strict=True)))
    (scores,), (features,) = last_to_first("MatMul")
    top.scores.load_state_dict({"weight": scores.T, "bias": last_to_first("Add")[0][0]})
    top.features.load_state_dict({"weight": features.T})

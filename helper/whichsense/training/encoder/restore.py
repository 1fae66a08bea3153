"""From the shipped files back to a network that can be trained further."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, numpy_helper
from torch import Tensor

from whichsense.training._sources import BASE_MODEL
from whichsense.training.encoder.network import Network


@torch.no_grad()
def restore(folder: Path) -> Network:
    """The inverse of `export`, but for its rounding. The order here is that of its graph."""
    network, weights = Network(BASE_MODEL), _weights(folder / "encoder.onnx")

    def load(*parts: torch.nn.Module) -> None:
        for part, weight in zip(parts, next(weights).t().chunk(len(parts)), strict=True):
            part.weight.copy_(weight)
        for part, bias in zip(parts, next(weights).chunk(len(parts)), strict=True):
            part.bias.copy_(bias)

    embeddings = network.bert.embeddings
    embeddings.word_embeddings.weight.copy_(next(weights) * next(weights))
    embeddings.token_type_embeddings.weight.copy_(next(weights))
    (positions,) = next(weights)
    embeddings.position_embeddings.weight[: len(positions)] = positions
    load(embeddings.LayerNorm)
    for layer in network.bert.encoder.layer:
        attention = layer.attention
        load(attention.self.query, attention.self.key, attention.self.value)
        load(attention.output.dense)
        load(attention.output.LayerNorm)
        load(layer.intermediate.dense)
        load(layer.output.dense)
        load(layer.output.LayerNorm)
    return network


def _weights(file: Path) -> Iterator[Tensor]:
    stored = {
        each.name: torch.tensor(numpy_helper.to_array(each)).float()
        for each in onnx.load(file).graph.initializer
        if each.data_type != TensorProto.INT64
    }
    for number in sorted({int(name[1:].partition("_")[0]) for name in stored if name[0] == "w"}):
        name = f"w{number}"
        yield stored[name] if name in stored else stored[f"{name}_quantized"] * stored[f"{name}_scale"]

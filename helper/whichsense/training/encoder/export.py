"""From a trained network to the quantised files that the helper loads."""

import hashlib
import json
import tempfile
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer

from whichsense.ranking.encoder import FORMAT
from whichsense.training.encoder.network import Network

_FUSED = "com.microsoft"


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        onnx.save(_graph(network), Path(scratch, "full.onnx"))
        quantize_dynamic(
            Path(scratch, "full.onnx"),
            folder / "encoder.onnx",
            weight_type=QuantType.QInt8,
            per_channel=True,
            # Processors without VNNI overflow on full 8-bit weights.
            reduce_range=True,
            op_types_to_quantize=["Attention", "MatMul"],
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    digest = hashlib.sha256((folder / "encoder.onnx").read_bytes()).hexdigest()
    (folder / "encoder.json").write_text(
        json.dumps({"format": FORMAT, "sha256": digest}) + "\n", encoding="utf-8"
    )


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | torch.Tensor, **attributes: object) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], name=output, **attributes))
        return output

    def _constant(self, tensor: torch.Tensor) -> str:
        self.weights.append(
            numpy_helper.from_array(tensor.detach().contiguous().numpy(), f"w{len(self.weights)}")
        )
        return self.weights[-1].name


def _graph(network: Network) -> onnx.ModelProto:
    """Network.forward in ONNX Runtime's fused operators, which tracing does not produce."""
    graph = _Graph()
    add = graph.add
    config = network.bert.config

    def norm(states: str, skip: str, layer_norm: torch.nn.LayerNorm) -> str:
        inputs = (add("Add", states, skip), layer_norm.weight, layer_norm.bias)
        return add("LayerNormalization", *inputs, epsilon=config.layer_norm_eps)

    def project(states: str, linear: torch.nn.Linear) -> str:
        return add("Add", add("MatMul", states, linear.weight.T), linear.bias)

    def project_and_norm(states: str, skip: str, block: torch.nn.Module) -> str:
        return norm(project(states, block.dense), skip, block.LayerNorm)

    embeddings = network.bert.embeddings
    table = embeddings.word_embeddings.weight
    steps = table.abs().amax(dim=1, keepdim=True) / 127
    words = add("Cast", add("Gather", (table / steps).round().to(torch.int8), "ids"), to=TensorProto.FLOAT)
    words = add("Mul", words, add("Gather", steps, "ids"))
    words = add("Add", words, add("Gather", embeddings.token_type_embeddings.weight, "marks"))
    length = add("Shape", "ids", start=1, end=2)
    positions = add(
        "Slice",
        embeddings.position_embeddings.weight[None, :128],
        torch.tensor([0]),
        length,
        torch.tensor([1]),
    )
    states = norm(words, positions, embeddings.LayerNorm)

    present = add("Cast", add("Sign", "ids"), to=TensorProto.INT32)
    lengths = add("ReduceSum", present, torch.tensor([1]), keepdims=0)
    has_mark = add("Cast", add("ReduceMax", "marks", axes=[1]), to=TensorProto.BOOL)
    pooled = add("Transpose", add("NonZero", add("Where", has_mark, "marks", add("Sign", "ids"))))
    for layer in network.bert.encoder.layer:
        parts = [layer.attention.self.query, layer.attention.self.key, layer.attention.self.value]
        weight, bias = torch.cat([part.weight for part in parts]).T, torch.cat([part.bias for part in parts])
        attended = add(
            "Attention", states, weight, bias, lengths, num_heads=config.num_attention_heads, domain=_FUSED
        )
        if layer is network.bert.encoder.layer[-1]:
            # Nothing reads the other tokens again.
            attended, states = (add("GatherND", each, pooled) for each in (attended, states))
        states = project_and_norm(attended, states, layer.attention.output)
        widened = add("Gelu", project(states, layer.intermediate.dense), domain=_FUSED)
        states = project_and_norm(widened, states, layer.output)

    rows = add("Range", torch.tensor(0), add("Size", lengths), torch.tensor(1))
    owns = add(
        "Equal", add("Unsqueeze", rows, torch.tensor([1])), add("Gather", pooled, torch.tensor(0), axis=1)
    )
    total = add("Einsum", add("Cast", owns, to=TensorProto.FLOAT), states, equation="rt,th->rh")
    vectors = add("LpNormalization", total, axis=1, p=2)

    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, ["rows", "tokens"])
        for name in ("ids", "marks")
    ]
    output = helper.make_tensor_value_info(vectors, TensorProto.FLOAT, ["rows", config.hidden_size])
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.weights),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=9,
    )

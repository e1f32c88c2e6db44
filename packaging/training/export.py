"""Writes a network as an ONNX graph that holds what was trained, and points into the published file for the rest."""

import io
import json
from pathlib import Path

import onnx
import torch
from network import Network, Published

from receipts_core.providers.local_models.cross_encoder import model_inputs


def export(network: Network, weights: Path, to: Path) -> None:
    example = {name: torch.from_numpy(value) for name, value in model_inputs([[1, 9, 8, 7, 2], [1, 9, 2]]).items()}
    varying = {"ids": [0, 1], "mask": [0, 3], "used": [0], "offsets": [0, 1], "logits": [0]}
    written = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        tuple(example.values()),
        written,
        input_names=list(example),
        output_names=["logits"],
        dynamic_axes={name: {axis: f"{name}_{axis}" for axis in axes} for name, axes in varying.items()},
        opset_version=20,
        do_constant_folding=False,
        dynamo=False,
    )
    model = onnx.load_from_string(written.getvalue())
    places = _places_in(weights)
    sources = {name: part.source for name, part in network.named_modules() if isinstance(part, Published)}
    for tensor in model.graph.initializer:
        owner, _, field = tensor.name.rpartition(".")
        if place := places.get(f"{sources.get(owner)}.{field}"):
            onnx.external_data_helper.set_external_data(tensor, weights.name, *place)
            tensor.ClearField("raw_data")
    to.write_bytes(model.SerializeToString())


def _places_in(weights: Path) -> dict[str, tuple[int, int]]:
    """The offset and length of each tensor. A safetensors file is a length, a JSON header, and then the data."""
    with weights.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(size))
    spans = {name: about["data_offsets"] for name, about in header.items() if "data_offsets" in about}
    return {name: (8 + size + start, end - start) for name, (start, end) in spans.items()}

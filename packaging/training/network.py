"""DeBERTa-v3 in plain torch, with low-rank adapters. One definition is both trained and exported.

It does less work than the general one in `transformers`: it projects only the relative positions that a batch uses,
and the last layer is computed for the first token alone.
"""

import math
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

LAYERS, WIDTH, HEADS = 12, 768, 12
_HEAD = WIDTH // HEADS
_EPSILON = 1e-7


class Published(nn.Module):
    """A weight and bias of the published model, which stay as they are."""

    def __init__(self, tensors: dict[str, Tensor], source: str) -> None:
        super().__init__()
        self.source = source
        self.register_buffer("weight", tensors[f"{source}.weight"])
        self.register_buffer("bias", tensors.get(f"{source}.bias"))


class Norm(Published):
    def forward(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, (WIDTH,), self.weight, self.bias, _EPSILON)


class Dense(Published):
    def __init__(self, tensors: dict[str, Tensor], source: str, rank: int) -> None:
        super().__init__(tensors, source)
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(inputs, rank) / math.sqrt(inputs)) if rank else None
        self.up = nn.Parameter(torch.zeros(rank, outputs)) if rank else None

    def forward(self, rows: Tensor) -> Tensor:
        y = functional.linear(rows, self.weight, self.bias)
        return y if self.down is None else torch.addmm(y, rows @ self.down, self.up)


class Layer(nn.Module):
    def __init__(self, tensors: dict[str, Tensor], number: int, rank: int) -> None:
        super().__init__()
        at = f"deberta.encoder.layer.{number}"
        self.query = Dense(tensors, f"{at}.attention.self.query_proj", rank)
        self.key = Dense(tensors, f"{at}.attention.self.key_proj", rank)
        self.value = Dense(tensors, f"{at}.attention.self.value_proj", rank)
        self.mix = Dense(tensors, f"{at}.attention.output.dense", rank)
        self.first_norm = Norm(tensors, f"{at}.attention.output.LayerNorm")
        self.widen = Dense(tensors, f"{at}.intermediate.dense", rank)
        self.narrow = Dense(tensors, f"{at}.output.dense", rank)
        self.second_norm = Norm(tensors, f"{at}.output.LayerNorm")

    def forward(self, x: Tensor, asking: Tensor, mask: Tensor, table: Tensor, used: Tensor, offsets: Tensor) -> Tensor:
        """`asking` is the tokens whose output is wanted, and `offsets` places each pair of tokens among `used`."""

        def by_head(rows: Tensor, texts: int = 1) -> Tensor:
            return rows.view(texts, -1, HEADS, _HEAD).transpose(1, 2)

        texts, rows, asked = x.shape[0], x.reshape(-1, WIDTH), asking.reshape(-1, WIDTH)
        query, value = by_head(self.query(asked), texts), by_head(self.value(rows), texts)
        key = by_head(self.key(rows), texts).transpose(2, 3)
        if torch.onnx.is_in_onnx_export():
            # Projected whole, the table is a constant, which ONNX Runtime works out once.
            place_key, place_query = self.key(table)[used], self.query(table)[used]
        else:
            place_key, place_query = self.key(table[used]), self.query(table[used])
        offsets = offsets[: asking.shape[1]].expand(texts, HEADS, -1, -1)
        to_place = (query @ by_head(place_key).transpose(2, 3)).gather(3, offsets)
        from_place = (by_head(place_query) @ key).gather(2, offsets)
        scores = (query @ key + to_place + from_place) / math.sqrt(3 * _HEAD)
        attended = ((scores + mask).softmax(-1) @ value).transpose(1, 2).reshape(-1, WIDTH)
        y = self.first_norm(asked + self.mix(attended))
        return self.second_norm(y + self.narrow(functional.gelu(self.widen(y)))).view(texts, -1, WIDTH)


class Network(nn.Module):
    """Its first three outputs begin as the published model's: contradiction, entailment and neutral."""

    def __init__(self, weights: Path, outputs: int = 3, rank: int = 0, adapted_layers: int = 0) -> None:
        super().__init__()
        tensors = load_file(weights)
        self.words = Published(tensors, "deberta.embeddings.word_embeddings")
        self.word_norm = Norm(tensors, "deberta.embeddings.LayerNorm")
        self.places = Published(tensors, "deberta.encoder.rel_embeddings")
        self.place_norm = Norm(tensors, "deberta.encoder.LayerNorm")
        self.layers = nn.ModuleList(Layer(tensors, n, rank * (n >= LAYERS - adapted_layers)) for n in range(LAYERS))
        self.pool = Dense(tensors, "pooler.dense", rank)
        self.head = nn.Linear(WIDTH, outputs)
        with torch.no_grad():
            self.head.weight[:3], self.head.bias[:3] = tensors["classifier.weight"], tensors["classifier.bias"]

    def states(self, ids: Tensor, mask: Tensor, used: Tensor, offsets: Tensor) -> tuple[Tensor, Tensor]:
        """A vector for each whole row, and one for each token as it enters the last layer."""
        x, table = self.word_norm(self.words.weight[ids]), self.place_norm(self.places.weight)
        for layer in self.layers:
            tokens, x = x, layer(x, x[:, :1] if layer is self.layers[-1] else x, mask, table, used, offsets)
        return functional.gelu(self.pool(x[:, 0])), tokens

    def forward(self, ids: Tensor, mask: Tensor, used: Tensor, offsets: Tensor) -> Tensor:
        whole, _ = self.states(ids, mask, used, offsets)
        return self.head(whole)

"""Trains the local reader, calibrates it, and writes resources/reader/promise.onnx.

    python packaging/training/train.py [--threads N] [--to FILE]

RECEIPTS_HOME must hold the Senate record and the reader's published model. docs/reader.md has the rest.
"""

import argparse
import random
import time
from itertools import accumulate, pairwise
from pathlib import Path

import torch
from examples import UNLABELLED, Example, examples
from export import export
from network import Network
from torch import Tensor
from torch.nn import functional

from receipts_core.matching.local_reader.model import GRAPH, HEADS, MOST_TOKENS
from receipts_core.providers.local_models import reader_files
from receipts_core.providers.local_models.cross_encoder import PairTokenizer, model_inputs
from receipts_core.workspace.workspace import Workspace

RANK, ADAPTED_LAYERS = 16, 8
BATCH = 12
ADAPTER_RATE, HEAD_RATE = 7e-4, 1.5e-3
WARM_UP = 0.05
_COLUMNS = [slice(*ends) for ends in pairwise([0, *accumulate(map(len, HEADS))])]

Batch = tuple[dict[str, Tensor], Tensor]


def batches(chosen: list[Example], tokenizer: PairTokenizer) -> list[Batch]:
    """Rows of nearly one length go together, since padding costs as much as words do."""
    chance = random.Random(0)
    rows = [(tokenizer.row(*example.texts), example.labels) for example in chosen]
    rows.sort(key=lambda row: len(row[0]) + 2 * chance.random())
    groups = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    chance.shuffle(groups)
    return [
        (
            {name: torch.from_numpy(value) for name, value in model_inputs([ids for ids, _ in group]).items()},
            torch.tensor([labels for _, labels in group]),
        )
        for group in groups
    ]


def loss_of(logits: Tensor, labels: Tensor) -> Tensor:
    losses = (
        functional.cross_entropy(logits[:, columns], labels[:, head], reduction="sum", label_smoothing=0.02)
        for head, columns in enumerate(_COLUMNS)
    )
    return sum(losses) / len(labels)


def train(network: Network, steps: list[Batch], saved: Path) -> None:
    """One pass over the data. What has been learnt so far is saved as it goes."""
    adapters = [value for name, value in network.named_parameters() if not name.startswith("head")]
    optimiser = torch.optim.AdamW(
        [{"params": adapters, "lr": ADAPTER_RATE}, {"params": network.head.parameters(), "lr": HEAD_RATE}]
    )
    total = len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / (WARM_UP * total), 1 - n / total))
    started, losses = time.monotonic(), []
    for number, (inputs, labels) in enumerate(steps, start=1):
        loss = loss_of(network(**inputs), labels)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if number % 25 == 0 or number == total:
            print(f"step {number} of {total}: loss {sum(losses[-25:]) / 25:.3f}, {time.monotonic() - started:.0f} s")
            torch.save(dict(network.named_parameters()), saved)


def calibrate(network: Network, steps: list[Batch]) -> None:
    """Scale each head so that its confidence matches how often it is right on examples that it has not seen."""
    with torch.no_grad():
        logits, labels = torch.cat([network(**inputs) for inputs, _ in steps]), torch.cat([step[1] for step in steps])
        for head, columns in enumerate(_COLUMNS):
            known = labels[:, head] != UNLABELLED
            given, truth = logits[known, columns], labels[known, head]
            scale = min(torch.arange(0.3, 2, 0.02), key=lambda scale: functional.cross_entropy(given * scale, truth))
            network.head.weight[columns] *= scale
            network.head.bias[columns] *= scale
            print(f"{'/'.join(HEADS[head])}: {len(truth)} examples, scale {scale:.2f}")
            _print_reliability(given * scale, truth)


def _print_reliability(logits: Tensor, truth: Tensor) -> None:
    confidence, answer = logits.softmax(-1).max(-1)
    for low, high in pairwise((0, 0.7, 0.8, 0.9, 1.001)):
        band = (confidence >= low) & (confidence < high)
        print(f"  confidence from {low}: {(answer == truth)[band].sum()} right of {band.sum()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--save", type=Path, default=Path("reader.pt"), help="where to keep the uncalibrated adapters")
    parser.add_argument("--from", dest="saved", type=Path, help="the adapters of a first pass, to go on from")
    parser.add_argument("--to", type=Path, default=GRAPH)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)
    with Workspace() as workspace:
        first, second, calibration = examples(workspace.record)
        folder = workspace.home.reader
    weights, tokenizer = folder / reader_files.WEIGHTS.name, PairTokenizer(folder, MOST_TOKENS)
    network = Network(weights, _COLUMNS[-1].stop, RANK, ADAPTED_LAYERS)
    if args.saved:
        network.load_state_dict(torch.load(args.saved), strict=False)
    else:
        train(network, batches(first, tokenizer), args.save)
    train(network, batches(second, tokenizer), args.save)
    calibrate(network, batches(calibration, tokenizer))
    export(network, weights, args.to)


if __name__ == "__main__":
    main()

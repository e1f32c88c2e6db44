"""Trains the local model to say whether a source bears a claim out, and writes resources/reader/claims.onnx.

    python packaging/training/train_claims.py

It needs torch and onnx, and the published model in the Receipts home. The examples are in claims/. Each is a source on
one line, and then its claims: "+" for one that it bears out, "-" for one that it does not, and "*" for a pair that
differ only in what stands between braces, as {borne out|not borne out}.
"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from export import export
from network import Network
from torch import Tensor
from torch.nn import functional

from receipts_core.briefing.readers.local_model import ENTAILMENT, GRAPH
from receipts_core.briefing.tuning import MOST_TOKENS
from receipts_core.disk.home import Home
from receipts_core.providers.local_models import reader_files
from receipts_core.providers.local_models.cross_encoder import PairTokenizer, model_inputs

RANK, ADAPTED_LAYERS, PASSES, BATCH, RATE, WARM_UP = 8, 8, 1, 8, 6e-4, 0.1
# The published model is sure of nearly everything. Softer targets leave room to rank a near miss above a far one.
SMOOTHING = 0.05

_CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")

Example = tuple[str, str, bool]


def examples() -> Iterator[Example]:
    for path in sorted(Path(__file__).with_name("claims").glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n")[1:]:
            source, *claims = block.split("\n")
            for mark, claim in (line.split(" ", 1) for line in claims):
                if mark in "+*":
                    yield source, _CHOICE.sub(r"\1", claim), True
                if mark in "-*":
                    yield source, _CHOICE.sub(r"\2", claim), False


def batches(tokenizer: PairTokenizer) -> list[tuple[dict[str, Tensor], Tensor]]:
    """Of nearly one length each, since padding is wasted work. The claims on one source stay together, so that a
    step learns from the difference between the two sides of a pair."""
    by_length = sorted(examples(), key=lambda example: len(example[0]))
    rows = [(tokenizer.row(source, claim), label) for source, claim, label in by_length]
    return [
        (
            {name: torch.from_numpy(value) for name, value in model_inputs([ids for ids, _ in batch]).items()},
            torch.tensor([abs(label - SMOOTHING) for _, label in batch]),
        )
        for batch in (rows[at : at + BATCH] for at in range(0, len(rows), BATCH))
    ]


def train(network: Network, one_pass: list[tuple[dict[str, Tensor], Tensor]]) -> None:
    chance = random.Random(0)
    steps = [step for _ in range(PASSES) for step in chance.sample(one_pass, len(one_pass))]
    optimiser, total = torch.optim.AdamW(network.parameters(), lr=RATE), len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / (WARM_UP * total), 1 - n / total))
    losses = []
    for number, (inputs, targets) in enumerate(steps, start=1):
        logits = network(**inputs)
        others = logits[:, [column for column in range(3) if column != ENTAILMENT]].logsumexp(-1)
        loss = functional.binary_cross_entropy_with_logits(logits[:, ENTAILMENT] - others, targets)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if number % 20 == 0 or number == total:
            print(
                f"step {number} of {total}: loss {sum(losses[-20:]) / 20:.3f}, {time.process_time():.0f} s", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--to", type=Path, default=GRAPH)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)
    folder = Home.default().reader
    weights = folder / reader_files.WEIGHTS.name
    network = Network(weights, rank=RANK, adapted_layers=ADAPTED_LAYERS)
    train(network, batches(PairTokenizer(folder, MOST_TOKENS)))
    export(network, weights, args.to)


if __name__ == "__main__":
    main()

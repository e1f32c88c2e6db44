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
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import torch
from export import export
from network import WIDTH, Network
from torch import Tensor, nn
from torch.nn import functional

from receipts_core.briefing.readers.local_model import GRAPH
from receipts_core.briefing.tuning import MOST_TOKENS
from receipts_core.disk.home import Home
from receipts_core.providers.local_models import reader_files
from receipts_core.providers.local_models.cross_encoder import PairTokenizer, model_inputs

RANK, ADAPTED_LAYERS, PASSES, BATCH, RATE, WARM_UP = 8, 8, 1, 8, 6e-4, 0.1
# The published model is sure of nearly everything. Softer targets leave room to rank a near miss above a far one.
SMOOTHING = 0.05
# Few tokens are unfounded, so their mean loss is small beside that of the whole claim.
TOKEN_WEIGHT = 3

_CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")

_SEPARATOR, _IGNORED = 2, -1e4


class Example(NamedTuple):
    source: str
    claim: str
    borne_out: bool
    sound: str | None = None
    """For the false side of a pair, the true side."""


class Batch(NamedTuple):
    inputs: dict[str, Tensor]
    borne_out: Tensor
    unfounded: Tensor
    """For each token: 1 if it is what makes the claim false, and otherwise 0."""


class ClaimNetwork(Network):
    """Judges a claim as a whole, and also each of its tokens, so that one added detail is not lost in a long claim."""

    def __init__(self, weights: Path) -> None:
        super().__init__(weights, rank=RANK, adapted_layers=ADAPTED_LAYERS)
        self.token_head = nn.Linear(WIDTH, 1)
        nn.init.zeros_(self.token_head.weight)
        nn.init.constant_(self.token_head.bias, -3)

    def judge(self, ids: Tensor, mask: Tensor, used: Tensor, offsets: Tensor) -> tuple[Tensor, Tensor]:
        """The log odds that each claim is borne out, and that each token of it is unfounded."""
        whole, tokens = self.states(ids, mask, used, offsets)
        logits = self.head(whole)
        in_claim = ((ids == _SEPARATOR).long().cumsum(1) == 1) & (ids != _SEPARATOR)
        unfounded = self.token_head(tokens)[..., 0].masked_fill(~in_claim, _IGNORED)
        return logits[:, 1] - logits[:, ::2].logsumexp(-1), unfounded

    def forward(self, ids: Tensor, mask: Tensor, used: Tensor, offsets: Tensor) -> Tensor:
        """For each row, the mean of the two judgements of the claim, and then each token's own."""
        whole, unfounded = self.judge(ids, mask, used, offsets)
        return torch.cat([(whole[:, None] - unfounded.logsumexp(-1, keepdim=True)) / 2, unfounded], dim=1)


def examples() -> Iterator[Example]:
    for path in sorted(Path(__file__).with_name("claims").glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n")[1:]:
            source, *claims = block.split("\n")
            for mark, claim in (line.split(" ", 1) for line in claims):
                sound = _CHOICE.sub(r"\1", claim)
                if mark in "+*":
                    yield Example(source, sound, True)
                if mark in "-*":
                    yield Example(source, _CHOICE.sub(r"\2", claim), False, sound if mark == "*" else None)


def changed_tokens(tokenizer: PairTokenizer, example: Example) -> list[int]:
    """The places in the example's row of the tokens that the true side of its pair lacks."""
    if example.sound is None:
        return []
    sound, false = (tokenizer.row(example.source, claim) for claim in (example.sound, example.claim))
    edits = SequenceMatcher(a=sound, b=false, autojunk=False).get_opcodes()
    return [at for kind, _, _, start, end in edits if kind != "equal" for at in range(start, end)]


def as_batch(tokenizer: PairTokenizer, chosen: list[Example]) -> Batch:
    rows = [tokenizer.row(example.source, example.claim) for example in chosen]
    inputs = {name: torch.from_numpy(value) for name, value in model_inputs(rows).items()}
    unfounded = torch.zeros(inputs["ids"].shape)
    for row, example in zip(unfounded, chosen, strict=True):
        row[changed_tokens(tokenizer, example)] = 1
    return Batch(inputs, torch.tensor([example.borne_out for example in chosen]), unfounded)


def batches(tokenizer: PairTokenizer) -> list[Batch]:
    """Of nearly one length each, since padding is wasted work. The claims on one source stay together, so that a
    step learns from the difference between the two sides of a pair."""
    by_length = sorted(examples(), key=lambda example: len(example.source))
    return [as_batch(tokenizer, by_length[at : at + BATCH]) for at in range(0, len(by_length), BATCH)]


def loss_of(network: ClaimNetwork, batch: Batch) -> Tensor:
    whole, unfounded = network.judge(**batch.inputs)
    entropy, target = functional.binary_cross_entropy_with_logits, (batch.borne_out.float() - SMOOTHING).abs()
    # A false claim with no marked token does not say where its fault is.
    known = (unfounded > _IGNORED) & (batch.borne_out | batch.unfounded.any(1))[:, None]
    by_token = entropy(unfounded[known], batch.unfounded[known])
    return entropy(whole, target) + entropy(-unfounded.logsumexp(-1), target) / 2 + TOKEN_WEIGHT * by_token


def train(network: ClaimNetwork, one_pass: list[Batch]) -> None:
    chance = random.Random(0)
    steps = [step for _ in range(PASSES) for step in chance.sample(one_pass, len(one_pass))]
    optimiser, total = torch.optim.AdamW(network.parameters(), lr=RATE), len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / (WARM_UP * total), 1 - n / total))
    losses = []
    for number, batch in enumerate(steps, start=1):
        loss = loss_of(network, batch)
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
    network = ClaimNetwork(weights)
    train(network, batches(PairTokenizer(folder, MOST_TOKENS)))
    export(network, weights, args.to)


if __name__ == "__main__":
    main()

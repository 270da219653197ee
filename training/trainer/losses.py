"""Sets the model's scores for one example beside its right answers."""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from .examples import UNKNOWN, Example, Layout


def features_of(bits: list[int], layout: Layout) -> Tensor:
    return ((torch.tensor(bits)[:, None] >> torch.arange(len(layout.features))) & 1).float()


def answers(example: Example, scores: Tensor, layout: Layout) -> dict[str, tuple[Tensor, Tensor]]:
    """For each head that the example teaches, rows of scores and their targets."""
    whole = scores.mean(0, keepdim=True)
    found: dict[str, tuple[Tensor, Tensor]] = {}
    if "sender" in example:
        found["sender"] = whole, torch.tensor([example["sender"]])
    if "foreign" in example:
        found["foreign"] = whole, torch.tensor([[float(example["foreign"])]])
    if "private" in example:
        found["private"] = whole, torch.tensor([[float(example["private"])]])
    if sentences := example.get("sentences"):
        means = torch.stack([scores[sentence["start"] : sentence["end"]].mean(0) for sentence in sentences])
        found["labels"] = means, torch.tensor([sentence["targets"] for sentence in sentences], dtype=torch.float)
    if max(roles := example.get("roles", []), default=UNKNOWN) != UNKNOWN:
        found["role"] = scores, torch.tensor(roles)
    if relation := example.get("relation"):
        later = scores[relation["start"] : relation["end"]].mean(0, keepdim=True)
        found["relation"] = later, torch.tensor([relation["target"]])
    return {head: (rows[:, layout.columns(head)], targets) for head, (rows, targets) in found.items()}


WEIGHTS = {"sender": 1.0, "foreign": 0.5, "private": 2.0, "labels": 0.6, "role": 2.0, "relation": 1.5}
# Every label but `ask` is on few sentences, and would be learned last.
RARE_WEIGHT = 2.5


@cache
def _is_rare(labels: tuple[str, ...]) -> Tensor:
    return torch.tensor([label != "ask" for label in labels])


def loss_of(example: Example, scores: Tensor, layout: Layout) -> Tensor:
    total = scores.new_zeros(())
    for head, (rows, targets) in answers(example, scores, layout).items():
        if targets.is_floating_point():
            known = (targets != UNKNOWN).float()
            if head == "labels":
                known = known * torch.where((targets > 0) & _is_rare(tuple(layout.heads[head])), RARE_WEIGHT, 1.0)
            loss = functional.binary_cross_entropy_with_logits(rows, targets.clamp(min=0), known, reduction="sum")
        else:
            loss = functional.cross_entropy(rows, targets, ignore_index=UNKNOWN)
        total = total + WEIGHTS[head] * loss
    return total

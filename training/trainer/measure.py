"""Runs the int8 model on held-out examples, to calibrate it and to report how well it does."""

import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .examples import UNKNOWN, Example, Layout
from .graph import session_of
from .losses import answers, features_of

Answers = dict[str, tuple[Tensor, Tensor]]

# The labels that open a subject.
OPENING = ["ask", "promise", "due", "account", "travel", "home", "moved", "cancelled"]


def scores_of(model: bytes, examples: list[Example], layout: Layout) -> list[Tensor]:
    session = session_of(model)

    def run(example: Example) -> Tensor:
        features = features_of(example["bits"], layout)[None].numpy()
        return torch.from_numpy(
            session.run(None, {"ids": np.array([example["ids"]], np.int32), "features": features})[0][0]
        )

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(run, examples))


def _gathered(examples: list[Example], scores: list[Tensor], layout: Layout) -> Answers:
    found = defaultdict(list)
    for example, rows in zip(examples, scores, strict=True):
        for head, answer in answers(example, rows, layout).items():
            found[head].append(answer)
    return {
        head: (torch.cat([rows for rows, _ in pairs]), torch.cat([targets for _, targets in pairs]))
        for head, pairs in found.items()
    }


def calibration(examples: list[Example], scores: list[Tensor], layout: Layout) -> Tensor:
    """A scale for each column: for each head, the temperature at which its probabilities fit best."""
    scale = torch.ones(layout.width)
    for head, (rows, targets) in _gathered(examples, scores, layout).items():
        known = targets != UNKNOWN
        loss = functional.binary_cross_entropy_with_logits if targets.is_floating_point() else functional.cross_entropy
        tries = {by / 20: loss(rows[known] * by / 20, targets[known]).item() for by in range(8, 27)}
        scale[layout.columns(head)] = min(tries, key=tries.__getitem__)
    return scale


def _precision_and_recall(chances: Tensor, targets: Tensor) -> str:
    said, right = (chances >= 0.5) & (targets != UNKNOWN), targets > 0
    both = (said & right).sum().item()
    return f"{both / max(1, said.sum().item()):.2f}/{both / max(1, right.sum().item()):.2f} ({right.sum().item()})"


def report(examples: list[Example], scores: list[Tensor], layout: Layout) -> str:
    """By kind of data and by language: precision/recall (count) at one half, or the share that is right."""
    groups = defaultdict(list)
    for index, example in enumerate(examples):
        kind = example["origin"].split("/")[0]
        groups[kind].append(index)
        if kind == "written":
            groups[f"{kind} {'other' if example.get('foreign') else example['language']}"].append(index)
    lines = []
    for name, indices in sorted(groups.items()):
        figures = []
        for head, (rows, targets) in _gathered(
            [examples[i] for i in indices], [scores[i] for i in indices], layout
        ).items():
            names = layout.heads[head]
            if not targets.is_floating_point():
                figures.append(f"{head} {(rows.argmax(1) == targets)[targets != UNKNOWN].float().mean():.2f}")
                continue
            shown = {label: [column] for column, label in enumerate(names) if " " not in name}
            if head == "labels":
                shown["opening"] = [names.index(label) for label in OPENING]
            figures += [
                f"{label} {_precision_and_recall(rows[:, columns].sigmoid(), targets[:, columns])}"
                for label, columns in shown.items()
                if (targets[:, columns] > 0).any()
            ]
        lines.append(f"{name}: {', '.join(figures)}")
    return "\n".join(lines)

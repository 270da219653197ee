"""The training loop. It is built for two cores: no padding, and little time on what is already known."""

import random
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from .examples import Example, Layout, holds_nothing
from .losses import features_of, loss_of
from .model import WIDTH, Top

ROW, ROWS = 208, 6
WARM_UP = 0.04
SAVE_EVERY = 100
# An example with a loss this low is drawn less often, down to the floor.
EASY_LOSS, LEAST_CHANCE = 1.6, 0.1
# Real mail is long, and most of it is of one kind, so less of it is drawn: least of what holds nothing and is untried.
MAIL_SHARES = {False: 0.5, True: 0.3}
# What a header says is often missing or wrong, so it is flipped now and then: (set to unset, unset to set).
FLIPS = {"known": (0.5, 0.12), "list": (0.25, 0.02), "attached": (0.1, 0.03)}
# The share of tokens that no other may attend to, drawn anew each time, so that no example is known by one odd word.
HIDDEN = 0.1
DROPOUT = 0.15


def _chance(example: Example, loss: float | None) -> float:
    share = 1.0
    if example["origin"].startswith("mail/"):
        share = MAIL_SHARES[holds_nothing(example) and loss is None]
    return share if loss is None else share * min(1, LEAST_CHANCE + loss / EASY_LOSS)


def _batches(examples: list[Example], losses: dict[int, float], dice: random.Random) -> Iterator[list[list[int]]]:
    """Endless batches of rows, each row packed with whole examples."""
    rows: list[list[int]] = [[] for _ in range(ROWS)]
    room = [ROW] * ROWS
    waiting: list[int] = []
    while True:
        for index in dice.sample(range(len(examples)), len(examples)):
            if dice.random() > _chance(examples[index], losses.get(_key(examples[index]))):
                continue
            waiting.append(index)
            if len(waiting) < 32:
                continue
            for one in list(waiting):
                size = len(examples[one]["ids"])
                fitting = [row for row in range(ROWS) if room[row] >= size]
                if fitting:
                    row = min(fitting, key=room.__getitem__)
                    rows[row].append(one)
                    room[row] -= size
                    waiting.remove(one)
            yield rows
            rows, room = [[] for _ in range(ROWS)], [ROW] * ROWS


def _key(example: Example) -> int:
    return zlib.crc32(example["text"].encode(errors="replace"))


def _flipped(bits: list[int], layout: Layout, dice: random.Random) -> list[int]:
    for feature, (to_unset, to_set) in FLIPS.items():
        bit, draw = layout.bit(feature), dice.random()
        bits = [one ^ bit if draw < (to_unset if one & bit else to_set) else one for one in bits]
    return bits


def _losses(
    top: Top, rows: list[list[tuple[Example, Tensor]]], layout: Layout, dice: random.Random
) -> list[tuple[Example, Tensor]]:
    states, features = torch.zeros(ROWS, ROW, WIDTH), torch.zeros(ROWS, ROW, len(layout.features))
    owners = torch.zeros(ROWS, ROW)
    places = []
    for row, packed in enumerate(rows):
        start = 0
        for example, frozen in packed:
            place = (row, slice(start, start + len(frozen)))
            states[place] = frozen.float()
            features[place] = features_of(_flipped(example["bits"], layout, dice), layout)
            owners[place] = start + 1
            places.append((example, place))
            start += len(frozen)
    seen = (torch.rand(ROWS, 1, ROW) >= HIDDEN) | torch.eye(ROW, dtype=torch.bool)
    mask = (owners[:, :, None] == owners[:, None, :]) & seen
    scores = top(functional.dropout(states, DROPOUT), features, mask[:, None])
    return [(example, loss_of(example, scores[place], layout)) for example, place in places]


def train(
    top: Top, examples: list[Example], states: list[Tensor], layout: Layout, steps: int, rate: float, checkpoint: Path
) -> None:
    """Runs one round. It goes on from `checkpoint`: within a round that was cut off, or with the next."""
    heads = [*top.features.parameters(), *top.scores.parameters()]
    groups = [{"params": top.layers.parameters(), "scale": 1}, {"params": heads, "scale": 12}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    losses: dict[int, float] = {}
    step, done = 0, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        top.load_state_dict(saved["top"])
        optimiser.load_state_dict(saved["optimiser"])
        losses, step, done = saved["losses"], saved["step"], saved["done"]

    dice = random.Random(done)
    batches = _batches(examples, losses, dice)
    began, recent = time.monotonic(), []
    while step < steps:
        for group in optimiser.param_groups:
            group["lr"] = rate * group["scale"] * min((step + 1) / (WARM_UP * steps), 1 - step / steps)
        found = _losses(top, [[(examples[one], states[one]) for one in row] for row in next(batches)], layout, dice)
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack([loss for _, loss in found]).mean())
        torch.nn.utils.clip_grad_norm_(top.parameters(), 3.0, foreach=True)
        optimiser.step()
        losses.update((_key(example), loss.item()) for example, loss in found)
        recent += [loss.item() for _, loss in found]
        step, done = step + 1, done + 1
        if step % SAVE_EVERY == 0 or step == steps:
            progress = {"losses": losses, "step": step % steps, "done": done}
            partial = checkpoint.with_suffix(".partial")
            torch.save({"top": top.state_dict(), "optimiser": optimiser.state_dict(), **progress}, partial)
            partial.replace(checkpoint)
            print(f"step {step}/{steps}  loss {sum(recent) / len(recent):.3f}  {time.monotonic() - began:.0f} s")
            recent = []

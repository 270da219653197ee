"""The first stage: a linear model over a window's tokens, which spares the encoder what is plainly nothing."""

import torch
from torch import Tensor
from torch.nn import functional

from .examples import Example, Layout, holds_nothing

# The share of held-out messages with a label that it may turn away.
MOST_LOST = 0.005


def _scores(weights: Tensor, examples: list[Example], layout: Layout) -> Tensor:
    """The weights are one a token, one a feature of the message, and a bias."""
    first = len(weights) - len(layout.features) - 1
    indices, values, owners = [], [], []
    for number, example in enumerate(examples):
        ids = set(example["ids"])
        features = [first + bit for bit in range(len(layout.features)) if example["bits"][0] >> bit & 1]
        indices += [*ids, *features, len(weights) - 1]
        values += [len(ids) ** -0.5] * len(ids) + [1.0] * (len(features) + 1)
        owners += [number] * (len(ids) + len(features) + 1)
    sums = weights[torch.tensor(indices)] * torch.tensor(values)
    return torch.zeros(len(examples)).index_add(0, torch.tensor(owners), sums)


def train_glance(training: list[Example], held_out: list[Example], tokens: int, layout: Layout) -> tuple[Tensor, str]:
    """Weights whose score is above zero only for a window that can be passed over, and a line on what that costs."""
    bulk = layout.heads["sender"].index("bulk")
    training, held_out = ([one for one in some if "sender" in one] for some in (training, held_out))
    targets = torch.tensor([float(one["sender"] == bulk and holds_nothing(one)) for one in training])
    weights = torch.zeros(tokens + len(layout.features) + 1, requires_grad=True)
    optimiser = torch.optim.Adam([weights], lr=0.25)
    for _ in range(60):
        optimiser.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(_scores(weights, training, layout), targets)
        torch.autograd.backward(loss + 4e-6 * weights.square().sum())
        optimiser.step()

    weights = weights.detach()
    scores = _scores(weights, held_out, layout)
    matters = torch.tensor([not holds_nothing(one) for one in held_out])
    threshold = max(2.0, scores[matters].quantile(1 - MOST_LOST).item())
    weights[-1] -= threshold
    passed = scores > threshold
    mail = torch.tensor([one["origin"].startswith("mail/") for one in held_out])
    spared = (passed & mail).sum().item() / max(1, mail.sum().item())
    lost = f"{(passed & matters).sum()} of {matters.sum()}"
    return weights, f"first stage: passes over {spared:.2f} of mail, and {lost} with a label"

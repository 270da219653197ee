"""The layers that are trained. Those below them stay as they were pretrained, so their output is computed once."""

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, INNER, ATTENTION_HEADS, LAYERS = 384, 1536, 12, 12
EPSILON = 1e-12


class Layer(nn.Module):
    """One BERT layer."""

    def __init__(self, pretrained: dict[str, Tensor], number: int) -> None:
        super().__init__()
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.attended = nn.Linear(WIDTH, WIDTH)
        self.attended_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.up = nn.Linear(WIDTH, INNER)
        self.down = nn.Linear(INNER, WIDTH)
        self.down_norm = nn.LayerNorm(WIDTH, EPSILON)
        sources = {
            "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
            "attended": ["attention.output.dense"],
            "attended_norm": ["attention.output.LayerNorm"],
            "up": ["intermediate.dense"],
            "down": ["output.dense"],
            "down_norm": ["output.LayerNorm"],
        }
        self.load_state_dict(
            {
                f"{name}.{kind}": torch.cat([pretrained[f"encoder.layer.{number}.{part}.{kind}"] for part in parts])
                for name, parts in sources.items()
                for kind in ("weight", "bias")
            }
        )

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        rows, length, _ = states.shape
        query, key, value = self.qkv(states).view(rows, length, 3, ATTENTION_HEADS, -1).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(query, key, value, mask)
        states = self.attended_norm(states + self.attended(mixed.transpose(1, 2).reshape(states.shape)))
        return self.down_norm.forward(states + self.down(functional.gelu(self.up(states))))


class Top(nn.Module):
    """Adds what is known of each token to the frozen layers' output, and scores each token on every head."""

    def __init__(self, pretrained: dict[str, Tensor], frozen: int, features: int, scores: int) -> None:
        super().__init__()
        self.features = nn.Linear(features, WIDTH, bias=False)
        self.layers = nn.ModuleList(Layer(pretrained, number) for number in range(frozen, LAYERS))
        self.scores = nn.Linear(WIDTH, scores)
        nn.init.normal_(self.features.weight, std=0.03)

    def forward(self, states: Tensor, features: Tensor, mask: Tensor) -> Tensor:
        states = states + self.features(features)
        for layer in self.layers:
            states = layer(states, mask)
        return self.scores.forward(states)

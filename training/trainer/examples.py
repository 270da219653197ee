"""The examples that `training/examples` writes, and the layout of the model's answer."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NotRequired, TypedDict

UNKNOWN = -1


class Sentence(TypedDict):
    start: int
    end: int
    targets: list[float]


class Relation(TypedDict):
    start: int
    end: int
    target: int


class Example(TypedDict):
    origin: str
    language: str
    text: str
    ids: list[int]
    bits: list[int]
    sender: NotRequired[int]
    foreign: NotRequired[int]
    private: NotRequired[int]
    sentences: NotRequired[list[Sentence]]
    roles: NotRequired[list[int]]
    relation: NotRequired[Relation]


@dataclass(frozen=True)
class Layout:
    features: list[str]
    heads: dict[str, list[str]]

    @property
    def width(self) -> int:
        return sum(map(len, self.heads.values()))

    def columns(self, head: str) -> slice:
        names = list(self.heads)
        start = sum(len(self.heads[name]) for name in names[: names.index(head)])
        return slice(start, start + len(self.heads[head]))

    def bit(self, feature: str) -> int:
        return 1 << self.features.index(feature)


def read_layout(work: Path) -> Layout:
    return Layout(**json.loads((work / "layout.json").read_text()))


def read_examples(work: Path, held_out: set[str]) -> tuple[list[Example], list[Example]]:
    """Those to train on, and those from the writers and mailboxes that are held out."""
    with (work / "examples.jsonl").open() as lines:
        examples: list[Example] = [json.loads(line) for line in lines]
    return (
        [example for example in examples if example["origin"] not in held_out],
        [example for example in examples if example["origin"] in held_out],
    )


def holds_nothing(example: Example) -> bool:
    """A message's window with no label on any sentence."""
    return "sentences" in example and not any(max(sentence["targets"]) > 0 for sentence in example["sentences"])

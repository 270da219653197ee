"""The frozen layers' output for each example, kept on disk. It comes from the int8 graph, as it will in use."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .examples import Example
from .graph import session_of


def frozen_states(examples: list[Example], model: bytes, rows: list[int], path: Path) -> list[Tensor]:
    """They are kept by their rows in the pretrained vocabulary, so most outlast a change of ours."""
    known: dict[tuple[int, ...], Tensor] = torch.load(path) if path.exists() else {}
    keys = [tuple(rows[token] for token in example["ids"]) for example in examples]
    missing = {key: example["ids"] for key, example in zip(keys, examples, strict=True) if key not in known}
    session = session_of(model)

    def run(ids: list[int]) -> Tensor:
        return torch.from_numpy(session.run(None, {"ids": np.array([ids], np.int32)})[0][0]).half()

    if missing:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            known.update(zip(missing, pool.map(run, missing.values()), strict=True))
        torch.save(known, path)
    return [known[key] for key in keys]

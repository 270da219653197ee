"""From the labelled data to a model folder. Run from the project's root, as `npm run train`."""

import argparse
import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from .examples import Example, Layout, read_examples, read_layout
from .frozen import frozen_states
from .glance import train_glance
from .graph import onnx_of
from .measure import calibration, report, scores_of
from .model import Top
from .shipped import load_top
from .train import train
from .vocabulary import pretrained_ids, write_vocabulary

PRETRAINED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DATA = Path("training/data")
FROZEN = 6


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="npm run train --", description=__doc__)
    parser.add_argument("--mail", type=Path, help="the folder of the public mailboxes that training/data/mail labels")
    parser.add_argument("--work", type=Path, default=Path("training/work"), help="for examples and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("model"), help="the model folder to write")
    parser.add_argument("--start", type=Path, help="a model folder to go on from, where there is no checkpoint")
    parser.add_argument("--steps", type=int, default=6000, help="of this round; 0 only exports")
    parser.add_argument("--rate", type=float, default=2e-4, help="the highest learning rate")
    parser.add_argument("--most", type=int, help="use only about this many examples, for a trial")
    return parser.parse_args()


def _write_model(out: Path, work: Path, files: dict[str, bytes], layout: Layout) -> None:
    out.mkdir(parents=True, exist_ok=True)
    shutil.copy(work / "tokenizer.json", out)
    for name, content in files.items():
        (out / name).write_bytes(content)
    digests = {name: hashlib.sha256((out / name).read_bytes()).hexdigest() for name in [*files, "tokenizer.json"]}
    manifest = {"features": layout.features, "heads": layout.heads, "sha256": digests}
    (out / "model.json").write_text(json.dumps(manifest, indent=2) + "\n")


def _write_samples(work: Path, examples: list[Example], scores: list[torch.Tensor]) -> None:
    """What Python makes of a few examples, for `training/agree.ts` to set beside what Node does."""
    tokenizer = Tokenizer.from_file(str(work / "tokenizer.json"))
    samples = [
        {
            "words": [[word, tokenizer.encode(word).ids] for word in example["text"].split()],
            "input": {"ids": example["ids"], "bits": example["bits"]},
            "scores": rows.flatten().tolist(),
        }
        for example, rows in list(zip(examples, scores, strict=True))[:: max(1, len(examples) // 60)]
    ]
    (work / "samples.json").write_text(json.dumps(samples))


def main() -> None:
    arguments = _arguments()
    work: Path = arguments.work
    work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(1)
    source = Path(snapshot_download(PRETRAINED, allow_patterns=["model.safetensors", "tokenizer.json"]))
    mail: list[Path] = [arguments.mail] if arguments.mail else []

    vocabulary = work / "tokenizer.json"
    write_vocabulary(source, (path.read_text() for path in sorted(DATA.glob("*/*.txt"))), vocabulary)
    subprocess.run(["node", "--import", "tsx", "training/examples/index.ts", work, *mail], check=True)
    layout = read_layout(work)
    training, held_out = read_examples(work, set((DATA / "held-out.txt").read_text().split()))
    if arguments.most:
        training, held_out = (some[:: max(1, len(some) // arguments.most)] for some in (training, held_out))

    pretrained, rows = load_file(source / "model.safetensors"), pretrained_ids(source, vocabulary)
    top = Top(pretrained, FROZEN, len(layout.features), layout.width)
    top.scores.bias.data[layout.columns("labels")] = -4
    if arguments.start:
        load_top(top, arguments.start / "encoder.onnx")
    states = frozen_states(training, onnx_of(pretrained, rows, FROZEN), rows, work / "frozen.pt")
    train(top, training, states, layout, arguments.steps, arguments.rate, work / "checkpoint.pt")

    scores = scores_of(onnx_of(pretrained, rows, FROZEN, top), held_out, layout)
    scale = calibration(held_out, scores, layout)
    top.scores.weight.data *= scale[:, None]
    top.scores.bias.data *= scale
    scores = [one * scale for one in scores]
    glance, spared = train_glance(training, held_out, len(rows), layout)
    files = {
        "encoder.onnx": onnx_of(pretrained, rows, FROZEN, top),
        "glance.bin": glance.numpy().astype("<f4").tobytes(),
    }
    _write_model(arguments.out, work, files, layout)
    _write_samples(work, held_out, scores)
    torch.save(scores, work / "held-out-scores.pt")
    print(report(held_out, scores, layout), spared, sep="\n")


main()

"""Four fifths of the pretrained model is its vocabulary. This keeps the part that the seven languages need."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tokenizers import Tokenizer

SIZE = 52_000
SPECIAL = 4


def _is_latin(piece: str) -> bool:
    return all(ord(letter) < 0x180 or not unicodedata.category(letter).startswith(("L", "M")) for letter in piece)


def write_vocabulary(pretrained: Path, texts: Iterable[str], to: Path) -> None:
    """Keeps every single Latin character, the pieces that `texts` use, and then the commonest other Latin pieces."""
    spec = json.loads((pretrained / "tokenizer.json").read_text())
    spec.update(truncation=None, padding=None, added_tokens=[], post_processor=None)
    spec["normalizer"] = {"type": "NFKC"}
    pieces: list[tuple[str, float]] = spec["model"]["vocab"][:-1]
    tokenizer = Tokenizer.from_str(json.dumps(spec))
    words = {word[:48] for text in texts for word in text.split()}
    used = Counter(piece for encoded in tokenizer.encode_batch(sorted(words)) for piece in encoded.ids)

    def rank(index: int) -> tuple[bool, int]:
        # The pretrained vocabulary is in order of frequency.
        return (len(pieces[index][0]) > 1 and used[index] == 0, index)

    latin = [index for index in range(SPECIAL, len(pieces)) if _is_latin(pieces[index][0])]
    kept = [*range(SPECIAL), *sorted(sorted(latin, key=rank)[: SIZE - SPECIAL])]
    spec["model"]["vocab"] = [[pieces[index][0], round(pieces[index][1], 3)] for index in kept]
    to.write_text(json.dumps(spec, ensure_ascii=False, separators=(",", ":")))


def pretrained_ids(pretrained: Path, vocabulary: Path) -> list[int]:
    """The row of the pretrained embeddings for each piece that was kept."""

    def pieces(path: Path) -> list[str]:
        return [piece for piece, _ in json.loads(path.read_text())["model"]["vocab"]]

    rows = {piece: row for row, piece in enumerate(pieces(pretrained / "tokenizer.json"))}
    return [rows[piece] for piece in pieces(vocabulary)]

"""Rough meanings of words in any Latin-script language, from the vectors of their pieces.

The vectors are the main directions of a multilingual sentence encoder's input embeddings.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.errors import TermloomError
from termloom.tagger.measures.runs import Runs
from termloom.tagger.ranking.learned import SHIPPED

MEANINGS_FILE = "meanings.npz"
DIMENSIONS = 48
LEVELS = 7  # on each side of zero; finer steps make the file larger and nothing better
START = "▁"  # opens the first piece of a word
LONGEST_PIECE, LONGEST_WORD = 16, 40


@dataclass
class Meanings:
    pieces: dict[str, int]
    vectors: Ints  # [pieces + 1, DIMENSIONS] int8; the last row is zero

    def of(self, words: list[str]) -> Floats:
        """Unit vectors, or zero for a word in another script. [words, DIMENSIONS]"""
        found = [self._cut(word) or [-1] for word in words]
        runs = Runs(np.fromiter(map(len, found), np.intp, len(found)))
        rows = self.vectors[[piece for pieces in found for piece in pieces]]
        sums = np.add.reduceat(rows, runs.first, dtype=np.float32)
        return sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-6)

    def _cut(self, word: str) -> list[int]:
        """The longest known piece, again and again."""
        rest, found = START + word[:LONGEST_WORD].replace("-", START), []
        while rest:
            size = min(len(rest), LONGEST_PIECE)
            while size > 1 and rest[:size] not in self.pieces:
                size -= 1
            if size > 1:
                found.append(self.pieces[rest[:size]])
            rest = rest[size:]
        return found


@cache
def load_meanings() -> Meanings:
    with np.load(SHIPPED / MEANINGS_FILE) as arrays:
        pieces = arrays["pieces"].tobytes().decode().split("\n")
        return Meanings(dict(zip(pieces, range(len(pieces)), strict=True)), arrays["vectors"])


def distil_meanings(encoder: Path, file: IO[bytes]) -> None:
    """From a folder with a SentencePiece model's tokenizer.json and its model.safetensors in float32."""
    try:
        vocabulary = json.loads((encoder / "tokenizer.json").read_bytes())["model"]["vocab"]
        latin = re.compile(f"{START}?[a-zß-öø-ž]+")
        kept = sorted((p, row) for row, (p, _) in enumerate(vocabulary) if latin.fullmatch(p) and p.islower())
        vectors = _embeddings(encoder / "model.safetensors")[[row for _, row in kept]]
    except (KeyError, ValueError, IndexError) as error:
        raise TermloomError(
            f"{encoder} does not hold a sentence encoder that can be read: {error!r}"
        ) from error
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(np.cov(vectors.T))[1][:, : -DIMENSIONS - 1 : -1]
    steps = np.rint(vectors / vectors.std() * LEVELS / 4).clip(-LEVELS, LEVELS).astype(np.int8)
    pieces = np.frombuffer("\n".join(piece for piece, _ in kept).encode(), np.uint8)
    np.savez_compressed(file, pieces=pieces, vectors=np.pad(steps, ((0, 1), (0, 0))))


def _embeddings(path: Path) -> Floats:
    """A safetensors file is the length of a JSON header, the header, and the tensors' bytes."""
    with path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        entry = json.loads(file.read(min(size, path.stat().st_size)))["embeddings.word_embeddings.weight"]
    if entry["dtype"] != "F32":
        raise ValueError(f"its weights are {entry['dtype']}")
    return np.memmap(path, "<f4", "r", 8 + size + entry["data_offsets"][0], tuple(entry["shape"]))

"""A language's learned parts, and the files that hold them: plain arrays in a zip archive, no pickle."""

import io
import zipfile
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from termloom.tagger.analysis.lemmatiser import Lemmatiser
from termloom.tagger.analysis.lexicon import Lexicon
from termloom.tagger.analysis.network import Network

Part = TypeVar("Part", Lexicon, Network, Lemmatiser)


@dataclass
class Model:
    lexicon: Lexicon
    network: Network
    lemmatiser: Lemmatiser


def path_of(kind: type[Part], folder: Path) -> Path:
    return folder / f"{kind.__name__.lower()}.npz"


def save_part(part: Part, folder: Path) -> Path:
    """The same part gives the same bytes: unlike numpy.savez, this stamps no time on the members."""
    path = path_of(type(part), folder)
    with zipfile.ZipFile(path, "w") as archive:
        for field in fields(part):
            value = getattr(part, field.name)
            if field.type == list[str]:
                value = np.frombuffer("\n".join(value).encode(), np.uint8)
            elif field.name.endswith("keys"):  # sorted, so their steps compress, byte by byte
                value = (
                    np.diff(value, prepend=np.uint32(0)).astype("<u4").view(np.uint8).reshape(-1, 4).T.copy()
                )
            elif isinstance(value, np.ndarray) and value.dtype.kind == "f":
                value = value.astype(np.float16)
            buffer = io.BytesIO()
            np.save(buffer, value, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{field.name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED)
    return path


def load_part(kind: type[Part], folder: Path) -> Part:
    values: dict[str, Any] = {}
    with np.load(path_of(kind, folder), allow_pickle=False) as arrays:
        for field in fields(kind):
            value = arrays[field.name]
            if field.type == list[str]:
                value = value.tobytes().decode().split("\n")
            elif field.name.endswith("keys"):
                value = np.cumsum(value.T.copy().view("<u4").ravel(), dtype=np.uint32)
            elif value.dtype == np.float16:
                value = value.astype(np.float32)
            values[field.name] = value.item() if field.type is float else value
    return kind(**values)

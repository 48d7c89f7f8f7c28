"""A dataclass of arrays as bytes, and back without copying the arrays.

Fields may be arrays, lists of strings, dicts of these by string, such dataclasses, or plain JSON values.
The bytes are the header's length, a JSON header, and the arrays on 8-byte boundaries. Nothing is pickled.
"""

import json
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

import numpy as np

T = TypeVar("T")
ALIGNMENT = 8
Bytes = bytes | bytearray | memoryview


def pack(value: object) -> bytes:
    chunks: list[Bytes] = []
    size = 0

    def place(data: Bytes) -> list[int]:
        nonlocal size
        start, padding = size, -len(data) % ALIGNMENT
        chunks.extend((data, bytes(padding)))
        size += len(data) + padding
        return [start, start + len(data)]

    def describe(item: object) -> list[Any]:
        if isinstance(item, np.ndarray):
            raw = np.ascontiguousarray(item).reshape(-1).view(np.uint8).data
            return ["array", *place(raw), item.dtype.str, item.shape]
        if is_dataclass(item):
            return ["record", {field.name: describe(getattr(item, field.name)) for field in fields(item)}]
        if isinstance(item, dict):
            return ["dict", {key: describe(member) for key, member in item.items()}]
        if isinstance(item, list) and item and isinstance(item[0], str):
            return ["strings", *place("\0".join(item).encode())]  # XML text cannot hold a NUL
        return ["plain", item.item() if isinstance(item, np.generic) else item]

    header = json.dumps(describe(value)).encode()
    header += b" " * (-len(header) % ALIGNMENT)
    return b"".join([len(header).to_bytes(ALIGNMENT, "little"), header, *chunks])


def unpack(kind: type[T], data: Bytes) -> T:
    view = memoryview(data)
    header_end = ALIGNMENT + int.from_bytes(view[:ALIGNMENT], "little")
    body = view[header_end:]

    def build(hint: Any, description: list[Any]) -> Any:
        match description:
            case ["array", start, end, dtype, shape]:
                return np.frombuffer(body[start:end], dtype).reshape(shape)
            case ["record", members]:
                record = next(option for option in (hint, *get_args(hint)) if is_dataclass(option))
                assert isinstance(record, type)
                return record(**{name: build(_hints(record)[name], item) for name, item in members.items()})
            case ["dict", members]:
                return {key: build(get_args(hint)[-1], item) for key, item in members.items()}
            case ["strings", start, end]:
                return str(body[start:end], "utf-8").split("\0")
        return description[1]

    return build(kind, json.loads(bytes(view[ALIGNMENT:header_end])))


_hints = cache(get_type_hints)

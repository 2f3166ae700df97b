"""Nested data with arrays in it, as bytes that a browser can view without copying.

A 4-byte length, that much JSON, then the arrays, each starting on a multiple of 8 bytes.
In the JSON an array is {"$": dtype, "at": offset, "shape": [...]}. player/web/packing.js
reads it.
"""

import json
import math
from typing import Any

import numpy as np

DTYPES = ("uint8", "int16", "uint16", "int32", "uint32", "float32", "float64")
_SENT_AS = {np.dtype(name): name for name in DTYPES}
_SENT_AS |= {np.dtype(bool): "uint8", np.dtype(np.int64): "int32"}


def pack(tree: Any) -> bytes:
    body: list[bytes] = []
    length = 0

    def place(value: Any) -> Any:
        nonlocal length
        if isinstance(value, np.generic):
            return value.item()
        array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else value
        name = _SENT_AS[array.dtype]
        array = array.astype(name, copy=False)
        reference = {"$": name, "at": length, "shape": array.shape}
        body.extend([array.tobytes(), bytes(-array.nbytes % 8)])
        length += array.nbytes + len(body[-1])
        return reference

    header = json.dumps(tree, default=place, allow_nan=False, separators=(",", ":")).encode()
    header += b" " * ((4 - len(header)) % 8)
    return b"".join([len(header).to_bytes(4, "little"), header, *body])


def unpack(content: bytes) -> Any:
    start = 4 + int.from_bytes(content[:4], "little")

    def restore(node: dict[str, Any]) -> Any:
        if "$" not in node:
            return node
        if node["$"] not in DTYPES:
            raise ValueError(f"unknown type {node['$']!r}")
        flat = np.frombuffer(content, node["$"], math.prod(node["shape"]), start + node["at"])
        return flat.reshape(node["shape"])

    return json.loads(content[4:start], object_hook=restore)

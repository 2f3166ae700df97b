"""The compressed image: a header, an 8-bit codebook, packed indices and a checksum.

docs/formats.md has the layout.
"""

import struct
import zlib
from dataclasses import dataclass

import numpy as np

from vqviz.limits import MAX_PIXELS
from vqviz.signals.blocks import Tiling
from vqviz.signals.files import Source, read_bytes
from vqviz.signals.images import Pixels

MAGIC, VERSION = b"VQVZ", 1
HEADER = struct.Struct("<4sBBHHHII")  # magic, version, channels, block, codewords, height, width
CHECKSUM = struct.Struct("<I")


def index_bits(size: int) -> int:
    return (size - 1).bit_length()


@dataclass(frozen=True)
class CodedImage:
    tiling: Tiling
    codebook: Pixels  # bytes
    labels: Pixels

    def decode(self) -> Pixels:
        return self.tiling.join(self.codebook[self.labels])

    def to_bytes(self) -> bytes:
        tiling, size = self.tiling, len(self.codebook)
        header = HEADER.pack(
            MAGIC, VERSION, tiling.channels, *tiling.block, size, *tiling.shape[:2]
        )
        bits = np.unpackbits(self.labels.astype(">u2").view(np.uint8)).reshape(-1, 16)
        indices = np.packbits(bits[:, 16 - index_bits(size) :])
        body = header + self.codebook.tobytes() + indices.tobytes()
        return body + CHECKSUM.pack(zlib.crc32(body))


def read_coded(source: Source) -> CodedImage:
    content = read_bytes(source)
    if not content.startswith(MAGIC):
        raise ValueError("This is not a vqviz compressed image, or its start is damaged.")
    if len(content) < HEADER.size + CHECKSUM.size:
        raise ValueError("The compressed image is truncated.")
    _, version, channels, rows, columns, size, height, width = HEADER.unpack_from(content)
    body, (checksum,) = content[: -CHECKSUM.size], CHECKSUM.unpack(content[-CHECKSUM.size :])
    if zlib.crc32(body) != checksum:
        raise ValueError("The compressed image is damaged or truncated: its checksum is wrong.")
    if version != VERSION:
        raise ValueError(f"The compressed image is of version {version}: it needs a newer vqviz.")
    if channels not in (1, 3) or size < 1 or height * width > MAX_PIXELS:
        raise ValueError("The compressed image is damaged: its header is impossible.")
    tiling = Tiling((height, width, 3) if channels == 3 else (height, width), (rows, columns))
    depth, codebook_bytes = index_bits(size), size * tiling.dimension
    if len(body) != HEADER.size + codebook_bytes + -(-tiling.count * depth // 8):
        raise ValueError("The compressed image is damaged: its length does not fit its header.")

    data = np.frombuffer(body, np.uint8, offset=HEADER.size)
    bits = np.unpackbits(data[codebook_bytes:], count=tiling.count * depth)
    padded = np.pad(bits.reshape(tiling.count, depth), [(0, 0), (16 - depth, 0)])
    labels = np.packbits(padded).view(">u2")
    if labels.max() >= size:
        raise ValueError("The compressed image is damaged: an index points past the codebook.")
    return CodedImage(tiling, data[:codebook_bytes].reshape(size, -1), labels)

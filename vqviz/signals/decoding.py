"""Sound files to blocks of samples, through FFmpeg."""

import io
import re
from collections.abc import Iterator
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

Block = tuple[NDArray[np.float64], int]  # samples × channels with full scale at ±1, and the rate

# FFmpeg's other formats include playlists, which would have it open further files.
FORMATS = "wav,w64,flac,ogg,mp3,aac,mov,matroska,nistsphere,aiff,au,caf,amr,asf"
STREAMED = 0x7F000000  # a WAV written to a pipe claims at least this size
TRUNCATED = "The recording is truncated: it ends before its header says."
COOL_EDIT = (
    rb"SAMPLES:\s*(\d+)\s+BITSPERSAMPLE:\s*(8|16|24|32)\s+CHANNELS:\s*([1-8])\s+"
    rb"SAMPLERATE:\s*([1-9]\d*)\s+NORMALIZED:\s*(TRUE|FALSE)"
)


def blocks_of(content: bytes, block_length: int = 2**16) -> Iterator[Block]:
    if content.startswith(b"SAMPLES:"):
        yield _cool_edit(content)
    elif _ends_early(content):
        raise ValueError(TRUNCATED)
    elif content.startswith(b"RIFX"):
        yield _big_endian_wav(content)
    else:
        yield from _decoded(content, block_length)


def sample_count(content: bytes) -> int:
    """About how many samples a channel has, found without decoding. 0 if it cannot be read."""
    if content.startswith((b"SAMPLES:", b"RIFX")):
        return len(content) // 2
    try:
        with _opened(content) as file:
            track = file.streams.audio[0]
            ticks = sum(packet.duration or 0 for packet in file.demux(track))
            return round(ticks * track.time_base * track.cctx.sample_rate)
    except (av.FFmpegError, OSError, ValueError, IndexError, AttributeError):
        return 0


def _opened(content: bytes) -> Any:
    return av.open(io.BytesIO(content), "r", options={"format_whitelist": FORMATS})


def _decoded(content: bytes, block_length: int) -> Iterator[Block]:
    try:
        file = _opened(content)
    except (av.FFmpegError, OSError, ValueError) as error:
        raise ValueError(
            "This is not a readable recording, such as WAV, FLAC, MP3 or m4a, or it is truncated."
        ) from error
    with file:
        if not file.streams.audio:
            raise ValueError("The file holds no sound.")
        to_floats, seconds = av.AudioResampler("dbl", frame_size=block_length), 0.0
        try:
            for frame in _frames(file):
                for block in to_floats.resample(frame):
                    seconds += block.samples / block.sample_rate
                    samples = np.asarray(block.to_ndarray(), np.float64)
                    yield samples.reshape(block.samples, -1), block.sample_rate
        except (av.FFmpegError, OSError, ValueError) as error:
            raise ValueError(
                "The recording is damaged or truncated, or its format changes midway."
            ) from error
        if seconds < 0.95 * _stated_seconds(file, content) - 0.1:  # codecs pad a little
            raise ValueError(TRUNCATED)


def _frames(file: Any) -> Iterator[Any]:
    """The first sound track's frames, and then None, which flushes a resampler."""
    skipped = 0
    for count, packet in enumerate(file.demux(file.streams.audio[0])):
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            skipped += 1  # tags leave a few stray bytes in many an MP3
            if file.format.name != "mp3" or skipped > 2 + count // 100:
                raise
    yield None


def _stated_seconds(file: Any, content: bytes) -> float:
    """0 if the file states no length. FFmpeg then guesses one from the opening's bit rate."""
    name, track = file.format.name, file.streams.audio[0]
    if name == "aac" or (name == "mp3" and not re.search(rb"(Xing|Info)\0\0\0", content)):
        return 0
    if track.duration:
        return float(track.duration * track.time_base)
    return (file.duration or 0) / av.time_base if len(file.streams) == 1 else 0


def _ends_early(content: bytes) -> bool:
    """FFmpeg takes the length of these formats from what is left of the file."""
    if content.startswith(b"RIFF"):
        return len(content) < int.from_bytes(content[4:8], "little") < STREAMED
    if content.startswith(b"RIFX"):
        return len(content) < int.from_bytes(content[4:8], "big") < STREAMED
    if content.startswith(b"caff") and (size := re.search(rb"(?s)data(\0{4}.{4})", content)):
        return len(content) < int.from_bytes(size[1], "big")
    if content.startswith(b"OggS"):
        page = content[content.rfind(b"OggS") :].ljust(27)
        segments = page[27 : 27 + page[26]]
        return len(page) < 27 + page[26] + sum(segments)
    return False


def _cool_edit(content: bytes) -> Block:
    """Cool Edit's and Audition's text: five lines of header, and then the samples."""
    header = re.match(COOL_EDIT, content)
    if not header:
        raise ValueError("The header of this Cool Edit text is damaged. Save the sound as WAV.")
    count, bits, channels, rate = map(int, header.groups()[:4])
    try:
        samples = np.loadtxt(io.BytesIO(content[header.end() :])).reshape(-1, channels)
    except ValueError as error:
        raise ValueError(f"This Cool Edit text is damaged: {error}") from error
    if samples.size < count:
        raise ValueError(TRUNCATED)
    return (samples if header[5] == b"TRUE" else samples / 2 ** (bits - 1)), rate


def _big_endian_wav(content: bytes) -> Block:
    """FFmpeg refuses some of these, and reads the bytes of others in the wrong order."""
    from scipy.io import wavfile  # slow to import

    try:
        rate, samples = wavfile.read(io.BytesIO(content))
    except Exception as error:  # a damaged header raises many kinds
        raise ValueError(f"This big-endian WAV is not readable: {error}") from error
    if samples.dtype.kind == "u":
        samples = samples / 128 - 1
    elif samples.dtype.kind == "i":
        samples = samples / 2.0 ** (8 * samples.itemsize - 1)
    return np.atleast_2d(samples.T).T.astype(float), rate

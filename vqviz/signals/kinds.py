"""What a file holds, told from its first bytes or else from its name."""

import re
from pathlib import PurePath
from typing import Literal

from vqviz.signals.files import Source, name_of, read_bytes

Kind = Literal["table", "image", "sound", "saved run", "compressed image"]

NOUNS: dict[Kind, str] = {
    "table": "a table",
    "image": "an image",
    "sound": "a recording",
    "saved run": "a saved run",
    "compressed image": "a compressed image (.vqz)",
}
SUFFIXES: dict[Kind, str] = {
    "image": "png jpg jpeg jfif bmp gif tif tiff webp pgm ppm pbm pnm avif heic heif jp2 tga",
    "sound": "wav flac ogg oga opus mp3 m4a mp4 aac webm sph aif aiff au caf amr 3gp wma",
    "saved run": "vqrun",
    "compressed image": "vqz",
}
# Each is strict enough that no table begins with it: "BMI" and "P1" are names of columns.
SIGNATURES: dict[Kind, bytes] = {
    "table": rb"\x93NUMPY|MATLAB 5|PK\x03\x04",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|\0...ftyp(hei|hev|mif1|msf1|avi[fs])|\0\0\0\x0cjP|P[1-6]\r?\n(#[^\n]*\n)*\d+ \d+\s",
    "sound": rb"(RIFF|RIFX|RF64)....WAVE|fLaC|OggS\0|ID3[\2-\4]|\xff[\xe2\xe3\xf0-\xf3\xf8-\xfb]"
    rb"|\0...ftyp|\x1aE\xdf\xa3|NIST_1A|FORM....AIF|\.snd\0|caff\0|#!AMR|SAMPLES:\s*\d+\s+BITS",
    "saved run": rb"VQRN",
    "compressed image": rb"VQVZ",
}

AS_CSV = "Open it in a spreadsheet and save it as .xlsx or CSV."
UNREAD_SIGNATURES = {
    rb"\xd0\xcf\x11\xe0": f"an old Office file, such as Excel's .xls, or has a password. {AS_CSV}",
    rb"PK.{28}mimetypeapplication/vnd\.oasis": f"an OpenDocument file, such as .ods. {AS_CSV}",
    rb"MATLAB 7\.3": "a MATLAB 7.3 file. In MATLAB, save the matrix again with the option -v7.",
    rb"\x89HDF": "an HDF5 file. Save the matrix as .npy or CSV.",
    rb"PAR1[\0-\x1f]": "a Parquet file. Save the table as CSV, with pandas' to_csv for example.",
    rb"\x80[\2-\5]": "a Python pickle, which is never loaded. Save the array with numpy.save.",
    rb"%PDF-": "a PDF. Copy its table into a spreadsheet, or save its picture as PNG.",
    rb"\x1f\x8b\x08": "a gzip archive. Unpack it first.",
}
HEADERLESS = (
    "a headerless {suffix} file, which states neither its size nor its rate. Convert a picture "
    "with `magick -size 512x512 -depth 8 gray:in{suffix} out.png` (rgb: for colour), or a sound "
    "with `ffmpeg -f s16le -ar 16000 -i in{suffix} out.wav`, with your own size or rate."
)
UNREAD_SUFFIXES = {
    **dict.fromkeys(("raw", "rgb", "gray", "yuv", "pcm"), HEADERLESS),
    **dict.fromkeys(("numbers", "xlsb"), "a {suffix} workbook. " + AS_CSV),
}
PLAIN_TEXT = rb"[\t\n\r -~]*"
OPENING = 4096  # bytes that are looked at


def kind_of(name: str, content: bytes) -> Kind:
    """A file with no other sign is taken for a table.

    A known format that vqviz does not read raises a ValueError that says how to convert it.
    """
    return _evident_kind(name, content) or kind_by_name(name)


def kind_by_name(name: str) -> Kind:
    suffix = _suffix(name)
    return next((kind for kind, known in SUFFIXES.items() if suffix in known.split()), "table")


def read_as(kind: Kind, source: Source) -> bytes:
    """The content of a file, unless it plainly holds something else."""
    content = read_bytes(source)
    found = _evident_kind(name_of(source), content)
    if found not in (kind, None):
        raise ValueError(f"This is not {NOUNS[kind]}: it is {NOUNS[found]}.")
    return content


def _evident_kind(name: str, content: bytes) -> Kind | None:
    opening, suffix = content[:OPENING], _suffix(name)
    for signature, advice in UNREAD_SIGNATURES.items():
        if re.match(signature, opening, re.DOTALL):
            raise ValueError(f"This is {advice}")
    # Before the signatures, because bare samples can begin with any bytes, such as an MP3's.
    if suffix in UNREAD_SUFFIXES and not re.fullmatch(PLAIN_TEXT, opening):
        raise ValueError(f"This is {UNREAD_SUFFIXES[suffix].format(suffix='.' + suffix)}")
    matching = (kind for kind, sign in SIGNATURES.items() if re.match(sign, opening, re.DOTALL))
    return next(matching, None)


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower().lstrip(".")

"""The one matrix in a NumPy or MATLAB file. Nothing is unpickled."""

import io
import math
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from vqviz.signals.tables.table import Table, check_shape

Shape = tuple[int, ...]

MATLAB_NUMBERS = r"double|single|logical|u?int\d+"
# Run as a process of its own, because one wrong byte in a file can crash SciPy's reader.
MAT_TO_NPY = """
import io, sys, numpy, scipy.io
name, rows, columns = sys.argv[1:]
matrix = scipy.io.loadmat(io.BytesIO(sys.stdin.buffer.read()), variable_names=[name])[name]
numpy.save(npy := io.BytesIO(), matrix.reshape(int(rows), int(columns)))
sys.stdout.buffer.write(npy.getbuffer())
"""


def from_npy(content: bytes) -> Table:
    return _read_npy(io.BytesIO(content))


def is_npz(content: bytes) -> bool:
    """Whether the first entry of a zip archive is an .npy file."""
    name_length = int.from_bytes(content[26:28], "little")
    return content[30 : 30 + name_length].endswith(b".npy")


def from_npz(content: bytes) -> Table:
    shapes = {}
    with _reading(".npz"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        for entry in archive.namelist():
            shape, _, dtype = _npy_header(archive.open(entry))
            shapes[entry.removesuffix(".npy")] = None if dtype.kind in "SU" else shape
    name, notes = _only_matrix(shapes)
    with _reading(".npz"):
        file = archive.open(f"{name}.npy")
    return _read_npy(file).noting(*notes)


def from_mat(content: bytes) -> Table:
    from scipy.io import whosmat  # slow to import

    with _reading(".mat"):
        variables = whosmat(io.BytesIO(content))
    shapes = {
        name: shape if re.fullmatch(MATLAB_NUMBERS, kind) else None
        for name, shape, kind in variables
    }
    name, notes = _only_matrix(shapes)
    shape = shapes[name] or ()
    if shape[:1] == (1,):  # MATLAB has no flat arrays, and writes a list as a row
        shape = shape[1:]
    rows, columns = _rows_and_columns(shape)
    arguments = [sys.executable, "-P", "-c", MAT_TO_NPY, name, str(rows), str(columns)]
    with _reading(".mat"):
        converted = subprocess.run(arguments, input=content, capture_output=True)
    if converted.returncode:
        raise ValueError(f"The .mat file is damaged or truncated: {name} cannot be read.")
    return from_npy(converted.stdout).noting(*notes)


@contextmanager
def _reading(suffix: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zip, zlib, NumPy and SciPy each raise their own kinds
        raise ValueError(f"The {suffix} file is damaged or truncated: {error}.") from error


def _only_matrix(shapes: dict[str, Shape | None]) -> tuple[str, list[str]]:
    """Its name, and a note on the other variables. Those that are not numeric have no shape."""
    matrices = {name: shape for name, shape in shapes.items() if shape and math.prod(shape) > 1}
    if not matrices:
        raise ValueError(
            f"The file holds no matrix of numbers, only: {', '.join(shapes) or 'nothing'}."
        )
    if len(matrices) > 1:
        listed = (f"{name} ({'×'.join(map(str, shape))})" for name, shape in matrices.items())
        raise ValueError(
            f"The file holds several matrices: {', '.join(listed)}. Save the one to use by itself."
        )
    (name,) = matrices
    others = ", ".join(other for other in shapes if other != name)
    return name, [f"Only the matrix {name} is read. Left out: {others}."] if others else []


def _npy_header(file: IO[bytes]) -> tuple[Shape, bool, np.dtype[Any]]:
    npy = np.lib.format
    first_version = npy.read_magic(file) == (1, 0)
    return (npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0)(file)


def _read_npy(file: IO[bytes]) -> Table:
    with _reading(".npy"):
        shape, fortran, dtype = _npy_header(file)
    _check_type(dtype)
    rows, columns = _rows_and_columns(shape)
    with _reading(".npy"):
        flat = np.frombuffer(file.read(rows * columns * dtype.itemsize), dtype, rows * columns)
    return _table(flat.reshape((rows, columns), order="F" if fortran else "C"))


def _check_type(dtype: np.dtype[Any]) -> None:
    if dtype.kind not in "biuf":
        kind = "pickled objects, which are never loaded" if dtype.hasobject else dtype
        raise ValueError(f"The array must hold plain numbers, not {kind}.")


def _rows_and_columns(shape: Shape) -> tuple[int, int]:
    if len(shape) not in (1, 2) or min(shape) < 0:
        raise ValueError(f"The array must hold rows and columns, not shape {shape}.")
    rows, columns = (*shape, 1)[:2]
    check_shape(rows, columns)
    return rows, columns


def _table(values: NDArray[Any]) -> Table:
    names = tuple(f"column {k + 1}" for k in range(values.shape[1]))
    return Table(values.astype(float, order="C"), names, np.arange(len(values)) + 1)

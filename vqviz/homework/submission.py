"""What a student hands in: codebooks or labels, in any order and however they were printed."""

import numpy as np
from scipy.spatial.distance import cdist

from vqviz.lbg.distance import Array
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import MAX_SIZE, as_vectors
from vqviz.lbg.record.run import Run
from vqviz.signals.tables import Table
from vqviz.studies.compare import in_other_cells
from vqviz.wording.words import counted, point


class Codebook:
    def __init__(self, values: Array, vectors: Array, allowance: Array) -> None:
        self.values, self.vectors = as_vectors(values, "codewords"), vectors
        self.size, self.allowance = len(values), allowance

    def _strays(self, codebook: Array) -> Array:
        """Our codewords that have no match among theirs."""
        gaps = cdist(codebook / self.allowance, self.values / self.allowance, "chebyshev")
        return np.flatnonzero(gaps.min(axis=1) > 1)

    def matches(self, codebook: Array, labels: Array) -> bool:
        return len(codebook) == self.size and not len(self._strays(codebook))

    def difference(self, codebook: Array, labels: Array) -> str:
        if len(codebook) != self.size:
            return f"you have {self.size} codewords and we have {len(codebook)}"
        strays = self._strays(codebook)
        ours = codebook[strays[0]]
        theirs = self.values[cdist([ours], self.values).argmin()]
        return (
            f"{len(strays)} of our codewords {'has' if len(strays) == 1 else 'have'} no match; "
            f"codeword {strays[0]} is {point(ours[:4])} and your nearest is {point(theirs[:4])}"
        )

    def labels(self) -> Array:
        return nearest(self.vectors, self.values)


class Labels:
    def __init__(self, values: Array) -> None:
        self.values = np.unique(values, return_inverse=True)[1]
        self.size = int(self.values.max()) + 1
        if self.size > MAX_SIZE:
            raise ValueError("There is a value for each vector, but they are not cell numbers.")

    def matches(self, codebook: Array, labels: Array) -> bool:
        return not len(in_other_cells(self.values, labels))

    def difference(self, codebook: Array, labels: Array) -> str:
        strays = in_other_cells(self.values, labels)
        return (
            f"we disagree on {counted(len(strays), 'vector')}; the first is vector {strays[0]}, "
            f"which we give to codeword {labels[strays[0]]}"
        )

    def labels(self) -> Array:
        return self.values


Entry = Codebook | Labels


def entries_of(run: Run, table: Table) -> list[Entry]:
    """One codebook or labelling, or one for each pass."""
    values, (count, dimension), size = table.whole(), run.vectors.shape, len(run.codebook)
    if table.columns[0] == "pass" and values.shape[1] > dimension:
        changes = np.flatnonzero(np.diff(values[:, 0])) + 1
        return _codebooks(run, values[:, -dimension:], changes)
    if values.shape == (dimension, size) != (size, dimension) or values.shape == (1, count):
        values = values.T
    numbered = (
        min(values.shape) > 1 and values[0, 0] in (0, 1) and (np.diff(values[:, 0]) == 1).all()
    )
    if numbered and values.shape != (size, dimension):
        values = values[:, 1:]
    if values.shape == (count, dimension + 1) and np.allclose(values[:, :-1], run.vectors, 0.01):
        values = values[:, -1:]  # each vector with its label

    if len(values) == count != size and not (values % 1).any():
        return [Labels(column) for column in values.T]
    early = [p.size for p in run.passes if p.size < size]
    for sizes in ([], early, [1, *early]) if values.shape[1] == dimension else ():
        full, spare = divmod(len(values) - sum(sizes), size)
        if full > 0 and not spare:
            ends = np.cumsum([*sizes, *[size] * full])[:-1]
            return _codebooks(run, values, ends)[sizes[:1] == [1] :]
    raise ValueError(
        f"The file has {len(values):,} rows of {values.shape[1]} numbers. A codebook for this run "
        f"has {size} rows of {dimension}, and its labels are {count:,} whole numbers."
    )


def _codebooks(run: Run, values: Array, ends: Array) -> list[Entry]:
    """Printed numbers are only as good as their last digit, up to 2% of the data's deviation."""
    largest, deviation = np.abs(values).max(axis=0), run.vectors.std(axis=0)
    places = next((d for d in range(9) if np.array_equal(values.round(d), values)), 9)
    rounding = np.full(len(largest), 0.5 * 10.0**-places if places else 0.0)
    for digits in range(3, 9) if places else ():
        if all(float(f"{value:.{digits}g}") == value for value in values.flat):
            last_digit = 10.0 ** (np.floor(np.log10(largest + 1e-300)) + 1 - digits)
            rounding = np.maximum(rounding, last_digit / 2)
            break
    single_precision = 1e-5 * deviation + 1e-7 * largest
    allowance = np.minimum(1.01 * rounding + single_precision, 0.02 * deviation + 1e-12 * largest)
    return [Codebook(part, run.vectors, allowance + 1e-200) for part in np.split(values, ends)]

"""Marking the trace. A box is right if it agrees with the key, or follows from the student's own
earlier boxes, so that a slip costs once.

Folders of version 1 must always mark the same, so nothing here calls the trainer.
"""

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any, Literal

from vqviz.homework.trace import OPERATIONS, Trace
from vqviz.homework.typed import as_codewords, as_number, as_yes_or_no

Outcome = Literal["right", "carried", "wrong", "blank"]


class _Marker:
    def __init__(self, key: Mapping[str, str], typed: Mapping[str, str]) -> None:
        self.key, self.typed = key, typed
        self.outcomes: dict[str, Outcome] = {}

    def column(
        self, name: str, follows: Mapping[Any, Any], read: Callable[[str], Any] = as_number
    ) -> dict[Any, Any]:
        """Marks the boxes `name-row` against what follows for each row from earlier boxes.

        Returns the values that the student went on with: their own, where they can be read.
        """
        theirs, slips = {}, 0
        for row, expected in follows.items():
            box = f"{name}-{row}"
            text = self.typed.get(box, "").strip()
            value = read(text)
            if not text:
                self.outcomes[box] = "blank"
            elif value == read(self.key[box]):
                self.outcomes[box] = "right"
            elif value is not None and _agrees(value, expected):
                self.outcomes[box] = "carried"
            else:
                self.outcomes[box] = "wrong"
                slips += 1
            theirs[row] = expected if value is None else value
        # Otherwise 0 for every D would earn the rest of the table with no work.
        mostly_wrong = len(follows) > 4 and slips > len(follows) / 2
        return dict(follows) if mostly_wrong else theirs


def _agrees(value: Any, expected: Any) -> bool:
    """After a slip a centroid may be in thirds, and one decimal place is then enough."""
    if isinstance(expected, float) and expected % 0.25:
        return abs(value - expected) < 0.07
    return value == expected


def _distance(a: tuple[float, float], b: tuple[float, float]) -> float:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def mark_trace(trace: Trace, typed: Mapping[str, str]) -> dict[str, Outcome]:
    marker = _Marker(trace.key, typed)
    survivors, cells, work = _mark_searches(trace, marker)
    _mark_centroids(trace, marker, cells)
    _mark_costs(trace, marker, survivors, work)
    return marker.outcomes


def _mark_searches(trace: Trace, marker: _Marker) -> tuple[dict, dict, dict]:
    words, vectors, old = trace.codewords, trace.vectors, trace.cells
    pairs = combinations(range(len(words)), 2)
    table = marker.column("spacing", {f"{j}-{k}": _distance(words[j], words[k]) for j, k in pairs})
    own = marker.column("own", {v: _distance(vectors[v], words[old[v]]) for v in vectors})
    threshold = marker.column("threshold", {v: 4 * own[v] for v in vectors})

    def row(v: str) -> list[tuple[float, int]]:
        others = (k for k in range(len(words)) if k != old[v])
        return sorted((table[f"{min(k, old[v])}-{max(k, old[v])}"], k) for k in others)

    within = {v: {k for spacing, k in row(v) if spacing <= threshold[v]} for v in vectors}
    survivors = marker.column("survivors", within, as_codewords)

    def cut_after_x(v: str) -> set[int]:
        best, cut = (own[v], old[v]), set()
        for k in (k for _, k in row(v) if k in survivors[v]):
            if ((vectors[v][0] - words[k][0]) ** 2, k) > best:
                cut.add(k)
            best = min(best, (_distance(vectors[v], words[k]), k))
        return cut

    cut = marker.column("cut", {v: cut_after_x(v) for v in vectors}, as_codewords)
    summed = {v: survivors[v] - cut[v] for v in vectors}

    def winner(v: str) -> int:
        rivals = [(_distance(vectors[v], words[k]), k) for k in summed[v]]
        return min([(own[v], old[v]), *rivals])[1]

    cells = marker.column("cell", {v: winner(v) for v in vectors})
    work = marker.column("work", {v: 2 + len(survivors[v]) + len(summed[v]) for v in vectors})
    return survivors, cells, work


def _mark_centroids(trace: Trace, marker: _Marker, cells: Mapping[str, float]) -> None:
    def mean(k: int, axis: int) -> float:
        members = [vector[axis] for v, vector in trace.vectors.items() if cells[v] == k]
        return sum(members) / len(members) if members else trace.codewords[k][axis]

    indices = range(len(trace.codewords))
    x = marker.column("x", {k: mean(k, 0) for k in indices})
    y = marker.column("y", {k: mean(k, 1) for k in indices})
    marker.column("fixed", {k: (x[k], y[k]) == trace.codewords[k] for k in indices}, as_yes_or_no)


def _mark_costs(
    trace: Trace, marker: _Marker, survivors: Mapping[str, set[int]], work: Mapping[str, float]
) -> None:
    def from_key(row: str) -> dict[str, float]:
        return {op: float(trace.key[f"{row}-{op}"]) for op in OPERATIONS}

    multiplications, count = sum(work.values()), len(trace.vectors)
    sums = count + sum(map(len, survivors.values()))
    tests = sum(min(len(each) + 1, len(trace.codewords) - 1) for each in survivors.values())
    counts = (multiplications, 2 * multiplications - sums, multiplications - 2 * count + tests)
    searches = marker.column("searches", dict(zip(OPERATIONS, counts, strict=True)))
    table = marker.column("table", from_key("table"))
    marker.column("together", {op: searches[op] + table[op] for op in OPERATIONS})
    marker.column("full", from_key("full"))

"""Vectors on a plane: as they are in one or two dimensions, and otherwise projected."""

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.player.contract import Cells

FAR = 200  # guard points this many widths away close the outer cells, out of sight


class Plane:
    def __init__(self, vectors: Array, names: tuple[str, ...]) -> None:
        dimension = vectors.shape[1]
        self.true = dimension <= 2  # distances on the page are the real ones
        self.origin, self.basis = np.zeros(dimension), np.eye(dimension, 2)
        self.axes = [*(names or ("x", "y"))[:dimension], ""][:2]
        if not self.true:
            self.origin = vectors.mean(axis=0)
            spread, directions = np.linalg.eigh(
                np.cov(vectors[:: 1 + len(vectors) // 10**5].T, bias=True)
            )
            self.basis = directions[:, :-3:-1]
            shares = spread[:-3:-1] / (spread.sum() or 1)
            self.axes = [
                f"principal axis {k + 1} ({s:.0%} of the variance)" for k, s in enumerate(shares)
            ]

    def __call__(self, vectors: Array) -> Array:
        return (vectors - self.origin) @ self.basis


def bounds(*point_sets: Array) -> Array:
    """Rows: the least and the greatest coordinates."""
    points = np.vstack(point_sets)
    return np.array([points.min(axis=0), points.max(axis=0)])


def voronoi(codewords: Array, box: Array) -> Cells:
    from scipy.spatial import Voronoi  # slow to import

    box = bounds(box, codewords)
    centre, width = box.mean(axis=0), float(np.ptp(box, axis=0).max()) or 1.0
    sites = (codewords - centre) / width
    diagram = Voronoi(np.vstack([sites, FAR * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])]))
    regions = [diagram.regions[k] for k in diagram.point_region[: len(sites)]]
    owners = np.repeat(np.arange(len(sites)), [len(region) for region in regions])
    corners = diagram.vertices[np.concatenate(regions).astype(np.intp)]
    around = np.arctan2(*(corners - sites[owners]).T)  # qhull promises no order
    return {
        "corners": corners[np.lexsort((around, owners))] * width + centre,
        "offsets": np.searchsorted(owners, np.arange(len(sites) + 1)),
    }

"""Kim & Kang's Table 1 and their claimed saving, from a comparison's outcomes."""

from vqviz.lbg.train import train
from vqviz.signals.toys import THREE, THREE_START
from vqviz.studies.compare import Outcome

METHODS = ("full", "pde", "tie", "kim-kang", "fixed")


def lbg_multiplications(outcome: Outcome, counting: str = "paper") -> list[int]:
    """For each LBG iteration."""
    return outcome.ops[counting][~outcome.splitting, :, 0].sum(axis=1).tolist()


def saving(outcome: Outcome, full: Outcome) -> float:
    """The share of full search's multiplications saved over all LBG iterations."""
    return 1 - sum(lbg_multiplications(outcome)) / sum(lbg_multiplications(full))


def first_fixed(outcome: Outcome) -> int | None:
    """The first iteration whose update left a codeword fixed."""
    any_fixed = outcome.fixed.any(axis=1)
    return int(any_fixed.argmax()) if any_fixed.any() else None


def table_1(outcome: Outcome, dimension: int) -> dict[str, list[int]]:
    """Their formulas beside what the search counted, for each LBG iteration of `kim-kang`."""
    vectors, codewords = outcome.changing_vectors, (~outcome.fixed).sum(axis=1)
    counted = outcome.ops["paper"][~outcome.splitting].sum(axis=1)
    return {
        "Iteration": list(range(1, len(vectors) + 1)),
        "ΔT": vectors.tolist(),
        "ΔC": codewords.tolist(),
        "ΔT·ΔC·K": (vectors * codewords * dimension).tolist(),
        "Multiplications counted": counted[:, 0].tolist(),
        "With the guard's own": lbg_multiplications(outcome, "exact"),
        "ΔT·ΔC·(2K−1)": (vectors * codewords * (2 * dimension - 1)).tolist(),
        "Additions counted": counted[:, 1].tolist(),
        "Plain LBG, T·C·K": [outcome.count * outcome.fixed.shape[1] * dimension] * len(vectors),
    }


def three_points() -> list[list[float]]:
    """Where the published rule and plain LBG end, on the smallest case that parts them."""
    runs = (train(THREE, method=method, init=THREE_START) for method in ("kim-kang", "full"))
    return [run.codebook[:, 0].tolist() for run in runs]

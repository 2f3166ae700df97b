"""How often Check my LBG accuses a right program, and how often it catches a wrong one.

    python -m benchmarks.checking [RUNS]

The programs are those of tests/homework/programs.py. Each run draws a recipe, data and a way of
printing at random.
"""

import random
import sys
from collections import Counter

import numpy as np

from tests.homework import programs
from vqviz.homework.checking.verdict import check
from vqviz.homework.data import SIZE, revealing_vectors
from vqviz.signals.toys import toy

DATA = {
    "a sheet's data": lambda rng: (revealing_vectors(rng), SIZE),
    "Blobs, size 16": lambda rng: (toy("blobs", 600, rng.randrange(10**6)), 16),
    "other toy sets": lambda rng: (
        toy(rng.choice(["blobs", "unequal", "ring", "uniform"]), 200, rng.randrange(10**6)),
        rng.choice([2, 4, 6, 8]),
    ),
    "6 to 12 points": lambda rng: (
        [divmod(place, 13) for place in rng.sample(range(1, 169), rng.randint(6, 12))],
        4,
    ),
}
KINDS = {"codebook": programs.CODEBOOKS, "history": programs.HISTORIES, "labels": programs.LABELS}


def trial(data, seed, mistake=None):
    """The kind of result that the program handed in, and its verdict."""
    rng = random.Random(seed)
    vectors, size = DATA[data](rng)
    if mistake:
        program = programs.any_wrong_program(rng, mistake)
    else:
        program = programs.any_right_program(rng)
    printer = rng.choice(list(programs.PRINTERS))
    printed = programs.PRINTERS[printer](program.run(vectors, size, seed))
    kind = next(kind for kind, printers in KINDS.items() if printer in printers)
    return kind, check(np.array(vectors), printed.encode(), size)


def main(runs):
    for data in DATA:
        accused = sum(not trial(data, seed)[1].right for seed in range(runs))
        print(f"{data}: {accused} of {runs} right programs accused")
        names, caught, tried = list(programs.MISTAKES), Counter(), Counter()
        for seed in range(runs):
            mistake = names[seed % len(names)]
            kind, verdict = trial(data, seed, mistake)
            tried.update(["all", kind, mistake])
            caught.update([] if verdict.right else ["all", kind, mistake])
        shares = (f"{name} {caught[name] / tried[name]:.1%}" for name in ["all", *KINDS, *names])
        print("  wrong ones caught:", ", ".join(shares))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1200)

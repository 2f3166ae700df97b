"""Data for a student's own LBG, made so that the usual mistakes change the result."""

import random

SIZE, COUNT, HIGHEST = 8, 300, 15
AXES = ("x", "y", "z")


def revealing_vectors(rng: random.Random) -> list[list[int]]:
    """Small whole numbers expose integer division. Slanted, lopsided clouds that run into each
    other expose the wrong distance, and medians."""
    clouds = [
        ([rng.uniform(4, 11) for _ in AXES], [rng.choice((-1.5, 1.5)) for _ in AXES])
        for _ in range(4)
    ]
    vectors: list[list[int]] = []
    while len(vectors) < COUNT:
        centre, slant = rng.choice(clouds)
        along = rng.expovariate(1) - 1
        vector = [round(rng.gauss(c + along * s, 2)) for c, s in zip(centre, slant, strict=True)]
        if min(vector) >= 0 and max(vector) <= HIGHEST:
            vectors.append(vector)
    return vectors


def practice_vectors() -> list[list[int]]:
    return revealing_vectors(random.Random(0))

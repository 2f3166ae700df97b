"""Short questions on the three rules, each with numbers of its own."""

import random
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Question:
    text: str
    answer: float
    reason: str


def draw_questions(rng: random.Random) -> list[Question]:
    return [draw(rng) for draw in (_survivors, _safe_distance, _partial_sum, _fixed_codewords)]


def _joined(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))


def _survivors(rng: random.Random) -> Question:
    own = rng.randint(6, 20)
    within = rng.sample(range(own, 4 * own + 1), rng.randint(2, 7))
    row = sorted(within + rng.sample(range(4 * own + 1, 9 * own), 9 - len(within)))
    return Question(
        f"A vector is at D = {own} from the codeword of its old cell. That codeword's distances"
        f" from the other nine are {_joined(row)}. How many of the nine survive TIE?",
        len(within),
        f"TIE cuts those over 4·D = {4 * own}, which leaves {_joined(sorted(within))}.",
    )


def _safe_distance(rng: random.Random) -> Question:
    spacing = 2 * rng.randint(15, 90)
    return Question(
        f"A codeword's nearest neighbour in the codebook is at distance {spacing}. Below what D"
        " does TIE cut every other codeword for a vector in its cell?",
        spacing / 4,
        f"All are cut when 4·D is under {spacing}.",
    )


def _partial_sum(rng: random.Random) -> Question:
    vector = [rng.randint(0, 9) for _ in range(8)]
    codeword = [rng.choice([c for c in range(10) if 2 <= abs(c - v) <= 5]) for v in vector]
    sums = list(accumulate((v - c) ** 2 for v, c in zip(vector, codeword, strict=True)))
    count = rng.randint(2, 7)
    best = rng.randint(sums[count - 2] + 1, sums[count - 1] - 1)
    return Question(
        f"The best distance so far for the vector ({_joined(vector)}) is {best}. How many"
        f" components does PDE sum before it gives up on the codeword ({_joined(codeword)})?",
        count,
        f"The running sums are {_joined(sums[:count])}, and only the last is over {best}.",
    )


def _fixed_codewords(rng: random.Random) -> Question:
    size = rng.choice((16, 32, 64))
    fixed = rng.randint(size // 4, size - 4)
    before, now = rng.sample(range(10, 60), 2)
    if now < before:
        answer = size - 1 - fixed
        reason = "The fixed codewords lost last time, and its own is no farther now, so they lose."
    else:
        answer = size - 1
        reason = "Its own codeword is farther now, so a fixed one that lost last time may win."
    return Question(
        f"Of {size} codewords, {fixed} are fixed. A vector's own codeword has moved: its distance"
        f" was {before}, and is now {now}. With only the exact rule for fixed codewords, how many"
        " other codewords must be searched?",
        answer,
        reason,
    )

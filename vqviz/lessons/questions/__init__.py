"""Be the algorithm: predict a step, and be marked against the record."""

import random
from collections.abc import Callable, Iterator
from itertools import islice

from vqviz.lbg.record.run import Run
from vqviz.lessons.questions import rules, steps
from vqviz.lessons.questions.question import Question

__all__ = ["TOPICS", "Question", "pose", "questions"]

MOST_QUESTIONS, MOST_TRIES = 60, 3000


def _vectors(run: Run) -> int:
    return len(run.vectors)


def _codewords(run: Run) -> int:
    return len(run.codebook)


# For each topic: what makes its question about one subject of one pass, if a good one can be
# made, and how many subjects a pass has.
TOPICS: dict[str, tuple[Callable[[Run, int, int], Question | None], Callable[[Run], int]]] = {
    "split": (steps.split, _codewords),
    "nearest": (steps.nearest, _vectors),
    "centroid": (steps.centroid, _codewords),
    "tie": (rules.tie, _vectors),
    "pde": (rules.pde, _vectors),
    "fixed": (rules.fixed, lambda run: 1),
}


def questions(topic: str, run: Run) -> Iterator[Question]:
    """A counted run's questions on a topic: all different, and always in the same order."""
    make, count_subjects = TOPICS[topic]
    subjects = count_subjects(run)
    candidates = range(len(run.passes) * subjects)
    seen: list[object] = []
    for candidate in random.Random(0).sample(candidates, min(len(candidates), MOST_TRIES)):
        question = make(run, *divmod(candidate, subjects))
        if question and (question.prompt, question.table) not in seen:
            seen.append((question.prompt, question.table))
            yield question


def pose(topic: str, run: Run, variant: int = 0) -> Question:
    """Variants 0, 1, 2, … go through all the questions, and then round again."""
    found = list(islice(questions(topic, run), min(variant + 1, MOST_QUESTIONS)))
    if not found:
        raise ValueError(f"This run has no good {topic} question. Give it other data or rules.")
    return found[variant % len(found)]

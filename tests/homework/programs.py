"""LBG as students write it, rightly and wrongly, and print it. It shares no code with vqviz."""

import io
import json
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

DISTANCES = {
    "squared": lambda gaps: (gaps**2).sum(axis=2),
    "city-block": lambda gaps: abs(gaps).sum(axis=2),
    "largest": lambda gaps: abs(gaps).max(axis=2),
    "short": lambda gaps: (gaps[..., :-1] ** 2).sum(axis=2),
    "weighted": lambda gaps: gaps**2 @ (1 + 4 * np.arange(gaps.shape[2])),
    "summed first": lambda gaps: gaps.sum(axis=2) ** 2,
}
CENTRES = {
    "mean": lambda cell: cell.mean(axis=0),
    "median": lambda cell: np.median(cell, axis=0),
    "floor": lambda cell: cell.sum(axis=0) // len(cell),
    "count + 1": lambda cell: cell.sum(axis=0) / (len(cell) + 1),
    "midrange": lambda cell: (cell.min(axis=0) + cell.max(axis=0)) / 2,
}


@dataclass(frozen=True)
class Program:
    start: str = "scale"  # split by scale, add or noise; split the worst cell; or random vectors
    appends: bool = False  # new codewords go at the end
    refines: bool = True
    last_tie_wins: bool = False
    empty: str = "keep"
    threshold: float = 0
    most_iterations: int = 100
    distance: str = "squared"
    centre: str = "mean"
    tie_factor: float = 0
    delta: float = 0.01

    def run(self, vectors, size, seed=0):
        """Its events: ("start", "split" or "update", the codebook, the labels that made it)."""
        rng, log = np.random.default_rng(seed), []
        vectors = np.asarray(vectors, float)
        if self.start == "random":
            distinct = np.unique(vectors, axis=0)
            book = distinct[rng.choice(len(distinct), size, replace=False)]
        else:
            book = CENTRES[self.centre](vectors)[None]
        log.append(("start", book, None))
        while len(book) < size:
            book = self.split(vectors, book, size, rng)
            log.append(("split", book, None))
            if len(book) < size:
                book = self.iterate(vectors, book, self.most_iterations if self.refines else 1, log)
        self.iterate(vectors, book, self.most_iterations, log)
        return log

    def split(self, vectors, book, size, rng):
        count = 1 if self.start == "worst" else min(len(book), size - len(book))
        errors = DISTANCES["squared"](vectors[:, None] - book)
        worst = np.argsort(-np.bincount(errors.argmin(1), errors.min(1), len(book)))[:count]
        kept, added = [], []
        for k, word in enumerate(book):
            nudges = {"add": self.delta, "noise": rng.normal(0, 0.05, len(word))}
            nudge = nudges.get(self.start, self.delta * word)
            kept.append(word + nudge if k in worst else word)
            if k in worst:
                (added if self.appends else kept).append(word - nudge)
        return np.array(kept + added)

    def iterate(self, vectors, book, most, log):
        labels, last = None, np.inf
        for _ in range(most):
            errors = DISTANCES[self.distance](vectors[:, None] - book)
            if self.tie_factor and labels is not None:
                own = errors[np.arange(len(vectors)), labels]
                spacings = DISTANCES["squared"](book[:, None] - book)[labels]
                errors = np.where(spacings > self.tie_factor * own[:, None], np.inf, errors)
            labels = errors.argmin(axis=1)
            if self.last_tie_wins:
                labels = len(book) - 1 - errors[:, ::-1].argmin(axis=1)
            old, book = book, book.copy()
            for k in np.unique(labels):
                book[k] = CENTRES[self.centre](vectors[labels == k])
            for k in np.setdiff1d(range(len(book)), labels):
                if self.empty == "farthest":
                    book[k] = vectors[errors.min(axis=1).argmax()]
                elif self.empty == "split":
                    fullest = np.bincount(labels).argmax()
                    book[k], book[fullest] = book[fullest] + 0.01, book[fullest] - 0.01
            log.append(("update", book, labels))
            now = errors.min(axis=1).mean()
            if np.array_equal(old, book) or (self.threshold and last - now <= self.threshold * now):
                break
            last = now
        return book


def any_right_program(rng):
    return Program(
        start=rng.choice(["scale", "add", "noise", "worst", "random"]),
        appends=rng.random() < 0.5,
        refines=rng.random() < 0.7,
        last_tie_wins=rng.random() < 0.5,
        empty=rng.choice(["keep", "farthest", "split"]),
        threshold=rng.choice([0, 0, 1e-4, 1e-3]),
    )


MISTAKES = {name: {"distance": name} for name in DISTANCES if name != "squared"}
MISTAKES |= {name: {"centre": name} for name in CENTRES if name != "mean"}
MISTAKES |= {
    "k-medians": {"distance": "city-block", "centre": "median"},
    "TIE at 2·D": {"tie_factor": 2},
    "one iteration": {"most_iterations": 1},
}


def any_wrong_program(rng, mistake):
    return replace(any_right_program(rng), **MISTAKES[mistake])


def saved(values, form="%.4f", separator=","):
    np.savetxt(file := io.StringIO(), values, form, separator)
    return file.getvalue()


def to_two_places(values):
    return saved(values, "%.2f")


def final(log):
    return log[-1][1]


def every(log):
    return [book for _, book, _ in log]


def updates(log):
    return [book for event, book, _ in log if event == "update"]


def stages(log):
    return list({len(book): book for book in every(log)}.values())


def numbered(books):
    return [[t, k, *word] for t, book in enumerate(books) for k, word in enumerate(book)]


def titled(books, show):
    return "".join(f"Iteration {t}\n{show(book)}\n" for t, book in enumerate(books, 1))


def with_counts(log):
    counts = np.bincount(log[-1][2], minlength=len(final(log)))
    return saved(np.column_stack([final(log), counts]), "%g")


CODEBOOKS = {
    "csv": lambda log: saved(final(log)),
    "one place": lambda log: saved(final(log), "%.1f", " "),
    "four figures": lambda log: saved(final(log), "%.4g", "\t"),
    "savetxt": lambda log: saved(final(log), "%.18e", " "),
    "decimal commas": lambda log: saved(final(log), "%.3f", ";").replace(".", ","),
    "columns": lambda log: saved(final(log).T),
    "numpy": lambda log: str(final(log)),
    "repr": lambda log: repr(final(log).astype(np.float32)),
    "lists": lambda log: str([tuple(word) for word in final(log)]),
    "json": lambda log: json.dumps({"codebook": final(log).tolist(), "distortion": 1.5}, indent=1),
    "pandas": lambda log: pd.DataFrame(final(log)).to_csv(),
    "pandas, no index": lambda log: pd.DataFrame(final(log)).to_csv(index=False),
    "pandas, printed": lambda log: pd.DataFrame(final(log)).to_string(),
    "cluster column": lambda log: "cluster,x,y\n" + saved(np.array(numbered([final(log)]))[:, 1:]),
    "count column": with_counts,
    "sentences": lambda log: "\n".join(
        f"Codeword {k}: {word.round(2).tolist()}" for k, word in enumerate(final(log))
    ),
}
HISTORIES = {
    "every step": lambda log: saved(np.vstack(every(log))),
    "every update": lambda log: saved(np.vstack(updates(log)), "%.2f"),
    "every size": lambda log: saved(np.vstack(stages(log))),
    "every other update": lambda log: titled(updates(log)[::-2][::-1], to_two_places),
    "every fifth update": lambda log: titled(updates(log)[::-5][::-1], to_two_places),
    "first and last": lambda log: titled([every(log)[0], final(log)], to_two_places),
    "titles": lambda log: titled(updates(log), saved),
    "titles and numpy": lambda log: titled(every(log), lambda book: f"D = 1.5, size 2\n{book}"),
    "a shorter last copy": lambda log: (
        titled(updates(log), saved) + "Final:\n" + saved(final(log)[::-1], "%.2f")
    ),
    "blank lines": lambda log: "\n".join(saved(book, "%.3f", " ") for book in every(log)),
    "a line each": lambda log: "\n".join(f"iter 1: {book.tolist()}" for book in every(log)),
    "iteration column": lambda log: (
        "iteration,x,y\n" + saved(np.delete(numbered(updates(log)), 1, axis=1), "%g")
    ),
    "both columns": lambda log: pd.DataFrame(numbered(every(log))).to_csv(),
    "labels side by side": lambda log: saved(
        np.transpose([labels for event, _, labels in log if event == "update"]), "%d"
    ),
}
LABELS = {
    "labels": lambda log: saved(log[-1][2], "%d"),
    "labels on a line": lambda log: saved(log[-1][2][None] + 1, "%d", " "),
    "labels by numpy": lambda log: str(log[-1][2]),
    "labels by pandas": lambda log: pd.Series(log[-1][2]).to_csv(),
}
PRINTERS = CODEBOOKS | HISTORIES | LABELS

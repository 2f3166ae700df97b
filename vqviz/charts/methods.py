"""Methods side by side: their operations, their verdicts and their clock times.

Full search's outcome always comes first.
"""

from collections.abc import Sequence

import numpy as np

from vqviz.charts.chart import DOWNWARDS, Chart, axes, axis, bars, curve, labelled_bars, log_axis
from vqviz.lbg.record.counting import OPERATIONS
from vqviz.studies.compare import Outcome
from vqviz.studies.report import Column, Report
from vqviz.wording import words
from vqviz.wording.colours import GREY, METHODS, SKY

OVERHEAD = {"color": GREY, "pattern": {"shape": "/", "size": 6, "solidity": 0.5}}


def _labels(outcomes: Sequence[Outcome]) -> list[str]:
    return [METHODS[outcome.method].label for outcome in outcomes]


def totals(outcomes: Sequence[Outcome], counting: str, operation: str, about: str) -> Chart:
    k, labels = OPERATIONS.index(operation), _labels(outcomes)
    parts = np.array([o.ops[counting][:, :, k].sum(axis=0) / o.count for o in outcomes])
    search, overhead, total = parts[:, 0], parts[:, 1:].sum(axis=1), parts.sum(axis=1)
    texts = [words.percent(each / total[0]) if total[0] else "" for each in total]
    colours = [METHODS[outcome.method].colour for outcome in outcomes]
    traces = [
        bars("Search", colours, labels, search.tolist()),
        labelled_bars("Overhead", GREY, labels, overhead.tolist(), texts) | {"marker": OVERHEAD},
    ]
    x = axis(f"{operation.capitalize()} per vector", range=[0, 1.35 * max(total.max(), 1)])
    return Chart(
        f"{operation.capitalize()} in all",
        "The whole training, with its share of full search's. The overhead is TIE's table and"
        " finding the fixed codewords, so a bar can outgrow full search's.",
        traces,
        axes(x, axis("Method", **DOWNWARDS), barmode="stack"),
        about,
    )


def per_pass(outcomes: Sequence[Outcome], counting: str, operation: str, about: str) -> Chart:
    traces = []
    for outcome in outcomes:
        ops = outcome.ops[counting][:, :, OPERATIONS.index(operation)].sum(axis=1) / outcome.count
        iterations = np.arange(len(ops)) + 1 - outcome.splitting.sum()
        traces.append(curve(METHODS[outcome.method], iterations.tolist(), ops.tolist()))
    return Chart(
        f"{operation.capitalize()} in each pass",
        "Each method has one rule more than the one before, so the gap between two lines is what"
        " that rule adds. Skipping fixed codewords gains more as the codebook settles.",
        traces,
        axes(
            axis("Iteration (0 and below: splitting)"),
            log_axis(f"{operation.capitalize()} per vector"),
        ),
        about,
    )


def clock(outcomes: Sequence[Outcome], fast_seconds: float, about: str) -> Chart:
    names = [*_labels(outcomes), "Fast search (uncounted)"]
    times = [1000 * seconds for seconds in (*(o.seconds for o in outcomes), fast_seconds)]
    colours = [*(METHODS[outcome.method].colour for outcome in outcomes), SKY]
    return Chart(
        "Clock time on this computer",
        "Time is not a count: each early exit is a branch that the processor guesses wrongly, while"
        " whole distances stream through it. On a few thousand vectors, the loop around the search"
        " takes most of the time.",
        [labelled_bars("Time", colours, names, times, [words.number(ms, 3) for ms in times])],
        axes(axis("Training time (ms)", range=[0, 1.3 * max(times)]), axis("Method", **DOWNWARDS)),
        about,
    )


def verdicts(
    outcomes: Sequence[Outcome], titles: Sequence[str], counting: str, about: str
) -> Report:
    """`titles` names full search's passes."""

    def saved(k: int) -> list[float | None]:
        full = outcomes[0].total(counting)[k]
        return [100 * (1 - o.total(counting)[k] / full) if full else None for o in outcomes]

    added = [100 * outcome.verdict.added_distortion for outcome in outcomes]
    columns = [
        Column("Method", _labels(outcomes)),
        Column("Passes", [len(outcome.splitting) for outcome in outcomes], ","),
        *(
            Column(f"{name.capitalize()} saved (%)", saved(k), ",.1f")
            for k, name in enumerate(OPERATIONS)
        ),
        Column("Distortion added (%)", added, ",.2f"),
        Column("Verdict", [_verdict(outcome, titles) for outcome in outcomes]),
    ]
    return Report("Savings and verdicts", columns, about)


def _verdict(outcome: Outcome, titles: Sequence[str]) -> str:
    found = outcome.verdict
    if outcome.method == "full":
        return "The reference"
    if found.first_astray is None:
        luck = "" if outcome.exact else ", though only by luck"
        return f"✓ The same partition as full search in every pass{luck}"
    return (
        f"✗ First differs at {titles[found.first_astray].lower()}, in"
        f" {words.counted(found.astray_then, 'vector')}; at the end, in {found.astray_at_end:,}"
    )

"""What each rule saves, what it costs, and when it loses."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from vqviz.charts.chart import Chart, Spec, axes, axis, bars, curve, heat, log_axis
from vqviz.lbg.record import ledger as events
from vqviz.lbg.record.counting import OPERATIONS
from vqviz.lbg.record.run import Run
from vqviz.studies.compare import FUNNEL, Outcome
from vqviz.studies.sweeps import ITERATION, SWEPT_METHODS, SweepPoint, break_even
from vqviz.wording import words
from vqviz.wording.colours import FATES, GREEN, GREY, METHODS, ORANGE, PINK, RED, SKY, Mark

DOWNWARDS = {"autorange": "reversed"}
WHOLE = Mark("computed whole", GREY, "circle")


def against_full_search(run: Run) -> Chart:
    ours = np.sum([astuple(p.ops()) for p in run.training], axis=0)
    full = np.sum([astuple(p.full_search_ops()) for p in run.training], axis=0)
    shares = (100 * ours / np.maximum(full, 1)).tolist()
    names = [name.capitalize() for name in OPERATIONS]
    texts = [f"{share:.1f}%: {count:,}" for share, count in zip(shares, ours, strict=True)]
    traces = [
        bars(words.run_label(run), GREEN, names, shares, text=texts, textposition="outside"),
        bars(
            "Full search",
            GREY,
            names,
            [100] * 3,
            text=[f"{n:,}" for n in full],
            textposition="outside",
        ),
    ]
    return Chart(
        "Operations against full search",
        "All the training passes of this run, overhead included: a shorter bar is less work.",
        traces,
        axes(
            axis("Share of full search (%)", range=[0, 1.4 * max(100, *shares)]),
            axis("Operation", **DOWNWARDS),
        ),
    )


def by_rule(run: Run) -> Chart:
    dimension = run.vectors.shape[1]
    full = sum(p.full_search_ops().multiplications for p in run.training)
    spared = np.sum([p.counted() for p in run.training], axis=0) @ np.arange(dimension, -1, -1)
    overhead = sum((p.table_ops() + p.detection_ops()).multiplications for p in run.training)
    fixed = words.RULE_LABELS["kim-kang"] if run.options.rules.kim_kang else "Fixed codewords"
    rows = {
        fixed: (spared[[events.KEPT, events.CUT_FIXED]].sum(), FATES["cut_fixed"].colour),
        "TIE": (spared[[events.ENDS_WALK, events.CUT_TIE]].sum(), FATES["cut_tie"].colour),
        "PDE": (spared[events.CUT_PDE], FATES["cut_pde"].colour),
        "Overhead": (-overhead, RED),
    }
    shares = [100 * float(count) / full for count, _ in rows.values()]
    colours, texts = (
        [colour for _, colour in rows.values()],
        [words.percent(s / 100) for s in shares],
    )
    return Chart(
        "What each rule saved",
        "The rules act from top to bottom, each on what the last left; the table and the guard"
        " cost.",
        [bars("saved", colours, list(rows), shares, text=texts, textposition="outside")],
        axes(
            axis("Multiplications saved (% of full search)", range=[min(shares) - 14, 110]),
            axis("Rule", **DOWNWARDS),
        ),
    )


def _labels(outcomes: Sequence[Outcome]) -> list[str]:
    return [METHODS[outcome.method].label for outcome in outcomes]


def verdicts(
    outcomes: Sequence[Outcome], titles: Sequence[str], counting: str
) -> dict[str, list[str]]:
    """A table. `titles` names full search's passes, and its outcome comes first."""

    def verdict(outcome: Outcome) -> str:
        found = outcome.verdict
        if outcome.method == "full":
            return "The reference"
        if found.first_astray is None:
            luck = "" if outcome.exact else ", though only by luck"
            return f"✓ The same partition as full search in every pass{luck}"
        return (
            f"✗ First astray in {titles[found.first_astray].lower()}"
            f" ({words.counted(found.astray_then, 'vector')}); {found.astray_at_end:,} differ at"
            f" the end; distortion {found.added_distortion:+.2%}"
        )

    full = np.maximum(outcomes[0].total(counting), 1)
    table = {"Method": _labels(outcomes), "Passes": [str(len(o.splitting)) for o in outcomes]}
    for k, name in enumerate(("Mult. saved", "Add. saved", "Comp. saved")):
        table[name] = [words.percent(1 - o.total(counting)[k] / full[k]) for o in outcomes]
    return table | {"Verdict": list(map(verdict, outcomes))}


def totals(outcomes: Sequence[Outcome], counting: str) -> Chart:
    def bands(outcome: Outcome) -> list[np.ndarray]:
        ops, early = outcome.ops[counting] / outcome.count, outcome.splitting
        return [
            ops[stage, part].sum(axis=0)
            for stage, part in ((early, 0), (~early, 0), (early, 1), (~early, 1))
        ] + [ops[:, 2].sum(axis=0)]

    names = {
        "Splitting: search": SKY,
        "LBG: search": GREY,
        "Splitting: table": ORANGE,
        "LBG: table": RED,
    }
    names["Finding fixed codewords"] = PINK
    values = np.array(list(map(bands, outcomes)))
    layout: Spec = {"barmode": "stack", "yaxis": axis("Method", **DOWNWARDS)}
    traces = []
    for k, operation in enumerate(OPERATIONS):
        suffix = str(k + 1) if k else ""
        layout[f"xaxis{suffix}"] = axis(
            f"{operation.capitalize()} per vector", domain=[k * 0.345, k * 0.345 + 0.31]
        )
        traces += [
            bars(name, colour, _labels(outcomes), values[:, band, k].tolist())
            | {"xaxis": f"x{suffix}", "showlegend": not k, "legendgroup": name}
            for band, (name, colour) in enumerate(names.items())
        ]
    reading = (
        "The whole training. The table is overhead, so a method's bar can outgrow full search's."
    )
    return Chart("Operations in total", reading, traces, layout)


def per_pass(outcomes: Sequence[Outcome], counting: str, operation: str) -> Chart:
    traces = []
    for outcome in outcomes:
        ops = outcome.ops[counting][:, :, OPERATIONS.index(operation)].sum(axis=1) / outcome.count
        iterations = np.arange(len(ops)) + 1 - outcome.splitting.sum()
        traces.append(curve(METHODS[outcome.method], iterations.tolist(), ops.tolist()))
    x = axis("LBG iteration (0 and below: splitting passes)")
    reading = "Lower is cheaper. The fixed-codeword rules gain as the codebook settles."
    y = log_axis(f"{operation.capitalize()} per vector")
    return Chart(f"{operation.capitalize()} in each pass", reading, traces, axes(x, y, height=440))


def funnel(outcomes: Sequence[Outcome]) -> Chart:
    shares = np.array([100 * o.funnel.sum(axis=0) / o.funnel.sum() for o in outcomes])
    traces = [
        bars(mark.label, mark.colour, _labels(outcomes), shares[:, k].tolist())
        | {"texttemplate": "%{x:.0f}%", "textposition": "inside", "textangle": 0}
        for k, mark in enumerate(FATES.get(fate, WHOLE) for fate in FUNNEL)
    ]
    layout = axes(axis("Matchings of a vector with a codeword (%)"), axis("Method", **DOWNWARDS))
    layout |= {"barmode": "stack", "height": 440, "uniformtext": {"mode": "hide", "minsize": 12}}
    reading = "Left to right, each rule takes its share of what is left; grey is paid for in full."
    return Chart("The funnel of all matchings", reading, traces, layout)


def pde_stops(outcomes: Sequence[Outcome]) -> Chart:
    traces = []
    for outcome in (o for o in outcomes if o.method in ("pde", "tie+pde")):
        shares = (100 * outcome.stops[1:] / max(outcome.stops.sum(), 1)).tolist()
        mark = METHODS[outcome.method]
        traces.append(
            bars(mark.label, mark.colour, shares, list(range(1, len(shares) + 1)), orientation="v")
        )
    x = axis("Components summed", dtick=1 + len(outcomes[-1].stops) // 20)
    reading = (
        "After TIE only near rivals are left, so their sums run longer. The last bar is whole"
        " distances."
    )
    return Chart("Where PDE stops", reading, traces, axes(x, axis("Running sums (%)")))


def fixed_map(outcome: Outcome) -> Chart:
    iterations, size = outcome.fixed.shape
    flags = outcome.fixed.T.astype(np.uint8)
    trace = heat(
        "fixed", np.arange(iterations) + 1, np.arange(size), flags, ["#8882", PINK], zmin=0, zmax=1
    )
    after = (
        "is shut off, so it stays fixed"
        if outcome.method == "kim-kang"
        else "can start to move again"
    )
    return Chart(
        f"Fixed and changing codewords: {METHODS[outcome.method].label}",
        "A row is a codeword: pink while it is fixed, grey while changing. Here a fixed one"
        f" {after}.",
        [trace],
        axes(axis("LBG iteration"), axis("Codeword")),
    )


def clock(outcomes: Sequence[Outcome], fast_seconds: float) -> Chart:
    names = [label + " (estimated)" * (label == "Full search") for label in _labels(outcomes)]
    times = [1000 * seconds for seconds in (*(o.seconds for o in outcomes), fast_seconds)]
    counts = [o.total("exact").sum() / outcomes[0].total("exact").sum() for o in outcomes]
    notes = [f"{share:.0%} of the operations" for share in counts] + ["uncounted"]
    texts = [f"{words.number(ms, 3)} ms; {note}" for ms, note in zip(times, notes, strict=True)]
    colours = [*(METHODS[o.method].colour for o in outcomes), SKY]
    return Chart(
        "Clock time on this computer",
        "Time is not a count: each early exit is a branch that the processor guesses wrongly, while"
        " whole distances stream through it, sixteen at a time in the fast search. Full search's"
        " time is scaled up from one pass over a sample. On a few thousand vectors, the loop around"
        " the search takes most of the time.",
        [bars("time", colours, [*names, "Fast search"], times, text=texts, textposition="outside")],
        axes(axis("Training time (ms)", range=[0, 1.7 * max(times)]), axis("Method", **DOWNWARDS)),
    )


def sweep(points: Sequence[SweepPoint], counting: str, quantity: str) -> Chart:
    xs = [point.at for point in points]
    marks = {method: METHODS[method] for method in SWEPT_METHODS}
    traces = [
        curve(
            mark,
            xs,
            [100 * point.shares[counting][name] for point in points],
            "dot" if name == "table" else "solid",
        )
        for name, mark in (marks | {"table": Mark("The table alone", RED, "triangle-up")}).items()
    ]
    traces.append(curve(METHODS["full"], xs, [100] * len(xs), "dash", dots=False))
    crossing = break_even(list(points), counting)
    pays = points[-1].shares[counting]["tie"] < 1
    finding = "TIE's table does not pay anywhere in this range."
    if pays:
        finding = f"TIE's table pays all the way from {xs[0]:,} to {xs[-1]:,}; try fewer vectors."
    if crossing:
        finding = f"The table {'starts' if pays else 'stops'} paying at about {crossing:,.0f}."
    return Chart(
        f"Savings against {quantity.lower()}",
        f"All operations of LBG iteration {ITERATION}, or of the last if training ends sooner. "
        f"Above the dashed line a method loses. {finding}",
        traces,
        axes(
            log_axis(quantity, xs),
            log_axis("% of full search", [10.0**k for k in range(-3, 7)]),
            height=440,
        ),
    )

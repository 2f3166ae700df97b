"""Savings against the size of the job."""

from vqviz.charts.chart import Chart, axes, curve, log_axis
from vqviz.studies.sweeps import ITERATION, SWEPT_METHODS, SweepPoint, break_even
from vqviz.wording.colours import METHODS, RED, Mark

TABLE_ALONE = Mark("The table alone", RED, "triangle-up")
POWERS_OF_TEN = [10.0**power for power in range(-3, 7)]


def sweep(points: list[SweepPoint], counting: str, quantity: str, about: str) -> Chart:
    xs = [point.at for point in points]

    def percents(name: str) -> list[float]:
        return [100 * point.shares[counting][name] for point in points]

    traces = [curve(METHODS[method], xs, percents(method)) for method in SWEPT_METHODS]
    traces.append(curve(TABLE_ALONE, xs, percents("table"), "dot"))
    traces.append(curve(METHODS["full"], xs, [100] * len(xs), "dash", dots=False))
    y = log_axis("% of full search's operations", POWERS_OF_TEN)
    return Chart(
        f"Savings against {quantity.lower()}",
        f"All operations of iteration {ITERATION}, or of the last if training ends sooner. Above"
        f" the dashed line a method loses. {finding(points, counting)}",
        traces,
        axes(log_axis(quantity, xs), y, height=440),
        about,
    )


def finding(points: list[SweepPoint], counting: str) -> str:
    """Where TIE saves more than its table costs."""
    first, last = points[0].at, points[-1].at
    pays = points[-1].shares[counting]["tie"] < 1
    if crossing := break_even(points, counting):
        return f"TIE's table {'starts' if pays else 'stops'} paying at about {crossing:,.0f}."
    where = f"at {first:,}" if first == last else f"from {first:,} to {last:,}"
    return f"TIE's table {'pays' if pays else 'does not pay'} {where}."

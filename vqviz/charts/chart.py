"""What every chart has in common."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas  # noqa: F401 (Plotly uses it if it is there, even half imported by another thread)
import plotly.graph_objects as go

from vqviz.exports.csv_files import csv_file
from vqviz.wording.colours import Mark

Spec = dict[str, Any]
FONT = {"size": 14}
ROUND_NUMBERS = [float(f"{digit}e{power}") for power in range(-3, 7) for digit in (1, 2, 5)]


@dataclass(frozen=True)
class Chart:
    title: str
    reading: str
    traces: Sequence[Spec]
    layout: Spec

    def figure(self) -> go.Figure:
        legend = {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "font": FONT}
        base = {"height": 380, "margin": {"t": 30, "b": 10, "l": 10, "r": 20}, "font": FONT}
        layout = base | {"legend": legend | {"traceorder": "normal"}} | self.layout
        # Checking every property would take longer than computing most of these charts.
        return go.Figure(list(self.traces), layout, _validate=False)

    def csv(self) -> bytes:
        header = ["series", "x quantity", "x", "y quantity", "y"]
        return csv_file(header + ["value"] * ("z" in self.traces[0]), self._rows())

    def _rows(self) -> Iterator[list[Any]]:
        for trace in self.traces:
            x, y = (
                self.layout[f"{a}axis{trace.get(f'{a}axis', a)[1:]}"]["title"]["text"] for a in "xy"
            )
            xs, ys = np.asarray(trace["x"]).tolist(), np.asarray(trace["y"]).tolist()
            if "z" in trace:
                for (j, i), value in np.ndenumerate(trace["z"]):
                    yield [trace["name"], x, xs[i], y, ys[j], value.item()]
            else:
                yield from ([trace["name"], x, a, y, b] for a, b in zip(xs, ys, strict=True))


def axis(title: str, **more: Any) -> Spec:
    return {"title": {"text": title, "font": FONT}, "tickfont": FONT, "automargin": True} | more


def log_axis(title: str, ticks: Sequence[float] = ROUND_NUMBERS) -> Spec:
    spaced = [a for a, b in pairwise([*ticks, np.inf]) if b > 1.3 * a]
    return axis(f"{title} (log scale)", type="log", tickvals=spaced)


def axes(x: Spec, y: Spec, **more: Any) -> Spec:
    return {"xaxis": x, "yaxis": y} | more


def curve(mark: Mark, x: Any, y: Any, dash: str = "solid", dots: bool = True, **more: Any) -> Spec:
    return {
        "type": "scatter",
        "name": mark.label,
        "x": x,
        "y": y,
        "mode": "lines+markers" if dots else "lines",
        "line": {"color": mark.colour, "dash": dash, "width": 2.5 if dots else 1.8},
        "marker": {"symbol": mark.shape, "size": 9, "maxdisplayed": 14},
        "showlegend": True,
    } | more


def bars(name: str, colour: Any, labels: Any, values: Any, **more: Any) -> Spec:
    """Lying down, so that long labels can be read."""
    trace = {"type": "bar", "orientation": "h", "name": name, "y": labels, "x": values}
    return trace | {"marker": {"color": colour}, "cliponaxis": False, "textfont": FONT} | more


def heat(name: str, x: Any, y: Any, z: Any, colours: Sequence[str], **more: Any) -> Spec:
    scale = [[k / (len(colours) - 1), colour] for k, colour in enumerate(colours)]
    trace = {"type": "heatmap", "name": name, "x": x, "y": y, "z": z, "colorscale": scale}
    return trace | {"showscale": False} | more

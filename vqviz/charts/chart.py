"""What every chart has in common."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas  # noqa: F401 (Plotly uses it if it is there, even half imported by another thread)
import plotly.graph_objects as go

from vqviz.exports.csv_files import report_csv
from vqviz.studies.report import Column, Report
from vqviz.wording.colours import Mark

Spec = dict[str, Any]
FONT, LARGE_FONT = {"size": 14}, {"size": 18}
BASE_LAYOUT: Spec = {
    "template": {"layout": {}},  # otherwise Plotly takes one from whatever else was imported
    "height": 380,
    "margin": {"t": 10, "b": 10, "l": 10, "r": 20},
    "font": FONT,
    "dragmode": False,  # so that a finger on a chart scrolls the page
    "legend": {  # below, so that on a phone its rows do not push the picture down
        "orientation": "h",
        "x": 0,
        "y": 0,
        "yref": "container",
        "yanchor": "bottom",
        "font": FONT,
        "traceorder": "normal",
    },
}
LOG_SCALE = " (log scale)"
DOWNWARDS = {"autorange": "reversed"}
ROUND_NUMBERS = [float(f"{digit}e{power}") for power in range(-3, 7) for digit in (1, 2, 5)]


@dataclass(frozen=True)
class Chart:
    """It has one x and one y axis, whose titles hold the units."""

    title: str
    reading: str
    traces: Sequence[Spec]
    layout: Spec
    about: str = ""  # the data that it was measured on

    def figure(self, large: bool = False) -> go.Figure:
        layout, traces = BASE_LAYOUT | self.layout, list(self.traces)
        if large:
            layout, traces = _in_large_type(layout), _in_large_type(traces)
            layout["height"] = round(1.25 * layout["height"])
        if _is_lying(self.traces[0]):  # its bars' labels say enough, and a phone needs the room
            layout["yaxis"] = layout["yaxis"] | {"title": {"text": ""}}
        # Checking every property would take longer than computing most of these charts.
        return go.Figure(traces, layout, _validate=False)

    def csv(self) -> bytes:
        x, y = (
            self.layout[name]["title"]["text"].removesuffix(LOG_SCALE)
            for name in ("xaxis", "yaxis")
        )
        first = self.traces[0]
        if "z" in first:
            headings = [y, x, first["name"]]
        elif _is_lying(first):
            headings = ["Series", y, x]
        else:
            headings = ["Series", x, y]
        rows = [[_as_given(cell) for cell in row] for trace in self.traces for row in _rows(trace)]
        columns = [Column(name, [row[k] for row in rows]) for k, name in enumerate(headings)]
        return report_csv(Report(self.title, columns, self.about))


def _in_large_type(spec: Any) -> Any:
    if spec is FONT:
        return LARGE_FONT
    if isinstance(spec, dict):
        return {key: _in_large_type(value) for key, value in spec.items()}
    return list(map(_in_large_type, spec)) if isinstance(spec, list) else spec


def _is_lying(trace: Spec) -> bool:
    return trace.get("orientation") == "h"


def _rows(trace: Spec) -> list[tuple[Any, Any, Any]]:
    xs, ys = np.asarray(trace["x"]).tolist(), np.asarray(trace["y"]).tolist()
    if "z" in trace:
        return [(ys[j], xs[i], value.item()) for (j, i), value in np.ndenumerate(trace["z"])]
    if _is_lying(trace):
        xs, ys = ys, xs
    return [(trace["name"], x, y) for x, y in zip(xs, ys, strict=True)]


def as_label(name: str) -> str:
    """Plotly reads tags in its labels, and a user's name for something must stay text."""
    return html.escape(name, quote=False)


def _as_given(cell: Any) -> Any:
    return html.unescape(cell) if isinstance(cell, str) else cell


def axis(title: str, **more: Any) -> Spec:
    return {"title": {"text": title, "font": FONT}, "tickfont": FONT, "automargin": True} | more


def log_axis(title: str, ticks: Sequence[float] = ROUND_NUMBERS) -> Spec:
    spaced = [a for a, b in pairwise([*ticks, np.inf]) if b > 1.3 * a]
    return axis(title + LOG_SCALE, type="log", tickvals=spaced)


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


def labelled_bars(name: str, colour: Any, labels: Any, values: Any, texts: Sequence[str]) -> Spec:
    return bars(name, colour, labels, values, text=texts, textposition="outside")


def heat(name: str, x: Any, y: Any, z: Any, colours: Sequence[str], **more: Any) -> Spec:
    scale = [[k / (len(colours) - 1), colour] for k, colour in enumerate(colours)]
    trace = {"type": "heatmap", "name": name, "x": x, "y": y, "z": z, "colorscale": scale}
    return trace | {"showscale": False} | more

"""Rate against distortion, and the figures of a compressed file."""

from collections.abc import Sequence
from itertools import groupby
from math import isfinite
from typing import NamedTuple

from vqviz.charts.chart import Chart, Spec, axes, axis, curve, log_axis
from vqviz.studies.compression import Figures
from vqviz.studies.report import Column, Report
from vqviz.wording.colours import GREY, SERIES, Mark

Curve = Sequence[tuple[int, float, float]]  # a setting, bits per pixel and PSNR
SHAPES = ("circle", "square", "diamond", "triangle-up", "x", "star", "cross")


class RatePoint(NamedTuple):
    block: tuple[int, int]
    size: int  # the codewords that training ended with
    figures: Figures

    @property
    def shape(self) -> str:
        return "{}×{}".format(*self.block)


def figures_report(
    title: str, labels: Sequence[Column], figures: Sequence[Figures], about: str
) -> Report:
    """`labels` say which file each row is."""
    columns = [
        Column("MSE (per sample)", [f.mse for f in figures], ".2f"),
        Column("SNR (dB)", [f.snr for f in figures], ".2f"),
        Column("PSNR (dB)", [f.psnr for f in figures], ".2f"),
        Column("Indices (bit/pixel)", [f.index_rate for f in figures], ".3f"),
        Column("With codebook (bit/pixel)", [f.rate for f in figures], ".3f"),
        Column("Index entropy (bit)", [f.entropy for f in figures], ".2f"),
        Column("Ratio, indices", [f.index_ratio for f in figures], ".1f"),
        Column("Ratio, with codebook", [f.ratio for f in figures], ".1f"),
        Column("Size (bytes)", [f.file_bytes for f in figures], ","),
    ]
    return Report(title, [*labels, *columns], about)


def rate_report(points: Sequence[RatePoint], about: str) -> Report:
    labels = [
        Column("Block", [point.shape for point in points]),
        Column("Codewords", [point.size for point in points], ","),
    ]
    figures = [point.figures for point in points]
    return figures_report("Figures for each shape and size", labels, figures, about)


def _line(mark: Mark, points: Curve, setting: str, dash: str = "solid") -> Spec:
    """A lossless point, or one of no bits, has no place on these axes."""
    drawn = [(value, rate, psnr) for value, rate, psnr in points if rate > 0 and isfinite(psnr)]
    values, rates, psnrs = ([point[k] for point in drawn] for k in range(3))
    return curve(mark, rates, psnrs, dash, hovertext=[f"{setting}: {value}" for value in values])


def rate_distortion(
    points: Sequence[RatePoint], scalar: Curve, jpeg: Curve, with_codebook: bool, about: str
) -> Chart:
    """`points` come sorted by block."""
    traces = []
    for k, (shape, group) in enumerate(groupby(points, lambda point: point.shape)):
        line = [(n, f.rate if with_codebook else f.index_rate, f.psnr) for _, n, f in group]
        traces.append(_line(Mark(f"VQ {shape}", SERIES[k], SHAPES[k]), line, "Codewords"))
    traces.append(_line(Mark("Scalar quantisation", GREY, "circle-open"), scalar, "Levels", "dot"))
    traces.append(_line(Mark("JPEG", GREY, "square-open"), jpeg, "Quality", "dash"))
    rate = "Bits per pixel, with the codebook" if with_codebook else "Bits per pixel, indices only"
    return Chart(
        "Rate and distortion",
        "Up and to the left is better. Each line joins one block shape's codebook sizes.",
        traces,
        axes(log_axis(rate), axis("PSNR (dB)"), height=440),
        about,
    )

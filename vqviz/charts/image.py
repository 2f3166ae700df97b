"""Rate against distortion."""

from collections.abc import Mapping, Sequence

from vqviz.charts.chart import Chart, axes, axis, curve, log_axis
from vqviz.studies.compression import Figures
from vqviz.wording import words
from vqviz.wording.colours import GREY, SERIES, Mark

Curve = Sequence[tuple[int, float, float]]
SHAPES = ("circle", "square", "diamond", "triangle-up", "x", "star", "cross")


def figures_row(figures: Figures) -> dict[str, str]:
    return {
        "MSE": f"{figures.mse:.2f}",
        "SNR": words.decibels(figures.snr),
        "PSNR": words.decibels(figures.psnr),
        "Bit/pixel, indices": f"{figures.index_rate:.3f}",
        "Bit/pixel, with codebook": f"{figures.rate:.3f}",
        "Index entropy": f"{figures.entropy:.2f} bit",
        "Ratio, indices": f"{figures.index_ratio:.1f}:1" if figures.index_rate else "no indices",
        "Ratio, with codebook": f"{figures.ratio:.1f}:1",
        "File": f"{figures.file_bytes:,} bytes",
    }


def rate_distortion(
    results: Mapping[str, Mapping[int, Figures]], scalar: Curve, jpeg: Curve, with_codebook: bool
) -> Chart:
    def line(mark: Mark, points: Curve, unit: str, dash: str = "solid") -> dict:
        lossy = [point for point in points if point[1] > 0 and point[2] < float("inf")]
        settings, rates, levels = ([point[k] for point in lossy] for k in range(3))
        return curve(mark, rates, levels, dash, hovertext=[unit.format(n) for n in settings])

    traces = []
    for k, (block, by_size) in enumerate(results.items()):
        mark = Mark(
            f"VQ {block.replace('x', '×')}", SERIES[k % len(SHAPES)], SHAPES[k % len(SHAPES)]
        )
        points = [
            (n, f.rate if with_codebook else f.index_rate, f.psnr) for n, f in by_size.items()
        ]
        traces.append(line(mark, points, "{} codewords"))
    traces.append(
        line(Mark("Scalar quantisation", GREY, "circle-open"), scalar, "{} levels", "dot")
    )
    traces.append(line(Mark("JPEG", GREY, "square-open"), jpeg, "quality {}", "dash"))
    rate = "Bits per pixel, " + ("with the codebook" if with_codebook else "indices only")
    return Chart(
        "Rate and distortion",
        "Up and to the left is better. Each line joins one block shape's codebook sizes.",
        traces,
        axes(log_axis(rate), axis("PSNR (dB)"), height=440),
    )

"""From a sound to its vectors, and who is speaking."""

import html

import numpy as np

from vqviz.charts.chart import Chart, axes, axis, bars, curve, heat
from vqviz.signals import lpc
from vqviz.signals.audio import RATE
from vqviz.studies.speakers import Identification
from vqviz.wording.colours import BLUE, GREEN, GREY, ORANGE, Mark

HEIGHT = 280


def _line(name: str, colour: str, x: np.ndarray, y: np.ndarray) -> dict:
    return curve(Mark(name, colour, "circle"), x, y, dots=False)


def anatomy(analysis: lpc.Analysis, k: int) -> list[Chart]:
    """The recording, and each stage from its k-th frame to that frame's vector."""
    samples, frame = analysis.samples, int(analysis.frames[k])
    within = slice(frame * lpc.HOP, frame * lpc.HOP + lpc.FRAME)
    seconds, ms = np.arange(len(samples)) / RATE, 1000 * np.arange(lpc.FRAME) / RATE
    emphasised = lpc.emphasise(samples)[within]
    windowed, hertz = emphasised * lpc.WINDOW, np.linspace(0, RATE / 2, 129)
    gain = lpc.DECIBELS * np.log(analysis.gains[k])
    levels = lpc.spectrogram(samples).T.astype(np.float32)
    centres = (np.arange(levels.shape[1]) * lpc.HOP + lpc.FRAME / 2) / RATE
    box = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": ORANGE}}
    marked = {"shapes": [box | {"x0": within.start / RATE, "x1": within.stop / RATE}]}
    time, frame_time = axis("Time (s)"), axis("Time in the frame (ms)")
    amplitude, frequency = axis("Amplitude (full scale 1)"), axis("Frequency (Hz)")

    def chart(title: str, reading: str, x: dict, y: dict, *traces: dict, **more: object) -> Chart:
        return Chart(title, reading, traces, axes(x, y, height=HEIGHT, **more))

    return [
        chart(
            "1. Waveform",
            "The orange box is the frame: 20 ms of sound.",
            time,
            amplitude,
            _line("sound", BLUE, seconds, samples),
            showlegend=False,
            **marked,
        ),
        chart(
            "2. Spectrogram",
            "Darker is louder. Thin stripes are the pitch's harmonics; broad dark regions are"
            " formants.",
            time,
            frequency,
            heat(
                "level (dB)",
                centres,
                hertz,
                levels,
                ["#fff", "#000"],
                zmin=float(levels.max()) - 70,
                zmax=float(levels.max()),
            ),
            **marked,
        ),
        chart(
            "3. Pre-emphasis",
            "Each sample less 0.97 of the one before, which lifts the high frequencies.",
            frame_time,
            amplitude,
            _line("frame", GREY, ms, samples[within]),
            _line("pre-emphasised", BLUE, ms, emphasised),
        ),
        chart(
            "4. Hamming window",
            "The frame fades in and out, so that its edges do not smear the spectrum.",
            frame_time,
            amplitude,
            _line("window, scaled", GREY, ms, lpc.WINDOW * np.abs(emphasised).max()),
            _line("windowed", BLUE, ms, windowed),
        ),
        chart(
            "5. LPC envelope",
            "Order-13 prediction keeps the outline and drops the pitch; 13 cepstra come close"
            " to it.",
            frequency,
            axis("Level (dB)"),
            _line("spectrum", GREY, hertz, lpc.spectrum(windowed)),
            _line("LPC", BLUE, hertz, gain - lpc.spectrum(analysis.filters[k])),
            _line("cepstra", GREEN, hertz, gain + lpc.envelopes(analysis.cepstra[k], 129)),
        ),
        chart(
            "6. The vector",
            "These 13 numbers are what is quantised. Loudness is not among them.",
            axis("Cepstrum number", dtick=1),
            axis("Value (no unit)"),
            bars(
                "cepstra", GREEN, analysis.cepstra[k], np.arange(1, lpc.ORDER + 1), orientation="v"
            ),
        ),
    ]


def identification(result: Identification) -> list[Chart]:
    names = [html.escape(name, quote=False) for name in result.speakers]
    speaker = axis("Who spoke", type="category", autorange="reversed")

    def matrix(
        title: str, reading: str, x: str, values: np.ndarray, form: str, colours: list[str]
    ) -> Chart:
        trace = heat(
            title, names, names, values, colours, texttemplate=f"%{{z:{form}}}", xgap=2, ygap=2
        )
        trace["textfont"] = {"size": 16, "color": "#1f2530"}
        return Chart(title, reading, [trace], axes(axis(x, type="category"), speaker, height=320))

    shades = ["#eef2f7", "#6db3f5"]
    return [
        matrix(
            "Confusion matrix",
            "Test recordings; those on the diagonal went to the right speaker.",
            "Identified as",
            result.confusion,
            "d",
            shades,
        ),
        matrix(
            "Distortion per frame",
            "In each row the lowest, and bluest, should be the speaker's own codebook.",
            "Whose codebook",
            result.distortions,
            ".3f",
            shades[::-1],
        ),
    ]

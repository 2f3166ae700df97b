"""From a sound to its vectors, and who is speaking."""

from collections.abc import Mapping

import numpy as np

from vqviz.charts.chart import (
    DOWNWARDS,
    Chart,
    Spec,
    as_label,
    axes,
    axis,
    bars,
    curve,
    heat,
    labelled_bars,
)
from vqviz.signals import lpc
from vqviz.signals.audio import RATE
from vqviz.studies.report import Column, Report
from vqviz.studies.speakers import Identification
from vqviz.wording import words
from vqviz.wording.colours import BLUE, GREEN, GREY, ORANGE, Mark

HEIGHT = 280
DISTORTION = "Distortion (squared error per frame)"


def _line(name: str, colour: str, x: np.ndarray, y: np.ndarray) -> Spec:
    return curve(Mark(name, colour, "circle"), x, y, dots=False)


def frame_analysis(analysis: lpc.Analysis, k: int, about: str) -> list[Chart]:
    """Each stage from a recording's k-th frame to that frame's vector."""
    samples, first = analysis.samples, int(analysis.frames[k]) * lpc.HOP
    within = slice(first, first + lpc.FRAME)
    seconds, ms = np.arange(len(samples)) / RATE, 1000 * np.arange(lpc.FRAME) / RATE
    emphasised = lpc.emphasise(samples)[within]
    windowed, hertz = emphasised * lpc.WINDOW, np.linspace(0, RATE / 2, 129)
    gain = lpc.DECIBELS * np.log(analysis.gains[k])
    amplitude = axis("Amplitude (full scale 1)")

    def chart(title: str, reading: str, x: Spec, y: Spec, *traces: Spec) -> Chart:
        return Chart(title, reading, traces, axes(x, y, height=HEIGHT), about)

    return [
        chart(
            "1. Waveform",
            "A frame is 20 ms of sound.",
            axis("Time (s)"),
            amplitude,
            _line("recording", GREY, seconds, samples),
            _line("frame", ORANGE, seconds[within], samples[within]),
        ),
        chart(
            "2. Pre-emphasis and window",
            "Each sample less 0.97 of the one before lifts the high frequencies. A Hamming window"
            " then fades the frame in and out, so that its edges do not smear the spectrum.",
            axis("Time in the frame (ms)"),
            amplitude,
            _line("frame", ORANGE, ms, samples[within]),
            _line("pre-emphasised", GREY, ms, emphasised),
            _line("windowed", BLUE, ms, windowed),
        ),
        chart(
            "3. LPC envelope",
            f"Prediction from {lpc.ORDER} samples keeps the spectrum's outline and drops the pitch."
            f" {lpc.ORDER} cepstra come close to that outline.",
            axis("Frequency (Hz)"),
            axis("Level (dB)"),
            _line("spectrum", GREY, hertz, lpc.spectrum(windowed)),
            _line("LPC", BLUE, hertz, gain - lpc.spectrum(analysis.filters[k])),
            _line("cepstra", GREEN, hertz, gain + lpc.envelopes(analysis.cepstra[k], len(hertz))),
        ),
        chart(
            "4. The vector",
            f"These {lpc.ORDER} numbers are what is quantised. Loudness is not among them.",
            axis("Cepstrum number", dtick=1),
            axis("Value (no unit)"),
            bars(
                "cepstra", GREEN, analysis.cepstra[k], np.arange(1, lpc.ORDER + 1), orientation="v"
            ),
        ),
    ]


def confusion_matrix(result: Identification, about: str) -> Chart:
    names = list(map(as_label, result.codebooks))
    trace = heat("Test recordings", names, names, result.confusion, ["#eef2f7", "#6db3f5"])
    trace |= {"texttemplate": "%{z:d}", "textfont": {"size": 16, "color": "#1f2530"}}
    return Chart(
        "Confusion matrix",
        f"{result.confusion.trace()} of {result.confusion.sum()} recordings are identified rightly."
        " Each speaker's codebook is trained on two thirds of their speech, and the rest is the"
        " test: a recording goes to the codebook that fits it with least distortion. These voices"
        " also differ in language and microphone, which makes it easier.",
        [trace | {"xgap": 2, "ygap": 2}],
        axes(
            axis("Identified as", type="category"),
            axis("Who spoke", type="category", **DOWNWARDS),
            height=320,
        ),
        about,
    )


def fit_of_each_speaker(distortions: Mapping[str, float], about: str) -> Chart:
    names = sorted(distortions, key=distortions.__getitem__)
    values = [distortions[name] for name in names]
    colours = [BLUE if name == names[0] else GREY for name in names]
    texts = [words.number(value, 3) for value in values]
    return Chart(
        "Distortion with each speaker's codebook",
        "The shortest bar wins, even if the true speaker was never enrolled.",
        [labelled_bars("Recording", colours, list(map(as_label, names)), values, texts)],
        axes(
            axis(DISTORTION, range=[0, 1.2 * max(values)]),
            axis("Speaker", type="category", **DOWNWARDS),
            height=100 + 35 * len(names),
        ),
        about,
    )


def rules_report(results: Mapping[str, Identification], about: str) -> Report:
    found = list(results.values())
    columns = [
        Column("Rule", list(map(words.method_label, results))),
        Column("Test recordings", [int(result.confusion.sum()) for result in found]),
        Column("Identified rightly", [int(result.confusion.trace()) for result in found]),
        Column(DISTORTION, [result.own_distortion for result in found], ".4f"),
        Column("Multiplications to train", [result.multiplications for result in found], ","),
    ]
    return Report("Accuracy under the exact and the approximate rule", columns, about)

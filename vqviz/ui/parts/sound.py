"""The recording on show: how it sounds with the codebook on screen, and one frame's analysis."""

from bisect import bisect
from dataclasses import replace

import numpy as np
import streamlit as st

from vqviz.charts.speech import frame_analysis
from vqviz.experiment.datasets import Dataset, Sound
from vqviz.experiment.runs import Experiment
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.signals import audio, lpc
from vqviz.signals.resynthesis import resynthesise
from vqviz.ui import work
from vqviz.ui.state import Slot
from vqviz.ui.widgets import caption, show_charts
from vqviz.wording import words


def _analysed(dataset: Dataset) -> tuple[Sound, lpc.Analysis]:
    sound = dataset.sound
    assert sound
    return sound, lpc.analyse(sound.samples, audio.RATE)


def hear(slot: Slot, experiment: Experiment) -> None:
    sound, analysis = _analysed(experiment.dataset)
    codebook = as_vectors(experiment.codebook_at(slot.place))
    quantised = codebook[nearest(as_vectors(analysis.cepstra), codebook)]
    size = words.counted(len(codebook), "codeword")
    distortion = words.decibels(lpc.spectral_distortion(analysis.cepstra, quantised))

    original, coded = st.columns(2)
    with original:
        st.markdown("**Original**")
        st.audio(audio.wav_file(analysis.samples), alt="The original")
        caption(sound.name)
    with coded:
        st.markdown(f"**With the {size} on screen**")
        st.audio(audio.wav_file(resynthesise(analysis, quantised)), alt=f"With {size}")
        st.caption(f"Spectral distortion {distortion}")
    caption(
        "Step back through the splitting to hear smaller codebooks. Each frame keeps its own pitch"
        " and loudness, and gets the spectral envelope of its codeword. Spectral distortion is the"
        " RMS gap between the two envelopes, averaged over the frames."
    )


def frames(slot: Slot, experiment: Experiment) -> None:
    dataset, vector = experiment.dataset, slot.place.get("vector")
    if vector is not None and dataset.firsts:  # a saved run holds only one recording's sound
        dataset = work.dataset(
            replace(slot.settings.data, which=bisect(dataset.firsts, vector) - 1)
        )
    sound, analysis = _analysed(dataset)
    # The analysed frames by their numbers as vectors, which the player and links use.
    positions = {int(frame): k for k, frame in enumerate(analysis.frames)}
    in_recording = {
        sound.first + k: positions[frame]
        for k, frame in enumerate(sound.frames.tolist())
        if frame in positions
    }
    if vector in in_recording:
        caption(f"Frame {vector:,}, of {sound.name}.")
    else:
        elsewhere = "" if vector is None else f"Frame {vector:,} is not in the sound that is held. "
        vector = list(in_recording)[np.argmax(analysis.gains[list(in_recording.values())])]
        caption(
            f"{elsewhere}This is frame {vector:,}, the loudest of {sound.name}. Click the"
            " spectrogram for another."
        )
    show_charts(frame_analysis(analysis, in_recording[vector], f"{sound.name}, frame {vector:,}."))

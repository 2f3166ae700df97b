"""The recording on show: how it sounds with the codebook on screen, and one frame's analysis."""

import numpy as np
import streamlit as st

from vqviz.charts.speech import frame_analysis
from vqviz.experiment.datasets import Sound
from vqviz.experiment.runs import Experiment
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.signals import audio, lpc
from vqviz.signals.resynthesis import resynthesise
from vqviz.ui.state import Slot
from vqviz.ui.widgets import caption, show_charts
from vqviz.wording import words


def _analysed(experiment: Experiment) -> tuple[Sound, lpc.Analysis]:
    sound = experiment.dataset.sound
    assert sound
    return sound, lpc.analyse(sound.samples, audio.RATE)


def hear(slot: Slot, experiment: Experiment) -> None:
    sound, analysis = _analysed(experiment)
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
    sound, analysis = _analysed(experiment)
    # The analysed frames by their numbers as vectors, which the player and links use.
    positions = {int(frame): k for k, frame in enumerate(analysis.frames)}
    in_recording = {
        sound.first + k: positions[frame]
        for k, frame in enumerate(sound.frames.tolist())
        if frame in positions
    }
    vector = slot.place.get("vector")
    if vector in in_recording:
        caption(f"Frame {vector:,}, of {sound.name}.")
    else:
        elsewhere = "" if vector is None else f"Frame {vector:,} is not in this recording. "
        vector = list(in_recording)[np.argmax(analysis.gains[list(in_recording.values())])]
        caption(
            f"{elsewhere}This is frame {vector:,}, the loudest of {sound.name}. Click the"
            " spectrogram for another."
        )
    show_charts(frame_analysis(analysis, in_recording[vector], f"{sound.name}, frame {vector:,}."))

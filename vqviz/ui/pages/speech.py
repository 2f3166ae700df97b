"""/speech: LPC cepstra, what quantising them sounds like, and speaker identification."""

from functools import partial

import streamlit as st

from vqviz.charts.speech import anatomy, identification
from vqviz.experiment.datasets import analyse_upload, bundled_word
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import Upload
from vqviz.lbg.distance import Array
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.train import train
from vqviz.signals import audio, lpc
from vqviz.signals.resynthesis import resynthesise
from vqviz.studies import speakers
from vqviz.ui import uploads, work
from vqviz.ui.explorer import explore
from vqviz.ui.run_savings import savings
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import as_columns, plain, show_charts, show_table
from vqviz.wording import words

HEARD_SIZES = (2, 8, 64, 256)
MAX_VOICES, MAX_VOICE_FRAMES = 8, 20_000


def show() -> None:
    parts = {
        "hear": ("Hear it", _hear),
        "frames": ("From sound to vectors", _frames),
        "speakers": ("Who is speaking?", _speakers),
        "savings": ("Savings", savings),
    }
    explore("speech", parts)


def _analysis(experiment: Experiment) -> lpc.Analysis:
    assert experiment.dataset.sound
    return lpc.analyse(experiment.dataset.sound.samples, audio.RATE)


def _hear(slot: Slot, experiment: Experiment) -> None:
    analysis = _analysis(experiment)
    st.caption(
        "Each frame keeps its own pitch and loudness, and gets the spectral envelope of its"
        " codeword. Spectral distortion is the RMS gap between the two envelopes, averaged over the"
        " frames."
    )

    def quantised(size: int) -> Array:
        codebook = as_vectors(train(experiment.dataset.vectors, size, on_pass=progress).codebook)
        return codebook[nearest(as_vectors(analysis.cepstra), codebook)]

    original, *columns = st.columns(1 + len(HEARD_SIZES))
    original.markdown("**Original**  \n&nbsp;")
    original.audio(audio.wav_file(analysis.samples), alt="The original")
    with work.working("Training") as progress:
        for column, size in zip(columns, HEARD_SIZES, strict=True):
            cepstra = work.remembered(("heard", experiment.key, size), partial(quantised, size))
            gap = words.decibels(lpc.spectral_distortion(analysis.cepstra, cepstra))
            column.markdown(f"**{size} codewords**  \nspectral distortion {gap}")
            column.audio(
                audio.wav_file(resynthesise(analysis, cepstra)), alt=f"With {size} codewords"
            )


def _frames(slot: Slot, experiment: Experiment) -> None:
    analysis, sound = _analysis(experiment), experiment.dataset.sound
    assert sound
    k = int(analysis.gains.argmax())
    if len(analysis.frames) > 1:
        last = sound.first + len(analysis.frames) - 1
        k = (
            st.slider(plain(f"Frame of {sound.name}"), sound.first, last, sound.first + k)
            - sound.first
        )
    show_charts(anatomy(analysis, k), across=3)


def _speakers(slot: Slot, experiment: Experiment) -> None:
    voices, size = visit().voices, slot.settings.training.size
    st.caption(
        f"Each speaker gets a codebook of {size}, trained on two thirds of their speech. The rest"
        " is the test: a recording goes to the codebook that fits it with least distortion. The"
        " voices also differ in language and microphone, which makes it easier."
    )
    recordings = {
        name: [bundled_word(speaker, word).cepstra for word in audio.WORDS]
        for speaker, name in audio.SPEAKERS.items()
    } | {name: cepstra for name, (_, cepstra) in voices.items()}
    halves = {name: speakers.hold_out(cepstra) for name, cepstra in recordings.items()}
    training, test = ({name: pair[k] for name, pair in halves.items()} for k in (0, 1))
    key = tuple(f"{name} {digest}" for name, (digest, _) in voices.items())
    with work.working("Training each speaker") as progress:
        results = {
            method: work.remembered(
                ("speakers", method, size, key),
                partial(speakers.identify, training, test, size, method, progress),
            )
            for method in ("fixed", "kim-kang")
        }
    show_charts(identification(results["fixed"]))
    rows = [
        {
            "Rule": words.method_label(method),
            "Identified rightly": (
                f"{result.confusion.trace()} of {result.confusion.sum()} ({result.accuracy:.1%})"
            ),
            "Distortion with own codebook": f"{result.distortions.diagonal().mean():.4f}",
            "Multiplications to train": f"{result.multiplications:,}",
        }
        for method, result in results.items()
    ]
    show_table("Does Kim–Kang's inexactness change the accuracy?", as_columns(rows))
    _enrol()


def _enrol() -> None:
    st.markdown("#### Enrol your own voice", anchors=False)
    voices = visit().voices
    with st.container(horizontal=True):
        name = st.text_input("Name", "Me", max_chars=24, width=200).strip() or "Me"

        def enrol(files: list[Upload]) -> None:
            cepstra = [analyse_upload(file).cepstra for file in files]
            speakers.hold_out(cepstra)
            if sum(map(len, cepstra)) > MAX_VOICE_FRAMES or len({*voices, name}) > MAX_VOICES:
                raise ValueError(f"The limit is {MAX_VOICES} voices, of four minutes each.")
            voices[name] = "".join(file.digest for file in files), cepstra

        uploads.receiver("enrol-microphone", enrol, st.audio_input, "Talk for ten seconds or more")
        uploads.receiver(
            "enrol-files", enrol, st.file_uploader, "Or upload recordings", audio.SUFFIXES, True
        )

"""Who is speaking? A codebook for each voice, bundled or enrolled."""

from functools import partial
from itertools import count

import numpy as np
import streamlit as st

from vqviz.charts.speech import confusion_matrix, fit_of_each_speaker, rules_report
from vqviz.experiment.datasets import bundled_word
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import Upload
from vqviz.lbg.distance import Array
from vqviz.signals import audio
from vqviz.studies import speakers
from vqviz.studies.recipes import EXACT, Recipe, is_placed
from vqviz.studies.speakers import Identification
from vqviz.ui import uploads, work
from vqviz.ui.state import Slot, visit
from vqviz.ui.subject import cost_of, recipe_key, subject_of
from vqviz.ui.widgets import caption, kept, plain, show_chart, show_table, synced
from vqviz.wording import words

MAX_VOICES, MAX_VOICE_FRAMES = 8, 20_000


def show(slot: Slot, experiment: Experiment) -> None:
    recipe = subject_of(slot, experiment).recipe | EXACT
    if is_placed(recipe):
        recipe["init"] = "split"
    result = _identification(recipe | {"method": "fixed"})
    about = f"At most {words.counted(recipe['size'], 'codeword')} for each speaker."
    test, new = st.columns(2, gap="medium")
    with test:
        show_chart(confusion_matrix(result, about))
    with new:
        _identify(result, about)
    _enrol()
    if kept(st.toggle, "speakers-kim-kang", "Does Kim–Kang's approximate rule cost accuracy?"):
        approximate = _identification(recipe | {"method": "kim-kang"})
        show_table(rules_report({"fixed": result, "kim-kang": approximate}, about))


def _identification(recipe: Recipe) -> Identification:
    voices = visit().voices
    recordings = {
        name: [bundled_word(speaker, word).cepstra for word in audio.WORDS]
        for speaker, name in audio.SPEAKERS.items()
    } | {name: cepstra for name, (_, cepstra) in voices.items()}
    training, test = {}, {}
    for name, cepstra in recordings.items():
        training[name], test[name] = speakers.hold_out(cepstra)

    def identify() -> Identification:
        with work.working("Training each speaker") as progress:
            return speakers.identify(training, test, **recipe, on_pass=progress)

    enrolled = tuple((name, digest) for name, (digest, _) in voices.items())
    frames = np.vstack([cepstra for voice in training.values() for cepstra in voice])
    key = "speakers", enrolled, recipe_key(recipe)
    return work.remembered(key, identify, cost_of(frames.shape, recipe))


def _cepstra(files: list[Upload]) -> list[Array]:
    cepstra = work.cepstra(files)
    if sum(map(len, cepstra)) > MAX_VOICE_FRAMES:
        raise ValueError("The limit is four minutes of speech.")
    return cepstra


def _identify(result: Identification, about: str) -> None:
    def take(files: list[Upload]) -> None:
        st.session_state["unknown-voice"] = files[0].name, _cepstra(files)[0]

    st.markdown("#### Identify a new recording", anchors=False)
    with st.container(horizontal=True):
        uploads.receiver("identify-microphone", take, st.audio_input, "Say a few words")
        uploads.receiver("identify-file", take, st.file_uploader, "Or upload one recording")
    if "unknown-voice" in st.session_state:
        name, cepstra = st.session_state["unknown-voice"]
        distortions = result.distortions_of(cepstra)
        st.success(
            plain(f"{name} sounds most like {min(distortions, key=distortions.__getitem__)}.")
        )
        show_chart(fit_of_each_speaker(distortions, f"{name}. {about}"))


def _enrol() -> None:
    voices, state = visit().voices, st.session_state
    typed = " ".join(state.get("voice-name", "").split())
    name = free_name(typed or "Me", {*voices, *audio.SPEAKERS.values()})

    def enrol(files: list[Upload]) -> None:
        if len(voices) == MAX_VOICES:
            raise ValueError(f"The limit is {MAX_VOICES} voices. Remove one first.")
        cepstra = _cepstra(files)
        speakers.hold_out(cepstra)
        voices[name] = "".join(file.digest for file in files), cepstra
        state["voice-name"] = ""

    st.markdown("#### Enrol a voice", anchors=False)
    with st.container(horizontal=True):
        with st.container(width=220):
            store = partial(state.__setitem__, "voice-name")
            value = state.get("voice-name", "")
            synced(st.text_input, "voice", value, store, "Name", max_chars=24, placeholder=name)
            if typed and typed != name:
                st.warning(plain(f"{typed} is in use, so this voice will be {name}."))
        with st.container(width=360):
            uploads.receiver("enrol-microphone", enrol, st.audio_input, "Talk for ten seconds")
        with st.container(width=360):
            label = "Or upload their recordings"
            uploads.receiver(
                "enrol-files", enrol, st.file_uploader, label, accept_multiple_files=True
            )
    with st.container(horizontal=True):
        for voice in voices:
            remove = partial(voices.pop, voice, None)
            st.button(plain(f"Remove {voice}"), f"remove-{voice}", on_click=remove)
    caption("Enrolled voices are not saved: reloading or closing this page loses them.")


def free_name(wanted: str, taken: set[str]) -> str:
    """So that enrolling never replaces a voice, and never refuses a recording just made."""
    if wanted not in taken:
        return wanted
    return next(name for k in count(2) if (name := f"{wanted} {k}") not in taken)

import shutil
import subprocess

import numpy as np
import pytest
from scipy.linalg import solve_toeplitz

import vqviz
from vqviz.signals import audio, lpc
from vqviz.signals.resynthesis import resynthesise
from vqviz.studies import speakers

WORD = vqviz.read_audio(audio.bundled("it", "m"))[0]
CEPSTRA = vqviz.lpcc(WORD, 8000)


def test_cepstra_match_scipy_and_a_long_fft():
    emphasised = np.append(WORD[0], WORD[1:] - 0.97 * WORD[:-1])
    for k in (5, 20, 30):
        frame = emphasised[107 * k :][:160] * np.hamming(160)
        lags = np.correlate(frame, frame, "full")[159:173]
        response = np.fft.rfft(np.append(1, -solve_toeplitz(lags[:-1], lags[1:])), 2**14)
        assert CEPSTRA[k] == pytest.approx(
            2 * np.fft.irfft(-np.log(np.abs(response)))[1:14], abs=1e-9
        )


@pytest.mark.skipif(not shutil.which("sptk"), reason="needs SPTK")
def test_cepstra_match_sptk():
    data = (32768 * np.append(WORD[0], WORD[1:] - 0.97 * WORD[:-1])).astype("f4").tobytes()
    for step in (
        "frame -n -l 160 -p 107",
        "window -l 160 -w 1 -n 0",
        "lpc -l 160 -m 13",
        "lpc2c -m 13 -M 13",
    ):
        data = subprocess.run(
            ["sptk", *step.split()], input=data, capture_output=True, check=True
        ).stdout
    theirs = np.frombuffer(data, "f4").reshape(-1, 14)[: len(CEPSTRA), 1:]
    assert np.abs(CEPSTRA - theirs).max() < 1e-6


def test_silent_frames_are_dropped():
    padded = vqviz.lpcc(np.concatenate([np.zeros(107 * 40), WORD]), 8000)
    assert np.allclose(padded[1:], CEPSTRA)  # one frame straddles the start


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda: vqviz.lpcc(np.zeros(4000), 8000), "silent"),
        (lambda: vqviz.lpcc(WORD[:100], 8000), "too short"),
        (lambda: vqviz.lpcc([np.nan] * 500, 8000), "NaN"),
        (lambda: vqviz.lpcc(WORD, 0), "rate"),
    ],
)
def test_bad_sound_names_its_cause(read, cause):
    with pytest.raises(ValueError, match=cause):
        read()


def test_a_pure_tone_has_finite_cepstra():
    assert np.isfinite(vqviz.lpcc(np.sin(np.arange(2000)), 8000)).all()


def test_spectral_distortion_is_the_rms_gap_between_envelopes():
    gaps = lpc.envelopes(CEPSTRA[:9], 4001) - lpc.envelopes(CEPSTRA[9:18], 4001)
    rms = np.sqrt((gaps**2).mean(axis=1)).mean()
    assert lpc.spectral_distortion(CEPSTRA[:9], CEPSTRA[9:18]) == pytest.approx(rms, rel=0.01)


def test_resynthesis_takes_the_new_envelope_and_is_never_louder():
    analysis = lpc.analyse(WORD, 8000)
    inner = slice(160, len(WORD) - 270)
    assert np.allclose(resynthesise(analysis, CEPSTRA)[inner], WORD[inner])
    mean = np.tile(CEPSTRA.mean(axis=0), (len(CEPSTRA), 1))
    heard = vqviz.lpcc(resynthesise(analysis, mean), 8000)
    assert lpc.spectral_distortion(heard, mean) < lpc.spectral_distortion(CEPSTRA, mean) / 2
    for wild in (mean, 5 * np.random.RandomState(0).normal(size=CEPSTRA.shape)):
        sound = resynthesise(analysis, wild)
        assert np.abs(sound).max() <= np.abs(WORD).max() * (1 + 1e-12)
        assert sound @ sound <= WORD @ WORD * (1 + 1e-12)


def test_reference_files_work_or_are_too_short(reference):
    for path in reference.glob("formats/wav*/*.wav"):
        samples, rate = vqviz.read_audio(path)
        if len(samples) >= rate / 50:
            assert np.isfinite(vqviz.lpcc(samples, rate)).all()
        else:
            with pytest.raises(ValueError, match="too short"):
                vqviz.lpcc(samples, rate)


@pytest.mark.parametrize("method", ["fixed", "kim-kang"])
def test_reference_speakers_are_identified(reference, method):
    def recordings(folder):
        found = {}
        for path in sorted((reference / "speech" / folder).glob("*.wav")):
            found.setdefault(path.name.split("_")[1], []).append(
                vqviz.lpcc(*vqviz.read_audio(path))
            )
        return found

    result = speakers.identify(recordings("train"), recordings("test"), 64, method)
    assert result.confusion.sum() == 240
    assert result.confusion.trace() / result.confusion.sum() >= 0.98

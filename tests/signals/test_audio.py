import io
import wave

import av
import numpy as np
import pytest
from scipy.io import wavfile
from scipy.signal import resample_poly

import vqviz
from vqviz.signals import audio, lpc
from vqviz.signals.decoding import blocks_of, sample_count
from vqviz.signals.kinds import kind_of

WORD = vqviz.read_audio(audio.bundled("it", "m"))[0]
WHOLE_NUMBERS = np.rint(WORD * 32768).astype(np.int16)


class Pipe:
    """A writer cannot go back into it to state the length."""

    def __init__(self):
        self.file = io.BytesIO()
        self.write, self.getvalue = self.file.write, self.file.getvalue


def sound_file(samples, rate, container, codec, into=io.BytesIO, **options):
    channels = np.atleast_2d(samples.T).astype(np.float32, order="C")
    layout = "mono" if len(channels) == 1 else "stereo"
    with av.open(written := into(), "w", format=container) as file:
        stream = file.add_stream(codec, rate, layout=layout, options=options)
        frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
        frame.sample_rate, frame.pts = rate, 0
        file.mux(stream.encode(frame) + stream.encode(None))
    return written.getvalue()


@pytest.mark.parametrize(
    ("rate", "container", "codec", "allowance"),
    [
        (8000, "wav", "pcm_u8", 3),
        (8000, "wav", "pcm_mulaw", 1.5),
        (16000, "wav", "pcm_s32le", 1),
        (44100, "wav", "pcm_f32le", 1),
        (48000, "wav", "pcm_s24le", 1),
        (22050, "flac", "flac", 1),
        (48000, "ogg", "libopus", 2),
        (48000, "webm", "libopus", 2),
        (44100, "mp3", "libmp3lame", 2),
        (44100, "ipod", "aac", 2),  # m4a
    ],
)
def test_the_same_speech_gives_comparable_features(rate, container, codec, allowance):
    stereo = np.repeat(resample_poly(WORD, rate, 8000)[:, None], 2, axis=1)
    content = sound_file(stereo, rate, container, codec)
    found, clean = lpc.analyse(*vqviz.read_audio(content)), lpc.analyse(WORD, 8000)
    loud = np.argsort(clean.gains)[-15:]
    cepstra = found.cepstra[np.searchsorted(found.frames, loud)]
    assert lpc.spectral_distortion(cepstra, clean.cepstra[loud]) < allowance
    assert kind_of("recording", content) == "sound"


def sphere():
    fields = f"channel_count -i 1\nsample_count -i {len(WORD)}\nsample_rate -i 8000\n"
    header = f"NIST_1A\n   1024\n{fields}sample_n_bytes -i 2\nsample_byte_format -s2 10\nend_head\n"
    return header.encode().ljust(1024) + WHOLE_NUMBERS.astype(">i2").tobytes()


def cool_edit(normalised):
    header = f"SAMPLES:\t{len(WORD)}\r\nBITSPERSAMPLE:\t16\r\nCHANNELS:\t1\r\nSAMPLERATE:\t8000\r\n"
    flag, values = ("TRUE", WORD) if normalised else ("FALSE", WHOLE_NUMBERS)
    return (f"{header}NORMALIZED:\t{flag}\r\n" + "\r\n".join(map(str, values))).encode()


WAV = audio.wav_file(WORD)
FIELDS = [(4, 8), (16, 20), (20, 22), (22, 24), (24, 28), (28, 32), (32, 34), (34, 36), (40, 44)]


def big_endian_wav():
    header = bytearray(b"RIFX" + WAV[4:44])
    for start, end in FIELDS:
        header[start:end] = header[start:end][::-1]
    return bytes(header) + WHOLE_NUMBERS.astype(">i2").tobytes()


LOSSLESS = {
    "WAV whose data size is 0": WAV[:40] + bytes(4) + WAV[44:],
    "WAV from a pipe": sound_file(WORD, 8000, "wav", "pcm_s16le", Pipe),
    "WAV with a Windows title": WAV[:36]
    + b"LIST\x12\0\0\0INFOINAM\6\0\0\0Gr\xf6\xdfe\0"
    + WAV[36:],
    "big-endian WAV": big_endian_wav(),
    "streamed FLAC": sound_file(WORD, 8000, "flac", "flac", Pipe),
    "SPHERE": sphere(),
    "Cool Edit": cool_edit(normalised=False),
    "Cool Edit, normalised": cool_edit(normalised=True),
    "one channel inverted": sound_file(np.column_stack([WORD, -WORD]), 8000, "wav", "pcm_f32le"),
}


@pytest.mark.parametrize("name", LOSSLESS)
def test_the_same_samples_however_saved(name):
    samples, rate = vqviz.read_audio(LOSSLESS[name])
    assert (samples.tolist(), rate) == (WORD.tolist(), 8000)
    assert kind_of("recording.txt", LOSSLESS[name]) == "sound"


def test_two_different_channels_are_averaged():
    stereo = np.column_stack([WORD, WORD[::-1]])
    mixed, _ = vqviz.read_audio(sound_file(stereo, 8000, "wav", "pcm_f32le"))
    assert np.array_equal(mixed, stereo.mean(axis=1))


@pytest.mark.parametrize("loud_start", [True, False])
def test_a_variable_rate_mp3_from_a_pipe_is_read_whole_in_any_blocks(loud_start):
    sound = np.zeros(45 * 8000)
    sound[:40_000] = np.random.RandomState(0).uniform(-0.5, 0.5, 40_000)
    sound = sound if loud_start else sound[::-1]
    content = sound_file(sound, 8000, "mp3", "libmp3lame", Pipe, flags="+qscale")
    with av.open(io.BytesIO(content)) as file:
        assert abs(file.duration / av.time_base - 45) > 10  # the guess from the first frames
    samples, rate = vqviz.read_audio(content)
    assert len(samples) / rate == pytest.approx(45, abs=0.3)
    assert sample_count(content) == pytest.approx(len(samples), rel=0.01)
    assert np.array_equal(np.vstack([block for block, _ in blocks_of(content, 777)])[:, 0], samples)


@pytest.mark.parametrize(
    ("container", "codec"),
    [
        *[(container, "pcm_s16be") for container in ("aiff", "au", "caf")],
        *[("ogg", "libopus"), ("webm", "libopus"), ("mp3", "libmp3lame"), ("ipod", "aac")],
        *[("wav", "pcm_s16le"), ("flac", "flac")],
    ],
)
def test_a_truncated_recording_is_refused(container, codec):
    content = sound_file(np.tile(WORD, 3), 8000, container, codec)
    assert len(vqviz.read_audio(content)[0]) >= 3 * len(WORD)
    with pytest.raises(ValueError, match="truncated"):
        vqviz.read_audio(content[: len(content) * 6 // 10])


def test_bad_sound_names_its_cause(tmp_path):
    (tmp_path / "word.wav").write_bytes(WAV)
    wavfile.write(with_nan := io.BytesIO(), 8000, np.full(999, np.nan, np.float32))
    for content, cause in [
        (b"x,y\n1,2\n" * 9, "not a readable"),
        (f"ffconcat version 1.0\nfile {tmp_path / 'word.wav'}\n".encode(), "not a readable"),
        (audio.wav_file(np.zeros(1801), 1), "30 minutes"),
        (audio.wav_file(np.zeros(0)), "no samples"),
        (with_nan.getvalue(), "NaN"),
        (cool_edit(normalised=False)[:999], "truncated"),
    ]:
        with pytest.raises(ValueError, match=cause):
            vqviz.read_audio(content)


def test_a_written_wav_is_clipped_and_not_wrapped():
    with wave.open(io.BytesIO(audio.wav_file(np.array([-2, 0.5, 1])))) as file:
        assert np.frombuffer(file.readframes(3), np.int16).tolist() == [-32768, 16384, 32767]

"""`--sound`: the film keeps its length, whatever that of the sound."""

import os
import subprocess
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest
from pictures import decode
from scipy.io import wavfile

import conway

FILM = conway.Movie(conway.load("glider"), iterations=30, fps=10, theme="paper", cell=4)


def tone(name, seconds):
    wavfile.write(name, 8000, np.sin(np.arange(int(8000 * seconds)) / 3).astype("f4") / 2)


def loudness(name):
    """For each tenth of a second."""
    plain = ["-ac", "1", "-ar", "8000", "-f", "f32le", "-"]
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", name, *plain]
    samples = np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, "f4")
    return np.pad(samples, (0, 9))[: (len(samples) + 9) // 800 * 800].reshape(-1, 800).std(axis=1)


@pytest.mark.parametrize("name", ["f.mp4", "f.webm", "f.avi"])
def test_a_long_sound_fades_out_and_silence_follows_a_short_one(name):
    tone(sound := "-a 'b' %d \u017c.wav", 9)
    FILM.save(name, sound=sound)
    heard = loudness(name)
    assert (len(decode(name)[0]), len(heard)) == (30, 30)
    assert heard[-1] < heard[25] / 3 < heard[5] / 3
    tone(sound, 2.7)
    FILM.save(name, sound=sound)
    heard = loudness(name)
    assert (len(heard), heard[28] < 0.01, heard[25] > 0.9 * heard[5] > 0.2) == (30, True, True)
    assert sorted(os.listdir()) == [sound, name]  # noqa: PTH208


@pytest.mark.parametrize(
    ("words", "status", "problem"),
    [
        ("-o f.mp4 --sound none.wav", 1, "no such sound file"),
        ("-o f.mp4 --sound text.wav", 1, "holds no sound"),
        ("-o f.mp4 -o f.gif --sound s.wav", 2, "f.gif cannot hold a sound"),
    ],
)
def test_a_sound_that_will_not_do_is_refused_at_once(cli, words, status, problem):
    tone("s.wav", 1)
    Path("text.wav").write_text("la la la")
    assert problem in cli(f"movie glider -n 1000000 {words}", status=status).stderr

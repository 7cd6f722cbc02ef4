"""Sound in a video: the render is always the picture, and sets the length."""

import json
import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest
from support.flipbook import names

RATE = 48000
JOB = ["render", "torus", "--size", "32x24", "--frames", 15, "--fps", 30, "--quality", "draft"]  # half a second


def write_tone(path, seconds, channels=1):
    tone = 16000 * np.sin(np.arange(int(seconds * RATE)) * 2 * np.pi * 440 / RATE)
    with wave.open(path, "wb") as file:
        file.setparams((channels, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.repeat(tone, channels).astype("<i2").tobytes())


def check_video(path):
    """Returns how loud each tenth of a second is, where the tone is 1."""
    facts = json.loads(subprocess.check_output(["ffprobe", "-v", "error", "-count_packets", "-show_streams", "-show_format", "-of", "json", path]))
    picture, sound = facts["streams"]
    assert (picture["width"], picture["nb_read_packets"], sound["codec_type"]) == (32, "15", "audio")
    assert float(facts["format"]["duration"]) == pytest.approx(0.5, abs=0.03)  # sound comes in packets of some 20 ms
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-af", "pan=mono|c0=c0", "-ar", str(RATE), "-f", "s16le", "-"])
    samples = np.frombuffer(raw, "<i2")
    assert len(samples) / RATE == pytest.approx(0.5, abs=0.03)
    return [round(part.std() * 2**0.5 / 16000, 1) for part in np.array_split(samples[:RATE // 2], 5)]


@pytest.mark.parametrize("extension, seconds, loudness", [("mp4", 5, [1] * 5), ("webm", 0.2, [1, 1, 0, 0, 0]), ("mov", 0.1, [1, 0, 0, 0, 0])])
def test_a_long_track_is_cut_and_a_short_one_ends_in_silence(fb, extension, seconds, loudness):
    write_tone("-a: %d.wav", seconds, channels=2)
    fb.run(*JOB, "--audio", "./-a: %d.wav", "--out", f"a.{extension}")
    assert check_video(f"a.{extension}") == loudness


def test_a_clip_gives_only_its_sound(fb):
    write_tone("a.wav", 2)
    fb.shell("ffmpeg -v error -f lavfi -i testsrc=s=128x96:r=5:d=3 -i a.wav -c:v mjpeg clip.mov")
    for options, loudness in [(["--audio", "clip.mov", "--ffmpeg", "-af volume=0.5"], 0.5), (["--ffmpeg", "-i clip.mov"], 1),
                              (["--ffmpeg", "-i clip.mov -map 1:a -c:a copy"], 1),
                              (["--ffmpeg", "-i clip.mov -filter_complex [1:a]volume=0.3[quiet] -map 0:v -map [quiet]"], 0.3)]:
        fb.run(*JOB, *options, "--out", "a.mp4")
        assert check_video("a.mp4") == [loudness] * 5, options


def test_sound_that_will_not_do_is_refused_by_name(fb):
    write_tone("a.wav", 0.1)
    fb.picture("torus", "--size", "8x8")
    Path("notes.txt").write_text("no sound here")
    fb.refuses(*JOB, "--audio", "absent.wav", "--out", "v/a.mp4", saying="cannot read absent.wav")
    fb.refuses(*JOB, "--audio", "picture.png", "--out", "v/a.mp4", saying="picture.png has no sound")
    assert "notes.txt" in fb.refuses(*JOB, "--audio", "notes.txt", "--out", "v/a.mp4", saying="cannot make v/a.mp4")
    fb.refuses("render", "torus", "--audio", "a.wav", "--out", "v/a.gif", saying=".gif cannot hold --audio")
    fb.refuses("render", "torus", "--audio", "a.wav", "--out", "v/", saying="--audio needs a video")
    assert names("v") == []


def test_the_video_never_replaces_the_source_of_its_sound(fb):
    fb.shell("ffmpeg -v error -f lavfi -i sine=d=0.1 song.mp4; ln -s song.mp4 link.m4a")
    song = Path("song.mp4").read_bytes()
    for options in (["--audio", "song.mp4"], ["--audio", "link.m4a"], ["--ffmpeg", "-ss 0 -i ./song.mp4"], ["--ffmpeg", "-i file:link.m4a"]):
        fb.refuses(*JOB, *options, "--out", "song.mp4", saying=["song.mp4", "input"])
    assert Path("song.mp4").read_bytes() == song

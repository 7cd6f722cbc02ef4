"""Video and pipes, checked with the real ffmpeg and ffprobe."""

import json
import os
import pty
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.flipbook import names, write_scene

BARS = [0xFFFFFF, 0xFFFF00, 0x00FFFF, 0x00FF00, 0xFF00FF, 0xFF6400, 0x0000FF, 0x323232]
BAR_LEVELS = np.array([[bar >> 16, bar >> 8 & 255, bar & 255] for bar in BARS])


@pytest.fixture
def bars(fb):
    """Eight bars, over a strip whose grey tells the frame's number."""
    return write_scene(f"""fb_background(c, fb_gray(t.frame % 16 / 15.0f)); fb_camera_2d(c);
        for (int i = 0; i < 8; i++) {{
            fb_fill(c, fb_rgb((uint32_t[]){{ {', '.join(map(hex, BARS))} }}[i]));
            fb_rect(c, fb_width(c) * (i / 8.0f - 0.5f), -16, fb_width(c) / 8, 48);
        }}""", size=(256, 64))


def probe(path):
    output = subprocess.check_output(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json", Path(path).resolve()])
    return {**json.loads(output)["format"], **json.loads(output)["streams"][0]}


def decode_with_pillow(path):
    image = Image.open(path)
    return np.array([image.seek(i) or np.asarray(image.convert("RGBA")) for i in range(image.n_frames)], dtype=int)


def decode(path):
    if path.lower().endswith(".webp"):  # ffmpeg cannot read these when they are animated
        return decode_with_pillow(path)
    stream = probe(path)
    decoder = ["-c:v", "libvpx-vp9"] if stream["codec_name"] == "vp9" else []  # the built-in one drops alpha
    raw = subprocess.check_output(["ffmpeg", "-v", "error", *decoder, "-i", Path(path).resolve(), "-vsync", "0", "-sws_flags",
                                   "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgba", "-"])
    return np.frombuffer(raw, np.uint8).reshape(-1, stream["height"], stream["width"], 4).astype(int)


def check_bars(video, numbers):
    assert len(video) == len(numbers)
    columns = (np.arange(8) + 0.5) * video.shape[2] / 8
    assert abs(video[:, video.shape[1] // 3, columns.astype(int), :3] - BAR_LEVELS).max() <= 3
    assert abs(video[:, -4, 100, 1] - np.array(numbers) % 16 * 17).max() <= 3, "frames are in order"


@pytest.mark.parametrize("extension", ["mp4", "webm", "MOV", "gif", "webp", "apng"])
def test_frames_colours_and_rate_survive(fb, bars, extension):
    path = f"v/bars.{extension}"
    fb.run("render", bars, "--frames", 30, "--fps", "30000/1001", "--jobs", 3, "--out", path)
    assert names("v") == [f"bars.{extension}"]
    check_bars(decode(path), range(30))
    if extension in ("gif", "webp", "apng"):
        image = Image.open(path)
        delays = [image.seek(i) or image.load() and image.info["duration"] for i in range(30)]
        assert sum(delays) == pytest.approx(1001, abs={"gif": 10, "webp": 1, "apng": 1e-9}[extension])  # each one's unit, in ms
        assert image.info["loop"] == 0
    else:
        assert Fraction(probe(path)["r_frame_rate"]) == Fraction(30000, 1001)
    if extension in ("mp4", "webm", "MOV"):
        assert (probe(path)["color_space"], probe(path)["color_primaries"]) == ("bt709", "bt709")


def test_an_odd_size_gives_a_playable_mp4(fb, bars):
    fb.run("render", bars, "--size", "853x479", "--frames", 2, "--out", "odd.mp4")
    stream, video = probe("odd.mp4"), decode("odd.mp4")
    assert (stream["width"], stream["height"], stream["pix_fmt"]) == (854, 480, "yuv420p")
    check_bars(video, [0, 1])
    assert abs(video[0, 100, -1, :3] - BAR_LEVELS[-1]).max() <= 3, "no black line is added"


def test_a_gif_plays_at_50_and_has_its_own_palette(fb):
    job = ["render", "torus", "--size", "160x120", "--duration", 0.4]
    fb.run(*job, "--out", "a.gif")
    assert (probe("a.gif")["nb_read_frames"], float(probe("a.gif")["duration"])) == ("20", 0.4)
    assert abs(decode("a.gif")[0, ..., :3] - fb.picture(*job[1:])).mean() < 0.6
    fb.refuses(*job, "--fps", 60, "--out", "b.gif", saying="above 50 frames a second")


@pytest.mark.parametrize("extension", ["webm", "mov", "webp", "apng"])
def test_alpha_survives_where_the_format_has_it(fb, extension):
    scene = write_scene("fb_background(c, fb_gray(0)); fb_fill(c, fb_rgba(0xff640080)); fb_plane(c, 60 + t.frame, 60);")
    fb.run("render", scene, "--frames", 2, "--transparent", "--out", f"a.{extension}")
    video = decode(f"a.{extension}")
    assert abs(video[0, 50, 50] - [255, 100, 0, 128]).max() <= 3 and video[0, 2, 2, 3] == 0


def test_a_transparent_gif_keeps_nothing_of_the_frame_before(fb):
    scene = write_scene("""fb_background(c, fb_gray(0)); fb_camera_2d(c); fb_fill(c, fb_rgb(0xff6400));
        if (t.frame == 0 || t.frame == 2) fb_rect(c, -50, -50, 100, 100);
        else if (t.frame != 4) fb_rect(c, t.frame * 10 - 45, -10, 20, 20);""")
    fb.run("render", scene, "--frames", 6, "--transparent", "--out", "a.gif")
    expected = np.zeros((6, 100, 100), bool)
    expected[[0, 2]] = True
    for frame in (1, 3, 5):
        expected[frame, 40:60, 5 + 10 * frame:25 + 10 * frame] = True
    for video in (decode("a.gif"), decode_with_pillow("a.gif")):
        assert (video[..., 3] == 255 * expected).all() and (video[expected][:, :3] == [255, 100, 0]).all()


def test_alpha_is_refused_where_it_has_none(fb):
    fb.refuses("render", "arcs", "--transparent", "--out", "a.mp4", saying="cannot hold --transparent")


@pytest.mark.parametrize("extension", ["webp", "apng"])
def test_no_delay_is_so_short_that_a_browser_slows_it(fb, extension):
    scene = write_scene("fb_background(c, fb_gray(t.frame / 20.0f));", fields=".fps = 120, .duration = 0.2", size=(8, 8))
    fb.run("render", scene, "--out", f"a.{extension}")
    image = Image.open(f"a.{extension}")
    delays = [image.seek(i) or image.load() and image.info["duration"] for i in range(image.n_frames)]
    assert min(delays) >= 11 and sum(delays) == pytest.approx(200, abs=1)
    for fps in (91, 100, 120):
        fb.refuses("render", scene, "--fps", fps, "--out", f"b.{extension}", saying="above 90 frames a second")


def test_quality_and_further_arguments_reach_ffmpeg(fb, bars):
    sizes = []
    for quality in ("draft", "good", "best"):
        fb.run("render", "arcs", "--size", "160x120", "--frames", 5, "--quality", quality, "--out", "a.mp4")
        sizes.append(os.path.getsize("a.mp4"))
    assert sizes[0] < sizes[1] < sizes[2]
    fb.run("render", bars, "--frames", 6, "--out", "b.mp4", "--ffmpeg", "-f lavfi -i sine=d=0.1 -vf scale=512:128 -metadata 'title=$(a b)'")
    fb.shell("ffprobe -v error -show_entries format_tags=title:stream=codec_type -of csv b.mp4 >facts")
    assert Path("facts").read_text().split() == ["stream,video", "stream,audio", "format,$(a", "b)"]
    assert probe("b.mp4")["width"] == 512
    check_bars(decode("b.mp4"), range(6))


def test_what_ffmpeg_says_is_passed_on_and_is_no_failure(fb, bars):
    done = fb.run("render", bars, "--frames", 3, "--quiet", "--out", "a.mp4", "--ffmpeg", "-c:v libx265 -preset ultrafast -stats")
    assert "x265" in done.stderr and "frame=" in done.stderr and "\\x" not in done.stderr
    assert (probe("a.mp4")["codec_name"], probe("a.mp4")["nb_read_frames"]) == ("hevc", "3")


def fake_ffmpeg(script):
    os.mkdir("bin")
    Path("bin/ffmpeg").write_text(f"#!/bin/sh\nreal={shutil.which('ffmpeg')}\n{script}\n")
    os.chmod("bin/ffmpeg", 0o755)
    return {"PATH": f"{os.getcwd()}/bin:{os.environ['PATH']}"}


def test_a_missing_ffmpeg_or_encoder_fails_before_frame_0(fb):
    scene = write_scene('fb_background(c, fb_gray(0)); if (t.frame == 5) fb_fail("rendering began");')
    fb.run("render", scene, "--out", "compiled.png")
    job = ["render", scene, "--start", 5, "--out", "v/a.mp4"]
    fb.refuses(*job, env={"PATH": "/nonexistent"}, saying="install ffmpeg")
    assert "absent" in fb.refuses(*job, "--ffmpeg", "-c:v absent", saying="cannot make v/a.mp4")
    assert names("v") == []


@pytest.mark.parametrize("ending", ["kill -9 $$", "exit 0", "cat >/dev/null; exit 1", "cat >/dev/null; echo Error closing file: No space left on device >&2"])
def test_ffmpeg_failing_half_way_keeps_the_older_file(fb, ending):
    Path("a.mp4").write_text("older")
    env = fake_ffmpeg(f'case "$*" in *16x16*) exec $real "$@";; esac; head -c 99999 >&3; {ending}')
    fb.refuses("render", "torus", "--frames", 40, "--out", "a.mp4", env=env, saying=["cannot make a.mp4", "ffmpeg"])
    assert Path("a.mp4").read_text() == "older" and names(".") == ["a.mp4", "bin"]


@pytest.mark.parametrize("out, step", [("frames", 1), ("-a b/it's 100%d: #1 [é]*/", 1), ("x:y/100% [f]-####.png", 3)])
def test_the_suggested_command_makes_the_right_video(fb, bars, out, step):
    printed = fb.run("render", bars, "--frames", 5, "--start", 7, "--step", step, "--fps", 24, "--out", out).stdout
    fb.shell(printed.splitlines()[0].removeprefix("To make a video: ") + " -v error")
    check_bars(decode("scene.mp4"), range(7, 7 + 5 * step, step))
    assert probe("scene.mp4")["r_frame_rate"] == f"{24 // step}/1"


def test_the_suggested_command_keeps_transparency(fb):
    advice = fb.json("render", "torus", "--size", "16x16", "--frames", 2, "--transparent", "--out", "frames")["ffmpeg"]
    fb.shell(advice + " -v error")
    assert decode("torus.mov")[0, 0, 0, 3] == 0


def test_what_a_format_cannot_do_is_refused(fb):
    fb.refuses("render", "torus", "--size", "16384x2", "--out", "a.webp", saying="limited to 16383 pixels")
    fb.refuses("render", "torus", "--quality", "best", "--out", "a.gif", saying=".gif has no --quality")


def test_an_awkward_name_reaches_no_protocol_or_pattern(fb, bars):
    for name in ("-http:%03d #'\"日本.mp4", "pipe:1.gif"):
        fb.run("render", bars, "--frames", 2, "--out", name)
        check_bars(decode(name), [0, 1])


def test_the_stream_holds_the_frames_of_a_plain_run(fb):
    job = "flipbook render arcs -q --frames 9 --size 64x48 --jobs 4"
    fb.shell(f"{job} -o plain; {job} -o - --raw >raw; {job} -o - | ffmpeg -v error -f image2pipe -i - -f rawvideo -pix_fmt rgba piped")
    plain = b"".join(Image.open(f"plain/{name}").convert("RGBA").tobytes() for name in names("plain"))
    assert Path("raw").read_bytes() == Path("piped").read_bytes() == plain


def test_a_scenes_printing_stays_out_of_the_stream(fb):
    scene = write_scene('puts("hello"); fb_background(c, fb_gray(1));', top="#include <stdio.h>")
    done = fb.run("render", scene, "--frames", 2, "--out", "-", "--raw", errors=None)
    assert done.stdout == b"\xff" * 80000 and b"hello" in done.stderr


def test_the_stream_refuses_a_terminal_and_ends_quietly_on_a_closed_pipe(fb):
    fb.refuses("render", "arcs", "--out", "-", stdout=pty.openpty()[1], saying="terminal")
    endless = fb.start("render", "torus", "--frames", 10_000_000, "--out", "-", "--quiet")
    endless.stdout.read(100)
    endless.stdout.close()
    assert endless.wait(60) == 0 and endless.stderr.read() == b""

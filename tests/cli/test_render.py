"""render, list and info: the main job and its errors."""

import os
import pty
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image
from support.flipbook import MAP, SIX_SCENES, TINY, frames, names, pixels, write_scene


@pytest.mark.parametrize("job", [*SIX_SCENES, "flock", "silk", "woodcut", "torus --shutter 180 --samples 5"])
def test_pixels_do_not_depend_on_how_the_work_is_shared(fb, job):
    job = [*job.split(), "--size", "200x150", "--seed", 7]
    for folder, jobs in [("one", 1), ("two", 2), ("five", 5), ("again", 2)]:
        fb.run("render", *job, "--frames", 7, "--jobs", jobs, "--out", folder)
    assert frames("one") == frames("two") == frames("five") == frames("again")
    assert (fb.picture(*job, "--start", 5) == pixels("one/00005.png")).all()


@pytest.mark.parametrize("job", ["arcs", "ball --samples 8", "forks", "forks -D aperture=0.6", "forks --transparent -D aperture=0.2"])
def test_a_frame_in_uneven_bands_equals_the_whole_frame(fb, job):
    job = [*job.split(), "--size", "1111x1003"]
    assert (fb.picture(*job, "--jobs", 4) == fb.picture(*job, "--jobs", 1)).all()
    fb.run("render", *job, "--jobs", 4, "--out", "banded.png")
    assert Path("banded.png").read_bytes().count(b"IDAT") >= 5


def test_files_keep_their_true_numbers(fb):
    fb.run("render", "torus", *TINY, "--frames", 3, "--start", 8, "--step", 45, "--out", "a/b/shot-###.png")
    assert names("a/b") == ["shot-008.png", "shot-053.png", "shot-098.png"]


def test_the_default_is_one_loop_or_120_frames_into_out(fb):
    fb.run("render", "torus", *TINY, "--fps", 2)
    fb.run("render", "arcs", *TINY, "-D", "rings=1")
    assert (len(names("out/torus")), len(names("out/arcs"))) == (12, 120)


def test_time_is_the_frame_over_the_rate(fb):
    assert (fb.picture("arcs", *TINY, "--fps", 24, "--start", 12) == fb.picture("arcs", *TINY, "--start", 30)).all()


def test_a_frame_is_rgb_and_marked_srgb(fb):
    fb.picture("arcs", *TINY)
    image = Image.open("picture.png")
    assert image.mode == "RGB" and image.info["srgb"] == 0


@pytest.mark.parametrize("job", [
    "arcs --seed 18446744073709551615 --fps 30000/1001 --orbit -20,10 --zoom 1.3 -D rings=9 --transparent",
    "torus --duration 2.5 --samples 6 --shutter 90 --lens exact -D first=Ruby -D aperture=0.3",
])
def test_info_prints_the_command_that_makes_a_frame_again(fb, job):
    fb.run("render", *job.split(), *TINY, "--start", 11, "--frames", 1, "--out", "first")
    fb.shell(fb.run("info", "first/00011.png").stdout)
    assert Path(f"{job.split()[0]}-00011.png").read_bytes() == Path("first/00011.png").read_bytes()


def test_a_frame_tells_nothing_of_where_it_was_made(fb):
    fb.run("render", Path(write_scene("fb_background(c, fb_gray(1));", path="sub/scene.c")).resolve(), "--out", "a.png")
    fb.run("render", "sphere", *TINY, "-D", f"texture={MAP}", "--out", "b.png")
    assert fb.json("info", "a.png")["scene"] == "sub/scene.c"
    assert fb.json("info", "b.png")["options"]["set"] == ["texture=map.png"]


def with_recipe(path, text):
    chunk = b"tEXtflipbook:recipe\0" + text
    Image.new("RGB", (1, 1)).save(path)
    png = Path(path).read_bytes()
    Path(path).write_bytes(png[:33] + struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + png[33:])


def test_a_strangers_recipe_stays_text(fb):
    with_recipe("odd.png", b"format=1\nscene=-x $(touch made) '%0A%1B[2J\nset=a=`touch made`;touch made\n")
    command = fb.run("info", "odd.png").stdout
    assert command.count("\n") == 1 and "\033" not in command
    fb.shell('flipbook() { printf "%s\\0" "$@" >words; }; ' + command)
    assert Path("words").read_text().split("\0")[:2] == ["render", "./-x $(touch made) '\n\033[2J"] and not Path("made").exists()
    with_recipe("odd.png", b"format=1\nscene=a\n\033[2J=1\n")
    assert "\033" not in fb.refuses("info", "odd.png", saying="odd.png: its recipe is damaged")


def test_a_log_gets_a_few_plain_lines_and_the_last_says_where(fb):
    done = fb.run("render", "torus", *TINY, "--frames", 300, "--out", "here")
    assert done.stdout.splitlines()[-1].startswith("Rendered 300 frames") and done.stdout.endswith(" to here/\n")
    assert 1 <= len(done.stderr.splitlines()) <= 4 and not set("\r\033") & set(done.stderr)
    quiet = fb.run("render", "torus", *TINY, "--frames", 2, "--quiet")
    assert quiet.stdout == quiet.stderr == ""


def test_a_terminal_gets_a_bar_with_rate_and_time_left(fb):
    scene = write_scene("usleep(20000); fb_background(c, fb_gray(0));", top="#include <unistd.h>")
    ours, theirs = pty.openpty()
    fb.env["TERM"] = "xterm"
    assert fb.start("render", scene, "--frames", 12, "--jobs", 1, stderr=theirs).wait() == 0
    shown = os.read(ours, 65536).decode()
    assert "\r[#" in shown and "/12 frames" in shown and "/s" in shown and " left" in shown and shown.endswith("\r\033[K")


def test_json_and_stats(fb):
    result = fb.json("render", "torus", *TINY, "--frames", 4, "--seed", 2**64 - 1, "--stats")
    assert (result["drawn"], result["width"], result["seed"], result["out"]) == (4, 64, str(2**64 - 1), "out/torus/")
    assert result["stats"]["per_frame"]["shapes"] == 2 and result["stats"]["ms_per_frame"]["raster"] > 0
    assert "raster" in fb.run("render", "torus", *TINY, "--out", "a.png", "--stats").stdout


def test_list_info_help_and_version(fb):
    assert set(SIX_SCENES) <= {scene["name"] for scene in fb.json("list")}
    assert "depth=5" in fb.run("info", "ball").stdout and "1..10" in fb.run("info", "ball").stdout
    materials = next(p for p in fb.json("info", "torus")["parameters"] if p["name"] == "first")
    assert materials["default"] == "gold" and len(materials["range"].split(", ")) == 24
    for command in ("render", "sheet", "compare", "test", "list", "info", "new"):
        assert command in fb.run("--help").stdout and "--json" in fb.run(command, "--help").stdout
    assert "llvmpipe" in fb.run("--version").stdout


@pytest.mark.parametrize("arguments, words", [
    ("rendre arcs", "did you mean 'render'?"),
    ("render", "needs SCENE"),
    ("render arcs torus", "did not expect 'torus'"),
    ("render arcs loop.mp4", "write --out before it"),
    ("mine.c", "write `flipbook render` before it"),
    ("render arcs --time 2", "choose from --seed"),
    ("render acrs", "did you mean 'arcs'?"),
    ("render arcs.py", "ends in .c, .frag or .glsl"),
    ("render missing.c", "missing.c: No such file"),
    ("render arcs --frame 3", "did you mean '--frames'?"),
    ("render arcs -D ring=3", "did you mean 'rings'?"),
    ("render ball -D depth=40", "ball: depth=40 is outside 1..10"),
    ("render torus -D first=gould", "did you mean 'gold'?"),
    ("render arcs --frames 1O", "--frames 1O is not a whole number"),
    ("render arcs --frames 0", "outside 1..10000000"),
    ("render arcs --seed -1", "--seed -1"),
    ("render arcs --samples 1025", "outside 1..1024"),
    ("render arcs --size 32769x1", "outside 1..32768"),
    ("render arcs --zoom 0", "--zoom 0 is outside"),
    ("render arcs --shard 3/2", "3 is outside 1..2"),
    ("render arcs --shutter 90 --samples 1", "--samples above 1"),
    ("render arcs --frames 2 --out a.png", "a.png is one file"),
    ("render arcs --out a.jpg", ".jpg is not a kind of file"),
    ("render arcs --raw", "--raw needs --out -"),
    ("render arcs --resume --out a.mp4", "--resume needs PNG files"),
    ("render arcs --start 99999 --frames 2", "'out/arcs/######.png'"),
    ("render arcs --frames 11 --out f%d.png", "'f##.png'"),
    ("render arcs --out /proc/version/frames", "/proc/version/frames"),
    ("render arcs --out /proc/", "cannot write /proc/00000.png"),
    ("render silk --size 20000x20000", "past the limit of 4 GiB"),
    ("render woodcut --size 10x9000", "limited to 8192"),
    (f"info {MAP.with_name('none.png')}", "No such file"),
])
def test_a_mistake_gets_one_clear_line_and_writes_nothing(fb, arguments, words):
    assert fb.refuses(*arguments.split(), saying=words).count("\n") == 1
    assert names(".") == []


def test_a_scenes_file_is_suggested_if_its_extension_was_left_out(fb):
    for name in ("mine.png", "mine.old.c", "mine.frag"):
        Path(name).touch()
    fb.refuses("render", "mine", saying="did you mean 'mine.frag'?")
    Path("models").mkdir()
    fb.refuses("render", "models", saying="models is not a scene")


def test_sheets_show_time_or_seeds(fb):
    thumbnail = ["--size", "100x60", "--samples", 4]
    assert fb.json("sheet", "torus", *thumbnail, "--frames", 6, "--columns", 3, "--out", "time.png")["thumbnails"] == 6
    fb.run("sheet", "arcs", *thumbnail, "--seeds", "5..10", "--start", 9, "--columns", 3, "--out", "seeds.png")
    for sheet, fifth in [("time.png", ["torus", "--start", 240]), ("seeds.png", ["arcs", "--seed", 9, "--start", 9])]:
        picture = pixels(sheet)
        assert (picture[106:166, 124:224] == fb.picture(*fifth, *thumbnail)).all()
        labels = picture[167:188, 12:112], picture[167:188, 124:224]
        assert labels[0].max() > 200 and (labels[0] != labels[1]).any()
    fb.refuses("sheet", "arcs", "--seeds", "9..1", saying="must run upward")
    fb.refuses("sheet", "arcs", "--size", "4k", "--frames", 500, saying="past the limit")

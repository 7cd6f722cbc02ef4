"""Where files go, and what they are like to the rest of the system."""

import os
import struct
from pathlib import Path

from PIL import Image, PngImagePlugin
from support.flipbook import TINY, names, pixels


def test_a_frame_has_the_permissions_that_the_umask_allows(fb):
    fb.run("render", "torus", *TINY, "--out", "a.png", umask=0o002)
    assert os.stat("a.png").st_mode & 0o777 == 0o664


def test_a_folder_is_a_folder_whatever_its_name(fb):
    for name in ("shots.new", "a.mp4"):
        os.mkdir(name)
    fb.run("render", "torus", *TINY, "--frames", 1, "--out", "shots.new")
    assert names("shots.new") == ["00000.png"]
    fb.refuses("render", "torus", *TINY, "--out", "a.mp4", saying="a.mp4: it is a folder")


def test_a_recipe_is_found_behind_a_long_header(fb):
    fb.run("render", "torus", *TINY, "--frames", 1, "--out", "frames")
    frame, texts = Image.open("frames/00000.png"), PngImagePlugin.PngInfo()
    for keyword, text in {"Comment": "x" * 100_000, **frame.text}.items():
        texts.add_text(keyword, text)
    frame.save("frames/00001.png", pnginfo=texts)
    assert fb.json("info", "frames/00001.png")["scene"] == "torus"
    fb.run("render", "arcs", *TINY, "--frames", 1, "--out", "frames", "--clean")
    assert names("frames") == ["00000.png"]


def test_no_chunk_is_larger_than_libpng_reads_by_default(fb):
    Path("noise.frag").write_text("""void mainImage(out vec4 color, vec2 at) {
        uint n = (uint(at.x) + 4096u * uint(at.y)) * 2654435761u; n = (n ^ n >> 15) * 2246822519u; n ^= n >> 13;
        color = vec4(uvec3(n, n >> 8, n >> 16) & 255u, 255) / 255.0; }""")
    fb.run("render", "noise.frag", "--size", "1800x1600", "--jobs", 1, "--out", "a.png")
    png, at = Path("a.png").read_bytes(), 8
    assert len(png) > 8_000_000 and pixels("a.png").std() > 70
    while at < len(png):
        size, = struct.unpack_from(">I", png, at)
        assert size < 8_000_000
        at += 12 + size

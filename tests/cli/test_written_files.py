"""Where files go, and what they are like to the rest of the system."""

import os

from PIL import Image, PngImagePlugin
from support.flipbook import TINY, names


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

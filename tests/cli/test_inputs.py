"""No output replaces one of the run's inputs, by any link or spelling."""

import os
import shutil
from pathlib import Path

from support.flipbook import MAP, names, write_scene

REFUSAL = "is one of this run's inputs"


def write_loader(load, **scene):
    return write_scene("fb_background(c, fb_gray(0));", top=f"#include <stdio.h>\nstatic const char *image; static void setup(FbRandom *r) {{ {load} }}",
                       fields='.setup = setup, .params = { FB_PARAM(image, "") }', size=(8, 8), **scene)


def test_every_spelling_and_every_writer_is_refused(fb):
    shutil.copy(MAP, "photo.png")
    os.symlink(".", "here")
    os.symlink("photo.png", "soft.png")
    for name in ("hard.png", "hard.gif", "hard.mp4"):
        os.link("photo.png", name)
    scene = write_loader('fb_load_texture("soft.png");')
    for out in ("photo.png", os.path.abspath("photo.png"), "here/photo.png", "new/../photo.png", "soft.png", "hard.png", "hard.gif", "hard.mp4"):
        fb.refuses("render", scene, "--out", out, saying=f"{out} {REFUSAL}")
    for options in ([], ["--seeds", "1..2"]):
        fb.refuses("sheet", scene, "--out", "photo.png", *options, saying=REFUSAL)
    with open("photo.png", "ab") as photo:
        fb.refuses("render", scene, "--out", "-", stdout=photo, saying=f"standard output {REFUSAL}")
    assert Path("soft.png").is_symlink() and os.stat("photo.png").st_nlink == 4 and Path("photo.png").read_bytes() == MAP.read_bytes()


def test_every_kind_of_input_is_kept(fb):
    shutil.copy(MAP, "photo.png")
    Path("words.png").write_text("words")
    Path("header.png").write_text("// text\n")
    Path("look.frag").write_text("void mainImage(out vec4 c, vec2 at) { c = texture(iChannel0, at); }")
    scene = write_loader('fb_load_text("words.png"); fopen("opened.png", "r");\n#include "header.png"\n')
    for link, source in [("opened.png", "words.png"), ("scene.png", scene), ("look.png", "look.frag")]:
        (shutil.copy if link == "opened.png" else os.link)(source, link)
    for out in ("words.png", "opened.png", "header.png", "scene.png", "photo.png"):
        fb.refuses("render", scene, "-D", "image=photo.png", "--out", out, saying=REFUSAL)
    for out in ("photo.png", "look.png"):
        fb.refuses("render", "look.frag", "--texture", "0=photo.png", "--out", out, saying=REFUSAL)


def test_an_earlier_frame_that_is_loaded_is_neither_replaced_nor_cleaned_away(fb):
    fb.run("render", "arcs", "--size", "8x8", "--frames", 6, "--out", "f")
    before = {name: Path("f", name).read_bytes() for name in names("f")}
    scene = write_loader("fb_load_texture(image);")
    for frames in (6, 2):
        fb.refuses("render", scene, "-D", "image=f/00004.png", "--frames", frames, "--out", "f", "--clean", saying=f"f/00004.png {REFUSAL}")
    assert {name: Path("f", name).read_bytes() for name in names("f")} == before

"""--bits, --size on paper, --fit, a long --shutter and the cameras of --json, each against its formula."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.flipbook import light, pixels, write_scene
from support.png16 import read16

FLAT = "fb_camera_2d(c);"


def extent(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize("size, dpi, expected", [
    ("a5", 100, (583, 827)), ("A3-Landscape", 20, (331, 234)), ("letter", 10, (85, 110)),
    ("500x700mm", 10, (197, 276)), ("8x10in", 12.5, (100, 125)), ("1x2cm", None, (118, 236)), ("30x20", 72, (30, 20)),
])
def test_paper_sizes_come_with_their_density(fb, size, dpi, expected):
    fb.run("render", "torus", "--size", size, *(["--dpi", dpi] if dpi else []), "--out", "paper.png")
    image = Image.open("paper.png")
    assert image.size == expected
    assert image.info["dpi"] == pytest.approx((dpi or 300,) * 2, abs=0.02)


@pytest.mark.parametrize("arguments, words", [
    ("--size a0 --dpi 1200", "39732x56173 pixels"), ("--size a4-sideways", "a3-landscape"), ("--size 0x5cm", "0x5cm"),
    ("--bits 12", "not 8 or 16"), ("--bits 16 --out film.mp4", "needs PNGs"), ("--fit stretch", "contain"),
])
def test_mistakes_are_named(fb, arguments, words):
    fb.refuses("render", "torus", *arguments.split(), saying=words)


@pytest.mark.parametrize("camera", [FLAT, ""])
def test_fit_scales_the_scenes_own_frame_about_the_middle(fb, camera):
    scene = write_scene(f"fb_background(c, fb_gray(0)); {camera} fb_rect(c, -fb_width(c) / 8, -10, fb_width(c) / 4, 30);", size=(160, 80))
    for fit, expected in [("height", (30, 40, 50, 100)), ("contain", (30, 70, 50, 85)), ("cover", (0, 40, 80, 100))]:
        assert extent(fb.picture(scene, "--size", "80x160", "--fit", fit)[..., 0] > 127) == expected


def test_a_shutter_above_360_smears_over_several_frames_and_wraps_the_loop(fb):
    # A bar 10 wide moves 10 a frame. Over four frames it covers each pixel of its path for a quarter of the time.
    moving = FLAT + "fb_rect(c, -40 + 80 * t.phase, -50, 10, 100);"
    arguments = ["--shutter", 1440, "--samples", 256, "--fps", 8, "--duration", 1]
    row = light(fb.draw(moving, *arguments)[50, :, 0])
    assert row[21:49] == pytest.approx(0.25, abs=0.02) and row[61:].max() == 0
    row = light(fb.draw(moving, *arguments, "--start", 6)[50, :, 0])
    assert row[21:29] == pytest.approx(0.25, abs=0.02) and row[81:89] == pytest.approx(0.25, abs=0.02)


def test_sixteen_bits_survive_shaders_film_and_bands(fb):
    Path("ramp.frag").write_text("void main() { gl_FragColor = vec4(vec3(0.3 + 1e-4 * floor(gl_FragCoord.x), 0.001, 0.9), 0.5); }")
    expected = np.stack(np.broadcast_arrays(0.3 + 1e-4 * np.arange(600), 0.001, 0.9, 0.5), -1) * 65535
    for arguments in [[], ["--transparent"], ["--shutter", 180, "--samples", 6, "--jobs", 2, "--compression", "small"]]:
        fb.run("render", "ramp.frag", "--size", "600x600", "--bits", 16, *arguments, "--out", "deep.png")
        deep = read16("deep.png")
        assert np.abs(deep - expected[:, : deep.shape[2]]).max() < 2.5
        assert deep.shape == (600, 600, 4 if "--transparent" in arguments else 3)


def test_the_deep_lens_agrees_with_the_quick_one(fb):
    arguments = ["torus", "--size", "200x150", "-D", "aperture=1.5", "-D", "focus=12"]
    quick = fb.picture(*arguments)
    fb.run("render", *arguments, "--bits", 16, "--out", "deep.png")
    deep = read16("deep.png")
    assert np.abs(deep / 257 - quick).max() <= 2
    assert len(np.unique(deep)) > 5000


def test_cameras_put_a_point_where_it_is_drawn(fb):
    scene = write_scene(
        "fb_background(c, fb_gray(0)); fb_camera(c, (FbCamera){ .eye = { 3 + t.frame, 2, 9 }, .height = t.frame == 4 ? 9 : 0 });"
        "fb_translate(c, 1, 1.5f, -1); fb_sphere(c, 0.3f);")
    arguments = ["render", scene, "--size", "120x160", "--fit", "contain", "--orbit", "10,5", "--step", 2, "--out", "frames"]
    cameras = fb.json(*arguments, "--frames", 3)["cameras"]
    assert [camera["frame"] for camera in cameras] == [0, 2, 4]
    for camera in cameras:
        clip = np.array(camera["projection"]) @ np.array(camera["view"]) @ [1, 1.5, -1, 1]
        weights = pixels(f"frames/{camera['frame']:05}.png")[..., 0]
        centre = [np.average(axis + 0.5, weights=weights) for axis in np.indices(weights.shape)]
        assert centre == pytest.approx([80 * (1 - clip[1] / clip[3]), 60 * (1 + clip[0] / clip[3])], abs=0.25)
        assert -1 < clip[2] / clip[3] < 1
    assert fb.json(*arguments, "--frames", 4, "--resume")["cameras"][:3] == cameras

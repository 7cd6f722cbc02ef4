"""Layers, masks and filters, each against its formula."""

import math

import numpy as np
import pytest
from support.docs import code_blocks
from support.flipbook import ROOT, frames, write_scene
from support.png16 import read16

FLAT = "fb_camera_2d(c);"
COVER = "fb_rect(c, -500, -500, 1000, 1000);"
erf = np.vectorize(math.erf)


def blurred(length, start, end, sigma):
    """By pixel, a span blurred by a Gaussian that has no weight outside the picture."""
    at = (np.arange(length) + 0.5) / (sigma * 2**0.5)
    share = lambda a, b: erf(b / (sigma * 2**0.5) - at) - erf(a / (sigma * 2**0.5) - at)
    return share(start, end) / share(0, length)


def box(left, top, right, bottom, sigma, size=100):
    return np.outer(blurred(size, top, bottom, sigma), blurred(size, left, right, sigma))


# The W3C's Compositing and Blending Level 1, section 10.
def lum(c):
    return c @ [0.3, 0.59, 0.11]


def set_lum(c, value):
    c = c + value - lum(c)
    low, high = c.min(), c.max()
    if low < 0:
        c = value + (c - value) * value / (value - low)
    return value + (c - value) * (1 - value) / (high - value) if high > 1 else c


def set_sat(c, like):
    return (c - c.min()) * np.ptp(like) / np.ptp(c)


def hard_light(b, s):
    return np.where(s <= 0.5, b * 2 * s, b + (2 * s - 1) - b * (2 * s - 1))


MODES = {
    "NORMAL": lambda b, s: s,
    "MULTIPLY": lambda b, s: b * s,
    "SCREEN": lambda b, s: b + s - b * s,
    "OVERLAY": lambda b, s: hard_light(s, b),
    "DARKEN": np.minimum,
    "LIGHTEN": np.maximum,
    "COLOR_DODGE": lambda b, s: np.minimum(1, b / (1 - s)),
    "COLOR_BURN": lambda b, s: 1 - np.minimum(1, (1 - b) / s),
    "HARD_LIGHT": hard_light,
    "SOFT_LIGHT": lambda b, s: np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b),
                                        b + (2 * s - 1) * (np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, b**0.5) - b)),
    "DIFFERENCE": lambda b, s: abs(b - s),
    "EXCLUSION": lambda b, s: b + s - 2 * b * s,
    "HUE": lambda b, s: set_lum(set_sat(s, b), lum(b)),
    "SATURATION": lambda b, s: set_lum(set_sat(b, s), lum(b)),
    "COLOR": lambda b, s: set_lum(s, lum(b)),
    "LUMINOSITY": lambda b, s: set_lum(b, lum(s)),
    "ADD": None,
    "ERASE": None,
}


def test_every_blend_mode_follows_the_standard(fb):
    random = np.random.default_rng(1)
    bases, sources = random.integers(10, 246, (2, 10, 4)) / 255
    bases[:5, 3] = sources[:2, 3] = 1
    rows = lambda colors: "".join(f"fb_fill(c, (FbColor){{ {', '.join(map(str, color))} }}); fb_rect(c, x, {40 - 10 * i}, w, 10);" for i, color in enumerate(colors))
    code = FLAT + "float x = -50, w = 100;" + rows(bases) + "w = 5;"
    for mode in MODES:
        code += f"fb_layer_begin(c); fb_layer_blend(c, FB_LAYER_{mode}); fb_layer_opacity(c, 0.8f); {rows(sources)} fb_layer_end(c); x += 5;"
    picture = fb.draw(code, "--transparent")
    for column, (mode, mix) in enumerate(MODES.items()):
        for row, (base, source) in enumerate(zip(bases, sources)):
            (b, ab), (s, a) = (base[:3], base[3]), (source[:3], 0.8 * source[3])
            if mix:
                expected = [*(a * ((1 - ab) * s + ab * mix(b, s)) + (1 - a) * ab * b), a + ab - a * ab]
            else:
                expected = np.minimum(1, [*(a * s + ab * b), a + ab]) if mode == "ADD" else (1 - a) * np.array([*(ab * b), ab])
            got = picture[10 * row + 5, 5 * column + 2] / 255
            assert [*(got[:3] * got[3]), got[3]] == pytest.approx(expected, abs=2 / 255), (mode, row)


def test_a_layer_fades_as_a_whole_and_keeps_its_state_to_itself(fb):
    picture = fb.draw(FLAT + """
        fb_fill(c, fb_rgb(0xff0000));
        fb_layer_begin(c);
        fb_layer_opacity(c, 0.5f);
        fb_camera(c, (FbCamera){ .eye = { 0, 0, 10 }, .height = 10 });
        fb_translate(c, 0, 2, 0);
        fb_rect(c, -4, 0, 5, 2);
        fb_fill(c, fb_rgb(0x00ff00));
        fb_rect(c, -1, 0, 5, 2);
        fb_layer_end(c);
        fb_rect(c, -40, -30, 10, 55);""")
    expected = np.zeros((100, 100, 3))
    expected[10:30, 10:40, 0] = expected[10:30, 40:90, 1] = 127.5
    expected[25:80, 10:20, 0] = 255
    assert np.abs(picture - expected).max() <= 0.5


def test_erasing_shows_the_background(fb):
    scene = write_scene("fb_background(c, fb_rgb(0x204060));" + FLAT + COVER + """fb_layer_begin(c); fb_layer_blend(c, FB_LAYER_ERASE);
                        fb_rect(c, 0, -50, 50, 100); fb_layer_end(c); fb_rect(c, 40, -50, 10, 100);""")
    assert fb.picture(scene)[50, [25, 75, 95]].tolist() == [[255, 255, 255], [32, 64, 96], [255, 255, 255]]


def test_masks(fb):
    code = FLAT
    for i, kind in enumerate(["INSIDE", "OUTSIDE", "LUMINANCE"]):
        code += f"""fb_layer_begin(c);
            fb_mask_begin(c, FB_MASK_{kind}); fb_fill(c, fb_rgba(0x00ff00cc)); fb_rect(c, -20, -99, 40, 200); fb_blur(c, 5); fb_mask_end(c);
            fb_rect(c, -50, {20 - 30 * i}, 100, 30); fb_layer_end(c);"""
    picture, mask = fb.draw(code)[..., 0], 0.8 * blurred(100, 30, 70, 5)
    for row, expected in [(15, mask), (45, 1 - mask), (75, 0.7152 * mask)]:
        assert np.abs(picture[row] - 255 * expected).max() < 2


def test_a_blur_scales_with_the_size_and_spares_what_follows(fb):
    code = FLAT + "fb_rect(c, -50, -20, 60, 50); fb_blur(c, 4); fb_rect(c, 30, 30, 10, 10);"
    for scale in [1, 3]:
        expected = 255 * box(0, 20 * scale, 60 * scale, 70 * scale, 4 * scale, 100 * scale)
        expected[10 * scale : 20 * scale, 80 * scale : 90 * scale] = 255
        assert np.abs(fb.draw(code, "--size", f"{100 * scale}x{100 * scale}")[..., 1] - expected).max() < 2


def test_a_drop_shadow_lies_behind_its_shape(fb):
    picture = fb.draw(FLAT + COVER + """fb_layer_begin(c); fb_fill(c, fb_rgb(0xff0000)); fb_rect(c, -20, -10, 30, 30);
                      fb_drop_shadow(c, 12, 7, 3, fb_rgba(0x0000ff99)); fb_layer_end(c);""")
    shade = 0.6 * box(42, 37, 72, 67, 3)
    expected = 255 * np.stack([1 - shade, 1 - shade, np.ones_like(shade)], -1)
    expected[30:60, 30:60] = 255, 0, 0
    assert np.abs(picture - expected).max() < 1.5


def test_bloom_adds_only_what_is_bright(fb):
    picture = fb.draw(FLAT + """fb_fill(c, fb_gray(0.4f)); fb_rect(c, -50, -50, 30, 100);
                      fb_fill(c, fb_rgb(0xcc3300)); fb_rect(c, -10, -10, 20, 20); fb_bloom(c, 9, 0.6f, 1.5f);""")
    expected = np.zeros((100, 100, 3))
    expected[:, :30], expected[40:60, 40:60] = 102, (204, 51, 0)
    glow = (box(40, 40, 60, 60, 9) + box(40, 40, 60, 60, 3)) / 2
    expected += 1.5 * 0.5 * glow[..., None] * (204, 51, 0)
    assert np.abs(picture - np.minimum(expected, 255)).max() < 1.5


def test_a_layer_as_a_texture_is_upright_and_as_sharp_as_the_output(fb):
    picture = fb.draw("""
        fb_translate(c, 7, 7, 0);
        fb_texture_begin(c, 40, 20);
        fb_background(c, fb_rgba(0x0000ff80));
        fb_camera_2d(c);
        fb_fill(c, fb_rgb(0xff0000));
        fb_rect(c, -fb_width(c) / 2, 0, 10.5f, fb_height(c) / 2);
        FbTexture card = fb_texture_end(c);
        fb_camera_2d(c);
        fb_texture(c, card);
        fb_rect(c, -27, -17, 40, 20);""", "--size", "200x200")
    expected = np.zeros((200, 200, 3))
    expected[80:120, 60:140], expected[80:100, 60:81] = (0, 0, 128), (255, 0, 0)
    assert np.abs(picture - expected).max() <= 1


TRAILS = FLAT + """fb_layer_begin(c); fb_rect(c, -50 + 10 * t.frame, -50, 10, 100); fb_trails(c, 0.25f);
                   fb_fill(c, fb_rgb(0xff0000)); fb_rect(c, -50, 40 - 10 * t.frame, 100, 10); fb_layer_end(c);"""


@pytest.mark.parametrize("arguments", [[], ["--shutter", 180, "--samples", 3], ["--samples", 8]])
def test_trails_in_a_layer_fade_and_what_follows_leaves_none(fb, arguments):
    picture = fb.draw(TRAILS, "--start", 6, *arguments)
    expected = np.zeros((100, 100, 3))
    expected[:, :70] = 255 * np.repeat(0.75 ** np.arange(6, -1, -1), 10)[:, None]
    expected[60:70] = 255, 0, 0
    assert np.abs(picture - expected).max() <= 1


def test_a_layer_that_opens_while_the_shutter_does_shows_for_its_share_of_the_time(fb):
    picture = fb.draw(FLAT + "if (t.since_step * 60 > 0.75) { fb_layer_begin(c);" + COVER + "fb_blur(c, 2); fb_layer_end(c); }", "--shutter", 360, "--samples", 8)
    assert (picture == 137).all()  # a quarter of the light


BUSY = """
    fb_background(c, fb_rgb(0x203040));
    fb_camera(c, (FbCamera){ .eye = { 0, 40, 300 }, .aperture = 20, .focus = 200 });
    fb_lights(c);
    fb_box(c, 60, 250, 60);
    fb_layer_begin(c);
    fb_camera_2d(c);
    fb_circle(c, 9 * t.frame - 20, 37 * t.frame - 100, 15);
    fb_trails(c, 0.1f);
    fb_bloom(c, 6 * t.frame, 0.2f, t.frame % 3);
    fb_drop_shadow(c, 5, -70, 2, fb_gray(0));
    fb_layer_end(c);
    fb_blur(c, t.frame % 2);"""


def test_workers_that_share_trails_give_the_same_pixels_as_one(fb):
    scene = write_scene(BUSY, size=(120, 330))
    for jobs in [1, 2, 5]:
        fb.run("render", scene, "--start", 1, "--step", 2, "--frames", 4, "--jobs", jobs, "--out", f"by{jobs}")
    assert frames("by1") == frames("by2") == frames("by5")


@pytest.mark.parametrize("seed, arguments", [
    (2, "--frames 3"), (4, "--frames 3"), (6, "--start 1 --frames 2 --shutter 200 --samples 3"),
    (7, "--start 2 --frames 1 -D trails=off --samples 64 --transparent"),
])
def test_a_random_nest_of_layers_is_the_same_in_bands(fb, seed, arguments):
    for jobs in [1, 3]:
        fb.run("render", ROOT / "tests/assets/layers.c", "--seed", seed, *arguments.split(), "--jobs", jobs, "--out", f"by{jobs}")
    assert frames("by1") == frames("by3")
    assert all(len(set(frame)) > 50 for frame in frames("by1").values())


def test_the_manuals_examples_draw_something(fb):
    examples = [text for language, text in code_blocks("layers.md") if language == "c"]
    code = "".join(f"if (example == {i}) {{ {text} }}\n" for i, text in enumerate(examples))
    scene = write_scene(code, top="static int example;", fields='.duration = 4, .params = { FB_PARAM(example, "") }', size=(1280, 720))
    for i in range(len(examples)):
        assert fb.picture(scene, "-D", f"example={i}", "--size", "64x36", "--start", 9).std((0, 1)).max() > 10


def test_a_worker_that_fails_does_not_leave_the_others_waiting(fb):
    # Only the first worker to get there dies; the others go on to wait for its rows of the trails.
    scene = write_scene(BUSY + 'if (t.frame == 2 && mkdir("died", 0777) == 0) _exit(0);', top="#include <sys/stat.h>\n#include <unistd.h>", size=(120, 330))
    fb.refuses("render", scene, "--frames", 5, "--jobs", 3, "--out", "frames", saying="frame 2")
    assert list(frames("frames")) == ["00000.png", "00001.png"]


def test_a_caption_stays_put_when_the_world_is_orbited(fb):
    code = "fb_fill(c, fb_rgb(0xff)); fb_box(c, 20, 20, 20); fb_layer_begin(c); fb_camera_2d(c); fb_fill(c, fb_gray(1)); fb_rect(c, -40, -40, 30, 10); fb_layer_end(c);"
    still, moved = fb.draw(code), fb.draw(code, "--orbit", "40,20", "--zoom", 1.5)
    assert (still[..., 0] == moved[..., 0]).all() and (still[..., 2] != moved[..., 2]).any()


def test_a_flat_mask_on_a_turned_solid_is_not_turned(fb):
    picture = fb.draw("""fb_layer_begin(c); fb_rotate_z(c, 0.5f); fb_box(c, 300, 300, 5); fb_mask_begin(c, FB_MASK_INSIDE);
                      fb_camera_2d(c); fb_rect(c, -10, -20, 30, 40); fb_mask_end(c); fb_layer_end(c);""", "--orbit", "10,10")
    assert (picture[30:70, 40:70] == 255).all() and picture.sum() == 30 * 40 * 3 * 255


def test_many_faint_layers_add_up(fb):
    scene = write_scene("fb_background(c, fb_gray(0));" + FLAT + f"for (int i = 0; i < 300; i++) {{ fb_layer_begin(c); fb_layer_opacity(c, 0.001f); {COVER} fb_layer_end(c); }}")
    fb.run("render", scene, "--bits", 16, "--size", "8x8", "--out", "deep.png")
    assert np.abs(read16("deep.png") / 257 - 255 * (1 - 0.999**300)).max() < 0.25


MISTAKES = [
    ("fb_layer_begin(c);", "fb_layer_begin has no matching fb_layer_end"),
    ("fb_texture_begin(c, 5, 5);", "fb_texture_begin has no matching fb_texture_end"),
    ("fb_layer_end(c);", "fb_layer_end has no matching fb_layer_begin"),
    ("fb_layer_begin(c); fb_mask_begin(c, 0); fb_layer_end(c);", "fb_layer_end came where fb_mask_end was due"),
    ("fb_layer_begin(c); fb_push(c); fb_layer_end(c); fb_pop(c);", "fb_push has no matching fb_pop"),
    ("fb_push(c); fb_layer_begin(c); fb_pop(c); fb_layer_end(c);", "fb_pop"),
    ("fb_layer_opacity(c, 1);", "fb_layer_opacity belongs between"),
    ("fb_drop_shadow(c, 1, 1, 1, fb_gray(0));", "fb_drop_shadow belongs between"),
    ("fb_blur(c, -1);", "radius of 0 or more"),
    ("fb_blur(c, 1); fb_background(c, fb_gray(1));", "fb_background must come before"),
    ("fb_layer_begin(c); if (t.frame > 99) fb_trails(c, 0); fb_layer_end(c);", "as often as frame 0"),
    ("fb_texture_begin(c, 1e5, 5);", "limit of 16384"),
    ("for (;;) fb_layer_begin(c);", "limit of 64"),
    ("for (;;) fb_blur(c, 1);", "limit of 10000"),
    ("fb_blur(fb_mesh_begin(), 1);", "cannot be recorded in a mesh"),
    ("fb_texture(c, (FbTexture){ 0x80000001 }); fb_rect(c, 0, 0, 5, 5);", "texture"),
]


def test_mistakes_are_named(fb):
    cases = "".join(f"if (mistake == {i}) {{ {code} }}\n" for i, (code, _) in enumerate(MISTAKES))
    scene = write_scene("fb_background(c, fb_gray(0));" + cases, top="static int mistake;", fields='.params = { FB_PARAM(mistake, "") }')
    for i, (_, words) in enumerate(MISTAKES):
        fb.refuses("render", scene, "-D", f"mistake={i}", "--start", 100, "--out", "never.png", saying=words)

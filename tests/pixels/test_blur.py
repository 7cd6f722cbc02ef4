"""Depth of field, motion blur and transparency."""

import numpy as np
import pytest
from support.flipbook import light, psnr
from support.png16 import read16

FOCAL = 100 / np.tan(np.pi / 6)  # pixels, in a frame 200 high
SIZE = dict(size=(200, 200))


def camera(aperture):
    return f"fb_camera(c, (FbCamera){{ .eye = {{ 0, 0, 100 }}, .aperture = {aperture} }});"


def card(depth, color, left, right, height=1000):
    """A rectangle at a view depth, with its sides given in pixels from the middle."""
    scale = depth / FOCAL
    return (f"fb_push(c); fb_translate(c, 0, 0, {100 - depth}); fb_fill(c, fb_rgb({color}));"
            f"fb_rect(c, {left * scale}, {-height * scale / 2}, {(right - left) * scale}, {height * scale}); fb_pop(c);")


def radius_of_edge(row):
    """A disc of radius r spreads an edge with a variance of r^2 / 4."""
    slope = np.diff(light(row))
    at = np.arange(len(slope))
    return 2 * np.sqrt(np.average((at - np.average(at, weights=slope)) ** 2, weights=slope) - 1 / 6)


@pytest.mark.parametrize("lens", ["fast", "exact"])
@pytest.mark.parametrize("depth, aperture", [(50, 4), (200, 7), (200, 25), (60, 20), (50, 45)])
def test_blur_is_as_wide_as_the_lens_predicts(fb, lens, depth, aperture):
    row = fb.draw(camera(aperture) + card(depth, 0xFFFFFF, 0.5, 1000), "--lens", lens, **SIZE)[100, :, 0]
    assert radius_of_edge(row) == pytest.approx(FOCAL * aperture / 2 * abs(1 / 100 - 1 / depth), rel=0.06)
    assert light(row[100]) == pytest.approx(0.5, abs=0.04), "averaged as light"


def test_a_sharp_thing_has_no_halo_and_a_smooth_edge(fb):
    backdrop = card(1000, 0x0000FF, -1000, 1000)
    sampled = "fb_fill(c, fb_color(1, 0, 0)); fb_arc(c, 0, 0, 30, 0, 6);"
    blurred, pinhole = (fb.draw(camera(aperture) + backdrop + sampled, **SIZE) for aperture in (12, 0))
    assert ((blurred[..., 0] > 0) == (pinhole[..., 0] > 0)).all()
    assert abs(light(blurred[..., 0]) - pinhole[..., 0] / 255).max() < 0.03
    # A mark's rim is blended by its coverage, with or without a lens.
    mark = "fb_fill(c, fb_color(1, 0, 0)); fb_circle(c, 0, 0, 30);"
    blurred, pinhole = (fb.draw(camera(aperture) + backdrop + mark, **SIZE) for aperture in (12, 0))
    assert abs(blurred[..., 0] - pinhole[..., 0]).max() <= 1


def test_near_blur_spreads_over_a_sharp_background_and_far_blur_does_not(fb):
    near = fb.draw(camera(12) + card(100, 0x0000FF, -1000, 1000) + card(50, 0xFF0000, 0, 1000), **SIZE)[100]
    assert near[94, 0] > 60 and near[105, 2] > 60
    far = fb.draw(camera(12) + card(100, 0x0000FF, -1000, 0) + card(1000, 0xFF0000, -1000, 1000), **SIZE)[100]
    assert far[:100, 0].max() == 0 and far[100:, 2].max() == 0


def test_blur_varies_within_one_object(fb):
    picture = fb.draw(camera(14) + "fb_rotate_x(c, -1.1); fb_rect(c, 0, -70, 500, 600);", **SIZE)[..., 0]
    assert picture[100, 98:102].tolist() == pytest.approx([0, 0, 255, 255], abs=30)
    assert 4 < radius_of_edge(picture[165]) and radius_of_edge(picture[60]) > 3


def test_a_translucent_thing_in_focus_stays_sharp(fb):
    row = fb.draw(camera(20) + "fb_fill(c, fb_alpha(fb_gray(1), 0.6)); fb_rect(c, 0, -90, 90, 180);", **SIZE)[100, :, 0]
    assert row[98:102].tolist() == [0, 0, 153, 153]


@pytest.mark.parametrize("job", ["forks --size 640x640", "torus --size 320x240 -D aperture=1.5 -D focus=12"])
def test_the_fast_lens_is_close_to_the_exact_one(fb, job):
    assert psnr(fb.picture(*job.split()), fb.picture(*job.split(), "--lens", "exact", "--samples", 256)) >= 35


@pytest.mark.parametrize("shutter", [90, 360])
def test_motion_blur_is_as_long_as_the_shutter_is_open(fb, shutter):
    row = fb.draw("fb_camera_2d(c); fb_rect(c, -20 + 40 * 60 * t.seconds, -50, 200, 100);", "--shutter", shutter, "--samples", 256)[50, :, 0]
    assert abs(light(row) - np.clip((np.arange(100) + 0.5 - 30) / (40 * shutter / 360), 0, 1)).max() < 0.03


@pytest.mark.parametrize("options", [[], ["--samples", 16], ["--shutter", 180], ["--lens", "exact"]], ids=str)
@pytest.mark.parametrize("aperture", [0, 10, 40])
def test_a_white_disc_is_white_wherever_it_is_not_clear(fb, aperture, options):
    picture = fb.draw(camera(aperture) + "fb_translate(c, 300 * t.seconds, 0, 30); fb_circle(c, 0, 0, 15);", "--transparent", *options, **SIZE)
    alpha = picture[..., 3]
    assert (picture[alpha > 0][:, :3] == 255).all()
    assert ((alpha > 0) & (alpha < 255)).any() and alpha[0, 0] == 0
    assert alpha.sum() / 255 == pytest.approx(np.pi * (15 * FOCAL / 70) ** 2, rel=0.02)


def test_a_transparent_frame_over_its_background_is_the_opaque_one(fb):
    clear = fb.picture("arcs", "--size", "200x150", "--transparent")
    fb.run("render", "arcs", "--size", "200x150", "--bits", 16, "--out", "opaque.png")
    assert abs(clear[..., :3] * clear[..., 3:] / 255 - read16("opaque.png") / 257).max() <= 1


def test_blur_does_not_depend_on_where_in_the_frame_a_thing_lies(fb):
    """The fast lens works in blocks, and skips what it can in each. No seam may show."""
    floor = "fb_push(c); fb_translate(c, 0, -20, 0); fb_rotate_x(c, -FB_TAU / 4); fb_plane(c, 9999, 9999); fb_pop(c);"
    posts = "".join(card(depth, 0xFF8000, left, left + 20) for depth, left in [(45, -80), (70, -20), (90, 40)])

    def square(side):
        view = f"fb_camera(c, (FbCamera){{ .eye = {{ 0, 0, 100 }}, .fov = {2 * np.arctan(side / 2 / FOCAL)}, .aperture = 8, .focus = 999 }});"
        return fb.draw(view + floor + posts, "--samples", 1, size=(side, side))

    assert abs(square(256) - square(352)[48:-48, 48:-48])[32:-32, 32:-32].max() <= 1


def test_a_near_stem_stays_soft_all_the_way_down_to_the_floor(fb):
    stem = fb.picture("forks", "--seed", 7, "--start", 10, "--size", "1080p")[600:720, 815:870]
    assert stem.min() < 220 and abs(np.diff(stem, axis=0)).max() <= 3

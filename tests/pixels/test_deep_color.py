"""Faint things that rounding or a single depth would lose."""

import numpy as np
import pytest
from support.flipbook import write_scene

FAINT = "fb_camera_2d(c); fb_fill(c, (FbColor){ 1, 0.4f, 0.1f, 0.001f }); fb_rect(c, -25, -25, 50, 50);"


@pytest.mark.parametrize("fade, arguments", [(0, []), (0.002, []), (0, ["--transparent"]), (0, ["--shutter", 180, "--samples", 2])])
def test_faint_trails_add_up(fb, fade, arguments):
    scene = write_scene(f"fb_background(c, fb_alpha(fb_gray(0), {fade}));" + FAINT)
    kept = 0.999 * (1 - fade)
    strength = 0.001 * (1 - kept**1000) / (1 - kept)
    expected = [1, 0.4, 0.1, strength] if "--transparent" in arguments else [strength, 0.4 * strength, 0.1 * strength]
    assert fb.picture(scene, "--start", 999, "--size", "16x16", *arguments)[8, 8] == pytest.approx(255 * np.array(expected), abs=0.6)


def test_a_faint_colour_keeps_its_hue_on_a_clear_background(fb):
    picture = fb.draw("fb_camera_2d(c); fb_fill(c, fb_rgba(0xc8643203)); fb_rect(c, -25, -25, 50, 50);", "--transparent")
    assert picture[50, 50] == pytest.approx([200, 100, 50, 3], abs=1)


WALL_AND_LINE = """
    fb_camera(c, (FbCamera){ .eye = { 0, 0, 156 }, .aperture = 30, .focus = focus });
    fb_push(c); fb_translate(c, 0, 0, -600);
    fb_fill(c, fb_gray(0.1f)); fb_plane(c, 4000, 4000);
    fb_translate(c, 0, 0, 1); fb_fill(c, fb_gray(0.5f)); fb_rect(c, 150, -900, 900, 1800);
    fb_pop(c);
    fb_stroke(c, fb_alpha(fb_gray(1), 0.2f)); fb_stroke_width(c, 4);
    fb_line(c, fb_vec3(0, -60, 0), fb_vec3(0, 60, 0));
    fb_no_stroke(c); fb_fill(c, fb_alpha(fb_gray(1), 0.15f)); fb_rect(c, 10, -40, 60, 30);"""


@pytest.mark.parametrize("focus", [156, 756])
def test_faint_things_have_their_own_focus_and_leave_what_is_behind_them_its_own(fb, focus):
    scene = {"top": f"static const float focus = {focus};", "size": (320, 180)}
    fast, exact = (fb.draw(WALL_AND_LINE, "--lens", lens, **scene) for lens in ("fast", "exact"))
    if focus == 156:
        assert fast[60, 156:164, 0] == pytest.approx([26, 26, 71.5, 71.5, 71.5, 71.5, 26, 26], abs=1)
    assert np.abs(fast - exact)[20:-20, 20:-20].mean() < 1
    assert np.abs(fast - exact)[115, 185:215].max() < 9  # the wall's edge, through the pane

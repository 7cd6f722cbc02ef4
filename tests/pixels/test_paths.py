"""Paths, dashes, clips and gradients, against librsvg and against formulas."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from support.flipbook import pixels, psnr

CELL, COLUMNS = 120, 6
BLOB = "M20 60c0-50 50-60 60-25s40 10 25 45-60 35-55 10S20 90 20 60z"
STAR = "M60 8 91 104 10 45h100L29 104z"
RINGS = "M10 60a50 50 0 10100 0 50 50 0 10-100 0m25 0a25 25 0 1050 0 25 25 0 10-50 0z"
WAVE = "M12 90q20-110 40-30t30 0 26-40"
ZIGZAG = "M18 95 40 30l25 60 15-45 25 20"


def stroked(width, code="", attributes=""):
    return f"fb_no_fill(c); fb_stroke(c, fb_gray(1)); fb_stroke_width(c, {width}); {code}", f'fill="none" stroke="#fff" stroke-width="{width}" {attributes}'


def data(d, code="", attributes=""):
    return f'{code} fb_svg_path(c, "{d}");', f'<path d="{d}" {attributes}/>'


BUTT = "fb_stroke_cap(c, FB_CAP_BUTT);"
ROUND = 'stroke-linecap="round"'
CASES = {
    "curves": data(BLOB),
    "nonzero star": data(STAR),
    "even-odd star": data(STAR, "fb_fill_rule(c, FB_EVEN_ODD);", 'fill-rule="evenodd"'),
    "nonzero rings": data(RINGS),
    "even-odd rings": data(RINGS, "fb_fill_rule(c, FB_EVEN_ODD);", 'fill-rule="evenodd"'),
    "turned arcs": data("M20 70a45 20 30 1160 20A9 4-20 0020 70z"),
    "slivers": data("M5 5 115 9v1.5zM5 30l110 70-.6.5zM8.3 40h.4v70h-.4z"),
    "turned and stretched": data(BLOB, "fb_rotate_z(c, fb_radians(12)); fb_scale(c, 1, 0.6f, 1);", 'transform="rotate(12) scale(1 .6)"'),
    "fill and stroke": data(BLOB, "fb_fill(c, fb_rgba(0xff800080)); fb_stroke(c, fb_rgba(0x00c0ff80)); fb_stroke_width(c, 8);",
                            'fill="#ff800080" stroke="#00c0ff80" stroke-width="8"'),
    "thin line": data(WAVE, *stroked(1, "", ROUND)),
    "thick butt": data(WAVE, *stroked(14, BUTT)),
    "miters": data(ZIGZAG, *stroked(9, BUTT)),
    "round joins": data(ZIGZAG, *stroked(12, "fb_stroke_join(c, FB_JOIN_ROUND);", f'stroke-linejoin="round" {ROUND}')),
    "bevels": data(ZIGZAG, *stroked(12, "fb_stroke_join(c, FB_JOIN_BEVEL); fb_stroke_cap(c, FB_CAP_SQUARE);", 'stroke-linejoin="bevel" stroke-linecap="square"')),
    "dashes": data(BLOB, *stroked(5, BUTT + "fb_dash(c, 17, 6, 4);", 'stroke-dasharray="17 6" stroke-dashoffset="4"')),
    "dots": data(WAVE, *stroked(6, "fb_dash(c, 0, 13, 0);", f'stroke-dasharray="0 13" {ROUND}')),
    "odd pattern": data(ZIGZAG, *stroked(4, BUTT + "fb_dash_pattern(c, (float[]){ 14, 3, 6 }, 3, -5);", 'stroke-dasharray="14 3 6" stroke-dashoffset="-5"')),
    "scaled stroke": data("M8 100 20 30l12 140", *stroked(7, "fb_stroke_scaling(c, true); fb_scale(c, 3, 0.6f, 1); fb_dash(c, 40, 20, 0);",
                                                           f'transform="scale(3 .6)" stroke-dasharray="40 20" {ROUND}')),
    "rounded": ("fb_rounded_rect(c, 10.5f, 20.25f, 100, 70, 22);", '<rect x="10.5" y="20.25" width="100" height="70" rx="22"/>'),
    "dashed circle": (stroked(5, BUTT)[0] + "fb_dash(c, 20, 9, 0); fb_circle(c, 60, 60, 45);",
                      f'<circle cx="60" cy="60" r="45" {stroked(5)[1]} stroke-dasharray="20 9"/>'),
    "dashed rect": (stroked(5, BUTT)[0] + "fb_dash(c, 25, 9, 7); fb_rect(c, 15, 20, 90, 72);",
                    f'<rect x="15" y="20" width="90" height="72" {stroked(5)[1]} stroke-dasharray="25 9" stroke-dashoffset="7"/>'),
    "dashed line": (stroked(3)[0] + "fb_scale(c, 2, 2, 1); fb_dash(c, 10, 8, 0); fb_line(c, fb_vec3(5, 5, 0), fb_vec3(50, 45, 0));",
                    f'<path d="M10 10 100 90" {stroked(3)[1]} stroke-dasharray="10 8" {ROUND}/>'),
    "built": ("FbPath p = fb_path_new(); fb_move_to(p, 10, 10); fb_arc_to(p, 110, 10, 110, 110, 40); fb_arc_around(p, 80, 80, 30, 0, FB_PI / 2);"
              "fb_quadratic_to(p, 10, 110, 30, 60); fb_bezier_to(p, 50, 20, 0, 40, 10, 10); fb_add_ellipse(p, 70, 60, 20, -12); fb_path(c, p);",
              '<path d="M10 10H70A40 40 0 01110 50V80A30 30 0 0180 110Q10 110 30 60C50 20 0 40 10 10zM90 60a20 12 0 00-40 0 20 12 0 0040 0"/>'),
    "clipped": (f'fb_clip(c, fb_path_from_svg("{BLOB}")); fb_clip_rect(c, 0, 30.5f, 120, 90); fb_svg_path(c, "{STAR}");',
                f'<clipPath id="a"><path d="{BLOB}"/></clipPath><clipPath id="b"><rect y="30.5" width="120" height="90"/></clipPath>'
                f'<g clip-path="url(#a)"><path d="{STAR}" clip-path="url(#b)"/></g>'),
    "linear": ("FbGradient g = fb_linear_gradient(30, 20, 60, 50, fb_rgb(0xff0000), fb_rgb(0x0000ff)); fb_add_stop(&g, 0.3f, fb_rgb(0xffff00));"
               f'g.spread = FB_SPREAD_REFLECT; fb_fill_gradient(c, g); fb_svg_path(c, "{BLOB}");',
               '<linearGradient id="l" gradientUnits="userSpaceOnUse" x1="30" y1="20" x2="60" y2="50" spreadMethod="reflect"><stop stop-color="red"/>'
               f'<stop offset=".3" stop-color="#ff0"/><stop offset="1" stop-color="blue"/></linearGradient><path d="{BLOB}" fill="url(#l)"/>'),
    "radial": ("FbGradient g = fb_radial_gradient(60, 60, 45, fb_gray(1), fb_rgb(0x004080)); g.from = (FbPoint){ 40, 45 };"
               "fb_fill_gradient(c, g); fb_circle(c, 60, 60, 55);",
               '<radialGradient id="r" gradientUnits="userSpaceOnUse" cx="60" cy="60" r="45" fx="40" fy="45"><stop stop-color="#fff"/>'
               '<stop offset="1" stop-color="#004080"/></radialGradient><circle cx="60" cy="60" r="55" fill="url(#r)"/>'),
    "stroke gradient": (stroked(10)[0] + f'fb_stroke_gradient(c, fb_linear_gradient(10, 0, 110, 0, fb_rgb(0x00ff00), fb_rgb(0xff00ff))); fb_svg_path(c, "{WAVE}");',
                        '<linearGradient id="s" gradientUnits="userSpaceOnUse" x1="10" x2="110"><stop stop-color="#0f0"/><stop offset="1" stop-color="#f0f"/>'
                        f'</linearGradient><path d="{WAVE}" fill="none" stroke="url(#s)" stroke-width="10" {ROUND}/>'),
}


def corner(index):
    return index % COLUMNS * CELL, index // COLUMNS * CELL


def test_paths_match_librsvg(fb):
    width, height, fine = COLUMNS * CELL, -(-len(CASES) // COLUMNS) * CELL, 4
    code = "".join("fb_push(c); fb_translate(c, %d, %d, 0);\n{ %s }\nfb_pop(c);\n" % (*corner(i), case[0]) for i, case in enumerate(CASES.values()))
    body = "".join('<g transform="translate(%d %d)">%s</g>' % (*corner(i), case[1]) for i, case in enumerate(CASES.values()))
    Path("cases.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" fill="#fff">{body}</svg>')
    subprocess.run(["rsvg-convert", "-z", str(fine), "-b", "black", "-o", "theirs.png", "cases.svg"], check=True)
    theirs = pixels("theirs.png")[..., :3].reshape(height, fine, width, fine, 3).mean((1, 3))
    ours = fb.draw("fb_camera_top_left(c);\n" + code, size=(width, height))
    scores = {}
    for index, name in enumerate(CASES):
        x, y = corner(index)
        scores[name] = round(psnr(ours[y : y + CELL, x : x + CELL], theirs[y : y + CELL, x : x + CELL]), 1)
    print(scores)
    assert {name: score for name, score in scores.items() if score < 36} == {}


@pytest.mark.parametrize("begin, end", [("", ""), ("fb_layer_begin(c);", "fb_layer_end(c);")], ids=["plain", "in a layer"])
def test_gradients_follow_their_formulas_without_bands(fb, begin, end):
    picture = fb.draw(begin + """
        fb_camera_top_left(c);
        fb_fill_gradient(c, fb_linear_gradient(0, 0, 256, 0, fb_rgb(0x101010), fb_rgb(0x141414)));
        fb_rect(c, 0, 0, 256, 16);
        FbGradient even = fb_linear_gradient(0, 0, 256, 0, fb_gray(0), fb_gray(1));
        even.oklab = true;
        fb_fill_gradient(c, even);
        fb_rect(c, 0, 16, 256, 16);
        fb_fill(c, fb_gray(1));
        fb_rect(c, 0, 32, 256, 16);
        fb_fill_gradient(c, fb_linear_gradient(0, 0, 256, 0, fb_rgb(0xff0000), fb_rgba(0)));
        fb_rect(c, 0, 32, 256, 16);
        fb_fill_gradient(c, fb_conic_gradient(32, 80, FB_PI / 2, fb_gray(0), fb_gray(1)));
        fb_rect(c, 0, 48, 64, 64);
        FbGradient many = fb_linear_gradient(0, 0, 256, 0, fb_gray(0), fb_gray(0));
        for (int i = 1; i < 16; i++)
            fb_add_stop(&many, i / 16.0f, fb_gray(i % 2));
        fb_fill_gradient(c, many);
        fb_rect(c, 64, 48, 192, 8);
        for (int x = 64; x < 256; x++) {
            fb_fill(c, fb_gradient_color(many, (x + 0.5f) / 256));
            fb_rect(c, x, 56, 1, 8);
        }""" + end, size=(256, 112))
    along = (np.arange(256) + 0.5) / 256
    blocks = picture[:16, :, 0].reshape(16, 32, 8).mean((0, 2))
    assert np.abs(blocks - (16 + 4 * along.reshape(32, 8).mean(1))).max() < 0.15  # bands would be 0.44 out
    light = along**3
    expected = 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    assert np.abs(picture[16:32, :, 1].mean(0) - expected).max() < 1
    assert picture[32:48, :, 0].min() >= 254 and np.abs(picture[32:48, :, 1] - 255 * along).max() < 1.5
    assert np.abs(picture[48:64, 64:, 0] - 255 * np.abs((16 * along[64:] + 1) % 2 - 1)).max() < 1.5
    y, x = np.mgrid[:64, :64] - 31.5
    turns = (np.arctan2(y, x) / (2 * np.pi) - 0.25) % 1
    assert np.abs(picture[48:, :64, 2] - 255 * turns)[np.hypot(x, y) > 4].max() < 1.5


def test_strokes_and_gradients_keep_to_a_floor_in_perspective(fb):
    """The eye is 100 above the floor, and a unit at a distance of 100 is one pixel."""
    picture = fb.draw("""
        fb_rotate_x(c, -FB_PI / 2);
        fb_stroke_gradient(c, fb_linear_gradient(0, 100, 0, 500, fb_rgb(0xff0000), fb_rgb(0xffff00)));
        fb_camera(c, (FbCamera){ .eye = { 0, 100, 0 }, .target = { 0, 100, -1 }, .fov = FB_PI / 2 });
        fb_stroke_cap(c, FB_CAP_BUTT);
        fb_push(c);
        fb_stroke_scaling(c, true);
        fb_stroke_width(c, 40);
        fb_dash(c, 100, 50, 0);
        fb_line(c, fb_vec3(0, 100, 0), fb_vec3(0, 500, 0));
        fb_pop(c);
        fb_stroke(c, fb_gray(1));
        fb_stroke_width(c, 2);
        fb_dash(c, 10, 10, 0);
        fb_line(c, fb_vec3(-100, 100, 200), fb_vec3(400, 400, 300));""", size=(200, 200))
    distance = 1e4 / (np.arange(100) + 0.5)
    rows = np.r_[21:25, 30:39, 51:99]
    widths = picture[100:, :, 0].sum(1) / 255
    assert np.abs(widths[rows] - 4000 / distance[rows]).max() < 0.3 and widths[41:49].max() == 0
    assert np.abs(picture[100:, 100, 1] - 255 * (distance - 100) / 400)[rows].max() < 2
    # From the top left corner to (200, 50): dashes of equal length on the screen, though it recedes.
    along = (np.arange(8, 200) + 0.5) * np.hypot(1, 0.25) % 20
    ink = picture[:60, 8:, 2].sum(0) / 255
    assert ink[(along > 2) & (along < 8)].min() > 1.7 and ink[(along > 12) & (along < 18)].max() == 0

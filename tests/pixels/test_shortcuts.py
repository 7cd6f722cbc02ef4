"""Each quick way of drawing, against a plainer way to the same picture."""

import numpy as np
import pytest
from support.flipbook import psnr, save, write_scene

IMAGE = dict(top='static FbTexture image; static void setup(FbRandom *r) { image = fb_load_texture("image.png"); }', fields=".setup = setup")
PILE = """
for (int i = 0; i < 4000; i++) {
    fb_push(c);
    fb_translate(c, 130 * fb_hash(3 * i) - 65, 130 * fb_hash(3 * i + 1) - 65, 60 * fb_hash(3 * i + 2) - 30);
    fb_rotate(c, i, fb_vec3(1, 2, 3));
    fb_fill(c, fb_hsb(fb_hash(-i), 1, 1));
    fb_box(c, 4, 3, 5);
    fb_pop(c);
}"""
LEAVES = """
fb_ambient_light(c, fb_gray(0.5f));
fb_directional_light(c, fb_gray(0.5f), fb_vec3(1, -1, -2));
fb_pbr(c, (FbPbr){ .color = fb_rgb(0x3060c0), .roughness = 1 });
fb_box(c, 70, 60, 9);
for (int i = 0; i < COUNT; i++) {
    fb_push(c);
    fb_translate(c, 3 * i - 9, 9 - 2 * i, 4 * i - 8);
    fb_rotate(c, 0.4, fb_vec3(0.2f, 1, i));
    fb_pbr(c, (FbPbr){ .color = fb_alpha(fb_hsb(0.13f * i, 1, 1), i % 2 ? 0.4f : 1), .color_map = image, .roughness = 1 });
    fb_plane(c, 60, 50);
    fb_pop(c);
}"""


def soft_disc(side=32):
    y, x = np.mgrid[:side, :side] - (side - 1) / 2
    alpha = np.clip(4 * (1.03 - np.hypot(x, y) / (side / 2)), 0.19, 1)
    save("image.png", np.dstack([128 + 6 * x, 128 + 6 * y, 255 + 0 * x, 255 * alpha]))


def test_leaving_out_hidden_triangles_leaves_no_hole(fb):
    """Nothing is left out of a tile that starts with something translucent, however faint."""
    veil = "fb_push(c); fb_translate(c, 0, 0, -99); fb_fill(c, fb_rgba(0x00000080)); fb_stroke(c, fb_gray(0)); fb_circle(c, 0, 0, 900); fb_pop(c);"
    culled, whole = (fb.draw(f"fb_order(c, FB_ORDER_CALLS); {first} {PILE}", size=(128, 128)) for first in ("", veil))
    assert culled.any(axis=2).mean() > 0.9 and (abs(culled - whole).max(axis=2) > 1).sum() <= 2


@pytest.mark.parametrize("count", [3, 9], ids=["in layers", "too many layers"])
def test_translucent_materials_match_many_samples(fb, count):
    soft_disc()
    code = LEAVES.replace("COUNT", str(count))
    fine = fb.draw(code, "--size", "800x800", "--samples", 1, **IMAGE).reshape(100, 8, 100, 8, 3).mean(axis=(1, 3))
    picture = fb.draw(code, **IMAGE)
    assert psnr(picture, fine) > 38 and abs((picture - fine).mean()) < 0.3


@pytest.mark.parametrize("width", [0.5, 1, 2])
def test_a_thin_line_is_whole_at_any_angle_and_in_any_tile(fb, width):
    """Each box gives its tiles another pattern of samples."""
    star = f"""fb_stroke(c, fb_gray(1)); fb_stroke_width(c, {width}); fb_stroke_cap(c, FB_CAP_BUTT);
        for (int i = 0; i < 36; i++) {{
            FbVec3 way = fb_vec3(cosf(0.1745f * i + 0.01f), sinf(0.1745f * i + 0.01f), 0);
            fb_line(c, fb_times(way, 30), fb_times(way, 30 + 0.8f * i + 2));
        }}"""
    boxes = [(0, 0, 0), (0.7, 90, 90), (0.02, 9, 120), (0.02, 120, 9), (0.02, 90, 90)]
    alone, *others = (fb.draw(f"fb_camera_2d(c); fb_push(c); fb_fill(c, fb_gray(0)); fb_rotate_z(c, {turn}); fb_plane(c, {across}, {down}); fb_pop(c); {star}",
                              size=(128, 128))[..., 0] for turn, across, down in boxes)
    assert alone.sum() / 255 == pytest.approx(width * sum(0.8 * i + 2 for i in range(36)), rel=0.01)
    assert all(abs(other - alone).max() <= 1 for other in others)


def test_a_thin_line_passes_through_a_plane_where_it_should(fb):
    code = """fb_camera(c, (FbCamera){ .eye = { 0, 0, 500 }, .height = 100 });
        fb_fill(c, fb_rgb(0x0000ff)); fb_plane(c, 200, 200); fb_stroke(c, fb_rgb(0xff0000));
        for (int i = 0; i < 8; i++) {
            FbVec3 way = fb_vec3(cosf(0.785f * i + 0.3f), sinf(0.785f * i + 0.3f), 0);
            fb_line(c, fb_add(fb_times(way, 10), fb_vec3(0, 0, -100)), fb_add(fb_times(way, 50), fb_vec3(0, 0, 100)));
        }"""
    red = fb.draw(code)[..., 0]
    y, x = np.mgrid[-49.5:50, -49.5:50]
    assert red[np.hypot(x, y) < 28].max() == 0 and red.sum() / 255 == pytest.approx(8 * 20.6, rel=0.04)


@pytest.mark.parametrize("side", [3, 20, 70])
def test_a_sprite_holds_its_light_wherever_it_lies(fb, side):
    soft_disc()
    scene = write_scene(f"""fb_background(c, fb_gray(0)); fb_camera_2d(c); fb_translate(c, 0.37f * t.frame, 0.21f * t.frame, 0);
        fb_rotate_z(c, 0.3 * t.frame); fb_image(c, image, -{side} / 2.0f, -{side} / 2.0f, {side}, {side});""", **IMAGE)
    fine = fb.picture(scene, "--size", "800x800", "--samples", 1, "--start", 3).reshape(100, 8, 100, 8, 3).mean(axis=(1, 3))
    pictures = [fb.picture(scene, "--start", frame) for frame in range(4)]
    assert psnr(pictures[3], fine) > 40
    assert [picture[..., 2].sum() for picture in pictures] == pytest.approx([fine[..., 2].sum()] * 4, rel=0.05 if side < 9 else 0.01)


@pytest.mark.parametrize("material", ["", "fb_pbr(c, (FbPbr){ .roughness = 1 });"], ids=["plain", "pbr"])
def test_a_sharp_shadow_has_a_smooth_edge(fb, material):
    code = f"""fb_camera(c, (FbCamera){{ .eye = {{ 0, 3, 8 }} }}); fb_directional_light(c, fb_gray(1), fb_vec3(0.3f, -1, 0.2f));
        fb_shadows(c, 0); {material} fb_box(c, 90, 0.1f, 90); fb_translate(c, -3, 12, -2); fb_sphere(c, 2);"""
    many, four, one = (fb.draw(code, "--samples", samples, size=(256, 256))[100:] for samples in (64, 4, 1))
    assert one.min() < 9 and psnr(four, many) > psnr(one, many) + 6

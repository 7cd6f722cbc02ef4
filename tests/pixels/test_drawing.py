"""Shapes, strokes, blending and textures, against what they must cover."""

import io
import subprocess

import numpy as np
import pytest
from support.flipbook import MAP, pixels, psnr, save, write_scene

FLAT = "fb_camera_2d(c);"
Y, X = np.mgrid[49.5:-50:-1, -49.5:50]
CORNERS = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]]  # top left, top right, bottom left, bottom right
CARD = """fb_background(c, fb_gray(0)); fb_camera_2d(c);
    for (int i = 0; i < 4; i++) {
        fb_fill(c, fb_rgb((uint32_t[]){ 0xff0000, 0x00ff00, 0x0000ff, 0xffff00 }[i]));
        fb_rect(c, i % 2 ? 0 : -50, i < 2 ? 0 : -50, 50, 50);
    }"""


def corners(picture):
    return picture[[4, 4, -5, -5], [4, -5, 4, -5], :3].tolist()


def area(picture):
    return picture[..., 0].sum() / 255


def test_a_corner_card_is_upright_by_every_path(fb):
    scene = write_scene(CARD)
    for options in ([], ["--samples", 1], ["--shutter", 90], ["--transparent"], ["--backend", "egl"], ["--size", "1200x1200", "--jobs", 3]):
        assert corners(fb.picture(scene, *options)) == CORNERS
    stream = ["render", scene, "--frames", 1, "--out", "-"]
    assert corners(pixels(io.BytesIO(fb.run(*stream, errors=None).stdout))) == CORNERS
    assert corners(np.frombuffer(fb.run(*stream, "--raw", errors=None).stdout, np.uint8).reshape(100, 100, 4)) == CORNERS
    fb.run("render", scene, "--frames", 1, "--out", "card.apng")
    subprocess.run("ffmpeg -v error -i card.apng from-video.png".split(), check=True)
    assert corners(pixels("from-video.png")) == CORNERS
    fb.run("sheet", scene, "--frames", 1, "--size", "100x100", "--out", "sheet.png")
    assert corners(pixels("sheet.png")[12:112, 12:112]) == CORNERS

    save("card.png", fb.picture(scene))
    copy = "void mainImage(out vec4 color, vec2 at) { color = texture(iChannel0, at / iResolution.xy); }"
    assert corners(fb.shade(copy, "--texture", "0=card.png", size="100x100")) == CORNERS
    assert corners(fb.picture(write_scene(CARD, fields=f".post = FB_GLSL({copy})"))) == CORNERS
    textured = dict(top='static FbTexture card; static void setup(FbRandom *r) { card = fb_load_texture("card.png"); }', fields=".setup = setup")
    for shape in ("fb_plane(c, 100, 100);", "fb_translate(c, 0, 0, -50); fb_box(c, 100, 100, 100);"):
        assert corners(fb.draw("fb_texture(c, card);" + shape, **textured)) == CORNERS


def test_edges_are_antialiased_by_default(fb):
    diagonal = FLAT + "fb_rotate_z(c, 0.6); fb_plane(c, 60, 60);"
    assert set(fb.draw(diagonal).flat) == {0, 64, 128, 191, 255}
    assert set(fb.draw(diagonal, "--samples", 1).flat) == {0, 255}


@pytest.mark.parametrize("shape", ["fb_rect(c, 0, -200, 200, 400);", "fb_rect(c, -200, 0, 400, 200);"], ids=["upright", "level"])
def test_an_edge_near_an_axis_has_as_many_steps_as_multisampling_gives(fb, shape):
    assert set(fb.draw(FLAT + "fb_translate(c, 3, 3, 0); fb_rotate_z(c, 0.03);" + shape).flat) == {0, 64, 128, 191, 255}


def test_a_rectangle_on_whole_pixels_is_crisp(fb):
    assert ((fb.draw(FLAT + "fb_rect(c, -20, -10, 51, 33);")[..., 0] == 255) == ((abs(X - 5.5) < 25.5) & (abs(Y - 6.5) < 16.5))).all()


@pytest.mark.parametrize("code, expected", [
    ("fb_circle(c, 1, 2, 40);", np.pi * 1600),
    ("fb_ellipse(c, 0, 0, 45, 20);", np.pi * 900),
    ("fb_arc(c, 0, 0, 40, 1, 3);", 1600),
    ("fb_stroke_width(c, 20); fb_point(c, fb_vec3(0, 0, 0));", np.pi * 100),
    ("fb_stroke_width(c, 20); fb_line(c, fb_vec3(-24, -18, 0), fb_vec3(24, 18, 0));", 1200 + np.pi * 100),
    ("fb_stroke_width(c, 20); fb_stroke_cap(c, FB_CAP_SQUARE); fb_line(c, fb_vec3(-24, -18, 0), fb_vec3(24, 18, 0));", 1600),
    ("fb_stroke_width(c, 20); fb_stroke_cap(c, FB_CAP_BUTT); fb_line(c, fb_vec3(-24, -18, 0), fb_vec3(24, 18, 0));", 1200),
    ("fb_stroke_width(c, 0.1); fb_line(c, fb_vec3(-40, -30, 0), fb_vec3(40, 30, 0));", 10),
    *[(f"fb_no_fill(c); fb_stroke(c, fb_gray(1)); fb_stroke_width(c, 20); fb_stroke_join(c, FB_JOIN_{join}); fb_plane(c, 60, 60);",
       4400 + corner) for join, corner in [("MITER", 400), ("ROUND", np.pi * 100), ("BEVEL", 200)]],
])
def test_a_shape_covers_its_area(fb, code, expected):
    assert area(fb.draw(FLAT + code, "--samples", 16)) == pytest.approx(expected, rel=0.01, abs=0.3)


@pytest.mark.parametrize("kind, order", [("TRIANGLES", "012023"), ("TRIANGLE_STRIP", "0132"), ("TRIANGLE_FAN", "0123"),
                                         ("QUADS", "0123"), ("QUAD_STRIP", "0132"), ("POLYGON", "3210")])
def test_each_kind_of_shape_fills_a_square_with_its_vertices_colours(fb, kind, order):
    square = [(-50, -50), (50, -50), (50, 50), (-50, 50)]
    vertices = "".join(f"fb_fill(c, fb_color({x > 0:d}, {y > 0:d}, 1)); fb_vertex(c, fb_vec3({x}, {y}, 0));" for x, y in (square[int(i)] for i in order))
    expected = 255 * np.stack([X / 100 + 0.5, Y / 100 + 0.5, 1 + 0 * X], axis=-1)
    assert abs(fb.draw(f"fb_begin(c, FB_{kind}); {vertices} fb_end(c);") - expected).max() <= 1


@pytest.mark.parametrize("alpha, level", [(1, 255), (0.5, 128)])
@pytest.mark.parametrize("camera", [FLAT, ""], ids=["flat", "perspective"])
def test_a_thick_curve_has_no_holes_and_no_darker_joins(fb, camera, alpha, level):
    path = np.array([(x, 28 * np.sin(x / 5)) for x in np.arange(-36, 37, 3.0)])
    vertices = "".join(f"fb_vertex(c, fb_vec3({x}, {y}, 0));" for x, y in path)
    picture = fb.draw(f"{camera} fb_stroke(c, fb_alpha(fb_gray(1), {alpha})); fb_stroke_width(c, 20); fb_stroke_join(c, FB_JOIN_ROUND);"
                      f"fb_begin(c, FB_LINE_STRIP); {vertices} fb_end(c);")[..., 0]
    along = np.concatenate([np.linspace(a, b, 40) for a, b in zip(path, path[1:])])
    distance = np.hypot(X[..., None] - along[:, 0], Y[..., None] - along[:, 1]).min(axis=-1)
    assert (picture[distance < 9.2] == level).all() and (picture[distance > 10.8] == 0).all()


def test_hundreds_of_translucent_strokes_each_paint_once(fb):
    # They are all in one tile, so the stencil's values run out, and every 255th stroke meets its own again.
    picture = fb.draw("""fb_blend(c, FB_BLEND_ADD); fb_stroke_width(c, 8); fb_stroke(c, fb_color(0.2, 0, 0));
        for (int i = 0; i < 600; i++) {
            float left = i % 255 ? -10 : -40;
            fb_begin(c, FB_LINE_LOOP);
            for (int corner = 0; corner < 3; corner++)
                fb_vertex(c, fb_vec3(left + 9 * (corner == 1), 20 + 9 * (corner == 2), 0));
            fb_end(c);
        }""")
    assert picture[:, :28, 0].max() == 3 * 51 and picture[30, 12, 0] == 3 * 51


def test_a_fine_line_near_an_axis_has_an_even_weight(fb):
    rows = fb.draw(FLAT + "fb_stroke_width(c, 1.3); fb_line(c, fb_vec3(0, -60, 0), fb_vec3(3, 60, 0));")[..., 0].sum(axis=1) / 255
    assert abs(rows - 1.3).max() < 0.02


def test_a_line_through_the_camera_is_cut_at_the_near_plane(fb):
    picture = fb.draw("fb_stroke_width(c, 4); fb_line(c, fb_vec3(0, -10, 0), fb_vec3(0, -10, 500));")[..., 0]
    assert (picture[62:, 49:51] == 255).all() and picture[:57].max() == 0


def test_a_floor_reaches_from_under_the_camera_to_the_horizon(fb):
    picture = fb.draw("fb_translate(c, 0, -5, 0); fb_rotate_x(c, FB_PI / 2); fb_plane(c, 1e6, 1e6);")[..., 0]
    assert picture[51:].min() == 255 and picture[:49].max() == 0


def test_outlines_of_a_solid_show_in_front_and_hide_behind(fb):
    picture = fb.draw("fb_camera(c, (FbCamera){ .eye = { 0, 0, 150 } }); fb_fill(c, fb_color(0, 0, 1)); fb_stroke(c, fb_color(1, 0, 0));"
                      "fb_stroke_width(c, 4); fb_box(c, 80, 80, 80);")
    assert picture[50, :, 0].sum() / 255 == pytest.approx(8, abs=0.1) and picture[50, 25:75, 0].max() == 0


@pytest.mark.parametrize("order, expected", [("DEPTH", [128, 0, 64]), ("CALLS", [128, 0, 0]), ("PAINTER", [64, 0, 128])])
def test_translucent_things_follow_the_order_that_is_asked_for(fb, order, expected):
    picture = fb.draw(f"fb_order(c, FB_ORDER_{order}); fb_fill(c, fb_rgba(0xff000080)); fb_plane(c, 50, 50);"
                      "fb_translate(c, 0, 0, -10); fb_fill(c, fb_rgba(0x0000ff80)); fb_plane(c, 50, 50);")
    assert picture.shape[2] == 3, "an opaque background gives an opaque file"
    assert abs(picture[50, 45] - expected).max() <= 1


def test_added_light_sums_and_hides_nothing(fb):
    picture = fb.draw("fb_blend(c, FB_BLEND_ADD); for (int i = 0; i < 3; i++) {"
                      "fb_fill(c, fb_rgb(0x643200)); fb_plane(c, 50, 50); fb_translate(c, 0, 0, -1); }")
    assert picture[50, 45].tolist() == [255, 150, 0]


def test_a_textures_clear_texels_lend_no_colour(fb):
    texture = np.zeros((8, 8, 4))
    texture[..., 0], texture[:, 2:6] = 255, [0, 255, 0, 255]
    save("cutout.png", texture)
    picture = fb.draw("fb_texture(c, cutout); fb_plane(c, 90, 90);", fields=".setup = setup",
                      top='static FbTexture cutout; static void setup(FbRandom *r) { cutout = fb_load_texture("cutout.png"); }')
    assert picture[..., 0].max() == 0 and picture[50, 50, 1] == 255 and len(set(picture[50, :, 1])) > 8


def test_four_times_the_size_is_the_same_picture(fb):
    for job in (["ball", "-D", "depth=3"], ["sphere", "-D", "look=points", "-D", "detail=30"], ["forks"], [MAP.with_name("sampler.c"), "-D", "page=flat"]):
        small = fb.picture(*job, "--size", "320x200", "--samples", 16)
        large = fb.picture(*job, "--size", "1280x800", "--samples", 16).reshape(200, 4, 320, 4, 3).mean(axis=(1, 3))
        assert psnr(small, large) > 36 and abs(small.mean() - large.mean()) < 0.5


def test_nothing_to_draw_and_a_single_pixel_are_fine(fb):
    nothing = "fb_mesh(c, fb_mesh_end(fb_mesh_begin())); fb_begin(c, FB_TRIANGLE_FAN); fb_end(c); fb_lights(c); fb_scale(c, 0, 0, 0); fb_sphere(c, 9);"
    assert fb.draw(nothing).max() == 0
    assert fb.draw("fb_fill(c, fb_rgb(0x123456)); fb_plane(c, 500, 500);", "--size", "1x1").tolist() == [[[0x12, 0x34, 0x56]]]
    for size in ("1x1", "1x300", "300x1"):
        assert fb.picture("forks", "--size", size).min() > 0


def test_arcs_with_butt_caps_meet_without_a_gap(fb):
    picture = fb.draw(FLAT + "fb_no_fill(c); fb_stroke(c, fb_gray(1)); fb_stroke_width(c, 30); fb_stroke_cap(c, FB_CAP_BUTT);"
                      "for (int i = 0; i < 3; i++) fb_arc(c, 0, 0, 30, 0.3 + i * FB_TAU / 3, 0.3 + (i + 1) * FB_TAU / 3);", "--samples", 16)
    assert picture[abs(np.hypot(X, Y) - 30) < 14].min() >= 239


@pytest.mark.parametrize("direction", [(3, 4), (0, -1), (-1, 0)])
def test_aim_points_a_solid_along_a_direction(fb, direction):
    picture = fb.draw(FLAT + f"fb_aim(c, fb_vec3(5, -5, 0), fb_vec3({direction[0]}, {direction[1]}, 0)); fb_translate(c, 0, 30, 0); fb_sphere(c, 8);")[..., 0]
    middle = np.array([np.average(X, weights=picture), np.average(Y, weights=picture)])
    assert middle == pytest.approx([5, -5] + 30 * np.array(direction) / np.hypot(*direction), abs=0.1)


def test_fog_thickens_with_view_depth(fb):
    picture = fb.draw("fb_camera(c, (FbCamera){ .eye = { 0, 0, 100 }, .height = 100 }); fb_fog(c, fb_color(0, 0, 1), 80, 120);"
                      "fb_rotate_y(c, FB_PI / 4); fb_plane(c, 200, 200);")
    assert abs(picture[..., 0] - 255 * np.clip(0.5 - X / 40, 0, 1)).max() <= 1 and picture[..., 2].min() == 255

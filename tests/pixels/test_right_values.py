"""What renderers often get wrong, each against its right value."""

import numpy as np
import pytest
from support.flipbook import psnr, save, unsanitized, write_scene
from support.pages import draw_pages, shape

FLAT = "fb_camera_2d(c);"
Y, X = np.mgrid[49.5:-50:-1, -49.5:50]
RED, GREEN, BLUE = (f"fb_fill(c, fb_rgb({color}));" for color in ("0xff0000", "0x00ff00", "0x0000ff"))
TEXTURE = dict(top='static FbTexture image; static void setup(FbRandom *r) { image = fb_load_texture("image.png"); }', fields=".setup = setup")


def area(picture, channel=0):
    return picture[..., channel].sum() / 255


@pytest.mark.parametrize("orbit", ["0,0", "25,10", "-70,35"])
def test_the_later_of_two_shapes_in_one_plane_shows_whole(fb, orbit):
    decals = ["fb_circle(c, 0, 0, 20);", "fb_rect(c, -15, -15, 30, 30);", shape("POLYGON", [(-20, -9), (0, 3), (20, -9), (0, 20)]),
              "fb_lights(c); fb_circle(c, 3, 0, 20);", "fb_stroke(c, fb_rgb(0xff0000)); fb_stroke_width(c, 6); fb_no_fill(c); fb_circle(c, 0, 0, 20);",
              "fb_stroke(c, fb_rgb(0xff0000)); fb_stroke_width(c, 8); fb_line(c, fb_vec3(-20, -9, 0), fb_vec3(20, 9, 0));"]
    grounds = ["", "fb_rect(c, -80, -60, 170, 120);", "fb_circle(c, 5, 0, 70);", "fb_fill(c, fb_rgba(0x0000ff80)); fb_plane(c, 150, 150);"]
    pages = [f"fb_rotate(c, {orbit != '0,0':d} * 0.2, fb_vec3(1, 2, 3)); {BLUE} {ground} {RED} {decal}" for decal in decals for ground in grounds]
    # A label on a box's face, and a card that hides what came before it.
    pages += [f"{RED} {decals[0]}", f"{RED} {decals[0]} {BLUE} fb_translate(c, 0, 0, -20); fb_box(c, 90, 90, 40);",
              f"fb_push(c); fb_stroke(c, fb_rgb(0xff0000)); {RED} {decals[0]} {decals[1]} fb_pop(c); {BLUE} {grounds[1]}"]
    *pictures, alone, on_box, hidden = (picture[..., 0] for picture in draw_pages(fb, pages, "--orbit", orbit))
    for number, picture in enumerate(pictures):
        bare = pictures[number - number % len(grounds)]
        # The ground's own edges may slide the samples, which changes a few pixels at the rim.
        assert bare.max() > 128 and (abs(picture - bare) > 64).sum() <= 2 and picture.sum() == pytest.approx(bare.sum(), rel=0.02), pages[number]
    assert (on_box == alone).all() and hidden.max() == 0


@pytest.mark.parametrize("blue, red", [(BLUE, RED), [f"fb_pbr(c, (FbPbr){{ .color = fb_rgb({color}) }});" for color in ("0x0000ff", "0xff0000")]], ids=["plain", "pbr"])
def test_faces_of_two_boxes_in_one_plane_do_not_shred(fb, blue, red):
    picture = fb.draw(f"{blue} fb_box(c, 70, 50, 20); {red} fb_rotate_z(c, 0.3); fb_box(c, 25, 25, 20);", "--orbit", "25,10")
    assert (picture[44:56, 42:52] == [255, 0, 0]).all()


@pytest.mark.parametrize("width", [1, 2, 5])
@pytest.mark.parametrize("line", ["fb_line(c, a, b);", "fb_begin(c, FB_LINES); fb_vertex(c, a); fb_vertex(c, b); fb_end(c);"], ids=["line", "shape"])
def test_a_grid_does_not_sink_into_its_floor(fb, width, line):
    view = f"fb_camera(c, (FbCamera){{ .eye = {{ 3, 1.5f, 6 }} }}); fb_stroke_width(c, {width});"
    floor = f"fb_push(c); fb_rotate_x(c, FB_TAU / 4); {BLUE} fb_plane(c, 40, 40); fb_pop(c);"
    grid = f"""fb_stroke(c, fb_rgb(0xff0000));
        for (int i = 0; i < 6; i++) {{
            FbVec3 a = i < 3 ? fb_vec3(2 * i - 2, 0, -3) : fb_vec3(-3, 0, 2 * i - 8), b = fb_add(a, fb_vec3(6 * (i >= 3), 0, 6 * (i < 3)));
            {line}
        }}"""
    alone, on_floor = (fb.draw(view + ground + grid, size=(300, 200)) for ground in ("", floor))
    assert area(on_floor) == pytest.approx(area(alone), rel=0.01)


@pytest.mark.parametrize("post", ["fb_line(c, fb_vec3(0, 0, -0.1f), fb_vec3(0, 2, -0.1f));",
                                  "fb_begin(c, FB_LINES); fb_vertex(c, fb_vec3(0, 0, -0.1f)); fb_vertex(c, fb_vec3(0, 2, -0.1f)); fb_end(c);"], ids=["line", "shape"])
def test_a_wide_stroke_that_stands_on_a_floor_stays_behind_a_solid(fb, post):
    picture = fb.draw(f"""fb_camera(c, (FbCamera){{ .eye = {{ 0, 0.6f, 6 }} }}); {BLUE}
        fb_push(c); fb_rotate_x(c, FB_TAU / 4); fb_plane(c, 40, 40); fb_pop(c);
        fb_push(c); fb_translate(c, 0, 1.2f, 0.1f); fb_scale(c, 1, 1.3f, 0.05f); fb_cylinder(c, 1, 2); fb_pop(c);
        fb_stroke(c, fb_rgb(0xff0000)); fb_stroke_width(c, 6); fb_stroke_cap(c, FB_CAP_SQUARE); {post}""", size=(300, 300))
    assert picture[:145, :, 0].max() == 0


def test_a_wide_stroke_stays_behind_a_wall(fb):
    strokes = "fb_stroke(c, fb_rgb(0xff0000)); fb_stroke_width(c, 16); fb_translate(c, 0, 0, -%d);" \
              "fb_line(c, fb_vec3(0, -20, 0), fb_vec3(0, 20, 0)); fb_point(c, fb_vec3(-15, 0, 0)); fb_circle(c, 5, 5, 9); fb_rect(c, 0, 0, 9, 9);"
    pages = [f"{BLUE} fb_plane(c, 300, 170);" + strokes % gap for gap in (10, 2)]
    pages.append(f"{BLUE} fb_translate(c, 0, 0, 5); fb_box(c, 150, 170, 10);" + strokes % 17)
    for orbit in ("0,0", "40,0"):
        assert [picture[..., 0].max() for picture in draw_pages(fb, pages, "--orbit", orbit)] == [0, 0, 0]


def test_opaque_marks_hide_each_other_by_depth_and_leave_no_halo(fb):
    lines = ["fb_stroke(c, fb_rgb(0xff0000)); fb_line(c, fb_vec3(-40, 0, -60), fb_vec3(10, 0, 10));",
             "fb_stroke(c, fb_rgb(0x0000ff)); fb_line(c, fb_vec3(0, -30, -8), fb_vec3(0, 30, -8));"]
    start = "fb_stroke_width(c, 9); fb_rotate_z(c, 0.3);"
    disc, glass = f"{RED} fb_circle(c, 0, 0, 20);", "fb_translate(c, 0, 0, %d); fb_fill(c, fb_rgba(0x00ff0080)); fb_rotate_y(c, 0.1); fb_plane(c, 400, 400);"
    one, other, on_wall, behind = draw_pages(fb, [start + lines[0] + lines[1], start + lines[1] + lines[0],
                                                  f"{disc} fb_translate(c, 0, 0, -9); {BLUE} fb_plane(c, 400, 400);", disc + glass % 30])
    assert (one == other).all() and one[50, 50].tolist() == [255, 0, 0]
    assert abs(on_wall.sum(axis=2) - 255).max() <= 1
    assert abs(behind[50, 50] - [127, 128, 0]).max() <= 1 and behind[..., 1].min() >= 127


def test_a_fine_line_shows_before_a_large_slanted_disc(fb):
    line = "fb_stroke(c, fb_rgb(0xff0000)); fb_line(c, fb_vec3(-30, -5, -30), fb_vec3(30, -3, -40));"
    disc = f"fb_push(c); fb_translate(c, 0, -20, 0); fb_rotate_x(c, -1.3); {BLUE} %s fb_circle(c, 0, 0, 200); fb_pop(c);"
    alone, *others = draw_pages(fb, [line] + [disc % outline + line for outline in ("", "fb_stroke(c, fb_rgb(0x00ff00));")])
    assert area(alone) > 30 and all(abs(picture - alone)[..., 0].max() <= 1 for picture in others)


def test_a_stroke_that_fades_does_not_punch_a_hole_in_itself(fb):
    path = [(-40, 0, 0.02), (20, 0, 0.08), (20, 30, 1), (0, 30, 1), (0, -40, 1)]
    pages = [camera + "fb_stroke_width(c, 12); fb_begin(c, FB_LINE_STRIP);" +
             "".join(f"fb_stroke(c, fb_alpha(fb_gray(1), {alpha})); fb_vertex(c, fb_vec3({x}, {y}, 0));" for x, y, alpha in points) + "fb_end(c);"
             for camera in (FLAT, "") for points in (path, path[::-1])]
    assert all(picture[46:54, 46:54].min() == 255 for picture in draw_pages(fb, pages))


def test_a_curve_of_very_short_lines_is_as_heavy_as_one_drawn_whole(fb):
    at = "fb_vec3(40 * cos(%s * M_PI / 10000), 40 * sin(%s * M_PI / 10000), 0)"
    here, there = at % ("i", "i"), at % ("(i + 1)", "(i + 1)")
    curves = [f"for (int i = 0; i < 20000; i++) fb_line(c, {here}, {there});",
              f"fb_begin(c, FB_LINES); for (int i = 0; i < 20000; i++) {{ fb_vertex(c, {here}); fb_vertex(c, {there}); }} fb_end(c);"]
    for picture in draw_pages(fb, [camera + curve for camera in (FLAT, "") for curve in curves]):
        assert area(picture) == pytest.approx(80 * np.pi, rel=0.03)


def test_arcs_in_degrees_may_make_a_whole_turn_or_cross_the_axis(fb):
    sweeps = [(0, 360), (315, 405), (-45, 45), (36000 - 45, 36000 + 45), (90, 90)]
    pictures = draw_pages(fb, [FLAT + f"fb_arc(c, 0, 0, 40, fb_radians({start}), fb_radians({end}));" for start, end in sweeps])
    assert [area(picture) / (np.pi * 1600) for picture in pictures] == pytest.approx([1, 0.25, 0.25, 0.25, 0], abs=0.003)
    assert all(picture[:, :49].max() == 0 for picture in pictures[1:])


def test_fills_that_abut_leave_no_seam(fb):
    cells = "for (int i = 0; i < 400; i++) { float x = i %% 20 * 9.3 - 93, y = i / 20 * 9.3 - 93; %s }"
    tilings = [cells % "fb_rect(c, x, y, 9.3, 9.3);",
               cells % "fb_triangle(c, fb_vec3(x, y, 0), fb_vec3(x + 9.3, y, 0), fb_vec3(x, y + 9.3, 0));"
                       "fb_triangle(c, fb_vec3(x + 9.3, y + 9.3, 0), fb_vec3(x + 9.3, y, 0), fb_vec3(x, y + 9.3, 0));",
               "for (int i = 0; i < 7; i++) fb_arc(c, 0, 0, 90, i * FB_TAU / 7, (i + 1) * FB_TAU / 7);"]
    pages = [f"{FLAT} fb_rotate_z(c, 0.37); fb_fill(c, fb_alpha(fb_gray(1), {alpha})); {tiling}" for alpha in (1, 0.6) for tiling in tilings]
    for picture, level in zip(draw_pages(fb, pages), [255] * 3 + [153] * 3):
        assert (picture != level).any(axis=2).sum() <= 2  # corners that are worked out apart may round apart


def test_a_solid_under_the_flat_camera_hides_its_own_far_side(fb):
    solids = ["fb_torus(c, 30, 12);", "fb_stroke(c, fb_rgb(0xff0000)); fb_box(c, 40, 40, 40);", "fb_fill(c, fb_rgba(0xffff0080)); fb_torus(c, 30, 12);"]
    cameras = [FLAT, "fb_camera(c, (FbCamera){ .eye = { 0, 0, 1600 }, .height = 100 });"]
    pages = [f"{camera} fb_lights(c); fb_rotate(c, 1.9, fb_vec3(1, 0.3, 0)); {solid}" for solid in solids for camera in cameras]
    *pictures, covered = draw_pages(fb, pages + [f"{FLAT} fb_torus(c, 9, 8); {RED} fb_translate(c, 0, 0, -50); fb_torus(c, 9, 8);"])
    assert all((flat == deep).all() for flat, deep in zip(pictures[0::2], pictures[1::2]))
    assert covered[..., 0].max() == 255 and covered[..., 1].max() == 0


def test_light_is_the_same_at_any_scale_and_before_the_camera_is_set(fb):
    solids = "fb_sphere(c, 0.3 * s); fb_translate(c, 0, 0.2 * s, 0); fb_rotate_x(c, 1); fb_mesh(c, fb_mesh_solid(FB_CUBE, 0.4 * s));" \
             "fb_triangle(c, fb_vec3(0, 0, 0), fb_vec3(0, -0.5 * s, 0), fb_vec3(0.1 * s, 0, 0.5 * s));"
    camera = "fb_camera(c, (FbCamera){ .eye = { s, 0, 0 } });"
    pages = [f"float s = {scale}; {camera} fb_lights(c); {solids}" for scale in (1, 1e-12, 4.5e11, 1e16)]
    usual, *others = draw_pages(fb, pages + [f"float s = 1; fb_lights(c); {camera} {solids}"])
    assert usual.max() > 250 and all(psnr(picture, usual) > 45 for picture in others)


def test_a_solid_has_the_detail_that_its_size_calls_for(fb):
    camera = "fb_camera(c, (FbCamera){ .eye = { 0, 0, 9000 }, .height = 100 });"
    *small, large = draw_pages(fb, [camera + f"for (int i = 0; i < 64; i++) {{ fb_push(c); fb_translate(c, i % 8 * 11.13 - 40, i / 8 * 11.07 - 40, 0);"
                                    f"fb_rotate(c, i, fb_vec3(1, 2, 3)); fb_sphere(c, {radius}); fb_pop(c); }}" for radius in (0.8, 2, 5)] +
                               [camera + "fb_rotate_z(c, 0.4); fb_translate(c, 0, -2000, 0); fb_sphere(c, 2000);"])
    assert [area(picture) / 64 / np.pi for picture in small] == pytest.approx([0.64, 4, 25], rel=0.05)
    inside = 2000 - np.hypot(X - 2000 * np.sin(0.4), Y + 2000 * np.cos(0.4))
    assert large[inside > 0.9].min() == 255 and large[inside < -0.9].max() == 0


@pytest.mark.parametrize("offset", [0.0, 0.75, 0.98])
def test_from_inside_a_sphere_its_texture_lies_where_the_formula_has_it(fb, offset):
    levels = np.arange(192) // 8 % 2 * 255
    save("image.png", np.broadcast_to(levels[:, None, None], (192, 8, 3)))
    picture = fb.draw(f"fb_camera(c, (FbCamera){{ .eye = {{ 0, {offset}f, 0 }}, .target = {{ 9, {offset}f, 0 }}, .fov = FB_PI / 2 }});"
                      "fb_texture(c, image); fb_sphere(c, 1);", "--size", "600x600", **TEXTURE)[..., 0]

    def stripes(shift):
        down, across = (np.mgrid[:600, :600] + 0.5 - 300) / 300
        rise = -(down + shift / 300)
        rise = rise / np.sqrt(1 + across ** 2 + rise ** 2)
        height = offset + rise * (np.sqrt(1 - offset ** 2 * (1 - rise ** 2)) - offset * rise)
        return np.interp(np.arccos(height) / np.pi * 192 - 0.5, np.arange(192), levels)

    nearby = np.array([stripes(shift) for shift in (-0.5, 0, 0.5)])  # pixels
    assert (picture >= nearby.min(0) - 8).all() and (picture <= nearby.max(0) + 8).all()


def test_a_vast_ground_is_the_same_as_a_smaller_one(fb):
    pages = [f"fb_camera(c, (FbCamera){{ .eye = {{ 3, 5, 20 }} }}); fb_fog(c, fb_gray(0), 0, 300); fb_point_light(c, fb_gray(1), fb_vec3(0, 9, 0));"
             f"fb_rotate_y(c, 0.7); fb_rotate_x(c, FB_PI / 2); fb_plane(c, {side}, {side});" for side in (2000, 1e6, 1e7)]
    small, *vast = draw_pages(fb, pages, size=(300, 200))
    assert small.max() > 200 and all(abs(picture - small).max() <= 2 for picture in vast)


def test_cut_outs_hide_what_is_behind_them_in_any_order(fb):
    image = np.full((8, 8, 4), 255)
    image[0, 0] = 0
    save("image.png", image)
    cards = [f"fb_push(c); fb_rotate_y(c, {angle}); {color} fb_plane(c, 70, 60); fb_pop(c);" for angle, color in ((0.8, RED), (2.4, BLUE))]
    pages = [f"fb_order(c, FB_ORDER_{order}); {texture} {first} {second}" for texture in ("", "fb_texture(c, image);")
             for order in ("DEPTH", "CALLS") for first, second in (cards, cards[::-1])]
    plain, *others = (picture[35:65] for picture in draw_pages(fb, pages, **TEXTURE))
    assert all(abs(picture - plain)[:, 32:68].max() == 0 for picture in others)


def test_a_texture_is_filtered_and_wrapped_as_asked(fb):
    save("image.png", np.array([[[255, 0, 0], [0, 0, 255]]]))
    quad = "fb_begin(c, FB_QUADS);" + "".join(f"fb_uv(c, {u}, 0); fb_vertex(c, fb_vec3({50 * u - 50}, {y}, 0));"
                                             for u, y in ((0, -50), (2, -50), (2, 50), (0, 50))) + "fb_end(c);"
    whole, nearest = "fb_plane(c, 100, 100);", "fb_texture_filter(c, FB_FILTER_NEAREST);"
    pages = [whole, "fb_texture_wrap(c, FB_WRAP_REPEAT, FB_WRAP_REPEAT);" + whole, nearest + whole, nearest + quad,
             nearest + "fb_texture_wrap(c, FB_WRAP_MIRROR, FB_WRAP_AUTO);" + quad, nearest + "fb_texture_wrap(c, FB_WRAP_CLAMP, FB_WRAP_AUTO);" + quad,
             "fb_no_texture(c); FbSize size = fb_texture_size(image); fb_fill(c, fb_color(size.width / 255.0, size.height / 255.0, 1));" + whole]
    *rows, sized = (picture[50] for picture in draw_pages(fb, [FLAT + "fb_texture(c, image);" + page for page in pages], "--bits", 8, **TEXTURE))
    x = X[0]
    expected = [np.clip(0.5 - x / 50, 0, 1), 1 - abs((x + 75) % 100 - 50) / 50, x < 0, (x + 50) % 50 < 25, abs(x) > 25, x < -25]
    for row, red in zip(rows, expected):
        assert abs(row[:, 0] - 255 * red).max() <= 0.51
    assert (sized == [2, 1, 255]).all()


def test_an_image_at_its_own_size_is_exact(fb):
    image = np.random.default_rng(1).integers(0, 256, (70, 90, 3))
    save("image.png", image)
    assert (fb.draw(FLAT + "fb_texture(c, image); fb_plane(c, 90, 70);", **TEXTURE)[15:85, 5:95] == image).all()


def test_a_texture_dims_neither_highlights_nor_emission(fb):
    save("image.png", np.zeros((2, 2, 3)))
    scene = "fb_shading(c, FB_PER_%s); fb_lights(c); fb_phong(c, (FbPhong){ .diffuse = fb_gray(%d), .specular = fb_gray(1), .shininess = 9," \
            ".emissive = fb_color(0, 0, 0.4) }); %s fb_sphere(c, 40);"
    pictures = draw_pages(fb, [scene % (shading, *how) for shading in ("PIXEL", "VERTEX") for how in ((0, ""), (1, "fb_texture(c, image);"))], **TEXTURE)
    for black, textured in zip(pictures[0::2], pictures[1::2]):
        assert black[50, 50, 0] > 120 and abs(black - textured).max() <= 1


def test_a_material_with_alpha_0_is_invisible_unless_its_colour_was_left_out(fb):
    colors = [".diffuse = fb_alpha(fb_gray(1), 0)", ".diffuse = fb_alpha(fb_gray(0), 0)", ".diffuse = { 1, 0, 0, 0 }", ".shininess = 1"]
    pages = [f"fb_lights(c); fb_phong(c, (FbPhong){{ .emissive = fb_gray(1), {color} }}); fb_sphere(c, 20);" for color in colors]
    assert [picture.max() for picture in draw_pages(fb, pages)] == [0, 0, 0, 255]


def test_given_normals_are_lit_and_fb_no_stroke_ends_lines_and_outlines(fb):
    corners = "fb_vertex(c, fb_vec3(-90, -50, 0)); fb_vertex(c, fb_vec3(90, -50, 0)); fb_vertex(c, fb_vec3(0, 90, 0));"
    lit, bare = draw_pages(fb, [
        f"fb_directional_light(c, fb_gray(1), fb_vec3(0, 0, -1)); fb_begin(c, FB_TRIANGLES); fb_normal(c, fb_vec3(4, 0, 3)); {corners} fb_end(c);",
        f"fb_stroke(c, fb_rgb(0xff0000)); fb_no_stroke(c); {BLUE} fb_circle(c, 0, 0, 9); fb_box(c, 5, 5, 5); fb_line(c, fb_vec3(0, 0, 0), fb_vec3(40, 0, 0));"])
    assert lit[50, 50, 0] == 153 and bare[..., 0].max() == 0 and bare[..., 2].max() == 255


@unsanitized
@pytest.mark.parametrize("alpha, code", [
    (1, "fb_lights(c); SCATTER(10000) fb_sphere(c, 4);"),
    (0.5, "fb_lights(c); SCATTER(10000) fb_sphere(c, 4);"),
    (0.5, FLAT + "fb_stroke(c, fb_gray(0)); SCATTER(100000) fb_circle(c, 0, 0, 5);"),
])
def test_very_many_small_things_take_little_memory(fb, alpha, code):
    scatter = "#define SCATTER(n) for (int i = 0; i < n && (fb_push(c), fb_translate(c, 1900 * fb_hash(i) - 950, 1060 * fb_hash(~i) - 530, 0), 1); i++, fb_pop(c))"
    scene = write_scene(f"fb_background(c, fb_gray(0)); fb_fill(c, fb_alpha(fb_gray(1), {alpha})); {code}", top=scatter, size=(1920, 1080))
    assert fb.json("render", scene, "--out", "many.png", "--jobs", 1, "--stats")["stats"]["peak_mb"] < 250


def test_a_frame_too_heavy_for_one_stream_is_the_same_in_any_bands(fb):
    scene = write_scene("""fb_background(c, fb_gray(0)); fb_lights(c); fb_rotate_x(c, 0.4);
        for (int i = 0; i < 150000; i++) {
            FbVec3 at = fb_vec3(500 * fb_hash(i) - 250, 2400 * fb_hash(~i) - 1200, 90 * fb_hash(i + 999999));
            fb_stroke(c, fb_alpha(fb_hsb(fb_hash(i), 1, 1), i % 3 ? 1 : 0.5));
            if (i % 500)
                fb_line(c, at, fb_add(at, fb_vec3(2, 3, 1)));
            else
                fb_circle(c, at.x, at.y, 40);
        }
        fb_no_stroke(c); fb_torus(c, 400, 60);""", size=(400, 2200))
    assert (fb.picture(scene, "--jobs", 1) == fb.picture(scene, "--jobs", 3)).all()

"""A lit pixel equals its formula."""

import numpy as np
import pytest

# Looking down -z at the plane z = 0, where a unit is a pixel.
EYE = np.array([0, 0, 50 / np.tan(np.pi / 6)])
Y, X = np.mgrid[49.5:-50:-1, -49.5:50]
POINTS = np.stack([X, Y, 0 * X], axis=-1)
FILL = np.array([0.8, 0.6, 0.4])
WALL = "fb_fill(c, fb_color(0.8, 0.6, 0.4)); fb_plane(c, 300, 300);"


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def check(picture, expected, where=True):
    assert (abs(picture - 255 * np.clip(expected, 0, 1)).max(axis=-1) * where).max() <= 1.5


def test_unlit_surfaces_show_their_colour(fb):
    check(fb.draw(WALL), FILL)


def test_ambient_lights_add_up(fb):
    check(fb.draw("fb_ambient_light(c, fb_gray(0.25)); fb_ambient_light(c, fb_color(0.5, 0, 0));" + WALL), FILL * [0.75, 0.25, 0.25])


@pytest.mark.parametrize("turn", ["", "fb_rotate_y(c, FB_PI);", "fb_scale(c, -1, 3, 1);"], ids=["front", "back", "mirrored"])
def test_directional_light_shines_on_both_sides(fb, turn):
    check(fb.draw("fb_directional_light(c, fb_gray(1), fb_vec3(1, 2, -2));" + turn + WALL), FILL * 2 / 3)


def test_light_from_behind_does_not_come_through(fb):
    check(fb.draw("fb_directional_light(c, fb_gray(1), fb_vec3(0, 0, 1)); fb_shine(c, fb_gray(1), 1);" + WALL), 0)


def test_point_light_is_placed_by_the_matrix_and_falls_off(fb):
    picture = fb.draw("fb_light_falloff(c, 0.01, 0.0005); fb_push(c); fb_translate(c, 10, 0, 0);"
                      "fb_point_light(c, fb_gray(2), fb_vec3(10, -5, 30)); fb_pop(c);" + WALL)
    to_light = [20, -5, 30] - POINTS
    distance = np.linalg.norm(to_light, axis=-1)
    check(picture, FILL * (2 * unit(to_light)[..., 2] / (1 + 0.01 * distance + 0.0005 * distance**2))[..., None])


def test_spot_light_has_its_cone_and_concentration(fb):
    picture = fb.draw("fb_spot_light(c, (FbSpot){ fb_gray(1), { -20, 0, 60 }, { 1, 0, -3 }, 0.5, 8 });" + WALL)
    to_light = unit([-20, 0, 60] - POINTS)
    on_axis = -to_light @ unit(np.array([1, 0, -3]))
    beam = np.where(on_axis > np.cos(0.5), on_axis**8, 0)
    check(picture, FILL * (beam * to_light[..., 2])[..., None], where=abs(on_axis - np.cos(0.5)) > 0.01)


def test_gold_is_lit_by_blinn_phong(fb):
    picture = fb.draw("fb_ambient_light(c, fb_gray(0.3)); fb_directional_light(c, fb_gray(0.6), fb_vec3(-1, 0, -4));"
                      "fb_material(c, FB_GOLD); fb_plane(c, 300, 300);")
    to_light = unit(np.array([1, 0, 4]))
    glint = unit(unit(EYE - POINTS) + to_light)[..., 2:] ** 51.2
    check(picture, 0.3 * np.array([0.24725, 0.1995, 0.0745]) + 0.6 * to_light[2] * np.array([0.75164, 0.60648, 0.22648])
          + 0.6 * glint * [0.628281, 0.555802, 0.366065])


def test_per_vertex_light_is_worked_out_at_the_corners_only(fb):
    picture = fb.draw("fb_shading(c, FB_PER_VERTEX); fb_point_light(c, fb_gray(1), fb_vec3(0, 0, 100));" + WALL)
    check(picture, FILL * unit(np.array([150, 150, 100]))[2])


def test_normals_follow_a_squashing_scale(fb):
    picture = fb.draw("fb_camera(c, (FbCamera){ .height = 100 }); fb_directional_light(c, fb_gray(1), fb_vec3(0, 0, -1));"
                      "fb_scale(c, 1, 1, 0.25); fb_mesh(c, fb_mesh_sphere((FbSphere){ 45, 200, 100 }));")
    depth = np.sqrt(np.maximum(45**2 - X**2 - Y**2, 1))
    check(picture, unit(np.stack([X, Y, 4 * depth], axis=-1))[..., 2:], where=X**2 + Y**2 < 40**2)


def test_lights_shine_only_on_what_follows_them(fb):
    picture = fb.draw("fb_rect(c, -50, 0, 100, 50); fb_ambient_light(c, fb_gray(0.2)); fb_rect(c, -50, -25, 100, 25);"
                      "fb_no_lights(c); fb_rect(c, -50, -50, 100, 25);")
    assert picture[[10, 60, 90], 50, 0].tolist() == [255, 51, 255]

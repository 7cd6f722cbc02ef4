"""--pass depth, normal and id, against a ray cast through the camera that --json gives."""

import numpy as np
import pytest
from PIL import Image
from support.flipbook import pixels, write_scene
from support.png16 import read16

CENTRE, RADIUS = np.array([0.5, 0.25, -1]), 1.5
SCENE = """
    fb_background(c, fb_rgba(0x33669910));
    fb_camera_2d(c);
    fb_rect(c, -99, -99, 200, 200);
    fb_layer_begin(c);
    fb_camera(c, (FbCamera){ .eye = { t.frame, 2, 6 }, .height = flat ? 6 : 0, .aperture = flat ? 0 : 0.5f });
    fb_order(c, FB_ORDER_DEPTH);
    fb_id(c, first);
    fb_push(c);
    fb_translate(c, 0.5f, 0.25f, -1);
    fb_sphere(c, 1.5f);
    fb_pop(c);
    fb_id(c, 7);
    fb_fill(c, fb_alpha(fb_gray(1), 0.6f));
    fb_rect(c, -2.5f, -1, 2, 2);
    fb_bloom(c, 5, 0, 1);
    fb_layer_end(c);"""


@pytest.fixture
def scene():
    return write_scene(SCENE, top='static bool flat; static int first = 300; static void setup(FbRandom *r) { fb_id_name(300, "ball"); fb_id_name(7, "<pane>"); }',
                       fields='.setup = setup, .params = { FB_PARAM(flat, ""), FB_PARAM(first, "") }, .post = FB_GLSL(void main() { gl_FragColor = vec4(1); })', size=(160, 120))


def cast(camera):
    """For each pixel: the view depth, the id, and the normal in camera space."""
    view, projection = np.array(camera["view"]), np.array(camera["projection"])
    y, x = np.indices((120, 160)) + 0.5
    across = np.stack([(x / 80 - 1) / projection[0, 0], (1 - y / 60) / projection[1, 1], 0 * x], -1)
    origin, ray = (across, 0 * across + [0, 0, -1]) if projection[3, 3] else (0 * across, across + [0, 0, -1])
    dot = lambda a, b: (a * b).sum(-1)
    offset = origin - (view @ [*CENTRE, 1])[:3]
    square = dot(offset, ray) ** 2 - dot(ray, ray) * (dot(offset, offset) - RADIUS**2)
    ball = np.where(square > 0, (-dot(offset, ray) - np.sqrt(abs(square))) / dot(ray, ray), np.inf)
    facing = view[:3, 2]
    pane = dot(view[:3, 3] - origin, facing) / dot(ray, facing)
    on_pane = (origin + pane[..., None] * ray - view[:3, 3]) @ view[:3, :3]
    pane = np.where((abs(on_pane[..., 0] + 1.5) < 1) & (abs(on_pane[..., 1]) < 1), pane, np.inf)
    ids = np.where(pane < ball, 7, np.where(ball < np.inf, 300, 0))
    normals = np.where((ids == 7)[..., None], facing, (offset + np.nan_to_num(ball, posinf=0)[..., None] * ray) / RADIUS)
    return np.minimum(ball, pane), ids, normals


@pytest.mark.parametrize("flat", ["off", "on"])
def test_each_pass_matches_a_ray_cast(fb, scene, flat):
    render = lambda kind, *more: fb.json("render", scene, "-D", f"flat={flat}", "--start", 2, "--pass", kind, *more, "--out", f"{kind}.png")
    result = render("id")
    assert result["ids"] == {"7": "<pane>", "300": "ball"}
    depths, ids, normals = cast(result["cameras"][0])
    drawn = read16("id.png")
    assert set(drawn.flat) == {0, 7, 300} and (drawn != ids).sum() < 30
    inside = (drawn == ids) & (normals[..., 2] > 0.5) & (ids > 0)

    render("depth", "--depth-range", "4,12", "--shutter", 180)
    depth = read16("depth.png")
    assert np.abs(4 + 8 * depth / 65535 - depths)[inside].max() < 0.03
    assert np.abs(4 + 8 * depth / 65535 - depths)[inside & (ids == 7)].max() < 3e-4
    assert ((depth == 65535) == (drawn == 0)).all()
    assert "srgb" not in Image.open("depth.png").info

    render("normal")
    assert np.abs(pixels("normal.png") / 127.5 - 1 - normals)[inside].max() < 0.03
    assert (pixels("normal.png")[drawn == 0] == 0).all()


def test_the_default_depth_range_holds_the_scene_and_is_the_same_for_any_frames(fb, scene):
    results = [fb.json("render", scene, "--pass", "depth", "--start", start, "--out", f"{start}.png") for start in (0, 1)]
    near, far = results[0]["depth_range"]
    assert results[1]["depth_range"] == [near, far] and far - near < 12
    depths, ids, _ = cast(results[1]["cameras"][0])
    assert np.median(np.abs(near + (far - near) * read16("1.png") / 65535 - depths)[ids == 7]) < 3e-4
    assert "--depth-range" in fb.run("info", "1.png").stdout


def test_mistakes_are_named(fb, scene):
    for arguments, words in [
        ("--pass id -D first=70000", "70000 is past the limit of 65535"), ("--depth-range 1,2", "needs --pass depth"),
        ("--pass depth --depth-range 5,5", "nearer"), ("--pass depth --bits 8", "16 bits"), ("--pass depth --out film.mp4", "needs PNGs"),
    ]:
        fb.refuses("render", scene, "--frames", 1, *arguments.split(), saying=words)

"""The studio look, environments, tone mapping and shadows."""

import json

import numpy as np
from support import models
from support.flipbook import light, names, pixels, psnr
from support.models import Gltf, gltf_box, hdr, write

SMALL = ["--size", "120x90"]


def project(point, yaw, size=(120, 90)):
    """Where the turntable shows a point of the fitted model: its row and column."""
    pitch = np.pi / 12
    x, y, z = point[0] * np.cos(yaw) + point[2] * np.sin(yaw), point[1], point[2] * np.cos(yaw) - point[0] * np.sin(yaw)
    depth = 1 / np.sin(pitch) - y * np.sin(pitch) - z * np.cos(pitch)
    scale = size[1] / 2 / np.tan(pitch) / depth
    return int(size[1] / 2 - (y * np.cos(pitch) - z * np.sin(pitch)) * scale), int(size[0] / 2 + x * scale)


def test_the_faces_of_a_pale_box_differ_however_it_is_turned(fb):
    half = np.array([2, 1, 2]) / 3
    for shade in (0.6, 0.8, 1):
        fb.run("render", gltf_box(color=(shade, shade, shade, 1), size=2 * half), *SMALL, "--start", 20, "--frames", 6, "--step", 10, "--out", "box", "--clean")
        for name in names("box"):
            picture, yaw = pixels(f"box/{name}"), np.radians(int(name[:5]))
            left, right, top = (picture[project(half * side, yaw)][1] for side in [(-1, 0, 0), (0, 0, 1), (0, 1, 0)])
            assert min(right - left, top - right) >= 20 and left > 90 and top < 252, (shade, name, left, right, top)


def test_the_ground_shadow_is_soft_and_kept_when_transparent(fb):
    job = [gltf_box(), *SMALL, "--start", 30, "--samples", 1]
    white, clear, bare = fb.picture(*job), fb.picture(*job, "--transparent"), fb.picture(*job, "--transparent", "-D", "shadow=0")
    ground = bare[..., 3] == 0
    shadow = clear[ground]
    assert 60 < shadow[:, 3].max() < 200 and len(set(shadow[:, 3])) > 40 and shadow[:, :3].max() == 0
    assert clear[:, :60, 3][ground[:, :60]].sum() > 1.5 * clear[:, 60:, 3][ground[:, 60:]].sum()
    assert clear[0, :, 3].max() == clear[:, -1, 3].max() == 0
    assert abs(white[ground][:, 0] - (255 - shadow[:, 3])).max() <= 1


def test_parameters(fb):
    model = Gltf()
    model.node(mesh=model.mesh(models.box(), material=model.material((0.2, 0.02, 0.02, 1))))
    job = [model.save(), *SMALL, "-D", "look=plain"]
    usual = light(fb.picture(*job)[45, 50, :3])
    assert np.allclose(light(fb.picture(*job, "-D", "exposure=1")[45, 50, :3]), 2 * usual, atol=0.005)
    assert np.allclose(light(fb.picture(*job, "-D", "light=3")[45, 50, :3]), 3 * usual, atol=0.008)
    assert fb.picture(*job, "-D", "light_angle=180")[45, 50, 0] == 0
    clay = fb.picture(*job, "-D", "clay", "-D", "background=#204060")
    assert np.ptp(clay[45, 50, :3]) < 20 < clay[45, 50, 2] and tuple(clay[0, 0, :3]) == (32, 64, 96)
    wire = fb.picture(*job, "-D", "clay", "-D", "background=#204060", "-D", "wireframe", "--size", "720x720")
    across = wire[400, 200:520, 0]
    assert 1 <= (across < across.max() - 20).sum() <= 4
    tall = fb.picture(*job, "--size", "40x120", "--start", 45)
    assert (tall[:, [0, -1], :3] == 255).all()


SPHERES = """
static FbEnvironment around;
static const char *file;
static void setup(FbRandom *r) { around = fb_load_environment(file); }
"""


def test_environments(fb):
    code = """
    fb_camera(c, (FbCamera){ .eye = { 0, 0, 9 }, .height = 2 });
    fb_tone(c, FB_TONE_NONE, -1);
    fb_environment_light(c, around, 2);
    fb_translate(c, -5, 0, 0);
    for (int i = 0; i < 4; i++) {
        fb_translate(c, 2, 0, 0);
        fb_pbr(c, (FbPbr){ .metallic = i < 3, .roughness = i == 3 ? 1 : i / 2.0f });
        fb_sphere(c, 1);
    }"""

    def spheres(panorama):
        write("around.hdr", hdr(panorama))
        picture = fb.draw(code, "-D", "file=around.hdr", top=SPHERES, fields='.setup = setup, .params = { FB_PARAM(file, "") }', size=(160, 40))
        return np.split(light(picture[..., :3]), 4, axis=1)

    # White things vanish in an even light, as they neither add any nor lose it.
    assert abs(np.array(spheres(np.full((8, 16, 3), 0.5)))[:, 8:32, 8:32] - 0.5).max() < 0.02

    v, u = (np.indices((64, 128)) + 0.5) / [[[64]], [[128]]]
    mirror, *_, matt = spheres(np.dstack([abs(u - 0.5) < 0.25, v < 0.5, u > 0.5]) * 0.75 + 1e-3)  # +x, +y and +z
    for (y, x), expected in {(14, 26): (1, 1, 1), (26, 14): (0, 0, 1), (6, 9): (0, 1, 0), (34, 30): (1, 0, 0)}.items():
        assert abs(mirror[y, x] - 0.75 * np.array(expected)).max() < 0.05
        normal = np.array([x - 19.5, 19.5 - y, 0]) / 20
        normal[2] = (1 - normal @ normal) ** 0.5
        assert abs(matt[y, x] - 0.75 * (1 + normal) / 2).max() < 0.04

    write("around.hdr", hdr(np.random.default_rng(0).random((8, 16, 3)))[:-9])
    fb.refuses("render", "scene.c", "-D", "file=around.hdr", saying=["around.hdr", "cut short"])
    fb.refuses("render", gltf_box(), "-D", "environment=box.glb", saying=["box.glb", "not a Radiance"])


def test_neutral_tone_mapping(fb):
    colors = np.array([[0.02, 0.05, 0.3], [0.5, 0.4, 0.3], [1, 0.5, 0.1], [6, 3, 0.2]])
    encoded = np.where(colors > 0.0031308, 1.055 * colors ** (1 / 2.4) - 0.055, 0)
    code = "fb_camera_2d(c); fb_ambient_light(c, fb_gray(0));" + "".join(
        f"fb_pbr(c, (FbPbr){{ .emissive = fb_color({r}, {g}, {b}) }}); fb_rect(c, {10 * i - 20}, -5, 10, 10);" for i, (r, g, b) in enumerate(encoded))
    low = colors.min(1, keepdims=True)
    colors -= np.where(low < 0.08, low - 6.25 * low**2, 0.04)
    peak = colors.max(1, keepdims=True)
    new_peak = np.where(peak < 0.76, peak, 1 - 0.24**2 / (peak + 0.24 - 0.76))
    gray = 1 - 1 / (0.15 * (peak - new_peak) + 1)
    assert abs(light(fb.draw(code, size=(40, 10))[5, 5::10, :3]) - (colors * new_peak / peak * (1 - gray) + new_peak * gray)).max() < 0.006


SHADOW_SCENE = """
static int physical, spot, shadows = 1;
static float size = 1, floor_size = 12;
"""
SHADOW_CODE = """
fb_camera(c, (FbCamera){ .eye = { 0, 20 * size, 0 }, .up = { 0, 0, -1 }, .height = 10 * size });
fb_scale(c, size, size, size);
if (!shadows) { // a black light's shadows change only where a pixel is shaded
    fb_directional_light(c, fb_gray(0), fb_vec3(0, -1, 0));
    fb_shadows(c, 0);
}
if (spot)
    fb_spot_light(c, (FbSpot){ fb_gray(1), { -4, 8, 0 }, { 1, -2, 0 }, .angle = 0.9f });
else
    fb_directional_light(c, fb_gray(1), fb_vec3(1, -1, 0));
if (shadows)
    fb_shadows(c, 0);
fb_directional_light(c, fb_color(0, 0, 0.4f), fb_vec3(-1, -1, 0));
if (physical)
    fb_pbr(c, (FbPbr){ .color = fb_gray(0.8f), .roughness = 1 });
fb_translate(c, 0, -0.05f, 0);
fb_box(c, floor_size, 0.1f, floor_size);
fb_translate(c, -1, 3.05f, -2);
fb_box(c, 2, 0.01f, 2);
fb_translate(c, 0, -2, 4.5f);
fb_sphere(c, 1);
"""


def test_shadows_fall_where_they_should_at_any_scale(fb):
    params = ", ".join(f'FB_PARAM({name}, "")' for name in ["physical", "spot", "shadows", "size", "floor_size"])

    def draw(*settings):
        return fb.draw(SHADOW_CODE, *(f"--set={setting}" for setting in settings), top=SHADOW_SCENE, fields=f".params = {{ {params} }}")[..., :3]

    for kind, (left, right, top, bottom) in [("spot=0", (60, 80, 20, 40)), ("spot=1", (42, 74, 2, 34))]:
        for material in ("physical=0", "physical=1"):
            shaded, bare = draw(kind, material), draw(kind, material, "shadows=0")
            inside = shaded[top + 3 : bottom - 3, max(left, 50) + 3 : right - 3]
            assert inside[..., 0].max() == 0 and inside[..., 2].min() > 20
            same = abs(shaded - bare).max(-1) <= 1
            assert same[:55, right + 3 :].all() and same[bottom + 3 : 55].all() and same[:, :30].all() and same[21:39, 31:49].all()
            assert abs(shaded - bare)[70:80, 33:42].max() <= 3  # the lit side of the sphere does not shade itself
    usual = draw()
    for setting in ("size=0.001", "size=10000", "floor_size=5000"):
        assert psnr(draw(setting), usual) > 38, setting


def test_shading_once_a_pixel_matches_shading_every_sample(fb):
    """Under painter's order nothing is deferred. Strokes and a Phong box share tiles with the deferred ball."""
    write("card.png", models.encode(models.CORNER_CARD))
    code = """
    fb_camera(c, (FbCamera){ .eye = { 0, 1, 3 } });
    fb_order(c, order);
    fb_directional_light(c, fb_gray(1), fb_vec3(-1, -1, -1));
    fb_translate(c, 0, -0.5f, -2);
    fb_box(c, 4, 1, 1);
    fb_translate(c, 0, 0.5f, 2);
    fb_pbr(c, (FbPbr){ .roughness = 0.5f, .color_map = card });
    fb_torus(c, 0.8f, 0.35f);
    fb_fill(c, fb_rgba(0xffffff80));
    fb_translate(c, 0, 0, 1);
    fb_plane(c, 1, 0.5f);"""
    top = 'static int order; static FbTexture card; static void setup(FbRandom *r) { card = fb_load_texture("card.png"); }'
    scene = {"top": top, "fields": '.setup = setup, .params = { FB_PARAM(order, "") }', "size": (150, 100)}
    deferred = fb.draw(code, **scene)
    assert deferred.std() > 40 and psnr(deferred, fb.draw(code, "-D", "order=2", **scene)) > 38


def test_ids_and_depths_leave_the_ground_out(fb):
    model = Gltf()
    cube = model.mesh(models.box())
    model.node(mesh=cube, name="left", translation=[-2, 0, 0])
    model.node(mesh=cube, translation=[2, 0, 0])
    report = fb.json("render", model.save(), *SMALL, "--pass", "id", "--out", "id.png")
    ids = pixels("id.png")
    assert len(np.unique(ids.reshape(120 * 90, -1), axis=0)) == 3
    assert '"left"' in json.dumps(report) and '"node 1"' in json.dumps(report)
    body = fb.picture("model.glb", *SMALL, "--samples", 1, "--transparent", "-D", "shadow=0")[..., 3] > 0
    assert ((fb.picture("model.glb", *SMALL, "--pass", "depth") < 65535) == body).all()

"""glTF as its specification has it, seen through a file's own orthographic camera."""

import numpy as np
from support import models
from support.flipbook import frames, light, pixels, psnr, write_scene
from support.models import BLUE, CORNER_CARD, GREEN, RED, SQUARE, SQUARE_UV, UNLIT, YELLOW, Gltf

CELL = 20  # pixels to a square of side 2
TO_LIGHT = np.array([1, 3, 2]) / 14**0.5


class Board(Gltf):
    """Squares in a row, each CELL pixels wide."""

    def __init__(self):
        super().__init__()
        self.count = 0

    def square(self, material, mesh=None, scale=(1, 1, 1), **fields):
        mesh = self.mesh(material=material, **fields) if mesh is None else mesh
        self.count += 1
        return self.node(self.node(translation=[2 * self.count - 2, 0, 0]), mesh=mesh, scale=list(scale))

    def unlit(self, texture=None, **fields):
        return self.material(pbr={"baseColorTexture": texture} if texture else None, extensions=UNLIT, **fields)

    def arguments(self):
        lens = {"xmag": 1, "ymag": 1, "znear": 0.1, "zfar": 99}
        self.node(camera=self.add("cameras", {"name": "front", "type": "orthographic", "orthographic": lens}), translation=[self.count - 1, 0, 9])
        return [self.save(), "--size", f"{CELL * self.count}x{CELL}", "-D", "camera=front", "-D", "look=plain", "-D", "background=#000"]

    def cells(self, fb, *more):
        return np.split(fb.picture(*self.arguments(), *more)[..., :3], self.count, axis=1)


def corners(cell):
    return [tuple(cell[y, x]) for y in (4, 15) for x in (4, 15)]


def test_samplers_uv_sets_and_transforms(fb):
    board = Board()

    def card(sampler=None, attributes=None, transform=None, **info):
        texture = board.texture(CORNER_CARD, sampler, extensions={"KHR_texture_transform": transform or {}}, **info)
        board.square(board.unlit(texture), attributes=attributes)

    card()
    card(texCoord=3, attributes={"TEXCOORD_3": 1 - SQUARE_UV})
    card(transform={"texCoord": 1}, attributes={"TEXCOORD_1": board.accessor(SQUARE_UV[:, ::-1] * 255, "u1", normalized=True)})
    card(transform={"offset": [0, 1], "rotation": np.pi / 2})
    card(transform={"offset": [0.5, 0], "scale": [0.5, 1]})
    card({"wrapS": 33648, "wrapT": 33071}, {"TEXCOORD_0": SQUARE_UV + 1})
    for magnify in (9728, 9729):
        board.square(board.unlit(board.texture([[(0, 0, 0), (255, 255, 255)]], {"magFilter": magnify})))
    fine = np.indices((256, 256, 3))[:2].sum(0) % 2 * 255
    board.square(board.unlit(board.texture(fine)))
    *cards, nearest, linear, distant = board.cells(fb)
    assert [corners(cell) for cell in cards] == [
        [RED, GREEN, BLUE, YELLOW], [YELLOW, BLUE, GREEN, RED], [RED, BLUE, GREEN, YELLOW],
        [BLUE, RED, YELLOW, GREEN], [GREEN, GREEN, YELLOW, YELLOW], [YELLOW, BLUE, YELLOW, BLUE]]
    assert set(nearest[10, :, 0]) == {0, 255} and len(set(linear[10, :, 0])) > 6
    assert np.ptp(distant[2:-2, 2:-2]) <= 2 and distant[10, 10, 0] > 120


def test_alpha_modes_sides_and_vertex_colours(fb):
    board = Board()
    veil = np.dstack([np.full((16, 16, 3), 255), np.kron([[0, 100], [200, 255]], np.ones((8, 8)))])
    for fields in [{}, {"alphaMode": "MASK"}, {"alphaMode": "MASK", "alphaCutoff": 0.25}, {"alphaMode": "BLEND"}]:
        board.square(board.unlit(board.texture(veil), **fields))
    board.square(board.unlit(color=(1, 1, 1, 0.1)))
    board.square(board.unlit(), indices=models.SQUARE_INDICES[::-1])
    board.square(board.unlit(doubleSided=True), indices=models.SQUARE_INDICES[::-1])
    board.square(board.unlit(), scale=(-1, 1, 1))
    board.square(board.unlit(color=(1, 0.5, 1, 1)), attributes={"COLOR_0": (SQUARE[:, [0, 0, 0]] + 1) / 2})
    *cells, ramp = board.cells(fb)
    levels = np.array([[color[0] for color in corners(cell)] for cell in cells])
    expected = [[255] * 4, [0, 0, 255, 255], [0, 255, 255, 255], [0, 100, 200, 255], [255] * 4, [0] * 4, [255] * 4, [255] * 4]
    assert abs(levels - expected).max() <= 1
    assert abs(light(ramp[10]) - (np.arange(CELL)[:, None] + 0.5) / CELL * [1, 0.5, 1]).max() < 0.015


def test_accessors_and_primitive_modes(fb):
    board = Board()
    white = board.unlit()
    board.square(white, positions=SQUARE[[0, 1, 3, 2]], mode=5)
    board.square(white, positions=SQUARE.copy(), mode=6)
    board.square(white, positions=board.accessor(SQUARE * 32767, "i2", normalized=True), mode=6)
    interleaved = board.view(np.hstack([SQUARE * 9, SQUARE]).tobytes(), byteStride=24)
    board.square(white, positions=board.accessor(SQUARE, bufferView=interleaved, byteOffset=12), mode=6)
    sparse = {"count": 1, "indices": {"bufferView": board.view(b"\2"), "componentType": 5121}, "values": {"bufferView": board.view(SQUARE[2].tobytes())}}
    board.square(white, positions=board.accessor(SQUARE * [[1], [1], [0], [1]], sparse=sparse), mode=6)
    board.square(white, positions=SQUARE * 0.55, mode=2)
    *filled, loop = board.cells(fb, "-D", "point_size=72")
    assert (np.array(filled) == 255).all()
    assert [loop[y, x, 0] for y, x in [(10, 10), (4, 10), (15, 10), (10, 4), (10, 15)]] == [0, 255, 255, 255, 255]


def brdf(color, metallic, roughness, normal):
    """Appendix B of the specification, times pi and the cosine, seen from +z."""
    normal, half = np.array(normal) / np.linalg.norm(normal), (TO_LIGHT + [0, 0, 1]) / np.linalg.norm(TO_LIGHT + [0, 0, 1])
    a2, nl, nv = roughness**4, normal @ TO_LIGHT, normal[2]
    lobe = a2 / ((normal @ half) ** 2 * (a2 - 1) + 1) ** 2 / 2 / (nl * (a2 + (1 - a2) * nv**2) ** 0.5 + nv * (a2 + (1 - a2) * nl**2) ** 0.5)
    fresnel = lambda f0: f0 + (1 - f0) * (1 - half[2]) ** 5  # noqa: E731
    color = np.array(color)
    return nl * ((1 - metallic) * ((1 - fresnel(0.04)) * color + fresnel(0.04) * lobe) + metallic * fresnel(color) * lobe)


def test_materials_follow_the_formula(fb):
    board = Board()
    color, tilted = (0.6, 0.3, 0.1), (0.2, 0.6, 0.775)
    normals = lambda normal: {"NORMAL": np.tile(normal, (4, 1))}  # noqa: E731
    bumps = board.texture([[np.round(np.array(tilted) * 127.5 + 127.5)]])
    board.square(board.material((*color, 1)))
    board.square(board.material((*color, 1), roughness=0.5), attributes=normals(tilted))
    board.square(board.material((*color, 1), 1, 1, {"metallicRoughnessTexture": board.texture([[(0, 102, 255)]])}))
    board.square(board.material((*color, 1), normalTexture=bumps))
    board.square(board.material((*color, 1), normalTexture=bumps), attributes={**normals((0, 0, 1)), "TANGENT": np.tile([0, 1, 0, -1], (4, 1))})
    board.square(board.material((*color, 1), normalTexture={**bumps, "scale": 0}))
    board.square(board.material((*color, 1), doubleSided=True), indices=models.SQUARE_INDICES[::-1], attributes=normals(np.negative(tilted)))
    board.square(board.material((0, 0, 0, 1), 1, emissiveFactor=[1, 0.5, 0], emissiveTexture=board.texture([[(188,) * 3]])))
    board.square(board.material(pbr={"baseColorTexture": board.texture([[(203, 149, 89)]])}))
    front = brdf(color, 0, 1, (0, 0, 1))
    expected = [front, brdf(color, 0, 0.5, tilted), brdf(color, 1, 0.4, (0, 0, 1)), brdf(color, 0, 1, tilted),
                brdf(color, 0, 1, (0.6, 0.2, 0.775)), front, brdf(color, 0, 1, tilted), [0.503, 0.251, 0], front]
    assert abs(light(np.array([cell[10, 10] for cell in board.cells(fb)])) - expected).max() < 0.012


def test_occlusion_dims_only_the_environment(fb):
    models.write("even.hdr", models.hdr(np.full((4, 8, 3), 0.5)))
    board = Board()
    for strength in (0, 0.5, 1):
        board.square(board.material(occlusionTexture=board.texture([[(51, 255, 255)]], strength=strength)))
    lit = [cell[10, 10, 0] for cell in board.cells(fb)]
    assert lit[0] == lit[1] == lit[2]
    ambient = light(np.array([cell[10, 10, 0] for cell in board.cells(fb, "-D", "environment=even.hdr", "-D", "light=0")]))
    assert abs(ambient - [0.5, 0.3, 0.1]).max() < 0.015


def test_an_image_that_is_listed_many_times_is_stored_once(fb):
    def peak(copies):
        board = Board()
        red = board.view(models.encode(np.full((1024, 1024, 3), RED)))
        images = [board.add("images", {"bufferView": red}) for _ in range(copies)] * (30 // copies)
        for image in images + [board.add("images", {"bufferView": board.view(models.encode([[GREEN]]))})]:
            board.square(board.unlit({"index": board.add("textures", {"source": image})}))
        assert [tuple(cell[10, 10, :3]) for cell in board.cells(fb)] == [RED] * 30 + [GREEN]
        job = ["render", board.save(), "--size", "64x64", "--out", "a.png", "--stats"]
        fb.run(*job)  # compiling the shaders takes memory too
        return fb.json(*job)["stats"]["peak_mb"]

    assert peak(30) < peak(1) + 40  # each copy would take 9 MB


def test_animation_skins_and_morph_targets(fb):
    model = Gltf()
    dot = [[0, 0, 0]]
    parent = model.node()
    mover = model.node(parent, mesh=model.mesh(np.array(dot), mode=0), translation=[1, 0, 0])
    times, stops = [1, 3, 4], [[0, 0, 0], [4, 0, 0], [4, 2, 0]]
    model.animation("linear", mover, "translation", times, stops)
    model.animation("step", mover, "translation", times, stops, "STEP")
    model.animation("cubic", mover, "translation", [0, 2], [[9, 9, 9], [0, 0, 0], [0, 3, 0], [0, 0, 1], [4, 0, 0], [9, 9, 9]], "CUBICSPLINE")
    model.animation("turn", parent, "rotation", [0, 4], [[0, 0, 0, 1], [0, 0, -(0.75**0.5), -0.5]])
    model.animation("grow", parent, "scale", [0, 2], [[1, 1, 1], [5, 1, 1]])
    model.save("nodes.glb")

    model = Gltf()
    hip = model.node(translation=[0, 0, 1])
    knee = model.node(hip, translation=[2, 0, 0])
    binds = model.accessor([np.eye(4).ravel(), [*np.eye(4).ravel()[:12], -2, 0, 0, 1]])
    skinned = {f"{kind}_{i}": a for i in (0, 1) for kind, a in [("JOINTS", model.accessor([[i, 0, 0, 0]], "u2")), ("WEIGHTS", [[0.25 + i / 2, 0, 0, 0]])]}
    targets = [{"POSITION": model.accessor([offset])} for offset in ([1, 0, 0], [0, 0, 8])]
    mesh = model.mesh(np.array([[3, 0, 0]]), attributes=skinned, mode=0, targets=targets)
    model.json["meshes"][mesh]["weights"] = [1, 0]
    body = model.node(mesh=mesh, skin=model.add("skins", {"joints": [hip, knee], "inverseBindMatrices": binds}), translation=[50, 50, 50])
    model.animation("bend", knee, "rotation", [0, 9], [[0, 0, 0.5**0.5, 0.5**0.5]] * 2)
    model.animation("morph", body, "weights", [0, 2], [0, 0, 2, 1])
    model.save("skin.gltf")

    cases = [
        ("nodes", None, 1, (1, 0, 0)), ("nodes", "linear", 0.5, (0, 0, 0)), ("nodes", "linear", 1.5, (1, 0, 0)),
        ("nodes", "linear", 7.5, (4, 1, 0)), ("nodes", "linear", -0.5, (4, 1, 0)), ("nodes", "step", 2.9, (0, 0, 0)), ("nodes", "step", 3, (4, 0, 0)),
        ("nodes", "cubic", 1, (2, 0.75, -0.25)), ("nodes", "turn", 1, (0.75**0.5, 0.5, 0)), ("nodes", "grow", 1, (3, 0, 0)),
        ("skin", None, 0, (4, 0, 1)), ("skin", "bend", 1, (2.5, 1.5, 1)), ("skin", "morph", 1, (4, 0, 5)),
    ]
    shows = "".join(f'show({which}, {f"{chr(34)}{name}{chr(34)}" if name else "NULL"}, {t});' for which, name, t, _ in cases)
    top = f"""#include <stdio.h>
    static void show(FbModel model, const char *name, double t) {{
        FbVec3 at = fb_model_bounds(model, (FbPose){{ name, t }}).low;
        printf("%f %f %f\\n", at.x, at.y, at.z);
    }}
    static void setup(FbRandom *r) {{ FbModel nodes = fb_load_model("nodes.glb"), skin = fb_load_model("skin.gltf"); {shows} }}"""
    printed = fb.run("render", write_scene("fb_background(c, fb_gray(0));", top, ".setup = setup"), "--out", "a.png", "--quiet").stderr
    assert np.allclose(np.loadtxt(printed.splitlines()), [case[3] for case in cases], atol=1e-4)


def test_the_chosen_animation_plays_in_real_time(fb):
    board = Board()
    node = board.square(board.unlit())
    board.count += 1
    board.animation("still", node, "translation", [0, 1], np.zeros((2, 3)))
    board.animation("Slide", node, "translation", [0, 1], [[0, 0, 0], [2, 0, 0]])
    lit = lambda *more: np.flatnonzero(fb.picture(*board.arguments(), "--start", 30, *more)[10, :, 0] > 127)[0]  # noqa: E731
    assert [lit(), lit("-D", "animation=slide"), lit("-D", "animation=slide", "--duration", 7.3), lit("-D", "animation=none")] == [0, 10, 10, 0]


def test_a_turn_loops_with_its_animation(fb):
    model = Gltf()
    node = model.node(mesh=model.mesh(models.box()))
    model.animation("bob", node, "scale", [0, 0.71, 1.43], [[1, 1, 1], [1, 0.2, 1], [1, 1, 1]])
    job = [model.save(), "--size", "48x32", "--fps", 2]
    fb.run("render", *job, "--out", "turn", "--jobs", 1)
    assert len(frames("turn")) == round(4 * 1.43 * 2)
    assert (fb.picture(*job, "--start", 11) == pixels("turn/00000.png")).all()
    assert psnr(pixels("turn/00001.png"), pixels("turn/00000.png")) < 30
    fb.run("render", *job, "--out", "shared", "--jobs", 2)
    assert frames("shared") == frames("turn")

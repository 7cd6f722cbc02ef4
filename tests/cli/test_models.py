"""Model files: each format, untidy ones, broken ones, and what goes into the recipe."""

import json
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import models
from support.flipbook import CC, psnr
from support.models import CORNER_CARD, UNLIT, Gltf, box, encode, write

PLAIN = ["--size", "64x48", "--samples", "1", "--set", "look=plain", "--start", "30"]
# An L with no symmetry: with y up, and the same with z up.
SHAPE = np.concatenate([box((4, 1, 2)), box((1, 3, 1), (-1.5, 2, -0.5))])
SHAPE_Z_UP = SHAPE[:, [0, 2, 1]] * [1, -1, 1]
MAP_ORIGIN = [512345, 120, 5412345]

FORMATS = {
    "binary.stl": models.stl(SHAPE_Z_UP),
    "text.stl": models.stl_text(SHAPE_Z_UP),
    "shape.obj": models.obj(SHAPE),
    "text.ply": models.ply(SHAPE),
    "binary.ply": models.ply(SHAPE, binary=True),
    "y.dae": models.collada(SHAPE, "Y_UP"),
    "z.dae": models.collada(SHAPE_Z_UP, "Z_UP"),
    "y.fbx": models.fbx(SHAPE, 1),
    "z.fbx": models.fbx(SHAPE_Z_UP, 2),
    "shape.3mf": models.three_mf(SHAPE_Z_UP),
}
UNTIDY = {
    "SOLID HEADER.STL": models.stl(SHAPE_Z_UP, normals=(1, 0, 0), header=b"solid part") + b"\0\0",
    "capitals.stl": "\ufeff" + models.stl_text(SHAPE_Z_UP).upper().replace("\n", "\r\n"),
    "inside out.stl": models.stl(SHAPE_Z_UP[::-1]),
    "windows.obj": "\ufeff" + models.obj(SHAPE).replace("\n", "\r\n\r\n").rstrip(),
    "wide.obj": models.obj(SHAPE).encode("utf-16"),
    "zero normals.obj": "vn 0 0 0\n" + "".join(line + "\n" if line[0] == "v" else "f " + " ".join(w + "//1" for w in line.split()[1:]) + "\n" for line in models.obj(SHAPE).splitlines()),
    "windows.ply": models.ply(SHAPE).replace(b"\n", b"\r\n"),
    "microns.obj": models.obj(SHAPE * 1e-6),
    "kilometres.obj": models.obj(SHAPE * 1e7),
    "surveyed.obj": models.obj(SHAPE / 100 + MAP_ORIGIN),
    "surveyed.ply": models.ply(SHAPE / 100 + MAP_ORIGIN, binary=True),
    "far.stl": models.stl(SHAPE_Z_UP + 2**20),
}


def shape_as_gltf(**node):
    model = Gltf()
    model.node(mesh=model.mesh(SHAPE, material=model.material([0.6038] * 3 + [1], roughness=0.5)), **node)
    return model


def test_every_format_and_untidy_file_gives_the_same_picture(fb):
    expected = fb.picture(shape_as_gltf().save(), *PLAIN)
    assert len(np.unique(expected[..., 0])) > 3
    for name, content in {**FORMATS, **UNTIDY}.items():
        assert psnr(fb.picture(write(name, content), *PLAIN), expected) > 45, name
    assert psnr(fb.picture(shape_as_gltf(translation=[1e9, 0, -1e9]).save("far.gltf"), *PLAIN), expected) > 45
    assert psnr(fb.picture(write("y.stl", models.stl(SHAPE)), *PLAIN, "--set", "up=y"), expected) > 45
    assert psnr(fb.picture("z.dae", *PLAIN, "--set", "up=z"), expected) > 45


def test_binary_ply_may_start_with_a_line_feed(fb):
    corners = box()
    corners[0, 0] = struct.unpack("<d", b"\n" + struct.pack("<d", corners[0, 0])[1:])[0]
    assert fb.json("info", write("box.ply", models.ply(corners, binary=True)))["model"]["size"] == pytest.approx([2, 2, 2])


def test_colours_of_vertices_and_of_point_clouds(fb):
    cloud = np.random.default_rng(1).uniform(-1, 1, (3000, 3))
    cloud[7] = np.nan
    for binary in (False, True):
        picture = fb.picture(write("cloud.ply", models.ply(cloud, binary, faces=False, color=(200, 100, 30))), *PLAIN, "--set", "point_size=40")
        assert abs(picture[24, 32, :3] - (200, 100, 30)).max() <= 2
    assert fb.json("info", "cloud.ply")["model"]["points"] == 2999
    orange = fb.picture(write("box.ply", models.ply(SHAPE, color=(200, 100, 30))), *PLAIN)
    assert orange[30, 32, 0] > 1.5 * orange[30, 32, 1] > 60
    assert psnr(fb.picture(write("box.3mf", models.three_mf(SHAPE_Z_UP, "#C8641E")), *PLAIN), orange) > 45


@pytest.mark.skipif(not shutil.which("draco_encoder"), reason="needs draco_encoder")
@pytest.mark.parametrize("rows", [12, pytest.param(200, marks=pytest.mark.full)])
def test_draco(fb, rows):
    positions, uvs, indices = models.sphere(2 * rows, rows)
    lines = [f"v {models.words(p)}\nvt {models.words(uv)}\n" for p, uv in zip(positions, uvs)]
    write("in.obj", "".join(lines) + "".join("f " + " ".join(f"{i}/{i}" for i in face) + "\n" for face in indices.reshape(-1, 3) + 1))
    subprocess.run(["draco_encoder", "-i", "in.obj", "-o", "out.drc", "-qp", "16", "-qt", "14"], check=True, capture_output=True)
    subprocess.run(["draco_decoder", "-i", "out.drc", "-o", "out.ply"], check=True, capture_output=True)
    counts = [int(line.split()[2]) for line in Path("out.ply").read_bytes().split(b"end_header")[0].splitlines() if b"element" in line]
    pictures = []
    for compressed in (False, True):
        model = Gltf()
        material = model.material(pbr={"baseColorTexture": model.texture(CORNER_CARD)})
        model.node(mesh=model.mesh(positions, indices, {"TEXCOORD_0": uvs}, material=material))
        if compressed:
            extension = {"bufferView": model.view(Path("out.drc").read_bytes()), "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}
            model.json["meshes"][0]["primitives"][0]["extensions"] = {"KHR_draco_mesh_compression": extension}
            model.json["extensionsUsed"] = model.json["extensionsRequired"] = ["KHR_draco_mesh_compression"]
            for accessor in model.json["accessors"]:
                accessor["count"] = 3 * counts[1] if accessor["type"] == "SCALAR" else counts[0]
                del accessor["bufferView"]
        pictures.append(fb.picture(model.save(), *PLAIN))
    assert psnr(*pictures) > 40


def textured_obj(folder, texture_name):
    square = "".join(f"v {models.words(p)}\nvt {u} {1 - v}\n" for p, (u, v) in zip(models.SQUARE, models.SQUARE_UV))
    write(f"{folder}/card.mtl", f"\ufeffnewmtl paper\r\nKd 0 0 0\r\nmap_Kd {texture_name}\r\n")
    return write(f"{folder}/card.obj", f"mtllib Card.MTL\n{square}usemtl paper\nf 1/1 2/2 3/3 4/4\n")


def test_textures_are_found_however_they_are_named(fb):
    names = {
        "card.png": "card.png",
        "maps\\card.tga": "maps/card.tga",
        "MAPS/Card.BMP": "maps/card.bmp",
        "C:\\Users\\Someone\\My Documents\\maps\\card.png": "maps/card.png",
        "/home/someone/work/card.png": "card.png",
        "the card.png": "textures/the card.png",
    }
    pictures = []
    for number, (name, path) in enumerate(names.items()):
        write(f"{number}/{path}", encode(CORNER_CARD, path[-3:]))
        pictures.append(fb.picture(textured_obj(number, name), *PLAIN[:-2]))
        assert (pictures[-1] == pictures[0]).all(), name
    assert [np.argmax(pictures[0][y, x, :3]) for y, x in [(16, 24), (16, 40), (32, 24)]] == [0, 1, 2]
    write("twins/card.png", b""), write("twins/CARD.png", b"")
    fb.refuses("render", textured_obj("twins", "Card.png"), saying=["Card.png", "letter case"])


def textured_gltf(texture_name, path="card.gltf"):
    model = Gltf(extensionsUsed=list(UNLIT))
    model.node(mesh=model.mesh(material=model.material(pbr={"baseColorTexture": model.texture(texture_name)}, extensions=UNLIT)))
    return model.save(path)


def test_what_is_missing_is_named(fb):
    fb.refuses("render", textured_gltf("lost%20card.png"), saying=["card.gltf", "lost%20card.png", "missing", "--set textures=off"])
    assert (fb.picture("card.gltf", *PLAIN, "--set", "textures=off", "--set", "background=#000")[24, 32, :3] == 255).all()
    write("lost card.png", encode(CORNER_CARD)[:60])
    fb.refuses("render", "card.gltf", saying=["card.gltf", "lost card.png", "--set textures=off"])
    Path("card.bin").unlink()
    fb.refuses("render", "card.gltf", saying=["card.gltf", "buffer card.bin is missing"])
    fb.refuses("render", textured_gltf("https://example.invalid/a.png"), saying=["example.invalid/a.png", "network"])
    textured_obj(".", "card.png"), Path("card.mtl").unlink()
    fb.refuses("render", "card.obj", saying=["card.obj", "Card.MTL", "--set textures=off"])
    fb.refuses("render", "nowhere.glb", saying="nowhere.glb")
    assert not Path("out").exists()


def test_files_that_are_cut_short_or_empty_are_refused(fb):
    files = {**FORMATS, "shape.glb": Path(shape_as_gltf().save()).read_bytes(), "shape.gltf": Path(shape_as_gltf().save("s.gltf")).read_text()}
    for name, content in files.items():
        fb.refuses("info", write(name, content[: content.rindex(" ") if name == "shape.obj" else len(content) * 9 // 10]), saying=[name, "cut short"])
        fb.refuses("info", write(name, ""), saying=[name, "empty"])
    write("s.bin", Path("s.bin").read_bytes()[:100])
    fb.refuses("info", "s.gltf", saying=["s.gltf", "s.bin is cut short"])
    fb.refuses("info", write("big.glb", "version https://git-lfs.github.com/spec/v1\n"), saying="Git LFS")
    fb.refuses("info", Gltf().save(), saying="nothing to draw")


def test_unsound_gltf_is_refused(fb):
    faults = {
        "uses vertex 9": lambda m: m.node(mesh=m.mesh(models.SQUARE, [0, 1, 9])),
        "its own ancestor": lambda m: m.json["nodes"][0].update(children=[0]),
        "number 7 of its \"materials\"": lambda m: m.node(mesh=m.mesh(material=7)),
        "past the end": lambda m: m.json["accessors"][0].update(count=9999),
        "\"scale\" needs 3": lambda m: m.node(scale=[1]),
        "order of time": lambda m: m.animation("back", 0, "scale", [1, 0], np.ones((2, 3))),
        "only glTF 2": lambda m: m.json["asset"].update(version="1.0"),
    }
    for saying, spoil in faults.items():
        model = shape_as_gltf()
        spoil(model)
        fb.refuses("info", model.save(), saying=["model.glb", saying])


def test_extensions_that_we_lack(fb):
    model = shape_as_gltf()
    model.json["extensionsUsed"] = ["KHR_materials_sheen", "KHR_texture_transform"]
    errors = fb.run("render", model.save(), *PLAIN, "--out", "a.png").stderr
    assert errors.count("KHR_materials_sheen") == 1 and "fallback" in errors and "KHR_texture_transform" not in errors
    model.json["extensionsRequired"] = ["KHR_materials_sheen"]
    fb.refuses("render", model.save(), saying=["model.glb", "KHR_materials_sheen"])


def test_a_crash_in_the_importer_is_an_ordinary_error(fb):
    write("crash.c", "#include <signal.h>\nvoid *malloc_trim(void) { raise(SIGSEGV); return 0; }\n")
    subprocess.run([*CC.split(), "-w", "-shared", "-fPIC", "crash.c", "-o", "crash.so"], check=True)
    env = {"LD_PRELOAD": str(Path("crash.so").resolve()), "ASAN_OPTIONS": "verify_asan_link_order=0"}
    fb.refuses("render", write("shape.obj", FORMATS["shape.obj"]), saying=["shape.obj", "crashed", "importer"], env=env)


def test_every_file_is_in_the_recipe(fb):
    def identity(model, *more):
        fb.picture(model, "--size", "8x8", "--set", "look=plain", *more)
        return fb.json("info", "picture.png")["identity"]

    write("card.png", encode(CORNER_CARD))
    gltf, obj = textured_gltf("card.png"), textured_obj(".", "card.png")
    for model, file in [(gltf, "card.png"), (gltf, "card.bin"), (obj, "card.mtl")]:
        before = identity(model)
        write(file, Path(file).read_bytes() + b"\n")
        assert identity(model) != before, file
    fb.refuses("render", gltf, "--out", "card.png", saying="card.png")


def test_info(fb):
    model = shape_as_gltf(scale=[2, 2, 2])
    model.json["materials"][0]["name"] = "steel\x1b[2J"
    model.node(mesh=0, scale=[2, 2, 2])
    model.animation("wave", 0, "translation", [0, 2.5], np.zeros((2, 3)))
    model.animation("", 0, "translation", [0, 1], np.zeros((2, 3)))
    report = fb.json("info", model.save())
    assert report["duration"] == 5
    assert {key: report["model"][key] for key in ("size", "triangles", "animations")} == {
        "size": [8, 8, 4], "triangles": 48, "animations": [{"name": "wave", "duration": 2.5}, {"name": "1", "duration": 1}]}
    text = fb.run("info", "model.glb").stdout
    assert all(words in text for words in ["8 x 8 x 4", "Triangles: 48", "steel", "wave", "2.5 s", "look=studio"]) and "\x1b" not in text
    fb.refuses("render", "model.glb", "--set", "animation=wav", saying="wave")


def test_a_model_is_a_scene_like_any_other(fb):
    shape_as_gltf().save()
    fb.run("sheet", "model.glb", "--out", "sheet.png", "--size", "32x24")
    write("models.suite", "shape model.glb --size 32x24 --set look=plain --orbit 20,10 --shutter 180 --samples 4\n")
    fb.run("test", "models.suite", "--update")
    assert json.loads(fb.run("test", "models.suite", "--json").stdout)

"""Writes small models for the tests."""

import io
import json
import struct
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

SQUARE = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], "f4")
SQUARE_UV = np.array([[0, 1], [1, 1], [1, 0], [0, 0]], "f4")
SQUARE_INDICES = [0, 1, 2, 0, 2, 3]
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
CORNER_CARD = np.kron(np.array([[RED, GREEN], [BLUE, YELLOW]]), np.ones((8, 8, 1)))
UNLIT = {"KHR_materials_unlit": {}}


def box(size=(2, 2, 2), center=(0, 0, 0)):
    """Its triangles' corners, facing out."""
    faces = []
    for axis in range(3):
        for side in (-1, 1):
            corners = (SQUARE[::side] + [0, 0, side])[SQUARE_INDICES]
            faces.append(np.roll(corners, axis + 1, axis=1))
    return np.concatenate(faces).astype("f8") * size / 2 + center


def sphere(columns=48, rows=24):
    """Positions, which are also its normals; UVs; indices."""
    u, v = np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1))
    ring = np.sin(np.pi * v)
    positions = np.stack([ring * np.sin(2 * np.pi * u), np.cos(np.pi * v), ring * np.cos(2 * np.pi * u)], -1)
    corner = (np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)).ravel()
    indices = corner[:, None] + [0, columns + 1, columns + 2, 0, columns + 2, 1]
    return positions.reshape(-1, 3).astype("f4"), np.stack([u, v], -1).reshape(-1, 2).astype("f4"), indices.ravel()


def encode(pixels, kind="png"):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels).astype("u1")).save(file, kind)
    return file.getvalue()


class Gltf:
    COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
    TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self, **fields):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "scene": 0, **fields}
        self.data = b""

    def add(self, kind, item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data, **fields):
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **fields})
        self.data += data + bytes(-len(data) % 4)
        return index

    def accessor(self, values, dtype="f4", **fields):
        values = np.asarray(values).astype(dtype).reshape(len(values), -1)
        layout = {"componentType": self.COMPONENTS[dtype], "count": len(values), "type": self.TYPES[values.shape[1]]}
        bounds = {"min": np.nanmin(values, 0).tolist(), "max": np.nanmax(values, 0).tolist()}
        return self.add("accessors", {"bufferView": self.view(values.tobytes()), **layout, **bounds, **fields})

    def texture(self, pixels, sampler=None, **info):
        """`pixels` may be a file's name."""
        image = {"uri": pixels} if isinstance(pixels, str) else {"bufferView": self.view(encode(pixels)), "mimeType": "image/png"}
        texture = {"source": self.add("images", image), "sampler": self.add("samplers", sampler or {})}
        return {"index": self.add("textures", texture), **info}

    def material(self, color=(1, 1, 1, 1), metallic=0, roughness=1, pbr=None, **fields):
        factors = {"baseColorFactor": list(color), "metallicFactor": metallic, "roughnessFactor": roughness}
        return self.add("materials", {"pbrMetallicRoughness": {**factors, **(pbr or {})}, **fields})

    def mesh(self, positions=SQUARE, indices=None, attributes=None, **fields):
        """An attribute is an array of floats, or an accessor's number."""
        if positions is SQUARE and indices is None:
            indices, attributes = SQUARE_INDICES, {"TEXCOORD_0": SQUARE_UV, **(attributes or {})}
        named = {"POSITION": positions, **(attributes or {})}
        primitive = {"attributes": {name: a if isinstance(a, int) else self.accessor(a) for name, a in named.items()}, **fields}
        if indices is not None:
            primitive["indices"] = self.accessor(indices, "u4")
        return self.add("meshes", {"primitives": [primitive]})

    def node(self, parent=None, **fields):
        index = self.add("nodes", fields)
        (self.json["scenes"][0]["nodes"] if parent is None else self.json["nodes"][parent].setdefault("children", [])).append(index)
        return index

    def animation(self, name, node, path, times, values, interpolation="LINEAR"):
        sampler = {"input": self.accessor(times), "output": self.accessor(values), "interpolation": interpolation}
        self.add("animations", {"name": name, "samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]})

    def save(self, path="model.glb"):
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        buffer = {"byteLength": len(self.data)}
        if path.suffix == ".gltf":
            path.with_suffix(".bin").write_bytes(self.data)
            path.write_text(json.dumps({**self.json, "buffers": [{**buffer, "uri": path.stem + ".bin"}]}, indent=1))
            return str(path)
        text = json.dumps({**self.json, "buffers": [buffer]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN\0") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
        return str(path)


def gltf_box(path="box.glb", color=(0.6, 0.6, 0.6, 1), **shape):
    model = Gltf()
    model.node(mesh=model.mesh(box(**shape), material=model.material(color, roughness=0.5)))
    return model.save(path)


def stl(corners, normals=0, header=b""):
    facets = np.zeros(len(corners) // 3, [("normal", "f4", 3), ("corners", "f4", (3, 3)), ("extra", "u2")])
    facets["corners"], facets["normal"] = corners.reshape(-1, 3, 3), normals
    return header.ljust(80) + struct.pack("<I", len(facets)) + facets.tobytes()


def words(numbers):
    return " ".join(f"{number:.12g}" for number in np.ravel(numbers))


def stl_text(corners):
    loops = ("".join(f"vertex {words(corner)}\n" for corner in facet) for facet in corners.reshape(-1, 3, 3))
    return "solid part\n" + "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops) + "endsolid part\n"


def obj(corners):
    return "".join(f"v {words(c)}\n" for c in corners) + "".join(f"f {i + 1} {i + 2} {i + 3}\n" for i in range(0, len(corners), 3))


def ply(corners, binary=False, faces=True, color=None):
    header = f"ply\nformat {'binary_little_endian' if binary else 'ascii'} 1.0\nelement vertex {len(corners)}\n"
    header += "".join(f"property double {axis}\n" for axis in "xyz")
    header += "".join(f"property uchar {channel}\n" for channel in ("red", "green", "blue") if color)
    header += f"element face {len(corners) // 3}\nproperty list uchar int vertex_indices\n" * faces + "end_header\n"
    starts, color = range(0, len(corners) * faces, 3), color or ()
    if binary:
        body = b"".join(struct.pack("<3d", *c) + bytes(color) for c in corners)
        return header.encode() + body + b"".join(struct.pack("<B3i", 3, i, i + 1, i + 2) for i in starts)
    return (header + "".join(words([*c, *color]) + "\n" for c in corners) + "".join(f"3 {i} {i + 1} {i + 2}\n" for i in starts)).encode()


def collada(corners, up):
    return f"""<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><up_axis>{up}</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="{corners.size}">{words(corners)}</float_array>
<technique_common><accessor source="#a" count="{len(corners)}" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="{len(corners) // 3}">
<input semantic="VERTEX" source="#v" offset="0"/><p>{words(range(len(corners)))}</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>
"""


def fbx(corners, up_axis):
    indices = ",".join(str(~i if i % 3 == 2 else i) for i in range(len(corners)))
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
P: "UpAxis", "int", "Integer", "",{up_axis}
}}
}}
Objects: {{
Geometry: 1, "Geometry::", "Mesh" {{
Vertices: *{corners.size} {{
a: {words(corners).replace(" ", ",")}
}}
PolygonVertexIndex: *{len(corners)} {{
a: {indices}
}}
}}
Model: 2, "Model::part", "Mesh" {{
}}
}}
Connections: {{
C: "OO",2,0
C: "OO",1,2
}}
"""


def three_mf(corners, color=None):
    """As slicers write it: with a thumbnail, and the mesh in a part of its own."""
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in corners)
    triangles = "".join(f'<triangle v1="{i}" v2="{i + 1}" v3="{i + 2}"/>' for i in range(0, len(corners), 3))
    colors, use = (f'<m:colorgroup id="5"><m:color color="{color}"/></m:colorgroup>', 'pid="5" pindex="0"') if color else ("", "")
    mesh = f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"
    component = '<component p:path="/3D/Objects/part.model" objectid="1" transform="1 0 0 0 1 0 0 0 1 90 90 0"/>'
    kind = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("_rels/.rels", f'<?xml version="1.0"?><Relationships><Relationship Target="/3D/3dmodel.model" Type="{kind}"/></Relationships>')
        package.writestr("Metadata/thumbnail.png", encode(CORNER_CARD))
        package.writestr("3D/Objects/part.model", f'<model><resources>{colors}<object id="1" {use}>{mesh}</object></resources></model>')
        resources = f'<resources><object id="2"><components>{component}</components></object></resources>'
        package.writestr("3D/3dmodel.model", f'<model>{resources}<build><item objectid="2"/></build></model>')
    return file.getvalue()


def write(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def hdr(light):
    """A Radiance picture of an array of linear RGB. Rows of one colour are stored as runs."""
    light = np.asarray(light, "f8")
    exponent = np.frexp(light.max(-1, keepdims=True))[1]
    rows = np.concatenate([light * 256 / 2.0**exponent, exponent + 128], -1).astype("u1")
    height, width = light.shape[:2]
    runs = lambda row: bytes([2, 2, 0, width]) + b"".join(bytes([128 + width, value]) for value in row[0])  # noqa: E731
    body = b"".join(runs(row) if (row == row[0]).all() and 8 <= width < 128 else row.tobytes() for row in rows)
    return f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n".encode() + body


def rock(triangles):
    """The corners of a closed, lumpy ball."""
    rows = round((triangles / 4) ** 0.5)
    positions, _, indices = sphere(2 * rows, rows)
    grid = positions.reshape(rows + 1, -1, 3)
    grid[:, -1], grid[0], grid[-1] = grid[:, 0], (0, 1, 0), (0, -1, 0)
    x, y, z = positions.T
    radius = 1 + 0.15 * np.sin(5 * x) * np.sin(4 * y + 1) * np.sin(6 * z) + 0.02 * np.sin(31 * x + 17 * z) * np.sin(29 * y)
    return (positions * radius[:, None])[indices]


def sampler():
    """A model with most of what glTF offers, on a grid of four by three."""
    model = Gltf(extensionsUsed=["KHR_texture_transform", *UNLIT])
    positions, uvs, indices = sphere()
    y, x = np.mgrid[0:64, 0:64] * np.pi / 8
    waves = np.stack([128 + 70 * np.sin(x), 128 + 70 * np.sin(y), 0 * x + 210], -1)
    stripes = np.stack([128 + 127 * np.sin(y), 150 + 90 * np.sin(x / 2), 255 * (np.sin(y / 2) > 0)], -1)
    veil = np.dstack([np.kron(CORNER_CARD, np.ones((4, 4, 1))), 128 + 127 * np.sin(x / 2) * np.sin(y / 2)])
    turned = {"KHR_texture_transform": {"offset": [0.2, 0.1], "rotation": 0.4, "scale": [2, 1.5]}}
    looks = [
        model.material((0.8, 0.1, 0.1, 1), roughness=0.35),
        model.material((1, 0.77, 0.34, 1), metallic=1, roughness=0.5),
        model.material((0.3, 0.5, 0.9, 1), roughness=0.5, normalTexture=model.texture(waves, scale=0.8)),
        model.material(metallic=1, pbr={"metallicRoughnessTexture": model.texture(stripes)}),
        model.material((0.1, 0.1, 0.1, 1), emissiveFactor=[1, 0.6, 0.3], emissiveTexture=model.texture(stripes, texCoord=1)),
        model.material(pbr={"baseColorTexture": model.texture(CORNER_CARD, {"wrapS": 33648, "wrapT": 33071}, extensions=turned)}),
        model.material(pbr={"baseColorTexture": model.texture(veil)}, alphaMode="MASK", alphaCutoff=0.4, doubleSided=True),
        model.material(pbr={"baseColorTexture": model.texture(veil)}, alphaMode="BLEND"),
        model.material((0.2, 0.6, 0.3, 1), extensions=UNLIT),
    ]
    places = ([2.3 * (i % 4), -2.3 * (i // 4), 0] for i in range(12))
    for look in looks:
        attributes = {"NORMAL": positions, "TEXCOORD_0": uvs, "TEXCOORD_1": uvs[:, ::-1]}
        model.node(mesh=model.mesh(positions, indices, attributes, material=look), translation=next(places))

    cube, matt = box((1.4, 1.4, 1.4)), model.material()
    spinner = model.node(mesh=model.mesh(cube, attributes={"COLOR_0": cube > 0}, material=matt), translation=next(places), scale=[-1, 1, 1])
    bulge = {"POSITION": model.accessor(positions * [-0.5, 0, 0])}
    blob = model.node(mesh=model.mesh(positions, indices, {"NORMAL": positions}, material=looks[0], targets=[bulge]), translation=next(places))
    hip = model.node(translation=next(places))
    knee = model.node(hip)
    upper = (positions[:, 1:2] + 1) / 2
    skinned = {"NORMAL": positions, "JOINTS_0": model.accessor(np.tile([0, 1, 0, 0], (len(upper), 1)), "u1"), "WEIGHTS_0": np.hstack([1 - upper, upper, 0 * upper, 0 * upper])}
    model.node(mesh=model.mesh(positions * [0.5, 1, 0.5], indices, skinned, material=matt), skin=model.add("skins", {"joints": [hip, knee]}))

    model.animation("all", spinner, "rotation", [0, 1, 2], [[0, 0, 0, 1], [0.6, 0, 0, 0.8], [0, 0, 0, 1]])
    model.animation("", blob, "weights", [0, 2], [0, 0, 3, -3, 0, 0], "CUBICSPLINE")
    model.animation("", knee, "rotation", [0, 0.4, 2], [[0, 0, 0, 1], [0, 0, 0.6, 0.8], [0, 0, 0, 1]], "STEP")
    together, *others = model.json["animations"]
    for other in others:
        together["channels"].append({**other["channels"][0], "sampler": len(together["samplers"])})
        together["samplers"] += other["samplers"]
    model.json["animations"] = [together]
    return model

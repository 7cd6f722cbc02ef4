"""Shaders with buffers and inputs: Shadertoy's files, VS Code's directives and glslViewer's macros."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.flipbook import frames, light, pixels, save

BUFFERS = {"A": (257, "4dXGR8"), "B": (258, "XsXGR8"), "C": (259, "4sXGR8"), "D": (260, "XdfGR8")}
HERE = "texelFetch(iChannel{}, ivec2(p), 0)".format
CARD = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [128, 128, 128]]])


def main(body):
    return f"void mainImage(out vec4 c, in vec2 p) {{ {body}; }}\n"


def medium(kind, file, id=1, **sampler):
    return {"id": id, "ctype": kind, "src": file, "sampler": {"filter": "nearest", "wrap": "clamp", "vflip": "true", "srgb": "false", **sampler}}


def buffer(name, **sampler):
    return medium("buffer", "/media/previz/buffer00.png", BUFFERS[name][0], **sampler)


def render_pass(name, code, *inputs):
    kind = "buffer" if name in BUFFERS else name
    output = BUFFERS[name][0] if name in BUFFERS else 41 if name == "cubemap" else 37
    return {"name": f"Buffer {name}" if name in BUFFERS else name.title(), "type": kind, "code": code, "outputs": [{"id": output, "channel": 0}],
            "inputs": [{**item, "channel": channel} for channel, item in enumerate(inputs) if item]}


def write_toy(*passes, exported=False):
    text = json.dumps({"ver": "0.1", "info": {"name": "Test"}, "renderpass": passes})
    if exported:
        text = text.replace('"ctype"', '"type"').replace('"src"', '"filepath"')
        for number, word in BUFFERS.values():
            text = text.replace(f'"id": {number}', f'"id": "{word}"')
    Path("toy.json").write_text(f"\ufeff{text}" if exported else f'{{"Shader": {text}}}')
    return "toy.json"


def row(fb, scene, width, *options):
    return fb.picture(scene, "--size", f"{width}x1", *options)[0].tolist()


@pytest.mark.parametrize("exported", [False, True])
def test_buffers_run_in_the_files_order_and_hold_floats(fb, exported):
    toy = write_toy(
        render_pass("image", main(f"c = vec4({HERE(0)}.x / -STEP, {HERE(1)}.xy / -STEP, 0) / 255.0 + {HERE(2)}.a - 1.0"), buffer("A"), buffer("D")),
        render_pass("C", main(f"c = {HERE(0)}"), buffer("A")),  # before A, so a frame behind it
        render_pass("common", "#define STEP 1000.5\r\n"),
        render_pass("A", main(f"c = {HERE(0)} - STEP"), buffer("A")),
        render_pass("sound", "vec2 mainSound(int s, float t) { return vec2(0); }"),
        render_pass("D", main(f"c = vec4({HERE(0)}.a, {HERE(1)}.x, 0, 0)"), buffer("A"), buffer("C")),
        exported=exported)
    assert "Sound pass is left out" in fb.run("render", toy, "--size", "2x2", "--start", 6, "--out", "a.png").stderr
    assert pixels("a.png")[0, 0].tolist() == [7, 7, 6]


def test_a_simulation_is_the_same_however_it_is_split(fb):
    spread = "vec2 u = p / iResolution.xy; c = texture(iChannel0, u + vec2(0.013, 0.02) * sin(u.yx * 9.0 + iTime)) * 0.97;" \
             "if (length(p - 40.0 - 20.0 * sin(float(iFrame))) < 9.0) c = vec4(u, 1, 1)"
    toy = write_toy(render_pass("image", main("c = texture(iChannel0, p / iResolution.xy, 1.5)"), buffer("B", filter="mipmap")),
                    render_pass("A", main(spread), buffer("A", filter="linear", wrap="repeat")),
                    render_pass("B", main(f"c = sqrt({HERE(0)})"), buffer("A")))
    size = ["--size", "201x131"]
    fb.run("render", toy, *size, "-n", 9, "--jobs", 1, "--out", "whole")
    whole = frames("whole")
    assert len(set(whole.values())) == 9
    fb.run("render", toy, *size, "-n", 9, "--jobs", 3, "--shard", "2/2", "--out", "parts")
    fb.run("render", toy, *size, "-n", 9, "--jobs", 2, "--resume", "--out", "parts")
    assert frames("parts") == whole
    assert (fb.picture(toy, *size, "--start", 7) == pixels("whole/00007.png")).all()


def test_each_input_has_its_own_filter_wrap_flip_and_srgb(fb):
    save("media/card.png", CARD)
    card = lambda **sampler: medium("texture", "/media/a/card.png", **sampler)
    code = "int i = int(p.x); c = i == 0 ? texture(iChannel0, vec2(1.25, 0.75)) : i == 1 ? texture(iChannel1, vec2(1.25, 0.75))" \
           ": i == 2 ? texture(iChannel2, vec2(0.5, 0.75)) : i == 3 ? textureLod(iChannel3, vec2(0.25), 1.0) : vec4(iChannelResolution[3], 0) / 255.0"
    toy = write_toy(render_pass("image", main(code), card(wrap="repeat"), card(vflip="false", srgb="true"), card(filter="linear"), card(filter="mipmap")))
    expected = [[255, 0, 0], [255 * light(np.array(128))] * 3, [127.5, 127.5, 0], [96, 96, 96], [2, 2, 1]]
    assert abs(np.array(row(fb, toy, 5, "--media", "media")) - expected).max() <= 1
    fb.refuses("render", toy, saying=["toy.json (Image): iChannel0", "/media/a/card.png", "--media DIR"])


def test_media_and_sampler_settings_are_part_of_the_recipe(fb):
    save("one/card.png", CARD), save("same/card.png", CARD), save("other/card.png", CARD[::-1])
    toy = write_toy(render_pass("image", main("c = texture(iChannel0, p)"), medium("texture", "/media/a/card.png")))

    def identity(*options):
        row(fb, toy, 1, *options)
        return fb.json("info", "picture.png")["identity"]

    assert identity("--media", "other") != identity("--media", "one") == identity("--media", Path("same").resolve())
    assert "--media same " in fb.run("info", "picture.png").stdout
    assert identity("--texture", "0=one/card.png") != identity("--texture", "0=one/card.png,clamp")


AXES = "vec3 d = vec3(equal(ivec3(p.x / 2.0), ivec3(0, 1, 2))) * (1.0 - 2.0 * mod(floor(p.x), 2.0))"


def test_cube_maps_volumes_and_an_idle_keyboard(fb):
    for face in range(6):
        save(f"sky{f'_{face}' if face else ''}.png", np.full((2, 2, 3), 10 * face + 10))
    Path("fog.bin").write_bytes(b"BIN\0" + struct.pack("<3I2BH", 1, 2, 3, 1, 0, 0) + bytes(range(100, 106)))
    code = f"{AXES}; c = vec4(texture(iChannel0, d).x, texelFetch(iChannel1, ivec3(0, int(p.x) % 2, p.x / 2.0), 0).x," \
           "texelFetch(iChannel2, ivec2(32, 2), 0).x + float(textureSize(iChannel2, 0).y) / 255.0 + texture(iChannel3, p).x, 1)"
    toy = write_toy(render_pass("image", main(code), medium("cubemap", "/media/a/sky.png", vflip="false"), medium("volume", "/media/a/fog.bin"),
                                medium("keyboard", "/presets/tex00.jpg")))
    assert row(fb, toy, 6) == [[10 * face + 10, 100 + face, 3] for face in range(6)]
    Path("fog.bin").write_bytes(Path("fog.bin").read_bytes()[:-1])
    fb.refuses("render", toy, saying="fog.bin is cut short")


def test_the_cube_pass_draws_each_direction(fb):
    cube = medium("cubemap", "/media/a//media/previz/cubemap00.png", 41, filter="linear")
    toy = write_toy(render_pass("image", main(f"{AXES}; c = texture(iChannel0, d + vec3(0.2, -0.3, 0.4)) / 4.0 + 0.5"), cube),
                    render_pass("cubemap", "void mainCubemap(out vec4 c, vec2 p, vec3 from, vec3 d) { c = vec4(2.0 * d, 1); }"))
    directions = np.repeat(np.eye(3), 2, axis=0) * np.tile([[1], [-1]], (3, 1)) + [0.2, -0.3, 0.4]
    assert abs(row(fb, toy, 6) - 255 * (directions / np.linalg.norm(directions, axis=1)[:, None] / 2 + 0.5)).max() <= 1


def test_a_video_is_refused_until_a_picture_stands_in(fb):
    toy = write_toy(render_pass("image", main("c = texture(iChannel1, p)"), medium("music", "/media/a/unread.mp3"), medium("video", "/media/a/clip.webm")))
    fb.refuses("render", toy, saying=["iChannel1", "video /media/a/clip.webm", "--texture 1=FILE"])
    Image.new("RGB", (8, 8), (200, 200, 200)).save("still.jpg")
    assert row(fb, toy, 1, "--texture", "1=still.jpg") == [[200] * 3]


@pytest.mark.parametrize("text, words", [
    ('{"Error": "Shader not found"}', "Shader not found"),
    ('{\n"renderpass": [', "toy.json:2: it is not JSON"),
    ('[{"renderpass": []}, {}]', "holds 2 shaders"),
    ('{"name": "a package"}', "not a Shadertoy file"),
    ('{"renderpass": [{"type": "buffer"}]}', "one Image pass"),
    (json.dumps({"renderpass": [render_pass("image", main(""), buffer("A", filter="cubic"))]}), "'cubic' is no filter"),
])
def test_a_faulty_file_is_refused_with_the_cause(fb, text, words):
    Path("toy.json").write_text(text)
    fb.refuses("render", "toy.json", saying=words)


def test_an_error_names_the_tab_and_its_line(fb):
    toy = write_toy(render_pass("image", main("")), render_pass("common", "\nfloat f() { return oops; }"), render_pass("A", "\n\n" + main("c = again")))
    errors = fb.refuses("render", toy, saying="does not compile")
    assert "toy.json (Common):2: error: `oops'" in errors and "toy.json (Buffer A):3: error: `again'" in errors


def test_vs_codes_directives_bind_files_and_declare_uniforms(fb):
    save("parts/card.png", CARD)
    for face, name in enumerate(["px", "nx", "py", "ny", "pz", "nz"]):
        save(f"sky_{name}.png", np.full((1, 1, 3), face))
    Path("parts/count.glsl").write_text('#iChannel0 "self"\n#iUniform float rate = 2.0 in { 0.0, 5.0 } step 0.5 // a frame\n' + main(f"c = {HERE(0)} + rate"))
    Path("a.glsl").write_text(
        '#iChannel0 "file://parts/count.glsl"\n#iChannel1::WrapMode "Mirror"\n#iChannel1 "file://parts/card.png"\n#iChannel1::MagFilter "Nearest"\n'
        '#iChannel7 "file://sky_{}.png"\n#iChannel7::Type "CubeMap"\n#iChannel2 "self"\n#iUniform color3 tint = color3(0.2, 0, 0)\n#iKeyboard\n'
        + main(f"int i = int(p.x); c = i == 0 ? {HERE(0)} / 255.0 : i == 1 ? texture(iChannel1, vec2(1.4, 0.9)) : i == 2 ? texture(iChannel7, vec3(0, -1, 0))"
               f": {HERE(2)} + vec4(tint, 0) + float(isKeyDown(Key_LeftArrow))"))
    assert row(fb, "a.glsl", 4, "--start", 2) == [[6] * 3, [0, 255, 0], [3] * 3, [153, 0, 0]]
    assert row(fb, "a.glsl", 4, "--start", 2, "-D", "rate=5", "-D", "tint=#000010")[::3] == [[15] * 3, [0, 0, 48]]
    fb.refuses("render", "a.glsl", "-D", "rate=6", saying="outside 0..5")


@pytest.mark.parametrize("line, words", [
    ('#iChannel0 "https://example.com/a.png"', "--texture 0=FILE"),
    ('#iChannel0 "file://absent.png"', "absent.png"),
    ('#iChannel0::WrapMode "Repeet"', "Repeet"),
    ("#iUniform float", "write it as"),
    ('#iVertex "file://v.glsl"', "#iVertex is not supported"),
])
def test_a_faulty_directive_is_refused_at_its_line(fb, line, words):
    Path("a.glsl").write_text(f"\n{line}\n" + main("c = texture(iChannel0, p)"))
    fb.refuses("render", "a.glsl", saying=["a.glsl:2: ", words])


def test_glslviewers_buffers_come_from_one_file(fb):
    Path("a.frag").write_text("""
        uniform sampler2D u_buffer0; // 0.5
        uniform sampler2D u_buffer1; // 7x3
        uniform sampler2D u_doubleBuffer0, u_scene;
        uniform vec2 u_resolution;
        void main() {
        #if defined(BUFFER_0) || defined( BUFFER_1 )
            gl_FragColor = u_resolution.xxxx;
        #elif defined(DOUBLE_BUFFER_0)
            gl_FragColor = texture2D(u_doubleBuffer0, vec2(0.5)) + 1.0;
        #elif defined(POSTPROCESSING)
            gl_FragColor = 2.0 * texture2D(u_scene, vec2(0.5));
        #else
            gl_FragColor = vec4(texture2D(u_buffer0, vec2(0.5)).x, texture2D(u_buffer1, vec2(0.5)).x, texture2D(u_doubleBuffer0, vec2(0.5)).xx) / 255.0;
        #endif
        }""")
    assert row(fb, "a.frag", 40, "--start", 4)[0] == [40, 14, 10]


def test_texture_takes_sampler_settings(fb):
    save("a,b.png", CARD)
    Path("a.frag").write_text(main("c = p.x < 1.0 ? texture(iChannel0, vec2(1.4, 0.9)) : texture(iChannel1, vec2(1.4, 0.9))"))
    assert row(fb, "a.frag", 2, "--texture", "0=a,b.png,nearest", "--texture", "1=a,b.png,Nearest,clamp,noflip") == [[255, 0, 0], [128] * 3]


def test_a_shutter_blurs_a_buffer_that_keeps_nothing(fb):
    toy = write_toy(render_pass("image", main(f"c = {HERE(0)}"), buffer("A")), render_pass("A", main("c = vec4(step(0.25, iTime * 60.0))")))
    assert light(np.array(row(fb, toy, 1, "--shutter", 360)[0][0])) == pytest.approx(0.75, abs=0.01)

"""Users' fragment shaders."""

import os
from pathlib import Path

import numpy as np
import pytest
from support.flipbook import MAP, light, pixels


def toy(body, top=""):
    return f"{top}\nvoid mainImage(out vec4 color, in vec2 at)\n{{\n{body}\n}}\n"


def first(picture):
    return picture[0, 0].tolist()


RAMP = "vec4(gl_FragCoord.xy / 255.0, u_time / 255.0, 1.0)"


@pytest.mark.parametrize("source", [
    toy("color = vec4(at / 255.0, iTime / 255.0, 0.0);"),
    toy("color = vec4(gl_FragCoord.xy / 255., iTime / 255., 1);", "#version 300 es\nprecision highp float;\nuniform float iTime;"),
    f"uniform float u_time; void main() {{ gl_FragColor = {RAMP}; }}",
    f"#version 100\n#extension GL_OES_standard_derivatives : require\n#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform mediump float u_time;\nvoid main(void) {{ gl_FragData[0] = {RAMP}; }}",
    f"// é 日本\n#version 300 es\nprecision lowp float; uniform float u_time; layout(location = 0) out highp vec4 result; void main() {{ result = {RAMP}; }}",
    f"\ufeff#version 450 core\r\n/* © */\r\nuniform float u_time;\r\nout vec4 c;\r\nvoid main()\r\n{{\r\n\u00a0c = {RAMP};\r\n}}",
    f"#version 120\nuniform vec2 u_resolution; uniform float u_time; varying vec2 v_texcoord; float now = u_time;\n"
    "void main() { float smooth = 255.0, filter = now; gl_FragColor = vec4(v_texcoord * u_resolution, filter, 255.0) / smooth; }",
], ids=["shadertoy", "own-declarations", "plain", "es-100", "es-300", "bom-crlf", "legacy-names"])
def test_each_dialect_gives_the_same_upright_ramp(fb, source):
    y, x = np.mgrid[19.5:0:-1, 0.5:40]
    picture = fb.shade(source, "--start", 180)
    assert picture.shape == (20, 40, 3) and abs(picture - np.stack([x, y, 3 + 0 * x], axis=-1)).max() <= 0.5


def test_a_shader_defaults_to_720p_and_one_sample(fb):
    Path("a.glsl").write_text(toy("color = vec4(step(at.y, 0.37 * at.x));"))
    picture = fb.picture("a.glsl")
    assert picture.shape == (720, 1280, 3) and set(picture.flat) == {0, 255}
    assert len(set(fb.picture("a.glsl", "--samples", 8, "--size", "64x64").flat)) > 4


def test_every_shadertoy_uniform_is_there_with_its_value(fb):
    checks = ["iResolution == vec3(40, 20, 1)", "iTime == 2.5", "iGlobalTime == 2.5", "iTimeDelta == 0.25", "iFrameRate == 4.0", "iFrame == 10",
              "iMouse == vec4(0)", "iDate == vec4(2000, 0, 1, 2.5)", "u_pixelDensity == 1.0", "GL_ES + PLATFORM_LINUX == 2", "iSampleRate == 44100.0", "iChannelTime[3] == 0.0",
              "iChannelResolution[2] == vec3(256, 128, 1)", "HW_PERFORMANCE == 1", "iSeed == 7.0", "iPhase == 0.25",
              *[f"textureSize(iChannel{n}, 0).x == 256" for n in range(4)]]
    source = toy("".join(f"if (int(at.x) == {i}) color = vec4({check});" for i, check in enumerate(checks)))
    row = fb.shade(source, "--fps", 4, "--start", 10, "--seed", 7, "--duration", 2, *[f"--texture={n}={MAP}" for n in range(4)])[0, :, 0]
    assert [check for check, level in zip(checks, row) if level != 255] == []


def test_set_gives_uniforms_their_values(fb):
    source = toy("color = vec4(tint * float(count) + gain + iMouse.x, 1) * float(on);",
                 "uniform float gain = 0.2, unused;\nuniform vec3 tint; uniform int count; uniform bool on;")
    settings = ["-D", "tint=#001020", "-D", "count=2", "-D", "on"]
    assert first(fb.shade(source, *settings)) == [51, 83, 115]
    assert first(fb.shade(source, *settings, "-D", "gain=0", "-D", "iMouse=0.4,0,0,0")) == [102, 134, 166]
    fb.refuses("render", "shader.frag", *settings[2:], saying="--set tint=VALUE")
    fb.refuses("render", "shader.frag", "-D", "gian=1", saying="did you mean 'gain'?")
    fb.refuses("render", "shader.frag", "--zoom", 2, saying="no camera")


def test_glslviewers_textures_come_with_their_size(fb):
    source = "uniform sampler2D u_tex0, texture; uniform vec2 u_tex0Resolution;" \
             "void main() { gl_FragColor = (texture2D(u_tex0, gl_FragCoord.xy / u_tex0Resolution) + texture2D(texture, gl_FragCoord.xy / u_tex0Resolution)) / 2.0; }"
    assert abs(fb.shade(source, f"--texture=0={MAP}", f"--texture=texture={MAP}", size="256x128") - pixels(MAP)).max() <= 1


def test_mediump_is_full_precision(fb):
    source = "#version 100\nprecision mediump float; uniform float u_time;\nvoid main() { float n = 4001.0 + u_time; gl_FragColor = vec4(n - 4000.0 * (1.0 + u_time)) / 5.0; }"
    assert first(fb.shade(source)) == [51, 51, 51]


def passes(fb, checks, top="", *options):
    """Asserts that each GLSL statement leaves `ok` true."""
    source = toy("bool ok;" + "".join(f"if (int(at.x) == {i}) {{ {check}; }}\n" for i, check in enumerate(checks)) + "color = vec4(ok);", top)
    row = fb.shade(source, *options)[0, :, 0]
    assert [check for check, level in zip(checks, row) if level != 255] == []


@pytest.mark.parametrize("backend", ["osmesa", "egl"])
def test_unset_variables_and_out_parameters_are_zero(fb, backend):
    if f"{backend:<8}unavailable" in fb.run("--version").stdout:
        pytest.skip(f"no {backend} here")
    top = """struct Inner { vec2 v[2]; }; struct Outer { float f; Inner inner[2]; } everywhere;
        float total, row[3];
        #define OUT out
        #define NAME x
        const int N = 2;
        void add(OUT float NAME) { x += 0.25; }
        void touch(out Outer o) { o.f += 1.0; }
        void some(out float[N] a, out mat2 m) { a[0] = 1.0; }"""
    passes(fb, [
        "float sum; for (float i; i < 4.0; i++) sum += 0.25; ok = sum == 1.0",
        "float last = 0.0; for (int i = 0; i < 3 + iFrame; i++) { float f, a[2]; f++; a[iFrame]++; last = f + a[0]; } ok = last == 2.0",
        "float more = 1.0; add(more); ok = more == 0.25",
        "Outer o; o.f = o.inner[1].v[1].y = 5.0; touch(o); ok = o.f == 1.0 && o.inner[1].v[1].y == 0.0",
        "float a[2] = float[](5.0, 5.0); mat2 m = mat2(5); some(a, m); ok = a[1] == 0.0 && m == mat2(0)",
        "ok = total + row[iFrame] + everywhere.inner[1].v[iFrame].x + 1.0 == 1.0",
    ], top, "--backend", backend)


def test_only_what_the_preprocessor_reaches_counts(fb):
    Path("once.glsl").write_text("#pragma once\nfloat once() { return 1.0; }")
    top = """#if 0
        uniform float iTime = 9.0; uniform vec2 ghost; void main() { } it's dead {
        #include "once.glsl"
        #iChannel0 "file://absent.png"
        #endif
        /*
        #include "absent.glsl" */
        #include "once.glsl"
        #define iTime (iTime * 2.)
        #define smooth(x) smoothstep(0., 1., x)
        #define gl_FragColor color
        #define MINUS(a) 1.-a
        #define UNIFORM(name) uniform float name = 1e-1;
        UNIFORM(made)"""
    passes(fb, ["ok = iTime == 1.0", "ok = smooth(0.5) == 0.5", "gl_FragColor.x = 2.0; ok = color.x == 2.0", "ok = once() == 1.0",
                "float x = iTime; ok = MINUS(-x) == 2.0", "ok = made == 3.0", "ok = abs(pow(-4.0 * iTime, 0.5) - 2.0) < 1e-4"],
           top, "--start", 30, "-D", "made=3")
    assert [param["name"] for param in fb.json("info", "shader.frag")["parameters"]] == ["made"]
    assert first(fb.shade("#define mainImage(O, U) O.x = 0.2")) == [51, 0, 0]


def test_smoothstep_with_equal_edges_is_a_hard_edge(fb):
    passes(fb, ["ok = smoothstep(0.5, 0.5, at.y) == 1.0", "ok = smoothstep(iTime, iTime, vec2(at.x, -1)) == vec2(1, 0)",
                "ok = smoothstep(vec2(9, 0), vec2(9, 5), at.xx) == vec2(0, HALF)", "ok = smoothstep(0, 7, at.x) == HALF"],
           "const float HALF = smoothstep(0.0, 2.0, 1.0);")


def test_a_parameter_may_lack_a_name(fb):
    passes(fb, ["ok = second(1.0, 2.0, Pair(3, 4), uint[2](5u, 6u)) == 2.0", "ok = one() == 1.0 && uint(1) == 1u"],
           "struct Pair { int a, b; }; float second(float, float, in Pair, uint[2]); float one(void) { return 1.0; }"
           "float second(float, float x, in Pair, uint[2]) { return x; }")


def test_the_usual_varyings_are_fed(fb):
    y, x = np.mgrid[19.5:0:-1, 0.5:40]
    picture = fb.shade("varying vec2 vTexCoord, unread; in highp vec2 vUv; varying vec4 v_position;"
                       "void main() { gl_FragColor = vec4(vTexCoord.x, vUv.y, v_position.x / 2.0 + 0.5, 1); }")
    assert abs(picture - 255 * np.stack([x / 40, y / 20, x / 40], axis=-1)).max() <= 0.51


@pytest.mark.parametrize("ending", ["", "if (color.x == 0.0) discard;"])
def test_loops_run_to_their_end_or_the_shader_is_refused(fb, ending):
    source = toy("float n = 0.0; for (int i = 0; i < side; i++) for (int j = 0; j < side; j++) n = n * (1.0 + iTime) + 1.0;"
                 f"color = vec4(n == float(side * side)); {ending}", "uniform int side;")
    assert first(fb.shade(source, "-D", "side=250", size="4x4")) == [255] * 3
    done = fb.run("render", "shader.frag", "-D", "side=300", "--size", "4x4", "--out", "long.png", status=None)
    if done.returncode == 0:
        assert first(pixels("long.png")) == [255] * 3
    else:
        assert done.returncode == 2 and "65535 turns" in done.stderr


def test_a_shaders_own_noise_functions_are_its_own(fb):
    assert first(fb.shade(toy("color = vec4(noise1(1.0), noise2(at), unpackHalf2x16(packHalf2x16(vec2(1))));",
                              "float noise1(float x) { return 0.2; } float noise2(vec2 p) { return 0.4; }"))) == [51, 102, 255]


def test_includes_nest_and_errors_name_their_file_and_line(fb):
    os.mkdir("lib")
    Path("lib/a.glsl").write_text('#pragma once\n#include "b.glsl"\n#ifdef NEVER\n#include "absent.glsl"\n#endif\nfloat a() { return b(); }\n')
    Path("lib/b.glsl").write_bytes(b'\xef\xbb\xbf#ifndef B\r\n#define B\r\n#include "b.glsl"\r\n/* two\r\nlines */ float b() { return 0.2; }\r\n#endif\r\n')
    source = toy("color = vec4(a());", '#version 300 es\n#include "lib/a.glsl"\n  # include <lib/a.glsl> // again')
    assert first(fb.shade(source)) == [51] * 3
    Path("lib/b.glsl").write_text("\n\nfloat b() { return oops; }\n")
    assert "lib/b.glsl:3: error: `oops'" in fb.refuses("render", "shader.frag", saying="does not compile")
    Path("shader.frag").write_text(toy("\nwrong = 1;", "#version 100"))
    assert "shader.frag:5: error" in fb.refuses("render", "shader.frag", saying="does not compile")
    Path("shader.frag").write_text(toy("", '#include "absent.glsl"'))
    assert "absent.glsl: No such file" in fb.refuses("render", "shader.frag", saying="does not compile")


@pytest.mark.parametrize("copies, words", [(1, "deeper than the limit of 32"), (4, "limit of 16 MiB")])
def test_includes_without_end_are_refused(fb, copies, words):
    depth = 40 if copies == 1 else 20
    for level in range(depth):
        Path(f"{level}.glsl").write_text(f'#include "{level + 1}.glsl"\n' * copies)
    Path(f"{depth}.glsl").touch()
    fb.refuses("render", "0.glsl", saying=words)


@pytest.mark.parametrize("source, options, words", [
    (toy("color = texture(iChannel1, at);"), [], ["iChannel1", "--texture 1=FILE.png"]),
    ("uniform sampler2D u_buffer0; void main() { gl_FragColor = texture2D(u_buffer0, vec2(0)); }", [], ["u_buffer0", "BUFFER_0"]),
    ("varying vec3 vWorld; void main() { gl_FragColor = vWorld.xyzz; }", [], ["the varying vWorld"]),
    ("#define A x x x x x x x x\n" + "".join(f"#define {b} {f'{a} ' * 8}\n" for a, b in zip("ABCDEFGHIJK", "BCDEFGHIJKL")) + "L", [], ["a.frag"]),
    (toy("color = vec4(m[0][0]);", "uniform mat2 m;"), [], ["the uniform m"]),
    (toy("color = vec4(1);"), ["--texture", f"2={MAP}"], ["no iChannel2"]),
    (toy("color = vec4(1);"), ["--texture", "0=absent.png"], ["absent.png"]),
    ("vec2 mainSound(int s, float t) { return vec2(0); }", [], ["mainSound"]),
    ("void f() {}\nvoid main() {\n if (true) {\n f();\n}", [], ["a.frag:2:", "lacks its }"]),
    ("", [], ["neither a mainImage nor a main"]),
])
def test_what_a_shader_lacks_is_refused_by_name(fb, source, options, words):
    Path("a.frag").write_text(source)
    fb.refuses("render", "a.frag", *options, saying=words)


def test_bands_and_strips_are_invisible_to_a_shader(fb):
    source = toy("color = vec4(fract(gl_FragCoord.xy / 251.0), fract(dFdy(at.y * at.y) / 97.0 + dFdx(at.x * at.x) / 89.0), 1);")
    whole = fb.shade(source, "--jobs", 1, size="2301x1403")
    assert (whole == fb.shade(source, "--jobs", 3, size="2301x1403")).all()
    assert abs(whole[0, -1, :2] - 255 * (np.array([2300.5, 1402.5]) / 251 % 1)).max() <= 1


def test_a_shader_takes_motion_blur_and_alpha(fb):
    blurred = fb.shade(toy("color = vec4(step(0.25, iTime * 60.0));"), "--shutter", 360)
    assert light(blurred[0, 0, 0]) == pytest.approx(0.75, abs=0.01)
    assert first(fb.shade(toy("color = vec4(1, 0, 1, 0.4);"), "--transparent")) == [255, 0, 255, 102]

"""What needs headless Chromium: shaders against WebGL 2."""

from pathlib import Path

import pytest
from support import node
from support.flipbook import MAP, ROOT, pixels

pytestmark = pytest.mark.full

SHADERS = {
    "marcher": (ROOT / "tests/bench/scenes/marcher.frag").read_text(),
    "texture": """void mainImage(out vec4 color, vec2 at) {
        vec2 p = at / iResolution.xy; color = texture(iChannel0, vec2(p.x - 0.5, 1.0) / (1.2 - p.y) + iTime); }""",
    "derivatives": """void mainImage(out vec4 color, vec2 at) {
        float d = length(at - 99.0); color = vec4(0.5 + 0.5 * dFdx(d), 0.5 + 0.5 * dFdy(d), fract(d / 32.0) * fwidth(d), 0); }""",
    "unset": """float total; void mainImage(out vec4 O, vec2 u) {
        vec3 part; for (float i; i++ < 5.;) total += 0.1, part.x += u.x / 2e3; O += vec4(part.x, total, part.z + float(iFrame) / 99., 1); }""",
    "integers": """void mainImage(out vec4 color, vec2 at) {
        uvec2 v = uvec2(at) * 1664525u + 1013904223u; v.x += v.y * v.x; v ^= v >> 16; color = vec4(vec2(v >> 24) / 255.0, mod(at.x - 150.0, -7.0) / -7.0, 1); }""",
    "version-300": """#version 300 es
        precision highp float; uniform vec2 u_resolution; uniform float u_time; out vec4 result;
        void main() { vec2 p = gl_FragCoord.xy / u_resolution; result = vec4(0.5 + 0.5 * cos(u_time + 6.0 * p.xyx + vec3(0, 2, 4)), 1); }""",
    "version-100": """precision highp float; uniform vec2 u_resolution; uniform float u_time; float half_time = u_time / 2.0;
        void main() { vec2 p = gl_FragCoord.xy / u_resolution; gl_FragColor = vec4(smoothstep(0.2, 0.8, p), half_time, 1); }""",
}


@pytest.mark.parametrize("name", SHADERS)
def test_a_shader_gives_the_picture_that_webgl_gives(fb, name):
    Path("a.frag").write_text(SHADERS[name])
    textures = [MAP] if name == "texture" else []
    node.run("webgl.js", "a.frag", "400x301", 45, 1, "webgl", *textures)
    fb.run("render", "a.frag", "--size", "400x301", "--start", 45, "--frames", 1, "--out", "ours", *[f"--texture=0={path}" for path in textures])
    assert pixels("ours/00045.png").std() > 10
    fb.run("compare", "webgl", "ours")


def test_a_buffer_simulation_gives_the_frames_that_webgl_gives(fb):
    toy = ROOT / "tests/bench/scenes/reaction.json"
    node.run("webgl.js", toy, "200x151", 300, 3, "webgl")
    fb.run("render", toy, "--size", "200x151", "--start", 300, "--frames", 3, "--out", "ours")
    assert pixels("ours/00302.png")[..., 0].std() > 10
    fb.run("compare", "webgl", "ours")

"""A C scene's own shaders: on shapes, and as post-processing."""

from pathlib import Path

import numpy as np
import pytest
from support.flipbook import save, write_scene

CARD = np.array([[[255, 0, 0, 255], [0, 255, 0, 255]], [[0, 0, 255, 255], [200, 100, 50, 102]]])


def with_shaders(top="", setup="", **shaders):
    made = "".join(f"static FbShader {name};\n" for name in shaders)
    calls = "".join(f"{name} = fb_make_shader(FB_GLSL({code}));\n" for name, code in shaders.items())
    return f"{top}\n{made}static void setup(FbRandom *r) {{\n{calls}{setup} }}"


def near(actual, expected, within=1):
    return abs(np.asarray(actual, float) - expected).max() <= within


def test_a_shape_takes_a_shader_with_uniforms_and_textures(fb):
    save("card.png", CARD)
    top = with_shaders(
        "static FbTexture card; static float knob = 0.25f;", 'card = fb_load_texture("card.png");',
        ramp="varying vec2 vUv; float row = gl_FragCoord.y; void main() { gl_FragColor = vec4(vUv, row / 100.0, 1); }",
        sums="uniform float gain = 0.2, knob; uniform vec3 tint; uniform vec2 list[3]; uniform int which; in vec4 vColor;"
             "void main() { gl_FragColor = vec4(tint * gain + vec3(list[which].y, knob, iTime * vColor.b), vColor.a); }",
        photo="uniform sampler2D image; vec4 read(sampler2D image, vec2 at) { return texture(image, at); }"
              "void mainImage(out vec4 c, vec2 p) { c = read(image, p / iResolution.xy); }",
        cut="varying vec2 vTexCoord; void main() { if (vTexCoord.x < 0.5) discard; gl_FragColor = vec4(1, dFdy(vTexCoord.y) * 20.0, dFdx(vTexCoord.x) * 10.0, 1); }")
    picture = fb.draw("""
        fb_shader(c, ramp); fb_rect(c, -50, 10, 40, 40);
        const float list[] = { 0, 0.1f, 0, 0.3f };
        fb_fill(c, fb_alpha(fb_gray(0.5f), 1));
        fb_shader(c, sums, fb_uniform("tint", fb_vec3(1, 0, 0)), fb_uniform_array("list", list, 2, 2), fb_uniform("which", 1));
        fb_rect(c, 0, 30, 20, 20);
        fb_fill(c, fb_alpha(fb_gray(0), 0.5f));
        fb_shader(c, sums, fb_uniform("tint", fb_gray(1)), fb_uniform("gain", 0.5), fb_uniform_array("list", list, 2, 2), fb_uniform("which", 2));
        fb_rect(c, 30, 30, 20, 20);
        fb_texture_filter(c, FB_FILTER_NEAREST);
        fb_shader(c, photo, fb_uniform("image", card)); fb_rect(c, -50, -50, 40, 40);
        fb_shader(c, cut); fb_rect(c, 0, -20, 20, 20);
        fb_fill(c, fb_gray(1)); fb_rect(c, 30, -50, 20, 20);""",
        "--start", 30, "-D", "knob=0.4", top=top, fields='.setup = setup, .params = { FB_PARAM(knob, "") }')
    y, x = np.mgrid[39.5:0:-1, 0.5:40]
    assert near(picture[:40, :40], 255 * np.stack([x / 40, y / 40, (y + 60) / 100], axis=-1))
    assert near(picture[10, 60], 255 * np.array([0.5, 0.4, 0.25])) and near(picture[10, 90], 127.5 * np.array([0.5, 0.9, 0.5]))
    assert near(picture[70::20, 10:40:20], CARD[..., :3])
    assert near(picture[60, [55, 65]], [[0, 0, 0], [255, 255, 127.5]]) and near(picture[90, 90], 255)


def test_a_solid_gives_its_shader_normals_and_hides_what_is_behind(fb):
    top = with_shaders(facing="varying vec3 vNormal; void main() { gl_FragColor = vec4(vNormal * 0.5 + 0.5, 1); }")
    picture = fb.draw("""fb_camera(c, (FbCamera){ .eye = { 0, 0, 5000 }, .fov = 0.02f });
        fb_shader(c, facing); fb_sphere(c, 40);
        fb_fill(c, fb_gray(1)); fb_rect(c, -50, -50, 100, 100);""", top=top, fields=".setup = setup")
    y, x = np.mgrid[19.5:-20:-1, -19.5:20] / 40
    assert near(picture[30:70, 30:70], 127.5 + 127.5 * np.stack([x, y, np.sqrt(1 - x * x - y * y)], axis=-1), 3)
    assert near(picture[2, 2], 255)


POSTS = with_shaders(
    shift="uniform vec2 by; void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, (p - by) / iChannelResolution[0].xy); }",
    scale="uniform float by; void main() { gl_FragColor = texelFetch(iChannel0, ivec2(gl_FragCoord), 0) * vec4(by, by, by, 1); }")


@pytest.mark.parametrize("options", [[], ["--jobs", 3, "--size", "1500x1500"], ["--shutter", 180, "--samples", 4, "--orbit", "0,0.001"]])
def test_posts_chain_in_order_without_losing_precision(fb, options):
    picture = fb.draw("""
        fb_fill(c, fb_gray(0.8f)); fb_rect(c, -50, -50, 20, 20);
        float pixels = 1.0f * SIDE / 100;
        fb_post(c, scale, fb_uniform("by", 0.02f));
        fb_post(c, shift, fb_uniform_vec2("by", -10 * pixels, 0));
        fb_post(c, scale, fb_uniform("by", 25));
        fb_layer_begin(c);
        fb_rect(c, 0, 0, 10, 10);
        fb_post(c, shift, fb_uniform_vec2("by", 20 * pixels, 30 * pixels));
        fb_layer_end(c);
        fb_rect(c, 30, -50, 20, 10);""", *options, top=f"#define SIDE {1500 if '--size' in options else 100}\n{POSTS}", fields=".setup = setup")
    expected = np.zeros((100, 100, 3))
    expected[80:, :10], expected[10:20, 70:80], expected[90:, 80:] = 102, 204, 204
    step = len(picture) // 100
    assert near(picture[step // 2::step, step // 2::step], expected)


def test_a_post_shader_has_mipmaps_when_it_asks_for_them(fb):
    post = "void mainImage(out vec4 c, vec2 p) { c = textureLod(iChannel0, p / iResolution.xy, 6.0); }"
    bar = "fb_fill(c, fb_gray(1)); fb_rect(c, -32, -32, 16, 64);"
    assert near(fb.draw(bar, fields=f".post = FB_GLSL({post})", size=(64, 64)), 63.75)
    assert near(fb.draw(f"{bar} fb_post(c, mean);", top=with_shaders(mean=post), fields=".setup = setup", size=(64, 64)), 63.75)


def test_a_post_file_can_keep_a_buffer(fb):
    Path("echo.frag").write_text('#iChannel2 "self"\nvoid mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0) + texelFetch(iChannel2, ivec2(p), 0); }')
    picture = fb.draw("fb_fill(c, fb_gray(t.frame / 255.0f)); fb_rect(c, -50, -50, 100, 100);", "--start", 4, fields='.post_file = "echo.frag"')
    assert near(picture, 10, 0)


def test_errors_name_the_scenes_own_line_or_the_uniform(fb):
    Path("loaded.frag").write_text("uniform int side; uniform sampler2D map;\nvoid main() { float n = texture(map, vec2(0)).x;"
                                   "for (int i = 0; i < side; i++) for (int j = 0; j < side; j++) n = n * iResolution.z + 1.0; gl_FragColor = vec4(n); }")
    top = """static FbShader shader; static int fault;
        static void setup(FbRandom *r) { shader = fault > 0 ? fb_load_shader("loaded.frag") : fb_make_shader(FB_GLSL(
            void main() { // a comment (
                gl_FragColor = oops;
            })); }"""
    scene = write_scene("""fb_background(c, fb_gray(0));
        if (fault == 1) fb_shader(c, shader, fb_uniform("sid", 1));
        if (fault == 2) fb_shader(c, shader, fb_uniform("side", fb_gray(1)));
        if (fault == 3) fb_shader(c, shader, fb_uniform("side", 1));
        if (fault == 4) fb_post(c, shader);
        fb_texture_begin(c, 4, 4);
        FbTexture map = fb_texture_end(c);
        if (fault == 5) fb_shader(c, shader, fb_uniform("side", 300), fb_uniform("map", map));
        fb_rect(c, 0, 0, 2, 2);""", top, '.setup = setup, .params = { FB_PARAM(fault, "") }')
    assert "scene.c:5: error: `oops'" in fb.refuses("render", scene, saying="does not compile")
    for fault, words in enumerate(["did you mean 'side'?", "side is a", 'fb_uniform("map", texture)', "side has no value"], 1):
        fb.refuses("render", scene, "-D", f"fault={fault}", saying=words)
    done = fb.run("render", scene, "-D", "fault=5", "--out", "long.png", status=None)
    assert "65535 turns" in done.stderr or "Mesa 22" not in fb.run("--version").stdout

"""Under a shutter, tiles in which nothing changes are drawn from one moment. No change may go unseen."""

from support.flipbook import psnr

TOP = """static FbShader pulse, flat;
static void setup(FbRandom *r) {
    pulse = fb_make_shader(FB_GLSL(void main() { gl_FragColor = vec4(vec3(iTime), 1); }));
    flat = fb_make_shader(FB_GLSL(uniform float level; void main() { gl_FragColor = vec4(vec3(level), 1); }));
}"""
SQUARE = "fb_rect(c, -15, -15, 30, 30);"
# Each has a tile to itself, and changes in one way as `u` runs from 0 to 1.
CHANGES = [
    f"fb_translate(c, 9 * u, 0, 0); {SQUARE}",
    f"fb_fill(c, fb_gray(u)); {SQUARE}",
    f"if (u > 0.9f && u < 0.96f) {SQUARE}",
    "fb_stroke(c, fb_gray(1)); fb_line(c, fb_vec3(-9, 0, 0), fb_vec3(9, 9 * u, 0));",
    "fb_triangle(c, fb_vec3(-15, 0, 0), fb_vec3(15, 0, 0), fb_vec3(0, 15 * u, 0));",
    'fb_svg_path(c, fb_format("M-15 0 L15 0 L0 %f Z", 15 * u));',
    f"fb_clip_rect(c, -15, -15, 30 * u, 30); {SQUARE}",
    f"fb_fill_gradient(c, fb_linear_gradient(-15, 0, 15, 0, fb_gray(u), fb_gray(1))); {SQUARE}",
    "fb_image(c, fb_image_from_colors(1, 1, (FbColor[]){ fb_gray(u) }), -15, -15, 30, 30);",
    f"fb_ambient_light(c, fb_gray(u)); {SQUARE} fb_no_lights(c);",
    f"fb_shader(c, pulse); {SQUARE}",
    f'fb_shader(c, flat, fb_uniform("level", u)); {SQUARE}',
]
STILL = ["fb_circle(c, 0, 0, 20);", "fb_rotate_z(c, 0.3f); fb_box(c, 25, 25, 5);"] * 6


def draw(fb, background, *options):
    cells = "".join(f"fb_push(c); fb_translate(c, {i % 6 * 64 - 160}, {i // 6 * 64 - 96}, 0); {code} fb_pop(c);"
                    for i, code in enumerate(CHANGES + STILL))
    return fb.draw(f"float u = t.seconds; fb_background(c, fb_gray({background})); fb_camera_2d(c); {cells}",
                   "--fps", 1, "--shutter", 360, *options, size=(384, 256), top=TOP, fields=".setup = setup").astype(float)


def test_still_tiles_look_as_if_drawn_at_every_moment(fb):
    every_moment = draw(fb, "1e-6f * u")  # a background that changes leaves no tile still
    picture = draw(fb, 0)
    assert abs(picture - every_moment)[128:].max() <= 1
    assert 45 < psnr(picture[:128], every_moment[:128]) < 100, "the same edges, from other samples"


def test_bands_change_no_pixel(fb):
    assert (draw(fb, 0, "--jobs", 1) == draw(fb, 0, "--jobs", 4)).all()

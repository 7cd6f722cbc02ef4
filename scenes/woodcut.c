// An example of post-processing: a shader inks the edges that it finds in the depths, and turns
// shade into hatching.
#include <flipbook.h>

static FbColor ink = FB_RGB(0x1d2440);
static float turn;

static void setup(FbRandom *random)
{
    turn = fb_random_variation(random, FB_PI);
}

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_gray(1));
    fb_camera(c, (FbCamera){ .eye = fb_orbit(0, 0.35f, 13), .fov = fb_radians(34) });
    fb_ambient_light(c, fb_gray(0.3f));
    fb_directional_light(c, fb_gray(0.85f), fb_vec3(0.7f, -0.8f, -0.5f));

    fb_fill(c, fb_color(1, 0.45f, 0.3f));
    fb_sphere(c, 1.1f);
    fb_rotate_y(c, turn + FB_TAU * t.phase);
    for (int ring = 0; ring < 3; ring++) {
        fb_rotate(c, 1 + FB_TAU * t.phase, fb_vec3((float)(ring % 2), (float)(1 - ring % 2), 0));
        fb_fill(c, ring == 1 ? fb_color(1, 0.85f, 0.4f) : fb_color(0.65f, 0.9f, 1));
        fb_torus(c, 3.1f - 0.65f * (float)ring, 0.25f);
    }
}

// clang-format off
FB_SCENE(woodcut,
    .description = "Example of post-processing: a gyroscope, inked and hatched",
    .duration = 12,
    .params = { FB_PARAM(ink, "colour of the lines") },
    .setup = setup, .draw = draw,
    .post = FB_GLSL(
        uniform vec4 ink;

        float closeness(vec2 pixel)
        {
            return 1.0 / texture(iChannel1, pixel / iResolution.xy).r;
        }

        void mainImage(out vec4 color, vec2 pixel)
        {
            float nib = iResolution.y / 360.0;
            vec4 paint = texture(iChannel0, pixel / iResolution.xy);
            float light = max(paint.r, max(paint.g, paint.b));

            // The share of a small circle that lies at another depth tells how near an edge is.
            float edge = 0.0;
            for (int i = 0; i < 8; i++) {
                vec2 offset = nib * cos(0.785398 * float(i) + vec2(0.0, 1.570796));
                edge += step(0.002, abs(closeness(pixel + offset) - closeness(pixel))) / 3.0;
            }
            float stripe = abs(fract((pixel.x + pixel.y) / (4.0 * nib)) - 0.5) * 2.0;
            float hatch = clamp(2.0 * (0.95 - light) - 2.5 * stripe, 0.0, 1.0);

            vec3 wash = mix(paint.rgb, vec3(1.0), 0.3) * vec3(0.98, 0.94, 0.86);
            color = vec4(mix(wash, ink.rgb, min(edge + hatch, 1.0)), max(paint.a, min(edge, 1.0)));
        }
    ));

// A flipbook scene in 3D: a field of pillars that ripples. flipbook.h documents every call.
//
//   flipbook render THIS.c --out preview.png --watch    see it as you edit
//   flipbook sheet THIS.c --seeds 1..12                 choose a seed
//   flipbook render THIS.c --seed 3 --out loop.mp4      make the loop
#include <flipbook.h>

// Parameters are static variables. Try --set side=31.
static int side = 17;
static float swell = 3;

static float hue;

// Runs once. All chance comes from `random`, so a seed keeps its picture.
static void setup(FbRandom *random)
{
    hue = 0.52f + fb_random_variation(random, 0.5f);
}

// Paints one moment. It must work from `t` alone, and change no static variable.
static void draw(FbCanvas *c, FbTime t)
{
    float reach = (float)side / 2;
    fb_background(c, fb_hsb(hue + 0.1f, 0.55f, 0.12f));
    fb_camera(c, (FbCamera){ .eye = fb_orbit(FB_TAU / 8, 0.55f, 3.3f * reach),
                             .target = { 0, -0.5f, 0 },
                             .fov = fb_radians(32) });
    fb_ambient_light(c, fb_gray(0.35f));
    fb_directional_light(c, fb_gray(0.8f), fb_vec3(-0.55f, -1, -0.15f));

    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            float x = (float)column + 0.5f - reach, z = (float)row + 0.5f - reach;
            float distance = hypotf(x, z) / reach;
            if (distance > 1)
                continue;
            // t.phase goes from 0 to 1 once in each loop, so the last frame leads into the first.
            float wave = fb_swing(t.phase - distance);
            fb_push(c);
            fb_translate(c, x, 0, z);
            fb_fill(c, fb_hsb(hue + 0.42f * wave, 0.6f, 1));
            fb_box(c, 0.85f, 0.5f + swell * wave, 0.85f);
            fb_pop(c);
        }
    }
}

// clang-format off
FB_SCENE(ripple,
    .description = "A field of pillars that ripples",
    .width = 1280, .height = 720, .duration = 3,
    .params = {
        FB_PARAM(side, "pillars across", .min = 1, .max = 300),
        FB_PARAM(swell, "height of the waves", .min = 0, .max = 20),
    },
    .setup = setup, .draw = draw);

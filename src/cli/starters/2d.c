// A flat flipbook scene: waves of colour under a title. flipbook.h documents every call.
//
//   flipbook render THIS.c --out preview.png --watch    see it as you edit
//   flipbook sheet THIS.c --seeds 1..12                 choose a seed
//   flipbook render THIS.c --seed 3 --out loop.mp4      make the loop
#include <flipbook.h>

// Parameters are static variables. Try --set waves=30.
static int waves = 12;
static float swell = 150;

// A path that runs along the top of one wave, and back along the bottom of the frame.
static FbPath wave_path(const FbCanvas *c, int wave, float phase)
{
    float level = fb_map((float)wave, 0, (float)waves, 330, 740);
    FbPath path = fb_path_new();
    fb_move_to(path, 0, fb_height(c));
    for (int step = 0; step <= 160; step++) {
        float x = fb_width(c) * (float)step / 160;
        // This noise runs from 0 to 1, follows --seed, and is the same at both ends of the loop.
        float noise = fb_loop_noise(x / 420, (float)wave * 0.22f, phase, 1);
        fb_line_to(path, x, level + 2 * swell * (noise - 0.5f));
    }
    fb_line_to(path, fb_width(c), fb_height(c));
    return path;
}

// Paints one moment. It must work from `t` alone, and change no static variable.
static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_rgb(0xfbf1df));
    fb_camera_top_left(c); // as in p5.js: (0, 0) is the top left, and y points down

    fb_fill_gradient(c, fb_linear_gradient(0, 110, 0, 400, fb_rgb(0xffc453), fb_rgb(0xf4503c)));
    fb_circle(c, 0.74f * fb_width(c), 270 - 20 * fb_swing(t.phase), 150);

    // Later shapes cover earlier ones. t.phase goes from 0 to 1 once in each loop.
    for (int wave = 0; wave < waves; wave++) {
        float nearness = (float)wave / (float)waves;
        fb_fill(c, fb_oklch(0.86f - 0.66f * nearness, 0.09f, 0.48f + 0.3f * nearness));
        fb_path(c, wave_path(c, wave, t.phase));
    }

    fb_fill(c, fb_rgb(0x1c2450));
    fb_font(c, FB_SANS_BOLD, 96);
    fb_text(c, 90, 170, "High tide");
    fb_font(c, FB_SANS, 28);
    fb_textf(c, 94, 222, "%d waves, frame %d", waves, t.frame);
}

// clang-format off
FB_SCENE(tide,
    .description = "Waves of colour under a title",
    .width = 1280, .height = 720, .duration = 6,
    .params = {
        FB_PARAM(waves, "how many", .min = 1, .max = 200),
        FB_PARAM(swell, "their height, in pixels", .min = 0, .max = 500),
    },
    .draw = draw);

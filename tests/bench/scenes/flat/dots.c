// The twin of peers/sketch/sketches/dots.js.
#include <flipbook.h>

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_gray(1));
    fb_camera_top_left(c);
    fb_fill(c, fb_rgba(0xc828504c));
    for (int i = 0; i < 50000; i++) {
        float radius = 520 * fb_wrap(i * 0.7548777, 0, 1);
        float angle = FB_TAU * fb_wrap(i * 0.5698403, 0, 1) + t.seconds * 100 / (radius + 50);
        fb_circle(c, 960 + 1.7f * radius * cosf(angle), 540 + radius * sinf(angle), 2);
    }
}

FB_SCENE(dots, .width = 1920, .height = 1080, .draw = draw);

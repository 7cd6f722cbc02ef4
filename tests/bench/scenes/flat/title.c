// The twin of peers/sketch/sketches/title.js.
#include <flipbook.h>

static const char LINE[] = "Sphinx of black quartz, judge my vow. 0123456789";

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_gray(0));
    fb_camera_top_left(c);
    fb_fill_gradient(c, fb_linear_gradient(0, 0, 0, 1080, fb_rgb(0x101840), fb_rgb(0x602060)));
    fb_rect(c, 0, 0, 1920, 1080);

    fb_push(c);
    fb_translate(c, 1400, 620, 0);
    fb_rotate_z(c, t.seconds);
    fb_fill(c, fb_rgba(0xffb03080));
    fb_stroke(c, fb_gray(1));
    fb_stroke_width(c, 3);
    FbPath petal = fb_path_from_svg("M0 0 C120 -90 300 -90 380 0 C300 90 120 90 0 0Z");
    for (int i = 0; i < 12; i++) {
        fb_rotate_z(c, FB_TAU / 12);
        fb_path(c, petal);
    }
    fb_pop(c);

    fb_fill(c, fb_gray(1));
    fb_text_size(c, 140 + 10 * t.seconds);
    fb_text(c, 100, 220, "Frame by frame");
    fb_text_size(c, 28);
    for (int i = 0; i < 20; i++)
        fb_text(c, 100 + 20 * sin(t.seconds + i / 3.0), 340 + 34 * i, LINE);
}

FB_SCENE(title, .width = 1920, .height = 1080, .draw = draw);

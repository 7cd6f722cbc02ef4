// The twin of peers/sketch/sketches/grid.js.
#include <flipbook.h>

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_rgb(0x181820));
    fb_camera_top_left(c);
    fb_stroke(c, fb_gray(1));
    fb_stroke_width(c, 2);
    for (int row = 0; row < 27; row++) {
        for (int column = 0; column < 48; column++) {
            float wave = sin(2 * t.seconds + column / 5.0 + row / 7.0), size = 26 + 8 * wave;
            fb_push(c);
            fb_translate(c, 40 * column + 20, 40 * row + 20, 0);
            fb_rotate_z(c, wave);
            fb_fill(c, (FbColor){ 5 * column / 255.0f, 9 * row / 255.0f, 160 / 255.0f, 0.8f });
            if ((row + column) % 2)
                fb_circle(c, 0, 0, size / 2);
            else
                fb_rect(c, -size / 2, -size / 2, size, size);
            fb_pop(c);
        }
    }
}

FB_SCENE(grid, .width = 1920, .height = 1080, .draw = draw);

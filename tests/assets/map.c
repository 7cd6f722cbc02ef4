// Draws map.png, the tests' texture. Each quarter has its own colour, and the L shows any
// mirroring.
//   flipbook render tests/assets/map.c --compression small --out tests/assets/map.png
#include <flipbook.h>

static void draw(FbCanvas *c, FbTime)
{
    static const uint32_t QUARTERS[] = { 0xe4572e, 0x29a36a, 0x2e6fdb, 0xf3c13a };
    fb_background(c, fb_gray(0));
    fb_camera_2d(c);
    for (int i = 0; i < 4; i++) {
        fb_fill(c, fb_rgb(QUARTERS[i]));
        fb_rect(c, i % 2 ? 0 : -128, i < 2 ? 0 : -64, 128, 64);
    }
    fb_fill(c, fb_gray(1));
    for (int x = -120; x < 128; x += 32) {
        for (int y = -56; y < 64; y += 32) {
            fb_rect(c, (float)x, (float)y, 4, 20);
            fb_rect(c, (float)x, (float)y, 12, 4);
        }
    }
}

FB_SCENE(map, .width = 256, .height = 128, .draw = draw);

// One filter on a layer that is busy all over.
#include <flipbook.h>

enum { BLUR, SHADOW, BLOOM };

static const char *const FILTERS[] = { "blur", "shadow", "bloom", nullptr };
static int filter;
static float radius = 20;

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_gray(0.3f));
    fb_camera_2d(c);
    fb_layer_begin(c);
    for (int64_t i = 0; i < 200; i++) {
        fb_fill(c, fb_hsb(fb_hash(3 * i), 0.6f, 1));
        fb_circle(c, (fb_hash(3 * i + 1) - 0.5f) * fb_width(c) + (float)t.frame,
                  (fb_hash(3 * i + 2) - 0.5f) * fb_height(c), 40);
    }
    if (filter == BLUR)
        fb_blur(c, radius);
    else if (filter == SHADOW)
        fb_drop_shadow(c, 10, 10, radius, fb_gray(0));
    else
        fb_bloom(c, radius, 0.5f, 1);
    fb_layer_end(c);
}

FB_SCENE(filters, .width = 1920, .height = 1080, .draw = draw,
         .params = { FB_PARAM(filter, "which", .choices = FILTERS),
                     FB_PARAM(radius, "in pixels") });

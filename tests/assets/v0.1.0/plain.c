// One colour, which every picture revision draws alike.
#include <flipbook.h>

static FbColor ink;

static void draw(FbCanvas *c, FbTime t)
{
    (void)t;
    fb_background(c, ink);
}

FB_SCENE(plain, .width = 8, .height = 6, .draw = draw, .params = { FB_PARAM(ink, "the colour") });

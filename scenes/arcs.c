// Translucent ring segments, each tumbling at its own pace.
// After RotatingArcs by Marius Watz, with the figures of its port to OPENRNDR.
#include <flipbook.h>

enum { MOST_RINGS = 20000 };

typedef enum { HAIRLINES, BARS, BAND, STYLE_COUNT } Style;

typedef struct {
    FbMesh mesh;
    FbColor color;
    Style style;
    float pitch, yaw; // degrees, at the start
    float speed;      // degrees a second of pitch; the yaw goes half as fast
} Ring;

static int rings = 150;
static Ring ring[MOST_RINGS];

static FbVec3 polar(int degrees, int radius)
{
    float angle = fb_radians(degrees);
    return fb_times(fb_vec3(cosf(angle), sinf(angle), 0), (float)radius);
}

static void hairlines(FbCanvas *c, int radius, int width, int sweep)
{
    for (int line = 0; line < width / 2; line++) {
        fb_begin(c, FB_LINE_STRIP);
        for (int angle = 0; angle < sweep; angle++)
            fb_vertex(c, polar(angle, radius + 2 * line));
        fb_end(c);
    }
}

static void bars(FbCanvas *c, int radius, int width, int sweep)
{
    fb_begin(c, FB_QUADS);
    for (int angle = 0; angle + 4 <= sweep; angle += 4) {
        fb_vertex(c, polar(angle, radius));
        fb_vertex(c, polar(angle, radius + width));
        fb_vertex(c, polar(angle + 2, radius + width));
        fb_vertex(c, polar(angle + 2, radius));
    }
    fb_end(c);
}

static void band(FbCanvas *c, int radius, int width, int sweep)
{
    fb_begin(c, FB_TRIANGLE_STRIP);
    for (int angle = 0; angle < sweep; angle++) {
        fb_vertex(c, polar(angle, radius));
        fb_vertex(c, polar(angle, radius + width));
    }
    fb_end(c);
}

static FbColor pick_color(FbRandom *random)
{
    int family = fb_random_int(random, 0, 100);
    float blend = fb_random(random, 0, 1);
    if (family <= 50)
        return fb_mix(fb_rgba(0xc8ff00d2), fb_rgba(0x327800d2), blend);
    if (family <= 90)
        return fb_mix(fb_rgba(0xff6400d2), fb_rgba(0xffff00d2), blend);
    return fb_rgba(0xffffffdc);
}

static void setup(FbRandom *random)
{
    static void (*const BUILD[])(FbCanvas *, int, int, int) = { hairlines, bars, band };
    for (Ring *r = ring; r < ring + rings; r++) {
        r->color = pick_color(random);
        r->pitch = fb_random(random, 0, 360);
        r->yaw = fb_random(random, 0, 360);
        r->speed = fb_random(random, 6, 36);
        r->style = (Style)fb_random_int(random, 0, STYLE_COUNT);
        int radius = 5 * fb_random_int(random, 2, 50);
        bool is_long = fb_random_chance(random, 0.1f);
        int sweep = is_long ? 10 * fb_random_int(random, 8, 27) : fb_random_int(random, 60, 80);
        bool is_wide = fb_random_chance(random, 0.1f);
        int width = is_wide ? fb_random_int(random, 40, 60) : fb_random_int(random, 4, 32);

        FbCanvas *recording = fb_mesh_begin();
        BUILD[r->style](recording, radius, width, sweep);
        r->mesh = fb_mesh_end(recording);
    }
}

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_gray(0));
    fb_camera(c, (FbCamera){ .eye = fb_orbit(fb_radians(30), fb_radians(-30), 400),
                             .fov = fb_radians(90) });
    fb_order(c, FB_ORDER_CALLS);

    for (const Ring *r = ring; r < ring + rings; r++) {
        fb_push(c);
        fb_rotate_x(c, fb_radians(r->pitch + r->speed * t.seconds));
        fb_rotate_y(c, fb_radians(r->yaw + r->speed * t.seconds / 2));
        if (r->style == HAIRLINES)
            fb_stroke(c, r->color);
        else
            fb_fill(c, r->color);
        fb_mesh(c, r->mesh);
        fb_pop(c);
    }
}

// clang-format off
FB_SCENE(arcs,
    .description = "Translucent ring segments, each tumbling at its own pace",
    .credit = "After RotatingArcs by Marius Watz, and its port to OPENRNDR",
    .width = 1024, .height = 768,
    .params = { FB_PARAM(rings, "how many", .min = 1, .max = MOST_RINGS) },
    .setup = setup, .draw = draw);

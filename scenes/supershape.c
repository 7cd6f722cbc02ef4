// Johan Gielis's superformula in three dimensions, melting into a sphere and back.
// After Paul Bourke's supershapes, and Daniel Shiffman's Coding Challenge on them.
#include <flipbook.h>

enum { MOST_DETAIL = 2000, RADIUS = 215 };

// r(t) = (|cos(m t / 4) / a|^n2 + |sin(m t / 4) / b|^n3)^(-1 / n1)
typedef struct {
    double m, n1, n2, n3, a, b;
} Formula;

static const Formula PRESETS[][2] = {
    { { 7, 0.2, 1.7, 1.7, 1, 1 }, { 7, 0.2, 1.7, 1.7, 1, 1 } },
    { { 8, 60, 100, 30, 1, 1 }, { 2, 10, 10, 10, 1, 1 } },
    { { 4, 100, 100, 100, 1, 1 }, { 4, 100, 100, 100, 1, 1 } },
    { { 4, 1, 1, 1, 1, 1 }, { 4, 1, 1, 1, 1, 1 } },
    { { 6, 0.3, 0.3, 0.3, 1, 1 }, { 6, 0.3, 0.3, 0.3, 1, 1 } },
    { { 6, 40, 10, 10, 1, 1 }, { 6, 40, 10, 10, 1, 1 } },
};

static int shape, detail = 168;
static bool morph = true;
static double lon_m = NAN, lon_n1 = NAN, lon_n2 = NAN, lon_n3 = NAN, lon_a = 1, lon_b = 1;
static double lat_m = NAN, lat_n1 = NAN, lat_n2 = NAN, lat_n3 = NAN, lat_a = 1, lat_b = 1;

static Formula longitude, latitude;
static float first_hue, first_turn;

static double radius_at(Formula f, double angle)
{
    double sum =
        pow(fabs(cos(f.m * angle / 4) / f.a), f.n2) + pow(fabs(sin(f.m * angle / 4) / f.b), f.n3);
    return pow(sum, -1 / f.n1);
}

static Formula choose(Formula given, Formula preset, const char *set)
{
    Formula f = { isnan(given.m) ? preset.m : given.m,
                  isnan(given.n1) ? preset.n1 : given.n1,
                  isnan(given.n2) ? preset.n2 : given.n2,
                  isnan(given.n3) ? preset.n3 : given.n3,
                  given.a,
                  given.b };
    if (f.n1 == 0)
        fb_fail("%s_n1=0 makes the formula's power infinite", set);
    if (f.n2 < 0 || f.n3 < 0)
        fb_fail("%s_%s=%g makes the formula infinite wherever its %s is 0", set,
                f.n2 < 0 ? "n2" : "n3", f.n2 < 0 ? f.n2 : f.n3, f.n2 < 0 ? "cosine" : "sine");
    // Whatever m is, the radius runs through the values that it has in a quarter turn at m = 4.
    for (int step = 0; step <= 1000; step++) {
        double radius = radius_at((Formula){ 4, f.n1, f.n2, f.n3, f.a, f.b }, FB_PI / 2000 * step);
        if (!(radius < 1e6))
            fb_fail(
                "%s_n1=%g is too near 0 for %s_n2=%g and %s_n3=%g: the radius runs off to infinity",
                set, f.n1, set, f.n2, set, f.n3);
    }
    return f;
}

static void setup(FbRandom *random)
{
    longitude =
        choose((Formula){ lon_m, lon_n1, lon_n2, lon_n3, lon_a, lon_b }, PRESETS[shape][0], "lon");
    latitude =
        choose((Formula){ lat_m, lat_n1, lat_n2, lat_n3, lat_a, lat_b }, PRESETS[shape][1], "lat");
    first_hue = fb_random_variation(random, 0.5f);
    first_turn = fb_random_variation(random, FB_PI);
}

// The solid is the product of two flat curves, so each is worked out only once a frame.
typedef struct {
    FbVec3 equator[MOST_DETAIL + 1], meridian[MOST_DETAIL + 1];
    FbColor colors[MOST_DETAIL + 1];
} Curves;

static FbVec3 position_at(float u, float v, const void *context)
{
    const Curves *curves = context;
    FbVec3 around = curves->equator[(int)(u * (float)detail + 0.5f)],
           up = curves->meridian[(int)(v * (float)detail + 0.5f)];
    return fb_vec3(around.x * up.x, up.y, around.y * up.x);
}

static FbColor color_at(float, float v, const void *context)
{
    return ((const Curves *)context)->colors[(int)(v * (float)detail + 0.5f)];
}

static void trace(Formula f, float strength, double sweep, FbVec3 *points)
{
    f.m *= strength;
    for (int i = 0; i <= detail; i++) {
        double angle = sweep * ((double)i / detail - 0.5), radius = radius_at(f, angle);
        points[i] = fb_vec3((float)(radius * cos(angle)), (float)(radius * sin(angle)), 0);
    }
}

static void draw(FbCanvas *c, FbTime t)
{
    Curves curves;
    float strength = morph ? 1 - fb_swing(t.phase) : 1, widest = 0, farthest = 0;
    trace(longitude, strength, FB_TAU, curves.equator);
    trace(latitude, strength, FB_PI, curves.meridian);
    for (int i = 0; i <= detail; i++)
        widest = fmaxf(widest, fb_length(curves.equator[i]));
    for (int i = 0; i <= detail; i++) {
        farthest = fmaxf(farthest, hypotf(widest * curves.meridian[i].x, curves.meridian[i].y));
        curves.colors[i] = fb_hsb(first_hue + 2 * (float)i / (float)detail + t.phase, 0.8f, 1);
    }

    fb_background(c, fb_gray(0));
    fb_camera(c, (FbCamera){ .eye = fb_orbit(0, fb_radians(24), 500) });
    fb_ambient_light(c, fb_gray(0.25f));
    fb_directional_light(c, fb_gray(0.85f), fb_vec3(0.5f, -0.8f, -0.7f));
    fb_directional_light(c, fb_color(0.25f, 0.25f, 0.4f), fb_vec3(-1, 0.4f, 0));
    fb_shine(c, fb_gray(0.5f), 40);
    fb_shading(c, FB_PER_VERTEX);

    fb_rotate_y(c, first_turn + FB_TAU * t.phase);
    fb_scale(c, RADIUS / farthest, RADIUS / farthest, RADIUS / farthest);
    fb_mesh(c, fb_mesh_surface(
                   (FbSurface){ position_at, color_at, &curves, detail, detail, .solid = true }));
}

// clang-format off
FB_SCENE(supershape,
    .description = "The 3D superformula, melting into a sphere and back",
    .credit = "After Johan Gielis, Paul Bourke, and Daniel Shiffman's Coding Challenge",
    .width = 600, .height = 600, .duration = 8,
    .params = {
        FB_PARAM(shape, "a preset for both sets",
                 .choices = FB_CHOICES("flower", "drum", "cube", "octahedron", "star", "bloated")),
        FB_PARAM(detail, "cells each way", .min = 3, .max = MOST_DETAIL),
        FB_PARAM(morph, "swing both m to 0 and back over the loop"),
        FB_PARAM(lon_m, "lobes around; the preset's unless set", .min = 0, .max = 100),
        FB_PARAM(lon_n1, "overall power around", .min = -1000, .max = 1000),
        FB_PARAM(lon_n2, "power of the cosine", .min = -1000, .max = 1000),
        FB_PARAM(lon_n3, "power of the sine", .min = -1000, .max = 1000),
        FB_PARAM(lon_a, "divides the cosine", .min = 0.01, .max = 100),
        FB_PARAM(lon_b, "divides the sine", .min = 0.01, .max = 100),
        FB_PARAM(lat_m, "lobes from pole to pole", .min = 0, .max = 100),
        FB_PARAM(lat_n1, "overall power from pole to pole", .min = -1000, .max = 1000),
        FB_PARAM(lat_n2, "power of the cosine", .min = -1000, .max = 1000),
        FB_PARAM(lat_n3, "power of the sine", .min = -1000, .max = 1000),
        FB_PARAM(lat_a, "divides the cosine", .min = 0.01, .max = 100),
        FB_PARAM(lat_b, "divides the sine", .min = 0.01, .max = 100),
    },
    .setup = setup, .draw = draw);

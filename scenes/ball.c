// A Sierpinski solid inside a Sierpinski sphere, under three moody lights.
// After Ball of Confusion, from a book's chapter on Processing's OpenGL mode. The parameters are
// that chapter's closing exercises.
#include <flipbook.h>

constexpr float INNER_RADIUS = 60;
constexpr float OUTER_RADIUS = 200;

static int depth = 5;
static FbSolid solid = FB_ICOSAHEDRON;
static bool middles, by_index, turning_lights, moving_lights;
static float jitter;

typedef struct {
    FbMesh corners, middles;
} Ball;

static Ball inner, outer;
static double head_start; // seconds

typedef struct {
    FbCanvas *corners, *middles;
    FbRandom *random;
    float sphere_radius; // 0 keeps the faces flat
    int index, count;
} Builder;

static FbVec3 midway(const Builder *builder, FbVec3 a, FbVec3 b)
{
    FbVec3 middle = fb_between(a, b, 0.5f);
    return builder->sphere_radius > 0 ? fb_times(fb_normalize(middle), builder->sphere_radius)
                                      : middle;
}

// Moves and resizes a triangle in proportion to its size, so each level stirs less than the last.
static FbTriangle shaken(FbRandom *random, FbTriangle t)
{
    FbVec3 center = fb_times(fb_add(t.a, fb_add(t.b, t.c)), 1.0f / 3);
    FbVec3 shift =
        fb_times(fb_random_direction(random), jitter * fb_length(fb_sub(t.a, center)) / 2);
    float size = 1 + jitter * fb_random(random, -0.5f, 0.5f);
    return (FbTriangle){ fb_add(fb_between(center, t.a, size), shift),
                         fb_add(fb_between(center, t.b, size), shift),
                         fb_add(fb_between(center, t.c, size), shift) };
}

// NOLINTNEXTLINE(misc-no-recursion)
static void subdivide(Builder *builder, FbTriangle t, int level)
{
    if (jitter > 0 && level > 1)
        t = shaken(builder->random, t);
    if (level == depth) {
        if (by_index)
            fb_fill(builder->corners,
                    fb_hsb((float)builder->index++ / (float)builder->count, 0.75f, 1));
        fb_triangle(builder->corners, t.a, t.b, t.c);
        return;
    }
    FbVec3 ab = midway(builder, t.a, t.b), bc = midway(builder, t.b, t.c),
           ca = midway(builder, t.c, t.a);
    subdivide(builder, (FbTriangle){ t.a, ab, ca }, level + 1);
    subdivide(builder, (FbTriangle){ ab, t.b, bc }, level + 1);
    subdivide(builder, (FbTriangle){ bc, t.c, ca }, level + 1);
    if (middles) {
        fb_fill(builder->middles, fb_hsb(0.72f - 0.17f * (float)level, 0.8f, 1));
        fb_triangle(builder->middles, ab, bc, ca);
    }
}

static Ball build(FbRandom *random, float radius, bool spherical)
{
    FbMesh seed = fb_mesh_solid(solid, radius);
    int faces = fb_mesh_triangle_count(seed);
    Builder builder = { fb_mesh_begin(), fb_mesh_begin(), random, spherical ? radius : 0,
                        .count = faces * (int)lround(pow(3, depth - 1)) };
    for (int i = 0; i < faces; i++) {
        FbTriangle t = fb_mesh_triangle(seed, i);
        t.a = midway(&builder, t.a,
                     t.a); // the centre of a square or a pentagon lies inside the sphere
        subdivide(&builder, t, 1);
    }
    Ball ball = { .corners = fb_mesh_end(builder.corners) };
    ball.middles = fb_mesh_end(builder.middles);
    return ball;
}

static void setup(FbRandom *random)
{
    head_start = fb_random_variation(random, 1000);
    inner = build(random, INNER_RADIUS, false);
    outer = build(random, OUTER_RADIUS, true);
}

// Three slow waves between 0 and 1, at unrelated rates.
static FbVec3 waves(double seconds, double x, double y, double z)
{
    double phase = 0.03 * seconds;
    return fb_vec3((float)(0.5 + 0.5 * sin(phase * x)), (float)(0.5 + 0.5 * sin(phase * y)),
                   (float)(0.5 + 0.5 * sin(phase * z)));
}

static void tumble(FbCanvas *c, FbVec3 turns)
{
    fb_rotate_x(c, FB_TAU * turns.x);
    fb_rotate_y(c, FB_TAU * turns.y);
    fb_rotate_x(c, FB_TAU * turns.z);
}

static void light(FbCanvas *c, double seconds)
{
    FbSpot spot = { fb_gray(1), { -200, 0, 300 }, { 1, 0, -1 }, FB_PI / 4, 20 };
    FbColor sun = fb_gray(0.2f);
    fb_push(c);
    if (moving_lights) {
        FbVec3 drift = waves(seconds, 23, 31, 11);
        fb_rotate_z(c, FB_TAU * drift.x);
        fb_rotate_y(c, drift.y);
        spot.color = fb_hsb(drift.z, 0.55f, 1.5f);
        sun = fb_hsb(drift.z + 0.5f, 0.8f, 0.5f);
    }
    fb_ambient_light(c, fb_gray(0.025f));
    fb_directional_light(c, sun, fb_vec3(-1, -1, -1));
    fb_spot_light(c, spot);
    fb_pop(c);
}

static void draw_ball(FbCanvas *c, Ball ball, FbVec3 color)
{
    fb_fill(c, by_index ? fb_gray(1) : fb_color(color.x, color.y, color.z));
    fb_mesh(c, ball.corners);
    fb_fill(c, fb_gray(1));
    fb_mesh(c, ball.middles);
}

static void draw(FbCanvas *c, FbTime t)
{
    double seconds = head_start + t.seconds;
    fb_background(c, fb_gray(0.25f));
    fb_shading(c, FB_PER_VERTEX);
    fb_scale(c, 1, -1, 1); // the figures are Processing's, where y points down

    if (!turning_lights)
        light(c, seconds);
    tumble(c, waves(seconds, 5, 6.7, 7.3));
    if (turning_lights)
        light(c, seconds);
    draw_ball(c, inner, waves(seconds, 10, 12, 7));

    tumble(c, waves(seconds, 4.5, 3.7, 7.3));
    fb_stroke(c, fb_gray(0.2f));
    fb_stroke_width(c,
                    depth <= 6 ? 1 : ldexpf(1, 6 - depth)); // or the outlines would be all there is
    draw_ball(c, outer, waves(seconds, 6, 9.2, 0.7));
}

// clang-format off
FB_SCENE(ball,
    .description = "A Sierpinski solid inside a Sierpinski sphere",
    .credit = "After Ball of Confusion, from a book's chapter on Processing's OpenGL mode",
    .width = 1024, .height = 768,
    .params = {
        FB_PARAM(depth, "levels of subdivision", .min = 1, .max = 10),
        FB_PARAM(solid, "the solid to start from", .choices = fb_solid_names),
        FB_PARAM(middles, "fill the holes, coloured by their level"),
        FB_PARAM(by_index, "colour each triangle by its place in the order"),
        FB_PARAM(jitter, "how far the seed shakes each level", .min = 0, .max = 1),
        FB_PARAM(turning_lights, "the lights turn with the inner solid"),
        FB_PARAM(moving_lights, "the lights wander and change colour"),
    },
    .setup = setup, .draw = draw);

// An example of trails: the background is never opaque, so each frame adds to the last.
#include <flipbook.h>

enum { MOST_THREADS = 100000 };

constexpr float SPEED = 170;
constexpr float EDDY = 330;

static int threads = 2400;
static float fade = 0.004f;

static struct {
    FbVec3 was, at;
    float hue, life;
} thread[MOST_THREADS];

static void spin(FbRandom *random, int i)
{
    float angle = fb_random(random, 0, FB_TAU);
    thread[i].at = fb_times(fb_vec3(cosf(angle), sinf(angle), 0), 150);
    thread[i].was = thread[i].at;
    thread[i].hue = 0.76f + 0.24f * cosf(angle);
    thread[i].life = fb_random(random, 1, 4);
}

static FbVec3 heading(FbVec3 at)
{
    float angle = atan2f(at.y, at.x) + 9 * (fb_noise(at.x / EDDY * 2, at.y / EDDY * 2, 0) - 0.5f);
    return fb_vec3(cosf(angle), sinf(angle), 0);
}

static void setup(FbRandom *random)
{
    for (int i = 0; i < threads; i++) {
        spin(random, i);
        // Frame 0 comes before any step, so it shows the way that each thread is about to go.
        thread[i].was = fb_add(thread[i].at, fb_times(heading(thread[i].at), 12 * thread[i].life));
    }
}

static void step(FbRandom *random, float dt)
{
    for (int i = 0; i < threads; i++) {
        FbVec3 at = thread[i].at;
        thread[i].was = at;
        thread[i].at = fb_add(at, fb_times(heading(at), SPEED * dt));
        thread[i].life -= dt;
        if (thread[i].life < 0)
            spin(random, i);
    }
}

static void draw(FbCanvas *c, FbTime)
{
    fb_background(c, fb_alpha(fb_rgb(0x07060f), fade));
    fb_camera_2d(c);
    fb_blend(c, FB_BLEND_ADD);
    fb_stroke_cap(c, FB_CAP_BUTT);
    for (int i = 0; i < threads; i++) {
        fb_stroke(c, fb_alpha(fb_hsb(thread[i].hue, 0.75f, 1), 0.16f * fminf(thread[i].life, 1)));
        fb_line(c, thread[i].was, thread[i].at);
    }
}

// clang-format off
FB_SCENE(silk,
    .description = "Example of trails: threads of light in a field of noise",
    .params = {
        FB_PARAM(threads, "how many", .min = 1, .max = MOST_THREADS),
        FB_PARAM(fade, "how much of the picture goes in each frame", .min = 0, .max = 0.99),
    },
    .setup = setup, .step = step, .draw = draw);

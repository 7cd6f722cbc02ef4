// The twin of peers/sketch/sketches/flow.js.
#include <flipbook.h>

enum { COUNT = 3000, WIDTH = 1920, HEIGHT = 1080 };

static struct {
    double x, y;
    FbVec3 from, to;
} particles[COUNT];

static void step(FbRandom *, float)
{
    for (int i = 0; i < COUNT; i++) {
        double x = particles[i].x, y = particles[i].y;
        double angle = 2 * sin(x / 170) + 2 * cos(y / 130 + x / 400);
        particles[i].from = fb_vec3(x, y, 0);
        x += 4 * cos(angle);
        y += 4 * sin(angle);
        particles[i].to = fb_vec3(x, y, 0);
        particles[i].x = fmod(x + WIDTH, WIDTH);
        particles[i].y = fmod(y + HEIGHT, HEIGHT);
    }
}

static void setup(FbRandom *random)
{
    for (int i = 0; i < COUNT; i++) {
        particles[i].x = fmod(i * 0.7548777, 1) * WIDTH;
        particles[i].y = fmod(i * 0.5698403, 1) * HEIGHT;
    }
    step(random, 0);
}

static void draw(FbCanvas *c, FbTime)
{
    fb_background(c, fb_alpha(fb_rgb(0xfaf5eb), 0));
    fb_camera_top_left(c);
    fb_stroke(c, fb_rgba(0x14285a33));
    fb_stroke_width(c, 1.5f);
    for (int i = 0; i < COUNT; i++)
        fb_line(c, particles[i].from, particles[i].to);
}

FB_SCENE(flow, .width = WIDTH, .height = HEIGHT, .setup = setup, .step = step, .draw = draw);

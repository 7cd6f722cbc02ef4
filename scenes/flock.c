// An example of a simulation: `step` moves the birds, and `draw` only shows them.
// The three rules are Craig Reynolds's boids.
#include <flipbook.h>

enum { MOST_BIRDS = 3000 };

constexpr float SIGHT = 70;
constexpr float ELBOW_ROOM = 22;
constexpr float SPEED = 190;
constexpr float ROOST = 330;

typedef struct {
    FbVec3 at, velocity;
} Bird;

static int birds = 420;
static Bird bird[MOST_BIRDS];

static void setup(FbRandom *random)
{
    for (int i = 0; i < birds; i++) { // a loose ring, already circling
        float angle = fb_random(random, 0, FB_TAU);
        FbVec3 scatter = fb_random_direction(random);
        bird[i].at = fb_add(fb_orbit(angle, 0.3f * sinf(2 * angle), ROOST), fb_times(scatter, 70));
        bird[i].velocity = fb_orbit(angle + FB_TAU / 4, 0.5f * cosf(2 * angle), SPEED);
    }
}

static FbVec3 steering(const Bird *self)
{
    FbVec3 together = {}, along = {}, apart = {};
    for (const Bird *other = bird; other < bird + birds; other++) {
        FbVec3 offset = fb_sub(other->at, self->at);
        float squared = fb_dot(offset, offset);
        if (squared > SIGHT * SIGHT || squared == 0)
            continue;
        together = fb_add(together, offset);
        along = fb_add(along, other->velocity);
        if (squared < ELBOW_ROOM * ELBOW_ROOM)
            apart = fb_sub(apart, fb_times(offset, ELBOW_ROOM / squared));
    }
    FbVec3 home = fb_times(fb_vec3(self->at.x, 3 * self->at.y, self->at.z),
                           -fb_length(self->at) / (ROOST * ROOST));
    return fb_add(fb_add(fb_times(fb_normalize(together), 0.6f), fb_normalize(along)),
                  fb_add(apart, fb_times(home, 0.6f)));
}

static void step(FbRandom *random, float dt)
{
    for (Bird *b = bird; b < bird + birds; b++) {
        FbVec3 urge = fb_add(steering(b), fb_random_direction(random));
        b->velocity =
            fb_times(fb_normalize(fb_add(b->velocity, fb_times(urge, SPEED * dt))), SPEED);
        b->at = fb_add(b->at, fb_times(b->velocity, dt));
    }
}

static void draw(FbCanvas *c, FbTime t)
{
    FbColor dusk = fb_rgb(0xf7d9b8);
    fb_background(c, dusk);
    fb_camera(c, (FbCamera){ .eye = fb_orbit(0, 0.45f, 980),
                             .target = { 0, -45, 0 },
                             .fov = fb_radians(42) });
    for (int i = 0; i < birds; i++) {
        // Moving on by the time since the last step is what lets --shutter blur them.
        FbVec3 at = fb_add(bird[i].at, fb_times(bird[i].velocity, t.since_step));
        FbVec3 ahead = fb_normalize(bird[i].velocity),
               side = fb_normalize(fb_cross(ahead, fb_vec3(0, 1, 0)));
        FbVec3 head = fb_add(at, fb_times(ahead, 7)), tail = fb_sub(at, fb_times(ahead, 3));
        FbVec3 wings = fb_add(fb_sub(at, fb_times(ahead, 6)),
                              fb_vec3(0, 7 * sinf(14 * (float)t.seconds + (float)i), 0));
        fb_fill(c, fb_mix(fb_rgb(0x241b3a), fb_mix(dusk, fb_rgb(0xb0506a), 0.6f),
                          fb_smoothstep(500, 1250, fb_view_depth(c, at))));
        fb_triangle(c, head, tail, fb_add(wings, fb_times(side, 11)));
        fb_triangle(c, head, tail, fb_sub(wings, fb_times(side, 11)));
    }
}

// clang-format off
FB_SCENE(flock,
    .description = "Example of a simulation: birds that flock",
    .credit = "After Craig Reynolds's boids",
    .params = { FB_PARAM(birds, "how many", .min = 1, .max = MOST_BIRDS) },
    .setup = setup, .step = step, .draw = draw);

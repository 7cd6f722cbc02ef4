// Tuning forks on a salt plain, seen through a lens. Lengths are in fork heights.
// After Origin of Symmetry by Dave Pagurek, which is after William Eagar's cover for Muse's album.
#include <flipbook.h>

enum { MOST_FORKS = 10000 };

constexpr float STEM = 2.0f / 3;
constexpr float WIDTH = 0.27f;
constexpr float BAR = 0.035f;
constexpr float EYE_HEIGHT = 0.5f;
constexpr float ORBIT_RADIUS = 6.5f;

typedef enum { TURN, ORBIT } Motion;

static int count = 40;
static Motion camera = TURN;
static float focus = 3, aperture = 0.05f;
static bool rack;

static struct {
    FbVec3 foot;
    float yaw, height;
} forks[MOST_FORKS];

static FbMesh body, edges, shadow;

static void bar(FbCanvas *c, float x, float bottom, float width, float top)
{
    fb_push(c);
    fb_translate(c, x, (bottom + top) / 2, 0);
    fb_box(c, width, top - bottom, BAR);
    fb_pop(c);
}

static FbMesh build_body()
{
    FbCanvas *c = fb_mesh_begin();
    bar(c, 0, 0, BAR, STEM);
    bar(c, 0, STEM, WIDTH, STEM + BAR);
    bar(c, (WIDTH - BAR) / 2, STEM + BAR, BAR, 1);
    bar(c, (BAR - WIDTH) / 2, STEM + BAR, BAR, 1);
    return fb_mesh_end(c);
}

// The outline of the whole fork: the bars' own would show where they meet.
static FbMesh build_edges()
{
    const float half[][2] = { { BAR / 2, 0 },         { BAR / 2, STEM },
                              { WIDTH / 2, STEM },    { WIDTH / 2, 1 },
                              { WIDTH / 2 - BAR, 1 }, { WIDTH / 2 - BAR, STEM + BAR } };
    FbVec3 outline[12];
    for (int i = 0; i < 6; i++) {
        outline[i] = fb_vec3(half[i][0], half[i][1], 0);
        outline[11 - i] = fb_vec3(-half[i][0], half[i][1], 0);
    }
    FbCanvas *c = fb_mesh_begin();
    FbVec3 front = fb_vec3(0, 0, BAR / 2);
    for (int i = 0; i < 12; i++) {
        FbVec3 here = outline[i], next = outline[(i + 1) % 12];
        fb_line(c, fb_add(here, front), fb_add(next, front));
        fb_line(c, fb_sub(here, front), fb_sub(next, front));
        fb_line(c, fb_add(here, front), fb_sub(here, front));
    }
    return fb_mesh_end(c);
}

// A streak along +x that widens and fades, dark in the middle and clear at its sides.
static FbMesh build_shadow()
{
    enum { STEPS = 4 };
    FbCanvas *c = fb_mesh_begin();
    for (int side = -1; side <= 1; side += 2) {
        fb_begin(c, FB_QUAD_STRIP);
        for (int step = 0; step <= STEPS; step++) {
            float along = (float)step / STEPS;
            fb_fill(c, fb_alpha(fb_rgb(0x3a3530), 0.55f * (1 - along) * (1 - along)));
            fb_vertex(c, fb_vec3(0.9f * along, 0.001f, 0));
            fb_fill(c, fb_alpha(fb_rgb(0x3a3530), 0));
            fb_vertex(c, fb_vec3(0.9f * along, 0.001f, (float)side * fb_lerp(BAR, 4 * BAR, along)));
        }
        fb_end(c);
    }
    return fb_mesh_end(c);
}

static void setup(FbRandom *random)
{
    body = build_body();
    edges = build_edges();
    shadow = build_shadow();
    for (int i = 0; i < count; i++) {
        // Each has its own slice of the compass, and neighbours differ in distance, so no view is
        // bare.
        float bearing = FB_TAU * ((float)i + fb_random(random, 0, 1)) / (float)count;
        float far = fmodf(0.382f * (float)i + fb_random(random, 0, 0.3f), 1);
        float distance = camera == ORBIT ? 5 * sqrtf(far) : 1.4f * powf(6, far);
        forks[i].foot = fb_orbit(bearing, 0, distance);
        forks[i].yaw = bearing + fb_random(random, -1, 1);
        forks[i].height = fb_random(random, 0.9f, 1.15f);
    }
}

static void draw(FbCanvas *c, FbTime t)
{
    float heading = FB_TAU * t.phase;
    float sharp = rack ? focus * powf(2.2f, -cosf(4 * FB_TAU * t.phase)) : focus;
    FbVec3 eye =
        fb_add(fb_vec3(0, EYE_HEIGHT, 0), fb_orbit(heading, 0, camera == ORBIT ? ORBIT_RADIUS : 0));
    FbVec3 gaze =
        fb_orbit(heading + FB_PI, fb_radians(-3.6), 4); // the horizon is 45% of the way down
    fb_background(c, fb_rgb(0xf6bf42));
    fb_camera(c, (FbCamera){ eye, fb_add(eye, gaze), .fov = fb_radians(64), .aperture = aperture,
                             .focus = sharp });

    fb_push(c);
    fb_rotate_x(c, -FB_TAU / 4);
    fb_plane(c, 20000, 20000);
    fb_pop(c);

    // The sun keeps to the viewer's right, as if the plain were a turntable.
    fb_fill(c, fb_gray(1));
    for (int i = 0; i < count; i++) {
        fb_push(c);
        fb_translate(c, forks[i].foot.x, 0, forks[i].foot.z);
        fb_rotate_y(c, heading + fb_radians(215));
        fb_mesh(c, shadow);
        fb_pop(c);
    }
    fb_stroke_width(c, 2);
    fb_stroke_cap(c, FB_CAP_SQUARE);
    fb_ambient_light(c, fb_gray(0.8f));
    fb_directional_light(c, fb_gray(0.3f), fb_orbit(heading + fb_radians(235), fb_radians(-30), 1));
    for (int i = 0; i < count; i++) {
        fb_push(c);
        fb_translate(c, forks[i].foot.x, 0, forks[i].foot.z);
        fb_rotate_y(c, forks[i].yaw);
        fb_scale(c, 1, forks[i].height, 1);
        fb_mesh(c, body);
        fb_stroke(c, fb_gray(0.05f));

        fb_mesh(c, edges);
        fb_pop(c);
    }
}

// clang-format off
FB_SCENE(forks,
    .description = "Tuning forks on a salt plain, with depth of field",
    .credit = "After Origin of Symmetry by Dave Pagurek, and William Eagar's cover for Muse",
    .width = 1080, .height = 1080, .duration = 24,
    .params = {
        FB_PARAM(count, "how many forks", .min = 1, .max = MOST_FORKS),
        FB_PARAM(camera, "turn in place, or circle the field", .choices = FB_CHOICES("turn", "orbit")),
        FB_PARAM(focus, "distance that is sharp, in fork heights", .min = 0.5, .max = 1000),
        FB_PARAM(aperture, "diameter of the lens, in fork heights", .min = 0, .max = 1),
        FB_PARAM(rack, "pull the focus from near to far and back, four times a loop"),
    },
    .setup = setup, .draw = draw);

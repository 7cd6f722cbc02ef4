// Two threaded tori in the classic OpenGL materials, after a JOGL lesson from Høgskolen i Østfold.
#include <flipbook.h>

static float radius = 3, tube = 1;
static int segments = 30, sides = 30;
static FbMaterial first = FB_GOLD, second = FB_BRASS;
static float spin = 1;
static FbShading shading = FB_PER_VERTEX;
static float aperture = 0, focus = 15;

static FbMesh ring;
static float pitch, yaw;

static void setup(FbRandom *random)
{
    ring = fb_mesh_torus(
        (FbTorus){ .radius = radius, .tube = tube, .segments = segments, .sides = sides });
    pitch = fb_radians(20 + fb_random_variation(random, 20));
    yaw = fb_radians(30 + fb_random_variation(random, 180));
}

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_gray(1));
    fb_camera(
        c, (FbCamera){
               .eye = { 0, 0, 15 }, .fov = fb_radians(45), .aperture = aperture, .focus = focus });

    // The light stays over the viewer's shoulder, wherever --orbit goes.
    fb_push(c);
    fb_camera_space(c);
    fb_ambient_light(c, fb_gray(0.6f));
    fb_directional_light(c, fb_gray(1), fb_vec3(-4, -3, -2));
    fb_pop(c);
    fb_shading(c, shading);

    fb_rotate_x(c, pitch);
    fb_rotate_y(c, yaw + FB_TAU * spin * t.phase);
    fb_material(c, first);
    fb_mesh(c, ring);

    fb_translate(c, radius + tube, 0, 0);
    fb_rotate_x(c, FB_TAU / 4);
    fb_material(c, second);
    fb_mesh(c, ring);
}

// clang-format off
FB_SCENE(torus,
    .description = "Two threaded tori in gold and brass",
    .credit = "After a JOGL lesson from Høgskolen i Østfold",
    .width = 640, .height = 480, .duration = 6,
    .params = {
        FB_PARAM(radius, "to the middle of the body", .min = 0.1, .max = 10),
        FB_PARAM(tube, "radius of the body", .min = 0.01, .max = 5),
        FB_PARAM(segments, "precision around the ring", .min = 3, .max = 1000),
        FB_PARAM(sides, "precision around the body", .min = 3, .max = 1000),
        FB_PARAM(first, "material of the first", .choices = fb_material_names),
        FB_PARAM(second, "material of the second", .choices = fb_material_names),
        FB_PARAM(spin, "turns in a loop", .min = -100, .max = 100),
        FB_PARAM(shading, "where light is worked out", .choices = FB_CHOICES("pixel", "vertex")),
        FB_PARAM(aperture, "diameter of the lens; try 0.8", .min = 0, .max = 5),
        FB_PARAM(focus, "distance that is sharp", .min = 1, .max = 100),
    },
    .setup = setup, .draw = draw);

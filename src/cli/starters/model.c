// A flipbook scene that shows a model on a plinth, with shadows. flipbook.h documents every call.
//
//   flipbook render THIS.c --out preview.png --watch              see it as you edit
//   flipbook render THIS.c --set model=yours.glb --out loop.mp4   show your own model
#include <flipbook.h>

// Parameters are static variables. This one is a file: glTF, OBJ, STL, PLY, FBX, Collada or 3MF.
static const char *model = nullptr;

static FbModel loaded;
static FbMesh knot; // stands in until you give a model
static FbEnvironment room;

// A trefoil knot, as `along` goes from 0 to 1.
static FbVec3 knot_curve(float along)
{
    float a = FB_TAU * along;
    FbVec3 point = { sinf(a) + 2 * sinf(2 * a), cosf(a) - 2 * cosf(2 * a), -1.2f * sinf(3 * a) };
    return fb_times(point, 0.277f);
}

// A tube around it: u runs along the knot, and v around the tube.
static FbVec3 knot_surface(float u, float v, const void *)
{
    FbVec3 ahead = fb_normalize(fb_sub(knot_curve(u + 0.01f), knot_curve(u - 0.01f)));
    FbVec3 side = fb_normalize(fb_cross(ahead, fb_vec3(0, 0, 1))), up = fb_cross(side, ahead);
    FbVec3 rim = fb_add(fb_times(side, cosf(FB_TAU * v)), fb_times(up, sinf(FB_TAU * v)));
    return fb_add(knot_curve(u), fb_times(rim, 0.17f));
}

// Runs once. Files are loaded here, and meshes made here last for the whole run.
static void setup(FbRandom *)
{
    room = fb_load_environment(nullptr); // the built-in room; or name an .hdr picture
    if (model) {
        loaded = fb_load_model(model);
        fb_fit_model(loaded, (FbPose){}, 1); // centred, and within a sphere of radius 1
    } else {
        knot = fb_mesh_surface((FbSurface){ .position = knot_surface, .columns = 240, .rows = 32 });
    }
}

// Paints one moment. It must work from `t` alone, and change no static variable.
static void draw(FbCanvas *c, FbTime t)
{
    float top = model ? fb_model_bounds(loaded, (FbPose){}).low.y : -1; // of the plinth
    fb_background(c, fb_rgb(0xe9d9cc));
    fb_camera(c, (FbCamera){ .eye = fb_orbit(0, 0.2f, 5.8f),
                             .target = { 0, -0.3f, 0 },
                             .fov = fb_radians(30) });
    fb_environment_light(c, room, 1);
    fb_directional_light(c, fb_gray(0.8f), fb_vec3(1.2f, -2, -1));
    fb_shadows(c, 0.04f); // for the lights that are on now

    fb_push(c);
    fb_translate(c, 0, top - 0.1f, 0);
    fb_pbr(c, (FbPbr){ .color = fb_rgb(0x27606b), .roughness = 0.6f });
    fb_cylinder(c, 1.1f, 0.2f);
    fb_pop(c);

    // t.phase goes from 0 to 1 once in each loop, so this is one whole turn.
    fb_rotate_y(c, 0.4f + FB_TAU * t.phase);
    if (model) {
        fb_model(c, loaded, (FbPose){ fb_model_animation_name(loaded, 0), t.seconds });
    } else {
        fb_pbr(c, (FbPbr){ .color = fb_rgb(0xffcf80), .metallic = 1, .roughness = 0.22f });
        fb_mesh(c, knot);
    }
    fb_ground_shadow(c, (FbGround){ .center = { 0, top - 0.2f, 0 }, .radius = 3 });
}

// clang-format off
FB_SCENE(plinth,
    .description = "A model on a plinth",
    .width = 1280, .height = 720, .duration = 6,
    .params = { FB_PARAM(model, "the file to show") },
    .setup = setup, .draw = draw);

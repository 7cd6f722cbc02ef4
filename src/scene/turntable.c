#include "scene/turntable.h"

#include "image/linear.h"

static enum { STUDIO, PLAIN } look = STUDIO;
static enum { UP_AS_FILE, UP_Y, UP_Z, UP_X } up = UP_AS_FILE;
static int animation, camera; // places in their lists of choices
static FbColor background = FB_RGB(0xffffff);
static float exposure = 0, light = 1, light_angle = 0, shadow = 1, point_size = 3;
static const char *environment;
static bool clay, wireframe, textures = true;

constexpr float FOV = FB_PI / 6;
constexpr float PITCH = FB_PI / 12;
constexpr double USUAL_TURN = 6; // seconds

static struct {
    FbModel model;
    GPtrArray *animations, *cameras;
    double whole_cycles; // the length of the turn, if it was made to fit the animation
    FbEnvironment surroundings;
    float floor;
} table;

static const char *animation_name()
{
    return fb_model_animation_name(table.model, animation);
}

static void setup(FbRandom *)
{
    fb_name_model_ids(table.model, 0);
    if (up != UP_AS_FILE)
        fb_set_model_up(table.model, (FbUp)(up - UP_Y));
    FbPose start = { animation_name(), 0 };
    fb_fit_model(table.model, start, 1);
    table.floor = fb_model_bounds(table.model, start).low.y - 0.002f; // clear of a flat model
    if (look == STUDIO || environment)
        table.surroundings = fb_load_environment(environment);
}

// The model's sphere just fits the frame's shorter side.
static FbCamera framing(const FbCanvas *c)
{
    float tallness = MAX(fb_height(c) / fb_width(c), 1);
    return (FbCamera){ .eye = fb_orbit(0, PITCH, 1 / sinf(FOV / 2)),
                       .fov = 2 * atanf(tanf(FOV / 2) * tallness) };
}

static void place_lights(FbCanvas *c)
{
    // A picture of a real place has a sun or lamps of its own.
    float key = light * (look == PLAIN ? 1 : environment ? 0.25f : 0.58f);
    FbVec3 toward_key = look == PLAIN ? fb_vec3(1, 3, 2) : fb_orbit(0.84f, 1.08f, 1);
    fb_rotate_y(c, fb_radians(light_angle));
    fb_directional_light(c, fb_gray(srgb_from_linear(key)), fb_times(toward_key, -1));
    if (table.surroundings.id)
        fb_environment_light(c, table.surroundings, 1);
    fb_rotate_y(c, -fb_radians(light_angle));
    if (look == STUDIO && shadow > 0)
        fb_shadows(c, 0.028f);
    fb_tone(c, look == STUDIO ? FB_TONE_NEUTRAL : FB_TONE_NONE, exposure);
}

static void draw(FbCanvas *c, FbTime t)
{
    // A loop is rounded to whole frames, and the animation must close with it.
    FbPose pose = { animation_name(),
                    table.whole_cycles > 0 ? t.phase * table.whole_cycles : t.seconds };
    fb_background(c, background);
    fb_camera(c, camera ? fb_model_camera(table.model, table.cameras->pdata[camera], pose)
                        : framing(c));
    place_lights(c);

    fb_push(c);
    if (!camera)
        fb_rotate_y(c, FB_TAU * t.phase);
    fb_stroke_width(c, wireframe ? 0.75f : point_size);
    if (wireframe)
        fb_stroke(c, fb_gray(0.12f));
    if (clay)
        fb_pbr(c, (FbPbr){ .color = FB_RGB(0xbfb7ae), .roughness = 0.65f });
    (clay ? fb_model_shape : fb_model)(c, table.model, pose);
    fb_pop(c);
    if (look == STUDIO && shadow > 0)
        fb_ground_shadow(
            c, (FbGround){ { 0, table.floor, 0 }, .radius = 2.2f, .darkness = shadow / 2 });
}

static GPtrArray *list_names(const char *first, const char *(*name)(FbModel, int), const char *last)
{
    GPtrArray *names = g_ptr_array_new();
    if (first)
        g_ptr_array_add(names, (char *)first);
    for (int i = 0; name(table.model, i); i++)
        g_ptr_array_add(names, (char *)name(table.model, i));
    if (last)
        g_ptr_array_add(names, (char *)last);
    g_ptr_array_add(names, nullptr);
    return names;
}

FbScene turntable_scene(FbModel model)
{
    static const char *const LOOKS[] = { "studio", "plain", nullptr };
    static const char *const AXES[] = { "auto", "y", "z", "x", nullptr };
    table.model = model;
    table.animations = list_names(nullptr, fb_model_animation_name, "none");
    table.cameras = list_names("turntable", fb_model_camera_name, nullptr);
    return (FbScene){
        .description = "a model on a turntable",
        .duration = turntable_settle(0).duration,
        .setup = setup,
        .draw = draw,
        .params = {
            FB_PARAM(look, "a lit room and shadows, or one bare light", .choices = LOOKS),
            FB_PARAM(up, "the file's axis that points up", .choices = AXES),
            FB_PARAM(animation, "which one plays",
                     .choices = (const char *const *)table.animations->pdata),
            FB_PARAM(camera, "or one of the file's own cameras, which stops the turning",
                     .choices = (const char *const *)table.cameras->pdata),
            FB_PARAM(background, "its colour; for none, use --transparent"),
            FB_PARAM(exposure, "in stops: each doubles the brightness", .min = -16, .max = 16),
            FB_PARAM(environment, "an equirectangular .hdr, in place of the room"),
            FB_PARAM(light, "strength of the main light", .min = 0, .max = 100),
            FB_PARAM(light_angle, "degrees to turn all the light about the model", .min = -360,
                     .max = 360),
            FB_PARAM(shadow, "darkness on the ground; 0 for no shadows at all", .min = 0, .max = 2),
            FB_PARAM(clay, "one matt material in place of the model's own"),
            FB_PARAM(wireframe, "outline the triangles"),
            FB_PARAM(textures, "read the texture files"),
            FB_PARAM(point_size, "width of points and lines, in pixels at 720p", .min = 0.1, .max = 100),
        },
    };
}

TurntableChoices turntable_settle(double asked)
{
    double cycle = animation_name() ? fb_model_duration(table.model, animation_name()) : 0;
    // The file's times are floats, whose last digits would only clutter the recipe.
    double turn = cycle > 0 ? cycle * MAX(round(USUAL_TURN / cycle), 1) : USUAL_TURN;
    double duration = round(turn * 1e4) / 1e4;
    table.whole_cycles = asked == 0 || asked == duration ? turn : 0;
    return (TurntableChoices){ table.model, textures, clay, duration };
}

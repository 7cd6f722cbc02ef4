// Loads that users' scenes put on the engine and the built-in ones do not.
#include <flipbook.h>

typedef enum { BOXES, POINTS, LINES, SURFACE, FULL, TEXTURED, TRANSLUCENT, CIRCLES } Load;

static Load load;
static int count = 1000;
static const char *texture = "../../assets/map.png";
static FbTexture image;

static void setup(FbRandom *)
{
    image = fb_load_texture(texture);
}

static FbVec3 scattered(int index)
{
    return fb_times(fb_vec3(fb_hash(3 * index) - 0.5f, fb_hash(3 * index + 1) - 0.5f,
                            fb_hash(3 * index + 2) - 0.5f),
                    560);
}

static FbVec3 ripple(float u, float v, const void *phase)
{
    float x = 2 * u - 1, z = 2 * v - 1;
    return fb_vec3(400 * x, 40 * sinf(14 * hypotf(x, z) - FB_TAU * *(const float *)phase) - 60,
                   400 * z);
}

static void draw_one(FbCanvas *c, FbTime t, int i)
{
    FbVec3 at = scattered(i);
    FbColor color = fb_hsb(fb_hash(-i), 0.7f, 1);
    if (load == POINTS || load == LINES) {
        fb_stroke(c, color);
        if (load == POINTS)
            fb_point(c, at);
        else
            fb_line(c, at, fb_add(at, fb_times(scattered(i + count), 0.04f)));
        return;
    }
    fb_fill(c, fb_alpha(color, load == BOXES ? 1 : 0.4f));
    if (load == CIRCLES) {
        fb_stroke(c, fb_alpha(fb_gray(1), 0.5f));
        fb_circle(c, 2 * at.x + 30 * fb_swing(t.phase), at.y, 10);
        return;
    }
    fb_push(c);
    fb_translate(c, at.x, at.y, at.z);
    fb_rotate_x(c, (float)i + FB_TAU * t.phase);
    if (load == BOXES)
        fb_box(c, 6, 6, 6);
    else
        fb_sphere(c, 25);
    fb_pop(c);
}

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_gray(0.1f));
    if (load == CIRCLES) {
        fb_camera_2d(c);
    } else {
        fb_camera(c, (FbCamera){ .eye = fb_orbit(FB_TAU * t.phase, 0.5f, 900) });
        fb_lights(c);
    }
    fb_stroke_width(c, load == LINES ? 1 : 2);
    if (load == SURFACE) {
        fb_mesh(c, fb_mesh_surface((FbSurface){ ripple, .context = &t.phase, count, count }));
    } else if (load == FULL || load == TEXTURED) { // the inside of a sphere fills the frame
        fb_point_light(c, fb_color(0.5f, 0.3f, 0.1f), fb_vec3(0, 500, 0));
        fb_shine(c, fb_gray(0.5f), 30);
        fb_fill(c, fb_color(0.5f, 0.7f, 0.9f));
        if (load == TEXTURED)
            fb_texture(c, image);
        fb_sphere(c, 1200);
    } else {
        for (int i = 0; i < count; i++)
            draw_one(c, t, i);
    }
}

// clang-format off
FB_SCENE(stress,
    .width = 1920, .height = 1080, .duration = 10,
    .params = {
        FB_PARAM(load, "what to draw", .choices = FB_CHOICES(
            "boxes", "points", "lines", "surface", "full", "textured", "translucent", "circles")),
        FB_PARAM(count, "how many, or cells a side", .min = 1),
        FB_PARAM(texture, "for load=textured"),
    },
    .setup = setup, .draw = draw);

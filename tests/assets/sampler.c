// The parts of the API that no built-in scene shows, for golden images.
#include <flipbook.h>

typedef enum { SOLIDS, FLAT, GLASS } Page;

static Page page;
static FbTexture map;
static FbMesh platonic[5];

static void setup(FbRandom *)
{
    map = fb_load_texture("map.png");
    for (int i = 0; i < 5; i++)
        platonic[i] = fb_mesh_solid((FbSolid)i, 38);
}

static void solid(FbCanvas *c, int index)
{
    if (index == 0)
        fb_box(c, 50, 50, 50);
    else if (index == 1)
        fb_sphere(c, 36);
    else if (index == 2)
        fb_cylinder(c, 26, 56);
    else if (index == 3)
        fb_cone(c, 30, 60);
    else
        fb_torus(c, 27, 11);
}

static void solids(FbCanvas *c)
{
    fb_camera(c, (FbCamera){ .eye = { 0, 0, 900 }, .height = 300 });
    fb_ambient_light(c, fb_gray(0.35f));
    fb_point_light(c, fb_gray(0.8f), fb_vec3(-200, 300, 400));
    for (int i = 0; i < 15; i++) {
        int row = i / 5;
        fb_push(c);
        fb_translate(c, (float)(i % 5) * 92 - 184, 95 - (float)row * 95, 0);
        fb_rotate_x(c, 0.5f);
        fb_rotate_y(c, -0.5f);
        if (row == 0)
            fb_material(c, (FbMaterial)(2 * i + 1));
        if (row == 1)
            fb_texture(c, map);
        if (row == 2) {
            fb_fill(c, fb_hsb((float)i / 5, 0.5f, 1));
            fb_stroke(c, fb_gray(1));
            fb_stroke_width(c, 2);
            fb_mesh(c, platonic[i % 5]);
        } else {
            solid(c, i % 5);
        }
        fb_pop(c);
    }
}

static void flat(FbCanvas *c)
{
    fb_camera_2d(c);
    fb_stroke_width(c, 20);
    for (int i = 0; i < 3; i++) {
        float x = (float)i * 150 - 200;
        fb_stroke(c, fb_alpha(fb_hsb((float)i / 3, 0.6f, 1), 0.6f));
        fb_stroke_join(c, (FbJoin)i);
        fb_stroke_cap(c, (FbCap)i);
        fb_begin(c, FB_LINE_STRIP);
        for (int k = 0; k < 4; k++)
            fb_vertex(c, fb_vec3(x + (float)k * 34, k % 2 ? 115 : 50, 0));
        fb_end(c);
        fb_point(c, fb_vec3(x + 50, 10, 0));
    }
    fb_stroke(c, fb_gray(1));
    fb_stroke_width(c, 4);
    fb_stroke_join(c, FB_JOIN_MITER);
    fb_fill(c, fb_rgb(0xe4572e));
    fb_rect(c, -215, -120, 80, 70);
    fb_fill(c, fb_alpha(fb_rgb(0x2e6fdb), 0.7f));
    fb_ellipse(c, -120, -65, 50, 30);
    fb_fill(c, fb_rgb(0xf3c13a));
    fb_arc(c, 0, -80, 48, 0.6f, FB_TAU - 0.6f);
    fb_begin(c, FB_POLYGON);
    for (int k = 0; k < 10; k++) {
        float angle = FB_TAU * (float)k / 10, radius = k % 2 ? 24 : 58;
        fb_fill(c, fb_hsb((float)k / 10, 0.8f, 1));
        fb_vertex(c, fb_vec3(145 + radius * sinf(angle), -85 + radius * cosf(angle), 0));
    }
    fb_end(c);
}

static void glass(FbCanvas *c)
{
    fb_camera(c, (FbCamera){ .eye = fb_orbit(0.5f, 0.4f, 9), .fov = 0.7f });
    fb_ambient_light(c, fb_gray(0.3f));
    fb_spot_light(c, (FbSpot){ fb_gray(1.1f), { 2, 7, 2 }, { -2, -8, -2 }, 0.55f, 6 });
    fb_push(c);
    fb_translate(c, 0, -1, 0);
    fb_rotate_x(c, -FB_TAU / 4);
    fb_plane(c, 200, 200);
    fb_pop(c);
    fb_shine(c, fb_gray(1), 60);
    for (int i = 0; i < 4; i++) { // nearest first, to need the sorting
        fb_push(c);
        fb_translate(c, 0.3f * (float)i, 0, 2.2f - 1.5f * (float)i);
        fb_fill(c, fb_alpha(fb_hsb((float)i / 4, 0.8f, 1), 0.5f));
        fb_blend(c, i == 3 ? FB_BLEND_ADD : FB_BLEND_OVER);
        fb_sphere(c, 1);
        fb_pop(c);
    }
}

static void draw(FbCanvas *c, FbTime)
{
    fb_background(c, fb_rgb(0x20242e));
    (page == SOLIDS ? solids : page == FLAT ? flat : glass)(c);
}

// clang-format off
FB_SCENE(sampler,
    .width = 480, .height = 300,
    .params = { FB_PARAM(page, "which things", .choices = FB_CHOICES("solids", "flat", "glass")) },
    .setup = setup, .draw = draw);

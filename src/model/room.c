#include "model/room.h"

#include "model/prefilter.h"

enum { HEIGHT = 256, WIDTH = 2 * HEIGHT };

// A glowing rectangle that faces the middle of the room.
typedef struct {
    float yaw, pitch;    // degrees, as for fb_orbit
    float width, height; // at a distance of 1
    float radiance;
} Softbox;

// Weighed, with the turntable's main light, so that the faces of even a white box differ by 20
// levels.
static const Softbox SOFTBOXES[] = {
    { 84, 18, 0.5f, 0.8f, 1.95f },                                  // at the side of the main light
    { 45, 35, 0.45f, 0.5f, 0.5f },    { 0, 86, 1.0f, 0.55f, 2.5f }, // overhead
    { -28, 20, 0.3f, 0.5f, 3.45f },                                 // fill
    { -128, 22, 0.16f, 1.0f, 3.15f }, // two strips behind, which draw the outline
    { 140, 22, 0.16f, 1.0f, 3.2f },
};

static float walls(FbVec3 direction)
{
    float floor = 0.24f + 0.1f * fb_smoothstep(0.3f, 0.9f, -direction.y);
    float wall = 0.13f + 0.03f * direction.x + 0.04f * direction.z + 0.12f * direction.y;
    return fb_lerp(floor, wall, fb_smoothstep(-0.12f, 0.02f, direction.y));
}

static void add_softbox(const Softbox *box, const FbVec3 *directions, Light *pixels)
{
    FbVec3 middle = fb_orbit(fb_radians(box->yaw), fb_radians(box->pitch), 1);
    FbVec3 across = fb_normalize(fb_cross(fb_vec3(0, 1, 0), middle)), up = fb_cross(middle, across);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        float ahead = fb_dot(directions[i], middle);
        if (ahead < 0.7f)
            continue;
        const float edge = 0.03f;
        float x = fabsf(fb_dot(directions[i], across)) / ahead - box->width / 2;
        float y = fabsf(fb_dot(directions[i], up)) / ahead - box->height / 2;
        pixels[i] += box->radiance * fb_smoothstep(edge, -edge, x) * fb_smoothstep(edge, -edge, y);
    }
}

LightImage room_panorama()
{
    LightImage room = { WIDTH, HEIGHT, g_new0(Light, (size_t)WIDTH * HEIGHT) };
    g_autofree FbVec3 *directions = g_new(FbVec3, (size_t)WIDTH * HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            FbVec3 *direction = &directions[y * WIDTH + x];
            *direction = panorama_direction(((float)x + 0.5f) / WIDTH, ((float)y + 0.5f) / HEIGHT);
            room.pixels[y * WIDTH + x] += walls(*direction);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SOFTBOXES); i++)
        add_softbox(&SOFTBOXES[i], directions, room.pixels);
    return room;
}

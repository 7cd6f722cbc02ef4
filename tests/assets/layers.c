// A random nest of layers, masks, textures and filters. --seed chooses it, and it moves with time.
#include <flipbook.h>

enum { STEPS = 40, DEEPEST = 5 };

typedef enum { FRAME, LAYER, MASKED_LAYER, MASK, TEXTURE } Kind;

static bool trails = true;

static int pick(int64_t *index, int count)
{
    return (int)(fb_hash((*index)++) * (float)count);
}

static void draw_shape(FbCanvas *c, int64_t *index, FbTime t)
{
    fb_push(c);
    // One pick to a statement, since compilers evaluate arguments in different orders.
    float alpha = pick(index, 3) ? 1 : 0.2f;
    fb_fill(c, fb_alpha(fb_hsb(fb_hash((*index)++), 0.6f, 1), alpha));
    float z = (float)pick(index, 90);
    float y = (float)pick(index, 300) - 150 + 300 * (float)t.seconds;
    fb_translate(c, (float)pick(index, 80) - 40, y, z);
    fb_rotate_x(c, 0.4f);
    fb_box(c, 30, 50, 20);
    fb_pop(c);
}

static void filter(FbCanvas *c, int64_t *index, FbTime t, Kind kind, bool may_trail)
{
    int size = pick(index, 4);
    float radius = (float)(size * pick(index, 5) * (t.frame % 3));
    int which = pick(index, 4);
    if (which == 0)
        fb_blur(c, radius);
    else if (which == 1)
        fb_bloom(c, radius, 0.3f, 1);
    else if (which == 2 && kind != FRAME)
        fb_drop_shadow(c, 3, 70 - 9 * radius, radius, fb_gray(0.2f));
    else if (kind != FRAME && may_trail)
        fb_trails(c, 0.2f);
    else
        fb_blur(c, 1);
    if (pick(index, 2))
        fb_camera(c, (FbCamera){ .aperture = 15 * (float)pick(index, 3), .focus = 200 });
}

static void close_layer(FbCanvas *c, Kind kind)
{
    if (kind == MASK)
        fb_mask_end(c);
    else if (kind == TEXTURE)
        fb_texture(c, fb_texture_end(c));
    else
        fb_layer_end(c);
}

static void draw(FbCanvas *c, FbTime t)
{
    Kind open[DEEPEST + 1] = { FRAME };
    int64_t index = 0;
    int depth = 0, textures = 0;
    fb_background(c, fb_alpha(fb_rgb(0x203040), pick(&index, 4) || !trails ? 1 : 0.3f));
    fb_lights(c);
    for (int step = 0; step < STEPS; step++) {
        int action = pick(&index, 10);
        if (action < 3) {
            draw_shape(c, &index, t);
        } else if (action < 5) {
            filter(c, &index, t, open[depth], trails && textures == 0);
        } else if (action < 7 && depth > 0) {
            textures -= open[depth] == TEXTURE;
            close_layer(c, open[depth--]);
        } else if (depth == DEEPEST) {
            continue;
        } else if (action == 7 && open[depth] == LAYER) {
            open[depth] = MASKED_LAYER;
            open[++depth] = MASK;
            fb_mask_begin(c, FB_MASK_OUTSIDE);
        } else if (action == 8 && pick(&index, 2)) {
            open[++depth] = TEXTURE;
            textures++;
            fb_texture_begin(c, 90, 200);
        } else {
            open[++depth] = LAYER;
            fb_layer_begin(c);
            fb_layer_blend(c, (FbLayerBlend)pick(&index, FB_LAYER_ERASE + 1));
            fb_layer_opacity(c, (float)pick(&index, 12) / 6);
        }
    }
    while (depth > 0)
        close_layer(c, open[depth--]);
}

FB_SCENE(layers, .width = 100, .height = 330, .draw = draw,
         .params = { FB_PARAM(trails, "whether anything lasts from frame to frame") });

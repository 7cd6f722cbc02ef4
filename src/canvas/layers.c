#include "canvas/layers.h"

#include "resource/texture.h"

static const struct {
    const char *begin, *end;
} CALLS[] = {
    [LAYER_PLAIN] = { "fb_layer_begin", "fb_layer_end" },
    [LAYER_MASK] = { "fb_mask_begin", "fb_mask_end" },
    [LAYER_TEXTURE] = { "fb_texture_begin", "fb_texture_end" },
};

enum { RANK_EMPTY = 1, RANK_FLAT, RANK_IN_DEPTH };

static Layer *innermost(FbCanvas *c, const char *caller)
{
    canvas_require_frame(c, caller);
    canvas_require_no_shape(c, caller);
    return &c->layers->open[c->layers->depth];
}

// ---- From lists to passes ----

static void take_frame_background(LayerStack *layers, FbColor background)
{
    layers->background = background;
    if (!layers->has_started)
        layers->leaves_trails = background.a < 1;
    if (background.a < 1 && !layers->leaves_trails)
        die("frame 0 has an opaque fb_background and a later frame has none. For trails, give every "
            "frame a translucent one, such as fb_alpha(paper, 0)");
}

// What the frame is drawn on, premultiplied.
static FbColor frame_backdrop(const LayerStack *layers)
{
    bool is_clear = layers->settings->is_transparent || layers->leaves_trails;
    return is_clear ? (FbColor){} : color_premultiplied(layers->background);
}

static int rank_of(const DrawList *list)
{
    if (list->items.count == 0)
        return RANK_EMPTY;
    return list->order == FB_ORDER_PAINTER ? RANK_FLAT : RANK_IN_DEPTH;
}

// The main pass is the first drawing in depth that is seen; failing that, the first flat one.
static void consider_as_main(FbCanvas *c, const DrawList *list, size_t pass)
{
    LayerStack *layers = c->layers;
    if (layers->open[layers->depth].is_seen && rank_of(list) > layers->main_rank) {
        layers->main_rank = rank_of(list);
        layers->frame->main_pass = pass;
    }
}

bool layers_are_over_depth(const FbCanvas *c)
{
    const LayerStack *layers = c->layers;
    if (!layers || layers->open[layers->depth].picture.size.width)
        return false;
    int rank = layers->main_rank;
    for (int i = 1; i <= layers->depth; i++) // a mask leaves its layer's list unfinished
        rank = MAX(rank, rank_of(layers->open[i].outside.list));
    return rank == RANK_IN_DEPTH;
}

static void draw_list_on(FbCanvas *c, Layer *layer, const DrawList *list, PixelFormat format)
{
    LayerStack *layers = c->layers;
    FbColor background = color_premultiplied(list->background);
    if (!layer->picture.target && layer->kind == LAYER_FRAME) {
        take_frame_background(layers, list->background);
        background = frame_backdrop(layers);
    } else if (layer->picture.target && background.a > 0) {
        die("fb_background must come before anything is drawn, and before any layer or filter");
    }
    if (!layer->picture.target || list->items.count > 0)
        consider_as_main(c, list, compose_drawing(&layer->picture, list, background, format));
}

Layer *layers_flush(FbCanvas *c, PixelFormat format, const char *caller)
{
    Layer *layer = innermost(c, caller);
    if (c->layers->frame->passes.count >= MAX_PASSES)
        die("%s: the frame's layers and filters are past the limit of %d passes", caller,
            MAX_PASSES);
    draw_list_on(c, layer, c->list, layer->picture.target ? FORMAT_RGBA16 : format);
    canvas_begin_list(c);
    return layer;
}

// ---- The frame ----

void layers_begin_frame(LayerStack *layers, FbCanvas *c, Viewpoint viewpoint)
{
    canvas_begin_frame(c, viewpoint);
    c->layers = layers;
    frame_begin(layers->frame);
    layers->depth = 0;
    layers->main_rank = 0;
    Composition picture = { layers->frame, layers->settings, .pixel_scale = viewpoint.pixel_scale };
    layers->open[0] = (Layer){ LAYER_FRAME, picture, .is_seen = true };
}

static void give_main_pass_depth(Frame *frame)
{
    Pass *pass = &frame->passes.items[frame->main_pass];
    pass->depth = FRAME_DEPTH;
    if (pass->draw.feeds_lens)
        frame->inputs.items[pass[1].first_input + 1].target = FRAME_DEPTH;
}

static void require_same_trails(LayerStack *layers)
{
    int count = 0;
    array_each (target, &layers->frame->targets)
        count += target->lasts;
    if (layers->has_started && count != layers->lasting_count)
        die("every frame must call fb_trails as often as frame 0 does. To hide a layer of trails, "
            "give it an fb_layer_opacity of 0");
    layers->lasting_count = count;
}

void layers_end_frame(FbCanvas *c, int number)
{
    LayerStack *layers = c->layers;
    Layer *layer = &layers->open[layers->depth];
    if (layer->kind != LAYER_FRAME)
        die("%s has no matching %s", CALLS[layer->kind].begin, CALLS[layer->kind].end);
    const DrawList *list = canvas_end_frame(c);
    const FrameSettings *settings = layers->settings;
    // What trails add up must be finer than anything that is seen but once.
    draw_list_on(c, layer, list,
                 layer->picture.target                             ? FORMAT_RGBA16
                 : layers->leaves_trails || list->background.a < 1 ? FORMAT_RGBA32F
                 : settings->has_post                              ? FORMAT_RGBA16
                                                                   : settings->picture_format);
    if (layers->leaves_trails) {
        FbColor wash =
            color_premultiplied(number == 0 ? fb_alpha(layers->background, 1) : layers->background);
        compose_trails(&layer->picture, wash.a, settings->is_transparent ? (FbColor){} : wash);
    }
    layers->frame->picture = layer->picture.target;
    give_main_pass_depth(layers->frame);
    require_same_trails(layers);
    layers->has_started = true;
}

// ---- Opening and closing ----

static Layer *open_layer(FbCanvas *c, LayerKind kind)
{
    LayerStack *layers = c->layers;
    const Layer *outer = innermost(c, CALLS[kind].begin);
    if (layers->depth == MAX_LAYER_DEPTH)
        die("%s: layers are nested past the limit of %d deep", CALLS[kind].begin, MAX_LAYER_DEPTH);
    Layer layer = { kind,
                    outer->picture,
                    outer->is_seen && kind == LAYER_PLAIN,
                    { .opacity = 1 },
                    .outside = { c->pen, c->stack, c->lights, c->viewpoint, c->list } };
    memset(&c->stack, 0, sizeof c->stack); // so that no fb_pop can reach outside
    layer.picture.target = 0;
    layers->open[++layers->depth] = layer;
    canvas_begin_list(c);
    return &layers->open[layers->depth];
}

static Layer close_layer(FbCanvas *c, LayerKind kind)
{
    LayerKind open = innermost(c, CALLS[kind].end)->kind;
    if (open == LAYER_FRAME)
        die("%s has no matching %s", CALLS[kind].end, CALLS[kind].begin);
    if (open != kind)
        die("%s came where %s was due", CALLS[kind].end, CALLS[open].end);
    Layer layer = *layers_flush(c, FORMAT_RGBA16, CALLS[kind].end);
    canvas_require_balanced(c);
    array_free(&c->stack);
    c->pen = layer.outside.pen;
    c->stack = layer.outside.stack;
    c->lights = layer.outside.lights;
    c->viewpoint = layer.outside.viewpoint;
    c->list = layer.outside.list;
    c->layers->depth--;
    return layer;
}

void fb_layer_begin(FbCanvas *c)
{
    layers_flush(c, FORMAT_RGBA16, __func__);
    open_layer(c, LAYER_PLAIN);
}

// Erasing must leave no hole in the frame itself. Nothing has been drawn on the current list.
static void restore_background(FbCanvas *c, Composition *picture)
{
    TargetId erased = picture->target;
    picture->target = 0;
    compose_drawing(picture, c->list, frame_backdrop(c->layers), FORMAT_RGBA16);
    compose_over(picture, erased, (Blending){ .opacity = 1 }, 0);
    canvas_begin_list(c);
}

void fb_layer_end(FbCanvas *c)
{
    Layer layer = close_layer(c, LAYER_PLAIN);
    Composition *below = &c->layers->open[c->layers->depth].picture;
    // Under a shutter, the last pass to be sampled must be the one that gives the picture.
    if (layer.blending.opacity > 0 || c->layers->settings->has_shutter)
        compose_over(below, layer.picture.target, layer.blending, layer.mask);
    if (layer.blending.mode == FB_LAYER_ERASE && c->layers->depth == 0)
        restore_background(c, below);
}

static Layer *plain_layer(FbCanvas *c, const char *caller)
{
    Layer *layer = innermost(c, caller);
    if (layer->kind != LAYER_PLAIN)
        die("%s belongs between fb_layer_begin and fb_layer_end", caller);
    return layer;
}

void fb_layer_opacity(FbCanvas *c, float opacity)
{
    require_finite(opacity, __func__);
    plain_layer(c, __func__)->blending.opacity = fb_clamp(opacity, 0, 1); // as a colour's alpha is
}

void fb_layer_blend(FbCanvas *c, FbLayerBlend blend)
{
    require_choice(blend, FB_LAYER_ERASE, __func__);
    plain_layer(c, __func__)->blending.mode = blend;
}

void fb_mask_begin(FbCanvas *c, FbMask mask)
{
    require_choice(mask, FB_MASK_LUMINANCE, __func__);
    Layer *layer = plain_layer(c, __func__);
    if (layer->mask)
        die("%s: the layer has a mask already; for two, put it in another layer", __func__);
    layer->blending.mask = mask;
    open_layer(c, LAYER_MASK);
}

void fb_mask_end(FbCanvas *c)
{
    TargetId mask = close_layer(c, LAYER_MASK).picture.target;
    c->layers->open[c->layers->depth].mask = mask;
}

void fb_texture_begin(FbCanvas *c, float width, float height)
{
    require_finite(width + height, __func__);
    if (width <= 0 || height <= 0)
        die("%s needs a width and a height above 0, not %g and %g", __func__, width, height);
    Composition *picture = &open_layer(c, LAYER_TEXTURE)->picture;
    float scale = c->layers->open[0].picture.pixel_scale;
    float columns = fmaxf(roundf(width * scale), 1), rows = fmaxf(roundf(height * scale), 1);
    if (MAX(columns, rows) > TEXTURE_MAX_SIDE)
        die("%s: at this --size the texture is %.0fx%.0f pixels, past the limit of %d a side",
            __func__, columns, rows, TEXTURE_MAX_SIDE);
    picture->size = (Size){ (int)columns, (int)rows };
    picture->pixel_scale = rows / height;
    c->viewpoint =
        (Viewpoint){ width, height, picture->pixel_scale, .zoom = 1, .output = picture->size };
    c->list->order = FB_ORDER_DEPTH;
    c->list->fog = (Fog){};
    canvas_reset_pen(c);
    fb_no_lights(c);
    fb_camera(c, (FbCamera){});
}

FbTexture fb_texture_end(FbCanvas *c)
{
    TargetId target = close_layer(c, LAYER_TEXTURE).picture.target;
    c->layers->frame->targets.items[target - 1].is_texture = true;
    return (FbTexture){ TEXTURE_IS_TARGET | target };
}

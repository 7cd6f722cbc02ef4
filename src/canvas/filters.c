// The filters of the scene API, as passes.
#include "canvas/layers.h"

static Blur blur_of(const Composition *picture, float radius, const char *caller)
{
    require_finite(radius, caller);
    if (radius < 0)
        die("%s needs a radius of 0 or more, not %g", caller, radius);
    return (Blur){ .sigma = radius * picture->pixel_scale };
}

static Layer *flush_clear_layer(FbCanvas *c, PixelFormat format, const char *caller)
{
    Layer *layer = layers_flush(c, format, caller);
    if (layer->kind == LAYER_FRAME)
        die("%s belongs between fb_layer_begin and fb_layer_end: the frame's background would hide "
            "what it adds",
            caller);
    return layer;
}

void fb_blur(FbCanvas *c, float radius)
{
    Composition *picture = &layers_flush(c, FORMAT_RGBA16, __func__)->picture;
    Blur blur = blur_of(picture, radius, __func__);
    if (radius > 0)
        picture->target = compose_blur(picture, blur);
}

void fb_drop_shadow(FbCanvas *c, float right, float down, float radius, FbColor color)
{
    require_finite(right + down, __func__);
    require_finite_color(color, __func__);
    Composition *picture = &flush_clear_layer(c, FORMAT_RGBA16, __func__)->picture;
    Blur blur = blur_of(picture, radius, __func__);
    blur.shift_x = right * picture->pixel_scale;
    blur.shift_y = down * picture->pixel_scale;
    blur.subject = BLUR_SHAPE;
    blur.tint = color_premultiplied(color);
    TargetId shape = picture->target;
    picture->target = compose_blur(picture, blur);
    compose_over(picture, shape, (Blending){ .opacity = 1 }, 0);
}

// Glare has a bright core and a long skirt, which one Gaussian lacks. So there are two.
void fb_bloom(FbCanvas *c, float radius, float threshold, float strength)
{
    enum { CORE_IS_NARROWER_BY = 3 };
    require_finite(threshold + strength, __func__);
    if (threshold < 0 || threshold >= 1 || strength < 0)
        die("%s needs a threshold from 0 up to 1 and a strength of 0 or more, not %g and %g",
            __func__, threshold, strength);
    Composition *picture = &layers_flush(c, FORMAT_RGBA16, __func__)->picture;
    Blur blur = blur_of(picture, radius, __func__);
    if (strength == 0)
        return;
    blur.subject = BLUR_HIGHLIGHTS;
    blur.threshold = threshold;
    TargetId skirt = compose_blur(picture, blur);
    blur.sigma /= CORE_IS_NARROWER_BY;
    TargetId core = compose_blur(picture, blur);
    compose_over(picture, skirt, (Blending){ .opacity = strength / 2 }, 0);
    compose_over(picture, core, (Blending){ .opacity = strength / 2 }, 0);
}

void fb_trails(FbCanvas *c, float fade)
{
    if (!(fade >= 0 && fade <= 1))
        die("%s needs a fade from 0 to 1, not %g", __func__, fade);
    Composition *picture = &flush_clear_layer(c, FORMAT_RGBA32F, __func__)->picture;
    if (picture->size.width)
        die("%s cannot be part of a texture", __func__);
    compose_trails(picture, fade, (FbColor){});
}

FbTexture layers_as_texture(FbCanvas *c, const char *caller)
{
    TargetId target = layers_flush(c, FORMAT_RGBA16, caller)->picture.target;
    c->layers->frame->targets.items[target - 1].is_texture = true;
    return (FbTexture){ TEXTURE_IS_TARGET | target };
}

bool layers_are_clear(const FbCanvas *c)
{
    return c->layers->depth > 0 || c->layers->settings->is_transparent || c->layers->leaves_trails;
}

void layers_redraw(FbCanvas *c, uint32_t surface)
{
    const Pen pen = c->pen;
    const LightState lights = c->lights;
    const Viewpoint viewpoint = c->viewpoint;
    DrawList *next = c->list, *list = canvas_begin_list(c);
    c->viewpoint.yaw = c->viewpoint.pitch = 0;
    c->viewpoint.zoom = 1;
    list->fog = (Fog){};
    list->order = FB_ORDER_PAINTER;
    canvas_reset_pen(c);
    fb_no_lights(c);
    fb_camera(c, (FbCamera){});
    fb_no_stroke(c);
    c->pen.style.fill_surface = surface;
    float reach = (viewpoint.width + viewpoint.height) * MAX(c->layers->settings->view_scale, 1);
    fb_rect(c, -reach, -reach, 2 * reach, 2 * reach);

    Composition *picture = &c->layers->open[c->layers->depth].picture;
    picture->target = 0;
    size_t pass = compose_drawing(picture, list, (FbColor){}, FORMAT_RGBA16);
    picture->frame->passes.items[pass].is_sampled = false;
    c->pen = pen;
    c->lights = lights;
    c->viewpoint = viewpoint;
    c->list = next;
}

// Fill, stroke and the other settings of the pen.
#include "canvas/canvas.h"
#include "resource/texture.h"

FbColor fb_hsb(float hue, float saturation, float brightness)
{
    float sixths = 6 * (hue - floorf(hue));
    FbColor pure = color_saturate(
        fb_color(fabsf(sixths - 3) - 1, 2 - fabsf(sixths - 2), 2 - fabsf(sixths - 4)));
    return fb_mix(fb_gray(0), fb_mix(fb_gray(1), pure, saturation), brightness);
}

void fb_fill(FbCanvas *c, FbColor color)
{
    require_finite_color(color, __func__);
    c->pen.fill = color_saturate(color);
    Material *material = &c->pen.style.material;
    if (c->pen.has_phong)
        *material = (Material){ .shininess = 1 };
    material->ambient = material->diffuse = fb_vec3(1, 1, 1);
    c->pen.has_phong = false;
    c->pen.style.fill_surface = 0;
}

void fb_no_fill(FbCanvas *c)
{
    c->pen.fill.a = 0;
}

void fb_stroke(FbCanvas *c, FbColor color)
{
    require_finite_color(color, __func__);
    c->pen.stroke = color_saturate(color);
    c->pen.has_outline = true;
    c->pen.style.stroke_surface = 0;
}

void fb_no_stroke(FbCanvas *c)
{
    c->pen.stroke.a = 0;
    c->pen.has_outline = false;
}

// A mesh has no place for these. Saying so beats drawing something other than what was asked for.
static Style *frame_style(FbCanvas *c, const char *caller)
{
    canvas_require_frame(c, caller);
    return &c->pen.style;
}

void fb_stroke_width(FbCanvas *c, float width)
{
    canvas_require_frame(c, __func__);
    require_finite(width, __func__);
    if (width < 0)
        die("%s was given %g, which is negative", __func__, width);
    c->pen.stroke_width = width;
}

void fb_stroke_join(FbCanvas *c, FbJoin join)
{
    require_choice(join, FB_JOIN_BEVEL, __func__);
    frame_style(c, __func__)->join = join;
}

void fb_stroke_cap(FbCanvas *c, FbCap cap)
{
    require_choice(cap, FB_CAP_BUTT, __func__);
    frame_style(c, __func__)->cap = cap;
}

void fb_blend(FbCanvas *c, FbBlend blend)
{
    require_choice(blend, FB_BLEND_ADD, __func__);
    frame_style(c, __func__)->blend = blend;
}

void fb_shading(FbCanvas *c, FbShading shading)
{
    require_choice(shading, FB_PER_VERTEX, __func__);
    frame_style(c, __func__)->shading = shading;
}

void fb_normals(FbCanvas *c, FbNormals normals)
{
    require_choice(normals, FB_NORMALS_SMOOTH, __func__);
    c->pen.style.normals = normals;
}

void fb_fill_rule(FbCanvas *c, FbFillRule rule)
{
    require_choice(rule, FB_EVEN_ODD, __func__);
    c->pen.style.fill_rule = rule;
}

void fb_id(FbCanvas *c, uint32_t id)
{
    frame_style(c, __func__)->id = id;
}

void fb_texture(FbCanvas *c, FbTexture texture)
{
    if (texture.id && !(texture.id & TEXTURE_IS_TARGET) &&
        !texture_find(scene_resources(), texture))
        die("%s was given a texture that was never loaded", __func__);
    frame_style(c, __func__)->sampler.texture = texture;
}

void fb_no_texture(FbCanvas *c)
{
    frame_style(c, __func__)->sampler.texture = (FbTexture){};
}

void fb_texture_filter(FbCanvas *c, FbFilter filter)
{
    require_choice(filter, FB_FILTER_NEAREST, __func__);
    frame_style(c, __func__)->sampler.filter = filter;
}

void fb_texture_wrap(FbCanvas *c, FbWrap across, FbWrap down)
{
    require_choice(MAX(across, down), FB_WRAP_MIRROR, __func__);
    Sampler *sampler = &frame_style(c, __func__)->sampler;
    sampler->wrap_u = across;
    sampler->wrap_v = down;
}

FbSize fb_texture_size(FbTexture texture)
{
    if (texture.id & TEXTURE_IS_TARGET)
        die("%s cannot measure a layer's texture; it has the size that fb_texture_begin was given",
            __func__);
    const Texture *found = scene_resource(&TEXTURE_RESOURCE, texture.id, __func__);
    return (FbSize){ found->image.width, found->image.height };
}

void fb_shine(FbCanvas *c, FbColor color, float shininess)
{
    require_finite_color(color, __func__);
    if (!(shininess > 0) || isinf(shininess))
        die("%s was given a shininess of %g; it must be above 0", __func__, shininess);
    Material *material = &frame_style(c, __func__)->material;
    material->specular = color_vector(color);
    material->shininess = shininess;
}

void fb_phong(FbCanvas *c, FbPhong phong)
{
    require_finite_color(fb_mix(phong.ambient, phong.diffuse, 0.5f), __func__);
    require_finite_color(phong.emissive, __func__);
    Material *material = &frame_style(c, __func__)->material;
    fb_shine(c, phong.specular, phong.shininess != 0 ? phong.shininess : 1);
    material->ambient = color_vector(phong.ambient);
    material->diffuse = color_vector(phong.diffuse);
    material->emissive = color_vector(phong.emissive);
    // A diffuse colour that was left out is opaque black.
    c->pen.fill = color_saturate(
        fb_alpha(COLOR_WHITE, color_is_left_out(phong.diffuse) ? 1 : phong.diffuse.a));
    c->pen.style.fill_surface = 0;
    c->pen.has_phong = true;
}

#include "canvas/image.h"

#include "canvas/draw.h"
#include "resource/texture.h"

void fb_tint(FbCanvas *c, FbColor color)
{
    require_finite_color(color, __func__);
    c->pen.tint = color_saturate(color);
}

void canvas_push_image(FbCanvas *c, FbTexture image, const char *caller)
{
    canvas_require_frame(c, caller);
    canvas_require_no_shape(c, caller);
    if (!(image.id & TEXTURE_IS_TARGET))
        scene_resource(&TEXTURE_RESOURCE, image.id, caller);
    fb_push(c);
    fb_fill(c, c->pen.tint);
    fb_no_stroke(c);
    fb_texture(c, image);
    fb_texture_wrap(c, FB_WRAP_CLAMP, FB_WRAP_CLAMP);
    c->pen.is_unlit = true;
}

void fb_image(FbCanvas *c, FbTexture image, float left, float bottom, float width, float height)
{
    require_finite(left + bottom + width + height, __func__);
    canvas_push_image(c, image, __func__);
    fb_rect(c, left, bottom, width, height);
    fb_pop(c);
}

// Where a crop is cut along one axis, as shares of the crop and of the image. Its outermost half
// pixels do not move on in the image, so that what lies beside the crop does not bleed in.
typedef struct {
    float place[4], texture[4];
} Cuts;

static Cuts cuts_of(float start, float length, int size)
{
    float margin = MIN(0.5f, length / 2);
    float first = (start + margin) / (float)size, last = (start + length - margin) / (float)size;
    return (Cuts){ { 0, margin / length, 1 - margin / length, 1 }, { first, first, last, last } };
}

void fb_image_crop(FbCanvas *c, FbTexture image, FbBox crop, float left, float bottom, float width,
                   float height)
{
    const float rounding = 0.01f;
    require_finite(left + bottom + width + height + crop.x + crop.y + crop.width + crop.height,
                   __func__);
    FbSize size = fb_texture_size(image);
    if (MIN(crop.x, crop.y) < -rounding || MIN(crop.width, crop.height) < 0 ||
        MAX(crop.x + crop.width - size.width, crop.y + crop.height - size.height) > rounding)
        die("%s: a crop of %gx%g at %g,%g does not lie within the image's %dx%d pixels", __func__,
            crop.width, crop.height, crop.x, crop.y, size.width, size.height);
    if (crop.width == 0 || crop.height == 0)
        return;
    Cuts across = cuts_of(crop.x, crop.width, size.width);
    Cuts down = cuts_of(crop.y, crop.height, size.height);
    canvas_push_image(c, image, __func__);
    fb_begin(c, FB_QUADS);
    for (int i = 0; i < 3 * 3 * 4; i++) {
        int cell = i / 4, corner = i % 4;
        int column = cell % 3 + (corner == 1 || corner == 2), row = cell / 3 + corner / 2;
        float rise = c->pen.y_down ? down.place[row] : 1 - down.place[row];
        fb_uv(c, across.texture[column], down.texture[row]);
        fb_vertex(c, fb_vec3(left + width * across.place[column], bottom + height * rise, 0));
    }
    fb_end(c);
    fb_pop(c);
}

// ---- Pixels ----

FbColor fb_image_pixel(FbTexture image, int x, int y)
{
    const Image *pixels =
        &((Texture *)scene_resource(&TEXTURE_RESOURCE, image.id, __func__))->image;
    if (x < 0 || y < 0 || x >= pixels->width || y >= pixels->height)
        die("%s: %d,%d is outside the image's %dx%d pixels", __func__, x, y, pixels->width,
            pixels->height);
    return fb_rgba(GUINT32_SWAP_LE_BE(image_row(pixels, y)[x]));
}

static Image new_image(int width, int height, const void *source, const char *caller)
{
    if (scene_resources()->stage == STAGE_STEP)
        die("%s belongs in setup or draw", caller);
    if (!source || MIN(width, height) < 1 || MAX(width, height) > TEXTURE_MAX_SIDE)
        die("%s takes an array of 1 to %d pixels a side, not %dx%d", caller, TEXTURE_MAX_SIDE,
            width, height);
    Image image = {};
    image_resize(&image, width, height);
    return image;
}

FbTexture fb_image_from_bytes(int width, int height, const uint8_t *rgba)
{
    Image image = new_image(width, height, rgba, __func__);
    memcpy(image.pixels, rgba, image_area(&image) * sizeof(Pixel));
    return texture_add_made(scene_resources(), image);
}

FbTexture fb_image_from_colors(int width, int height, const FbColor *colors)
{
    Image image = new_image(width, height, colors, __func__);
    for (size_t i = 0; i < image_area(&image); i++) {
        require_finite_color(colors[i], __func__);
        image.pixels[i] = pixel_make(level_from_unit(colors[i].r), level_from_unit(colors[i].g),
                                     level_from_unit(colors[i].b), level_from_unit(colors[i].a));
    }
    return texture_add_made(scene_resources(), image);
}

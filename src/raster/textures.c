#include "raster/textures.h"

#include "base/error.h"
#include "resource/texture.h"

// Premultiplied, so that filtering cannot bleed the colour of clear texels. That takes more than 8
// bits. llvmpipe also filters 8-bit texels to only 8 bits, which shows where they are magnified.
static GLuint upload(const Texture *texture)
{
    enum { MOST_MAGNIFIED = 1024 * 1024 };
    const Image *image = &texture->image;
    GLuint name = texture_bind_new();
    if (texture->is_straight || (!texture->translucent && image_area(image) > MOST_MAGNIFIED)) {
        texture_fill_mipmapped(image);
        return name;
    }
    g_autofree uint16_t *texels = g_new(uint16_t, 4 * image_area(image));
    for (size_t i = 0; i < image_area(image); i++) {
        Pixel pixel = image->pixels[i];
        for (int channel = 0; channel < 4; channel++)
            texels[4 * i + channel] = (uint16_t)((257 * pixel_channel(pixel, channel) *
                                                      (channel < 3 ? pixel_alpha(pixel) : 255) +
                                                  127) /
                                                 255);
    }
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, image->width, image->height, 0, GL_RGBA,
                  GL_UNSIGNED_SHORT, texels);
    gl.GenerateMipmap(GL_TEXTURE_2D);
    return name;
}

static GLuint upload_painted(const Texture *texture, FbFilter filter)
{
    g_auto(Image) image = {};
    image_resize(&image, texture->image.width, texture->image.height);
    if (!texture->paint(texture->job, &image))
        die("%s", error_last()->message);
    GLuint name = texture_bind_new();
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                  GL_UNSIGNED_BYTE, image.pixels);
    if (filter == FB_FILTER_SMOOTH)
        gl.GenerateMipmap(GL_TEXTURE_2D);
    return name;
}

// Drops those that were used longest ago, but never one of this frame: its tiles take turns.
static void make_room(Textures *textures, uint32_t frame)
{
    enum { KEPT_PIXELS = 1 << 24, KEPT_COUNT = 256 };
    while (textures->keyed_area > KEPT_PIXELS || textures->keyed.count > KEPT_COUNT) {
        KeyedTexture *oldest = textures->keyed.items;
        array_each (each, &textures->keyed)
            oldest = each->frame < oldest->frame ? each : oldest;
        if (oldest->frame == frame)
            return;
        gl.DeleteTextures(1, &oldest->name);
        textures->keyed_area -= oldest->area;
        *oldest = textures->keyed.items[--textures->keyed.count];
    }
}

static GLuint find_temporary(Textures *textures, const Resources *resources, Sampler sampler)
{
    const Texture *texture = texture_find(resources, sampler.texture);
    uint64_t key = texture->key + sampler.filter;
    array_each (each, &textures->keyed) {
        if (each->key == key) {
            each->frame = resources->stage_serial;
            return each->name;
        }
    }
    make_room(textures, resources->stage_serial);
    GLuint name = texture->paint ? upload_painted(texture, sampler.filter) : upload(texture);
    array_push(&textures->keyed,
               (KeyedTexture){ key, image_area(&texture->image), resources->stage_serial, name });
    textures->keyed_area += image_area(&texture->image);
    return name;
}

static GLuint find_texture(Textures *textures, const View *view, Sampler sampler)
{
    uint32_t id = sampler.texture.id;
    if (id & TEXTURE_IS_TARGET)
        return view->pass.target_texture(view->pass.context, id & ~TEXTURE_IS_TARGET,
                                         sampler.filter == FB_FILTER_SMOOTH);
    if (id & RESOURCE_IS_TEMPORARY)
        return find_temporary(textures, view->resources, sampler);
    while (textures->by_id.count <= id)
        array_push(&textures->by_id, 0);
    if (id && !textures->by_id.items[id])
        textures->by_id.items[id] = upload(texture_find(view->resources, sampler.texture));
    return textures->by_id.items[id];
}

static GLuint find_sampler(Textures *textures, Sampler sampler)
{
    static const GLint WRAPS[] = { [FB_WRAP_AUTO] = GL_CLAMP_TO_EDGE,
                                   [FB_WRAP_REPEAT] = GL_REPEAT,
                                   [FB_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                   [FB_WRAP_MIRROR] = GL_MIRRORED_REPEAT };
    GLuint *name = &textures->samplers[sampler.filter][sampler.wrap_u][sampler.wrap_v];
    if (*name)
        return *name;
    GLint filter = sampler.filter == FB_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    gl.GenSamplers(1, name);
    gl.SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER,
                         sampler.filter == FB_FILTER_SMOOTH ? GL_LINEAR_MIPMAP_LINEAR : filter);
    gl.SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER, filter);
    gl.SamplerParameteri(*name, GL_TEXTURE_WRAP_S, WRAPS[sampler.wrap_u]);
    gl.SamplerParameteri(*name, GL_TEXTURE_WRAP_T, WRAPS[sampler.wrap_v]);
    return *name;
}

void textures_bind(Textures *textures, const View *view, GLuint unit, Sampler sampler)
{
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    gl.BindTexture(GL_TEXTURE_2D, find_texture(textures, view, sampler));
    gl.BindSampler(unit, find_sampler(textures, sampler));
}

void textures_unbind_samplers()
{
    for (GLuint unit = 0; unit < UNIT_COUNT; unit++)
        gl.BindSampler(unit, 0);
}

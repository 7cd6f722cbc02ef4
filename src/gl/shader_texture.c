#include "gl/shader_texture.h"

#include "gl/functions.h"

enum { FIRST_UNIT = 32 }; // those below are the rasteriser's

static const GLenum TARGETS[] = { GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D };

static GLenum face_target(const ShaderTexture *texture, int face)
{
    return texture->layout.shape == SHAPE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face
                                               : GL_TEXTURE_2D;
}

void shader_texture_fill(ShaderTexture *texture, const Texels *texels)
{
    static const GLenum CHANNELS[] = { GL_RED, GL_RG, GL_RGB, GL_RGBA };
    static const struct {
        GLenum given;
        GLint stored[4];
    } TYPES[] = {
        [CHANNEL_BYTE] = { GL_UNSIGNED_BYTE, { GL_R8, GL_RG8, GL_RGB8, GL_RGBA8 } },
        [CHANNEL_SRGB] = { GL_UNSIGNED_BYTE, { [3] = GL_SRGB8_ALPHA8 } },
        [CHANNEL_SHORT] = { GL_UNSIGNED_SHORT, { [3] = GL_RGBA16 } },
        [CHANNEL_HALF] = { GL_HALF_FLOAT, { [3] = GL_RGBA16F } },
        [CHANNEL_FLOAT] = { GL_FLOAT, { GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F } },
    };
    *texture = (ShaderTexture){ texture->name, *texels, false };
    texture->layout.data = nullptr;
    if (!texture->name)
        gl.GenTextures(1, &texture->name);
    gl.ActiveTexture(GL_TEXTURE0 + FIRST_UNIT + SHADER_TEXTURE_UNITS);
    gl.BindTexture(TARGETS[texels->shape], texture->name);
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    GLint stored = TYPES[texels->type].stored[texels->channels - 1];
    GLenum channels = CHANNELS[texels->channels - 1], given = TYPES[texels->type].given;
    if (texels->shape == SHAPE_3D)
        gl.TexImage3D(GL_TEXTURE_3D, 0, stored, texels->width, texels->height, texels->depth, 0,
                      channels, given, texels->data);
    for (int face = 0; texels->shape != SHAPE_3D && face < texels->depth; face++) {
        const char *data = texels->data;
        gl.TexImage2D(face_target(texture, face), 0, stored, texels->width, texels->height, 0,
                      channels, given,
                      data ? data + texels_layer_bytes(texels) * (size_t)face : nullptr);
    }
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl.ActiveTexture(GL_TEXTURE0);
}

int shader_texture_bind(ShaderTexture *texture, int slot, SamplerState state)
{
    static const GLint FILTERS[][2] = {
        [MIPMAPS_NONE] = { GL_LINEAR, GL_NEAREST },
        [MIPMAPS_NEAREST] = { GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST },
        [MIPMAPS_LINEAR] = { GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR },
    };
    static const GLint EDGES[] = { GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT };
    static const GLenum AXES[] = { GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R };
    static GLuint samplers[SHADER_TEXTURE_UNITS]; // as two slots may read one texture in two ways
    if (!samplers[0]) {
        gl.GenSamplers(SHADER_TEXTURE_UNITS, samplers);
        gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS); // as in WebGL 2
    }
    GLuint unit = FIRST_UNIT + (GLuint)slot, sampler = samplers[slot];
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    gl.BindTexture(TARGETS[texture->layout.shape], texture->name);
    if (state.mipmaps != MIPMAPS_NONE && !texture->has_mipmaps) {
        gl.GenerateMipmap(TARGETS[texture->layout.shape]);
        texture->has_mipmaps = true;
    }
    gl.ActiveTexture(GL_TEXTURE0);
    gl.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                         FILTERS[state.mipmaps][state.shrinks_nearest]);
    gl.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, FILTERS[0][state.enlarges_nearest]);
    for (size_t i = 0; i < sizeof AXES / sizeof *AXES; i++)
        gl.SamplerParameteri(sampler, AXES[i], EDGES[state.edge]);
    gl.BindSampler(unit, sampler);
    return (int)unit;
}

void shader_texture_attach(ShaderTexture *texture, int face)
{
    static GLuint framebuffer;
    if (!framebuffer)
        gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, face_target(texture, face),
                            texture->name, 0);
    texture->has_mipmaps = false;
}

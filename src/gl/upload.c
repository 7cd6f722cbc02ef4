#include "gl/upload.h"

#include "gl/functions.h"

void gl_upload(unsigned *texture, const Buffer *buffer, bool wants_mipmaps)
{
    static const struct {
        GLint stored;
        GLenum channels, type;
    } FORMATS[] = {
        [FORMAT_RGBA8] = { GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE },
        [FORMAT_RGBA16] = { GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT },
        [FORMAT_RGBA32F] = { GL_RGBA32F, GL_RGBA, GL_FLOAT },
        [FORMAT_DEPTH] = { GL_R32F, GL_RED, GL_FLOAT },
    };
    if (!*texture)
        gl.GenTextures(1, texture);
    gl.BindTexture(GL_TEXTURE_2D, *texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, FORMATS[buffer->format].stored, buffer->width,
                  rows_count(buffer->rows), 0, FORMATS[buffer->format].channels,
                  FORMATS[buffer->format].type, buffer->pixels);
    if (wants_mipmaps)
        gl.GenerateMipmap(GL_TEXTURE_2D);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                     wants_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
}

#include "gl/objects.h"

#include "base/error.h"
#include "gl/context.h"

enum { LOG_SIZE = 1 << 16 };

static bool attach_stage(GLuint program, GLenum stage, const char *const *parts, GString *log)
{
    GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, (GLsizei)g_strv_length((char **)parts), parts, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    char text[LOG_SIZE] = "";
    gl.GetShaderInfoLog(shader, sizeof text, nullptr, text);
    g_string_append(log, text);
    GLint compiled = GL_FALSE;
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    return compiled;
}

GLuint program_build(const char *const *vertex, const char *const *fragment, GString *log)
{
    GLuint program = gl.CreateProgram();
    if (!attach_stage(program, GL_VERTEX_SHADER, vertex, log) ||
        !attach_stage(program, GL_FRAGMENT_SHADER, fragment, log))
        return 0;
    gl.LinkProgram(program);
    char text[LOG_SIZE] = "";
    gl.GetProgramInfoLog(program, sizeof text, nullptr, text);
    g_string_append(log, text);
    GLint linked = GL_FALSE;
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked ? program : 0;
}

GLuint texture_bind_new()
{
    GLuint texture = 0;
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    return texture;
}

void texture_fill_mipmapped(const Image *image)
{
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                  GL_UNSIGNED_BYTE, image->pixels);
    gl.GenerateMipmap(GL_TEXTURE_2D);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void framebuffer_bind(GLuint *framebuffer, Size size, const Attachment *attachments)
{
    bool is_new = *framebuffer == 0;
    if (is_new)
        gl.GenFramebuffers(1, framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
    if (!is_new)
        return;
    for (; attachments->attachment; attachments++) {
        GLuint storage = 0;
        gl.GenRenderbuffers(1, &storage);
        gl.BindRenderbuffer(GL_RENDERBUFFER, storage);
        gl.RenderbufferStorage(GL_RENDERBUFFER, attachments->format, size.width, size.height);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachments->attachment, GL_RENDERBUFFER,
                                   storage);
    }
    if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        die("%s",
            gl_check() ? "the GL driver cannot draw to our framebuffer" : error_last()->message);
}

// Mesa maps and clears new memory whenever a buffer's size changes, so it only ever grows.
void stream_buffer_fill(StreamBuffer *buffer, GLenum target, const void *bytes, size_t size)
{
    if (!buffer->id)
        gl.GenBuffers(1, &buffer->id);
    gl.BindBuffer(target, buffer->id);
    if (size > buffer->capacity) {
        buffer->capacity = MIN(size + size / 8, MAX(size, (size_t)1 << 30));
        gl.BufferData(target, (GLsizeiptr)buffer->capacity, nullptr, GL_STREAM_DRAW);
    }
    if (size > 0)
        gl.BufferSubData(target, 0, (GLsizeiptr)size, bytes);
}

void gl_switch(GLenum capability, bool on)
{
    (on ? gl.Enable : gl.Disable)(capability);
}

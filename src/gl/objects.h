// Making GL's objects: programs, textures and framebuffers. They last as long as the context.
#pragma once

#include "gl/functions.h"
#include "image/image.h"

// Each stage is the given strings joined; nullptr ends them. The compilers' logs, warnings too, are
// added to `log`. Returns 0 on failure.
GLuint program_build(const char *const *vertex, const char *const *fragment, GString *log);

// Fills the bound texture, with mipmaps and repeating. The image's first row is at v = 0.
void texture_fill_mipmapped(const Image *image);
GLuint texture_bind_new();

typedef struct {
    GLenum attachment, format; // an attachment of 0 ends a list
} Attachment;

// Binds the framebuffer, making it first if `*framebuffer` is 0.
void framebuffer_bind(GLuint *framebuffer, Size size, const Attachment *attachments);

// For data that changes with each drawing. Starts as all zeros.
typedef struct {
    GLuint id;
    size_t capacity;
} StreamBuffer;

// Leaves it bound to `target`.
void stream_buffer_fill(StreamBuffer *buffer, GLenum target, const void *bytes, size_t size);

void gl_switch(GLenum capability, bool on);

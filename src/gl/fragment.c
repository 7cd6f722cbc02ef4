#include "gl/fragment.h"

#include "base/array.h"
#include "base/embedded.h"
#include "base/error.h"
#include "gl/objects.h"

enum { STRIP_WIDTH = 2048, STRIP_ROWS = 64 };

typedef struct {
    GLenum type;
    GLuint unit, texture; // of a sampler
} Uniform;

struct Fragment {
    GLuint program, vertex_array, framebuffer;
    bool has_loops;
    GPtrArray *names;
    ARRAY(Uniform) uniforms; // by name
};

static void list_uniforms(Fragment *fragment)
{
    GLint count = 0;
    gl.GetProgramiv(fragment->program, GL_ACTIVE_UNIFORMS, &count);
    fragment->names = g_ptr_array_new();
    for (GLuint i = 0, unit = 0; i < (GLuint)count; i++) {
        char name[1024] = "";
        GLint length = 0;
        Uniform uniform = { 0 };
        gl.GetActiveUniform(fragment->program, i, sizeof name, NULL, &length, &uniform.type, name);
        uniform.unit = uniform.type == GL_SAMPLER_2D ? unit++ : 0;
        array_push(&fragment->uniforms, uniform);
        g_ptr_array_add(fragment->names, g_strndup(name, strcspn(name, "[.")));
    }
}

Fragment *fragment_build(const char *source, bool has_loops, GString *log)
{
    const char *vertex[] = { "#version 330 core\n", embedded_text("shaders/cover.vert"), NULL };
    GLuint program = program_build(vertex, (const char *[]){ source, NULL }, log);
    if (!program)
        return NULL;
    Fragment *fragment = g_new0(Fragment, 1);
    fragment->program = program;
    fragment->has_loops = has_loops;
    gl.GenVertexArrays(1, &fragment->vertex_array);
    list_uniforms(fragment);
    return fragment;
}

const GPtrArray *fragment_uniforms(const Fragment *fragment)
{
    return fragment->names;
}

static Uniform *find_uniform(const Fragment *fragment, const char *name)
{
    g_autofree char *bare = g_strndup(name, strcspn(name, "["));
    guint index = 0;
    return g_ptr_array_find_with_equal_func(fragment->names, bare, g_str_equal, &index)
               ? &fragment->uniforms.items[index]
               : NULL;
}

bool fragment_is_sampler(const Fragment *fragment, const char *name)
{
    const Uniform *uniform = find_uniform(fragment, name);
    return uniform && uniform->type == GL_SAMPLER_2D;
}

void fragment_set(const Fragment *fragment, const char *name, const double value[4])
{
    const Uniform *uniform = find_uniform(fragment, name);
    if (!uniform)
        return;
    gl.UseProgram(fragment->program);
    GLint location = gl.GetUniformLocation(fragment->program, name);
    const float floats[] = { (float)value[0], (float)value[1], (float)value[2], (float)value[3] };
    switch (uniform->type) {
    case GL_FLOAT:
        gl.Uniform1fv(location, 1, floats);
        break;
    case GL_FLOAT_VEC2:
        gl.Uniform2fv(location, 1, floats);
        break;
    case GL_FLOAT_VEC3:
        gl.Uniform3fv(location, 1, floats);
        break;
    case GL_FLOAT_VEC4:
        gl.Uniform4fv(location, 1, floats);
        break;
    case GL_UNSIGNED_INT:
        gl.Uniform1ui(location, (GLuint)(int64_t)value[0]);
        break;
    case GL_INT:
    case GL_BOOL:
        gl.Uniform1i(location, (GLint)(int64_t)value[0]);
        break;
    default:
        die("the uniform %s must be a float, an int, a bool or a vector of floats", name);
    }
}

// Binds the sampler's texture, if the shader reads it, and returns the rows in GL's order.
static void *begin_texture(Fragment *fragment, const char *name, const void *texels, Size size)
{
    if (!fragment_is_sampler(fragment, name))
        return NULL;
    Uniform *uniform = find_uniform(fragment, name);
    gl.UseProgram(fragment->program);
    gl.Uniform1i(gl.GetUniformLocation(fragment->program, name), (GLint)uniform->unit + 1);
    gl.ActiveTexture(GL_TEXTURE1 + uniform->unit); // the first unit is the meshes'
    if (!uniform->texture)
        uniform->texture = texture_bind_new();

    size_t row_size = (size_t)size.width * 4, rows = (size_t)size.height;
    char *flipped = g_malloc(row_size * rows);
    for (size_t y = 0; y < rows; y++)
        memcpy(flipped + y * row_size, (const char *)texels + (rows - 1 - y) * row_size, row_size);
    return flipped;
}

void fragment_set_texture(Fragment *fragment, const char *name, const Image *image)
{
    g_auto(Image) flipped = *image;
    flipped.pixels =
        begin_texture(fragment, name, image->pixels, (Size){ image->width, image->height });
    if (flipped.pixels)
        texture_fill_mipmapped(&flipped);
}

static void set_frame(Fragment *fragment, const char *name, const void *texels, Size size,
                      bool is_depth)
{
    g_autofree void *flipped = begin_texture(fragment, name, texels, size);
    if (!flipped)
        return;
    gl.TexImage2D(GL_TEXTURE_2D, 0, is_depth ? GL_R32F : GL_RGBA8, size.width, size.height, 0,
                  is_depth ? GL_RED : GL_RGBA, is_depth ? GL_FLOAT : GL_UNSIGNED_BYTE, flipped);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_depth ? GL_NEAREST : GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_depth ? GL_NEAREST : GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void fragment_set_colors(Fragment *fragment, const char *name, const Image *image)
{
    set_frame(fragment, name, image->pixels, (Size){ image->width, image->height }, false);
}

void fragment_set_depths(Fragment *fragment, const char *name, const float *depths, Size size)
{
    set_frame(fragment, name, depths, size, true);
}

static void begin_drawing(Fragment *fragment, FragmentView view)
{
    const Attachment attachments[] = { { GL_COLOR_ATTACHMENT0, GL_RGBA8 },
                                       { fragment->has_loops ? GL_COLOR_ATTACHMENT1 : 0, GL_R8 },
                                       { 0, 0 } };
    framebuffer_bind(&fragment->framebuffer, (Size){ STRIP_WIDTH, STRIP_ROWS }, attachments);
    gl.DrawBuffers(1 + fragment->has_loops,
                   (GLenum[]){ GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1 });
    gl.BindVertexArray(fragment->vertex_array);
    gl.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    gl.Disable(GL_BLEND);
    gl.ClearColor(0, 0, 0, view.keeps_alpha ? 0 : 1);
    gl.UseProgram(fragment->program);
    fragment_set(fragment, "fb_frame", (double[4]){ view.frame.width, view.frame.height });
    fragment_set(fragment, "fb_keeps_alpha", (double[4]){ view.keeps_alpha });
    fragment_set(fragment, "fb_three", (double[4]){ 3 });
}

static bool loops_were_cut(int width, int height)
{
    static uint8_t flags[STRIP_WIDTH * STRIP_ROWS];
    size_t stride = ((size_t)width + 3) / 4 * 4;
    gl.ReadBuffer(GL_COLOR_ATTACHMENT1);
    gl.ReadPixels(0, 0, width, height, GL_RED, GL_UNSIGNED_BYTE, flags);
    gl.ReadBuffer(GL_COLOR_ATTACHMENT0);
    for (size_t y = 0; y < (size_t)height; y++) {
        if (memchr(flags + y * stride, 255, (size_t)width))
            return true;
    }
    return false;
}

bool fragment_draw(Fragment *fragment, FragmentView view, Image *rows)
{
    static Pixel strip[STRIP_WIDTH * STRIP_ROWS];
    begin_drawing(fragment, view);
    // Here y counts up from the frame's bottom. Strips lie on a grid that is the same however the
    // frame is split, because derivatives come from 2x2 blocks of pixels.
    int high = view.frame.height - view.top, low = high - rows->height;
    for (int y = low - low % STRIP_ROWS; y < high; y += STRIP_ROWS) {
        for (int x = 0; x < rows->width; x += STRIP_WIDTH) {
            int width = MIN(STRIP_WIDTH, rows->width - x);
            int height = MIN(STRIP_ROWS, view.frame.height - y);
            fragment_set(
                fragment, "fb_tile",
                (double[4]){ x + (double)view.shift_x, y - (double)view.shift_y, width, height });
            gl.Viewport(0, 0, width, height);
            gl.Clear(GL_COLOR_BUFFER_BIT);
            gl.DrawArrays(GL_TRIANGLES, 0, 3);
            if (fragment->has_loops && loops_were_cut(width, height))
                return fail(
                    "the shader's loops take more than 65535 turns for one pixel, where this "
                    "version of Mesa cuts them short; use fewer steps, --samples in place of "
                    "antialiasing in the shader, or Mesa 25 or later");
            gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, strip);
            for (int row = MAX(y, low); row < MIN(y + height, high); row++)
                memcpy(image_row(rows, high - 1 - row) + x,
                       strip + (size_t)(row - y) * (size_t)width, (size_t)width * sizeof(Pixel));
        }
    }
    return true;
}

#include "gl/fragment.h"

#include "base/array.h"
#include "base/embedded.h"
#include "base/error.h"
#include "gl/objects.h"

// Large enough to keep llvmpipe's threads busy, where it has any.
enum { STRIP_WIDTH = 2048, STRIP_ROWS = 512 };

struct Fragment {
    GLuint program, vertex_array;
    GPtrArray *names;
    ARRAY(GLenum) types; // by name
};

static void list_uniforms(Fragment *fragment)
{
    GLint count = 0;
    gl.GetProgramiv(fragment->program, GL_ACTIVE_UNIFORMS, &count);
    fragment->names = g_ptr_array_new();
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[1024] = "";
        GLint length = 0;
        GLenum type = 0;
        gl.GetActiveUniform(fragment->program, i, sizeof name, nullptr, &length, &type, name);
        array_push(&fragment->types, type);
        g_ptr_array_add(fragment->names, g_strndup(name, strcspn(name, "[.")));
    }
}

// Part of the context: every user's shader counts into this buffer, which stays bound.
static GLuint loop_counter;

static void bind_loop_counter()
{
    if (loop_counter)
        return;
    gl.GenBuffers(1, &loop_counter);
    gl.BindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, loop_counter);
    gl.BufferData(GL_ATOMIC_COUNTER_BUFFER, sizeof(GLuint), &(GLuint){}, GL_DYNAMIC_READ);
}

bool fragment_check_loops()
{
    GLuint count = 0;
    if (!loop_counter)
        return true;
    gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl.GetBufferSubData(GL_ATOMIC_COUNTER_BUFFER, 0, sizeof count, &count);
    return count == 0 ||
           fail("the shader's loops take more than 65535 turns for one pixel, where this version "
                "of Mesa cuts them short; use fewer steps, --samples in place of antialiasing in "
                "the shader, or Mesa 25 or later");
}

Fragment *fragment_build(const char *source, GString *log)
{
    const char *vertex[] = { "#version 330 core\n", embedded_text("shaders/cover.vert"), nullptr };
    GLuint program = program_build(vertex, (const char *[]){ source, nullptr }, log);
    if (!program)
        return nullptr;
    Fragment *fragment = g_new0(Fragment, 1);
    fragment->program = program;
    gl.GenVertexArrays(1, &fragment->vertex_array);
    list_uniforms(fragment);
    bind_loop_counter();
    return fragment;
}

const GPtrArray *fragment_uniforms(const Fragment *fragment)
{
    return fragment->names;
}

// 0 if there is no such uniform.
static GLenum type_of(const Fragment *fragment, const char *name)
{
    g_autofree char *bare = g_strndup(name, strcspn(name, "["));
    guint index = 0;
    return g_ptr_array_find_with_equal_func(fragment->names, bare, g_str_equal, &index)
               ? fragment->types.items[index]
               : 0;
}

int fragment_sampler_shape(const Fragment *fragment, const char *name)
{
    GLenum type = type_of(fragment, name);
    return type == GL_SAMPLER_2D     ? SHAPE_2D
           : type == GL_SAMPLER_CUBE ? SHAPE_CUBE
           : type == GL_SAMPLER_3D   ? SHAPE_3D
                                     : -1;
}

void fragment_set(const Fragment *fragment, const char *name, const double value[4])
{
    GLenum type = type_of(fragment, name);
    if (!type)
        return;
    gl.UseProgram(fragment->program);
    GLint location = gl.GetUniformLocation(fragment->program, name);
    const float floats[] = { (float)value[0], (float)value[1], (float)value[2], (float)value[3] };
    switch (type) {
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
    case GL_FLOAT_MAT4: {
        const float scaling[16] = {
            [0] = floats[0], [5] = floats[0], [10] = floats[0], [15] = floats[0]
        };
        gl.UniformMatrix4fv(location, 1, GL_FALSE, scaling);
        break;
    }
    case GL_SAMPLER_2D:
    case GL_SAMPLER_CUBE:
    case GL_SAMPLER_3D:
    case GL_INT:
    case GL_BOOL:
        gl.Uniform1i(location, (GLint)(int64_t)value[0]);
        break;
    default:
        die("the uniform %s must be a float, an int, a bool or a vector of floats", name);
    }
}

// The rasteriser may have left any of this otherwise.
static void reset_state()
{
    static const GLenum TESTS[] = { GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST };
    for (size_t i = 0; i < G_N_ELEMENTS(TESTS); i++)
        gl.Disable(TESTS[i]);
    gl.ColorMask(true, true, true, true);
    gl.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

static void begin_drawing(const Fragment *fragment, Size frame)
{
    reset_state();
    gl.BindVertexArray(fragment->vertex_array);
    gl.UseProgram(fragment->program);
    fragment_set(fragment, "fb_frame", (double[4]){ frame.width, frame.height });
}

void fragment_draw_rows(const Fragment *fragment, FragmentView view, ShaderTexture *strip,
                        const Buffer *rows)
{
    bool is_deep = rows->format == FORMAT_RGBA16;
    Texels layout = { SHAPE_2D,
                      is_deep ? CHANNEL_SHORT : CHANNEL_BYTE,
                      4,
                      MIN(view.frame.width, STRIP_WIDTH),
                      MIN(view.frame.height, STRIP_ROWS),
                      .depth = 1 };
    if (!strip->name || strip->layout.type != layout.type)
        shader_texture_fill(strip, &layout);
    shader_texture_attach(strip, 0);
    begin_drawing(fragment, view.frame);
    fragment_set(fragment, "fb_keeps_alpha", (double[4]){ view.keeps_alpha });
    gl.ClearColor(0, 0, 0, view.keeps_alpha ? 0 : 1);
    gl.Viewport(0, 0, layout.width, layout.height);
    gl.Enable(GL_SCISSOR_TEST);
    // Here y counts up from the frame's bottom. Strips lie on a grid that is the same however the
    // frame is split, because derivatives come from 2x2 blocks of pixels.
    int high = view.frame.height - rows->rows.top, low = view.frame.height - rows->rows.bottom;
    for (int y = low - low % STRIP_ROWS; y < high; y += STRIP_ROWS) {
        int first = MAX(y, low), count = MIN(y + STRIP_ROWS, high) - first;
        for (int x = 0; x < rows->width; x += STRIP_WIDTH) {
            int width = MIN(STRIP_WIDTH, rows->width - x);
            fragment_set(fragment, "fb_origin",
                         (double[4]){ x + (double)view.shift_x, y - (double)view.shift_y });
            gl.Scissor(0, first - y, width, count);
            gl.Clear(GL_COLOR_BUFFER_BIT);
            gl.DrawArrays(GL_TRIANGLES, 0, 3);
            for (int row = first; row < first + count; row++)
                gl.ReadPixels(0, row - y, width, 1, GL_RGBA,
                              is_deep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE,
                              buffer_at(rows, x, view.frame.height - 1 - row));
        }
    }
    gl.Disable(GL_SCISSOR_TEST);
}

void fragment_draw_texture(const Fragment *fragment, ShaderTexture *texture)
{
    const Texels *layout = &texture->layout;
    begin_drawing(fragment, (Size){ layout->width, layout->height });
    gl.Viewport(0, 0, layout->width, layout->height);
    for (int face = 0; face < layout->depth; face++) {
        shader_texture_attach(texture, face);
        fragment_set(fragment, "fb_face", (double[4]){ face });
        gl.DrawArrays(GL_TRIANGLES, 0, 3);
    }
    gl.Flush();
}

void fragment_clear_texture(ShaderTexture *texture)
{
    reset_state();
    gl.ClearColor(0, 0, 0, 0);
    for (int face = 0; face < texture->layout.depth; face++) {
        shader_texture_attach(texture, face);
        gl.Clear(GL_COLOR_BUFFER_BIT);
    }
}

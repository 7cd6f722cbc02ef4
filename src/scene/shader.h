// One of a user's fragment shaders, in the manner of any host, made ready for the compiler.
#pragma once

#include "image/image.h"
#include "scene/param.h"
#include "scene/shader_input.h"

// What it draws.
typedef enum {
    SHADER_IMAGE,   // a picture
    SHADER_BUFFER,  // four floats a pixel, for other shaders to read
    SHADER_CUBE,    // the same on a cube's six faces
    SHADER_SURFACE, // a shape's fill
} ShaderRole;

enum { SHADER_CUBE_SIDE = 1024, SHADER_INPUT_MAX_SIDE = 8192, SHADER_MAX_UNIFORMS = 4096 };

// Its strings are interned.
typedef struct {
    const char *name, *type;
    const char *initializer; // nullptr if it has none
    const char *comment;     // on a sampler's line; or nullptr
    double min, max;         // both 0 if it has no range
    bool is_array;
    int length;       // 1 unless it is an array; 0 for one whose size is not a plain number
    bool is_implicit; // the shader uses it without declaring it
    bool is_read;     // or at least it is named again

    // On a surface: its first place among the uniforms or the textures, or -1; and its GLSL.
    int slot;
    const char *on_surface;
} ShaderUniform;

typedef struct {
    const char *path;  // names it in errors
    const char *label; // what inputs call it by, if it draws a buffer
    ShaderRole role;
    bool lasts;   // its buffer is drawn in every frame, and kept for the next
    Size size;    // of its buffer; zero to go by `scale`
    double scale; // of the frame's size; 0 for 1
    ARRAY(ShaderInput) inputs;
    ARRAY(ShaderUniform) uniforms;

    int version; // of desktop GLSL
    GString *extensions;
    GString *code; // the user's, and the macros that shaders/user_after.glsl needs
    Origins origins;
    GHashTable *used;     // how often each name is in it
    GHashTable *declared; // those that it declares outside functions
    bool has_loops;
    bool has_main;      // and not only a mainImage
    bool picks_mipmaps; // it asks a texture for a level of detail
    uint64_t hash;      // of its tokens
} Shader;

void shader_free(Shader *shader);

static inline bool shader_uses(const Shader *shader, const char *name)
{
    return g_hash_table_contains(shader->used, name);
}

// Whether it may ask a uniform for the size of what the sampler reads.
bool shader_reads_size(const Shader *shader, const char *sampler);
ShaderUniform *shader_uniform(const Shader *shader, const char *name);
ShaderInput *shader_input(const Shader *shader, const char *sampler);
// The same, but adds one of INPUT_NONE if there is none.
ShaderInput *shader_add_input(Shader *shader, const char *sampler);
Size shader_size(const Shader *shader, Size frame);

// Makes a parameter of each uniform that is the shader's own, and of the mouse and the date.
bool shader_add_params(const Shader *shader, Params *params);
// The whole text for the compiler; or, for a surface, the text that the rasteriser takes.
char *shader_source(const Shader *shader);
// Fails with the compiler's log for that text, rewritten to name the user's files and lines.
bool shader_fail_to_compile(const Shader *shader, const char *log);

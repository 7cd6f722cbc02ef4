// What one of a shader's samplers reads.
#pragma once

#include "gl/texels.h"
#include "resource/resources.h"
#include "scene/glsl_tokens.h"

typedef enum {
    INPUT_NONE,
    INPUT_FILE,        // a picture, a cube map's six, or a volume
    INPUT_BUFFER,      // what another shader of the graph has drawn, or this one
    INPUT_FRAME_COLOR, // the picture so far, under post-processing
    INPUT_FRAME_DEPTH,
    INPUT_BLACK,    // as an unbound channel is on Shadertoy
    INPUT_KEYBOARD, // with no key down
    INPUT_REFUSED,  // sound, video, a camera, a web address
} InputKind;

// Its strings are interned.
typedef struct {
    const char *sampler;
    InputKind kind;
    TextureShape shape;
    SamplerState state;
    Origin origin; // of the line that asks for it; or zeros

    // The file; or the shader that draws the buffer, as its host calls it; or what is refused.
    const char *name;
    bool is_given;   // by an option or by the scene, and not by the shader's own files
    bool is_stock;   // `name` is a path on Shadertoy's site
    bool is_upright; // the picture's top row is at v = 1
    bool is_srgb;    // it is read as linear light

    int buffer;           // the index in the graph of that shader
    const Texels *texels; // once it is loaded
} ShaderInput;

// Reads FILE[,SETTING...], as --texture has it. A relative path starts from `folder`, or nullptr.
ShaderInput input_from_option(const char *text, const char *folder);
// Such as "nearest" or "repeat". Returns false, with no error, for a word that is no setting.
bool input_apply_setting(ShaderInput *input, const char *word);
// Gives it its texels, unless it is drawn. Stock files are looked for in the folder `media`.
bool input_load(ShaderInput *input, Resources *resources, const char *media);
// Whether input_load() would give both the same texels.
bool inputs_share_texels(const ShaderInput *a, const ShaderInput *b);

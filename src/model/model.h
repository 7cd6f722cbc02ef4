// A model as plain data, in glTF's terms whatever its format. Names are interned, and never
// nullptr.
#pragma once

#include "model/primitive.h"
#include "model/transform.h"

enum { NO_INDEX = -1 };

constexpr size_t MODEL_MAX_FILE_SIZE = (size_t)1 << 31;

// An image file: `bytes` if it lies within the model, or else the file that it calls `name`.
typedef struct {
    const char *name;
    GBytes *bytes;
} ModelImage;

typedef enum {
    MAP_COLOR,
    MAP_METAL_ROUGHNESS,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_EMISSIVE,
    MAP_OPACITY, // formats older than glTF keep it apart from the colour
    MAP_COUNT,
} MapKind;

typedef enum { MAP_REPEAT, MAP_CLAMP, MAP_MIRROR } MapWrap;

typedef struct {
    int image; // or NO_INDEX
    MapWrap wrap[2];
    bool nearest, no_mipmaps;
    int uv_set; // 0 or 1
    float uv_transform[2][3];
} ModelMap;

typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } AlphaMode;

typedef struct {
    const char *name;
    float color[4], emissive[3]; // linear
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    AlphaMode alpha_mode;
    bool two_sided, unlit;
    bool is_made_up; // the file has none
    ModelMap maps[MAP_COUNT];
    int file_uv_sets[2]; // which of the file's sets are the two that its maps use
} ModelMaterial;

typedef struct {
    double translation[3], rotation[4], scale[3];
} NodeParts;

typedef struct {
    const char *name;
    int parent; // or NO_INDEX
    NodeParts transform;
    Transform matrix;                  // serves in its place unless the node is animated
    size_t first_weight, weight_count; // of morph targets, in the model's list
} ModelNode;

typedef struct {
    uint32_t node;
    Transform inverse_bind;
} Joint;

typedef ARRAY(Joint) Skin;

// One use of a primitive.
typedef struct {
    uint32_t node, primitive;
    int skin; // or NO_INDEX
} ModelPart;

typedef enum { CHANNEL_TRANSLATION, CHANNEL_ROTATION, CHANNEL_SCALE, CHANNEL_WEIGHTS } ChannelPath;
typedef enum { INTERPOLATE_LINEAR, INTERPOLATE_STEP, INTERPOLATE_CUBIC } Interpolation;

typedef struct {
    uint32_t node;
    ChannelPath path;
    Interpolation interpolation;
    size_t key_count, width;
    float *times;
    float *values; // `width` for each key; if cubic, an in-tangent, a value and an out-tangent
} Channel;

typedef struct {
    const char *name;
    double duration;
    ARRAY(Channel) channels;
} ModelAnimation;

// Looks along its node's -z.
typedef struct {
    const char *name;
    uint32_t node;
    float fov, height; // the second if it is orthographic
    float nearest;
} ModelCamera;

typedef enum { UP_Y, UP_Z, UP_X } UpAxis;

typedef struct {
    const char *path;
    UpAxis up;
    ARRAY(ModelNode) nodes;
    ARRAY(uint32_t) node_order; // parents before their children
    ARRAY(float) weights;       // at rest
    ARRAY(Primitive) primitives;
    ARRAY(ModelPart) parts;
    ARRAY(Skin) skins;
    ARRAY(ModelMaterial) materials;
    ARRAY(ModelImage) images;
    ARRAY(ModelAnimation) animations;
    ARRAY(ModelCamera) cameras;
    ARRAY(const char *) notes;     // what the file has that is not drawn
    const char *missing_materials; // a library of them that it names and that is not there
} Model;

void model_free(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_free)

// ---- For the readers ----

// As glTF has it where a file says nothing.
ModelMaterial model_default_material();
// For other formats, which have no word for two sides and often untidy windings. Pale grey plastic,
// or white if it is to show colours that lie on it.
ModelMaterial model_bare_material(bool is_white);
ModelNode model_default_node(const char *name, int parent);
// Says each thing once.
void model_note(Model *model, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Takes the channel's arrays. Fails unless the times are finite and never go back.
bool animation_add_channel(ModelAnimation *animation, Channel channel);

// A piece of a model's geometry that has one material, as its file gives it.
#pragma once

#include "base/array.h"

#include <stdint.h>

enum { PRIMITIVE_MAX_VERTICES = 1 << 26 };

typedef enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,  // zero, or left out, where the face's own is wanted
    ATTRIBUTE_TANGENT, // toward growing u; w is the sign of the bitangent
    ATTRIBUTE_UV,      // from an image's top left
    ATTRIBUTE_UV2,
    ATTRIBUTE_COLOR, // linear, with alpha
    ATTRIBUTE_COUNT,
} Attribute;

extern const int ATTRIBUTE_WIDTHS[ATTRIBUTE_COUNT];

// An array of floats for each attribute, or nullptr.
typedef struct {
    float *of[ATTRIBUTE_COUNT];
} Attributes;

typedef struct {
    uint32_t joint; // in the skin
    float weight;
} Influence;

// Each is the number of its corners.
typedef enum { TOPOLOGY_POINTS = 1, TOPOLOGY_LINES, TOPOLOGY_TRIANGLES } Topology;

typedef struct {
    Topology topology;
    size_t vertex_count;
    Attributes attributes;
    ARRAY(uint32_t) indices;
    ARRAY(Attributes) morph_targets; // offsets from the attributes
    Influence *influences;           // `influence_count` for each vertex
    int influence_count;
    uint32_t material;
    double origin[3]; // has been taken off the positions, to keep their precision
    bool solid;       // closed, and facing out
} Primitive;

static inline size_t primitive_element_count(const Primitive *primitive)
{
    return primitive->indices.count / primitive->topology;
}

void primitive_free(Primitive *primitive);

// A copy of `count` of its indices, with just the vertices that they use. `scratch` has a zero for
// each vertex, and is left so.
Primitive primitive_extract(const Primitive *whole, size_t first, size_t count, uint32_t *scratch);
// Checks the indices, and drops the vertices that nothing uses. What has a corner at no finite
// place goes too, as scanners mark their misses so; `dropped` counts that.
bool primitive_clean(Primitive *primitive, size_t *dropped);
// Makes one vertex of those that are the same in every way.
void primitive_weld(Primitive *primitive);

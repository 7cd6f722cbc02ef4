// glTF's typed arrays: interleaved, normalised or sparse.
#pragma once

#include "model/gltf_document.h"

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT,
};

typedef struct {
    size_t count, width;
    int component_type;
    bool normalized;
} AccessorLayout;

AccessorLayout gltf_accessor_layout(Gltf *gltf, const json_t *accessor);
// The whole number that stands for 1 in a normalised accessor.
float gltf_full_scale(int component_type);

// Each gives an array for the caller to free, or nullptr after a fault. An element is cut, or
// padded with ones, to `width` floats.
float *gltf_read_floats(Gltf *gltf, const json_t *accessor, size_t width, size_t *count);
uint32_t *gltf_read_indices(Gltf *gltf, const json_t *accessor, size_t *count);

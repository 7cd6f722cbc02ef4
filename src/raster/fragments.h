// From the triangle that each of a tile's samples shows, to one fragment for each surface in a
// pixel.
#pragma once

#include "raster/bins.h"
#include "raster/samples.h"

// A sample's id is 0 for nothing. Else it is 1 more than a run's place in the tile, above the
// triangle's place in the run.
enum { ID_TRIANGLE_BITS = 22, MAX_DEFERRED_RUNS = (1 << (31 - ID_TRIANGLE_BITS)) - 1 };
// llvmpipe shades so many at once, and gives each four of them one level of mipmap.
enum { FRAGMENT_BLOCK = 16, FRAGMENT_QUAD = 4 };

typedef struct {
    const Stream *stream;
    const Run *runs;
    const uint32_t *indices;
    uint32_t run_count;
    SampleLayout layout;
    vec2s places[4]; // of the top left pixel's samples, in the frame
    const uint32_t *ids;
    bool by_samples; // each sample is a fragment
} VisibleTile;

typedef struct {
    uint32_t id;
    float x, y;
    uint32_t next;   // of its run; 0 ends them
    uint32_t number; // among the fragments that are shaded
} Fragment;

// Starts as all zeros.
typedef struct {
    Fragment all[1 + TILE_SAMPLES]; // the first stands for nothing
    uint16_t of_sample[TILE_SAMPLES];
    uint32_t count;
    struct {
        uint32_t head, tail;
        uint32_t first, count, first_slot; // of those that are shaded; the first starts a block
    } runs[MAX_DEFERRED_RUNS];
    // Each holds its view position and curvature, colour and normal; with UVs, those and their
    // footprint; and its tangent. shaders/primitive.frag reads them.
    ARRAY(vec4s) slots;
    uint32_t shaded_count;
} Fragments;

void fragments_find(Fragments *fragments, const VisibleTile *tile);

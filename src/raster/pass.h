// What the rasteriser is asked to draw.
#pragma once

#include "canvas/bounds.h"
#include "image/format.h"
#include "resource/resources.h"

// A frame is rasterised in square tiles that fit the processor's cache; empty ones are skipped.
enum { TILE_SHIFT = 6, TILE_SIDE = 1 << TILE_SHIFT };

// Where in the pixel and on the lens one pass takes its samples.
typedef struct {
    int grid;               // a pixel has grid x grid samples: 1 or 2
    float shift_x, shift_y; // pixels
    float lens_x, lens_y;   // within the unit disc
} SampleOffset;

typedef enum {
    RASTER_COLOR,
    // The others give the nearest thing that is at least a quarter opaque, and never blend.
    RASTER_DEPTH,  // no colours at all
    RASTER_NORMAL, // in camera space, as n / 2 + 1/2, with alpha 1
    RASTER_ID,     // the low 16 bits in red and the high in green, with alpha 1; for FORMAT_RGBA16
} RasterOutput;

// One depth cannot serve both a faint thing and what shows through it, so a lens takes them apart.
typedef enum {
    PART_ALL,
    PART_SOLID, // leaves out the shapes that are under a quarter opaque all over
    PART_FAINT, // only those, with their depths; the solid ones still hide them
} RasterPart;

typedef struct {
    const DrawList *list;
    const Camera *camera; // the list's own, or a light's
    Size size;
    float pixel_scale; // output pixels to one scene pixel
    int samples;       // that a pixel gets from all passes together
    SampleOffset offset;

    RasterOutput output;
    RasterPart part;
    FbColor background;  // premultiplied
    PixelFormat format;  // of the target
    bool ends_in_8_bits; // however many the target has, so gradients are dithered
    bool wants_depth;
    bool resolves_as_light; // edges are averaged in linear light, to match a blur that will follow

    // The GL texture of a target: premultiplied, top row first, with mipmaps if they are wanted.
    unsigned (*target_texture)(void *context, uint32_t target, bool wants_mipmaps);
    void *context;
} RasterPass;

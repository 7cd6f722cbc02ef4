// Depth of field from one sharp picture and its depths.
//
// The picture is sliced into layers by how far out of focus each pixel is; a pixel between two
// layers is shared by both. Each layer is blurred by its own disc, in linear light, and laid over
// those behind it. Dividing by the blurred coverage of all that is at or behind a layer fills in
// what nearer things hid (Ikoma and others, 2021). So sharp things get no halo, near blur spreads
// over what is behind, and the cost depends on neither the number of objects nor the width of the
// blur.
#pragma once

#include "raster/raster.h"

// The radius of blur in pixels is `at_infinity - slope * stored depth`: negative in front of the
// focus.
typedef struct {
    float at_infinity, slope;
    float nearest; // the near plane's view depth
    float limit;   // wider blur is drawn at this radius
} Defocus;

Defocus lens_defocus(const Camera *camera, const Projection *projection);
// Some rows of a frame, as a pinhole sees them.
typedef struct {
    Defocus defocus;
    int top;            // a multiple of TILE_SIDE
    Image color;        // premultiplied
    const float *depth; // by pixel, as projection_matrix() has it
    bool has_alpha;
} Sharp;

// Blur reaches into a band from far outside it. Those rows are asked for a few at a time and let
// go.
typedef struct {
    Defocus defocus;
    Rasterizer *rasterizer; // of the frame
    bool has_alpha;
    // Rows that are `kept` hold until the blur is done, and others until the next call.
    Sharp (*expose)(void *context, int top, int bottom, bool kept);
    void *context;
} Pinhole;

// Fills `rows`, which start at the frame's row `top`, a multiple of TILE_SIDE.
void lens_blur(const Pinhole *pinhole, int top, Image *rows);

// Depth of field from one sharp picture and its depths.
//
// The picture is sliced into layers by how far out of focus each pixel is; a pixel between two
// layers is shared by both. Each layer is blurred by its own disc, in linear light, and laid over
// those behind it. Dividing by the blurred coverage of all that is at or behind a layer fills in
// what nearer things hid (Ikoma and others, 2021). So sharp things get no halo, near blur spreads
// over what is behind, and the cost depends on neither the number of objects nor, much, the width
// of the blur.
#pragma once

#include "render/plate.h"

// The radius of blur in pixels is `at_infinity - slope * stored depth`: negative in front of the
// focus.
typedef struct {
    float at_infinity, slope;
    float nearest; // the near plane's view depth
    float limit;   // wider blur is drawn at this radius
} Defocus;

Defocus lens_defocus(const Camera *camera, const Projection *projection);
// How many rows away a pixel can be and still matter, if nothing is nearer than `distance`.
int lens_reach(Defocus defocus, float distance);
// Fills `rows`, which start at the frame's row `top`.
void lens_blur(Defocus defocus, const Plate *plate, bool has_alpha, int top, Image *rows);

// From curves to straight steps.
#pragma once

#include "mesh/contours.h"
#include "mesh/path.h"

typedef struct {
    float scale; // the path is scaled, and then moved
    FbPoint offset;
    bool flips_y;
    float tolerance; // how far a step may stray from its curve, after scaling
    // Adds short steps where curves end, so that caps and joins are square to them.
    bool is_stroked;
} Flattening;

// Appends to `contours`.
void path_flatten(const Path *path, const Flattening *how, Contours *contours);
// How often the contours go round a point, counting the two ways against each other.
int contours_winding(const Contours *contours, FbPoint point);

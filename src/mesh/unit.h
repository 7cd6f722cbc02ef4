// Shapes of unit size, which a matrix stretches into place. The round ones come in several degrees
// of detail, so that each can have what its size on the screen calls for.
#pragma once

#include "mesh/mesh.h"

// The square and the box have sides of 1; the others a radius of 1, and a height of 1.
typedef enum {
    UNIT_SQUARE,
    UNIT_DISC,
    UNIT_BOX,
    UNIT_SPHERE,
    UNIT_CYLINDER,
    UNIT_CONE,
    UNIT_SHAPES
} UnitShape;

enum { UNIT_DETAILS = 20, UNIT_USUAL_DETAIL = 6 };

// Around a circle: 6, 8, 12, 16, 24, 32, 48 and so on.
static inline int unit_segments(int detail)
{
    return (detail % 2 ? 8 : 6) << detail / 2;
}

// The least detail at which a circle strays from the true one by no more than `tolerance`.
int unit_detail(float radius, float tolerance);
// How far out a polygon's corners must lie for it to have the area of a circle of radius 1.
float unit_polygon_radius(int segments);

Mesh unit_mesh(UnitShape shape, int detail);
// A point of the unit disc's rim.
Vertex unit_rim_vertex(float angle);

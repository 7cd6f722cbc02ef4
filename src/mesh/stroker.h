// Widens a flat polyline into a stroke, with its joins and caps.
#pragma once

#include "flipbook.h"
#include "mesh/contours.h"

typedef struct {
    float half_width;
    FbJoin join;
    FbCap cap;
    float miter_limit; // the longest miter, in stroke widths
    float tolerance;   // by which the outline may stray from the true one
} StrokeStyle;

// As a miter limit, for a stroke too thin to show joins. A sharp turn then has two sections, and
// nothing is to be drawn between them.
enum { NO_JOINS = 0 };

// A cut across the stroke, from one side to the other. The quads between neighbouring sections make
// up the stroke; so does the outline that runs out along one side and back along the other.
typedef struct {
    struct {
        float x, y;
    } side[2];
    uint32_t point; // of the polyline
} StrokeSection;

typedef ARRAY(StrokeSection) StrokeSections;

// Replaces `sections`. No two neighbouring points may be the same. One alone makes a dot.
void stroker_sections(const StrokeStyle *style, const ContourPoint *points, size_t count,
                      bool is_closed, StrokeSections *sections);
// Adds a contour to `outline`, to be filled by the nonzero rule.
void stroker_add_outline(const StrokeSections *sections, Contours *outline);
// Both steps, for each contour.
void stroker_outline(const StrokeStyle *style, const Contours *contours, Contours *outline);

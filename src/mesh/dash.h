// Cuts a line of straight steps into dashes.
#pragma once

#include "base/array.h"
#include "flipbook.h"

enum { MAX_DASH_LENGTHS = 32, MAX_DASHES = 1 << 22 };

typedef struct DashPattern {
    int count; // even; 0 for no dashes
    float offset;
    float lengths[2 * MAX_DASH_LENGTHS]; // dash, gap, dash, ...; their sum is above 0
} DashPattern;

// A point of the line, where lengths are measured: at (x, y, z) / w.
typedef struct {
    double x, y, z, w;
} DashedPoint;

typedef struct {
    const DashedPoint *points;
    size_t count;
    bool is_closed;
    // If this is above 0, what has a smaller w, or lies farther than `reach` from the origin along
    // either axis, cannot be seen and gets no dashes.
    double least_w, reach;
} DashedLine;

// A point of a dash: so far along the step that leaves one of the line's points.
typedef struct {
    uint32_t step;
    float along; // 0 or 1 at the line's own points
    bool starts_dash;
} DashStop;

// Starts as all zeros.
typedef struct {
    ARRAY(DashStop) stops;
    bool is_unbroken; // a closed line within a single dash; then there are no stops
} Dashes;

// Replaces `dashes`. Fails if there would be more than MAX_DASHES.
bool dash_line(const DashedLine *line, const DashPattern *pattern, Dashes *dashes);

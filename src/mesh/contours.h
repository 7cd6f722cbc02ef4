// Flat outlines made of straight steps: what a path becomes once its curves are flattened.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
    float x, y;
    uint32_t is_smooth; // within a curve, so a stroke turns round it whatever its join
} ContourPoint;

// A fill closes every contour; `is_closed` is for strokes.
typedef struct {
    uint32_t first, count;
    uint32_t is_closed;
} Contour;

// Starts as all zeros.
typedef struct {
    ARRAY(ContourPoint) points;
    ARRAY(Contour) contours;
} Contours;

static inline void contours_begin(Contours *contours)
{
    array_push(&contours->contours, (Contour){ (uint32_t)contours->points.count, 0, false });
}

static inline void contours_add(Contours *contours, float x, float y, bool is_smooth)
{
    array_push(&contours->points, (ContourPoint){ x, y, is_smooth });
    array_last(&contours->contours)->count++;
}

static inline void contours_close(Contours *contours)
{
    array_last(&contours->contours)->is_closed = true;
}

static inline void contours_clear(Contours *contours)
{
    contours->points.count = contours->contours.count = 0;
}

static inline void contours_free(Contours *contours)
{
    array_free(&contours->points);
    array_free(&contours->contours);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contours, contours_free)

// How two pictures of one size differ, and whether that is within a tolerance.
//
// A pixel's difference is the largest of its channels', in levels of 255. Alpha counts in full.
// Colour counts in full down to half transparency and then less, to nothing where both pixels are
// clear.
#pragma once

#include "image/image.h"

#include <stdbool.h>

// Four samples a pixel, with straight alpha: bytes, or 16-bit words if it is deep.
typedef struct {
    const void *expected, *actual;
    Size size;
    bool is_deep;
} Pair;

// A pixel that differs by more than `levels` is a stray. Rounding on another processor moves a few
// scattered samples at edges, each by a lot; a real change moves neighbours. docs/testing.md has
// the measurements behind the defaults.
typedef struct {
    double levels;
    int strays;  // how many there may be; STRAYS_BY_SIZE for the default
    int cluster; // how many of them may touch, corners included
} Tolerance;

enum { STRAYS_BY_SIZE = -1 };

#define TOLERANCE_DEFAULT                                                                          \
    {                                                                                              \
        2, STRAYS_BY_SIZE, 8                                                                       \
    }
#define TOLERANCE_EXACT                                                                            \
    {                                                                                              \
        0, 0, 0                                                                                    \
    }

typedef struct {
    int64_t differing; // pixels, by any amount
    int64_t strays, largest_cluster;
    double worst; // levels
    int worst_x, worst_y;
    double psnr; // dB, of the colour as seen over black, and of alpha if either has any; may be
                 // infinite
} Difference;

static inline bool tolerance_equal(Tolerance a, Tolerance b)
{
    return a.levels == b.levels && a.strays == b.strays && a.cluster == b.cluster;
}

Difference diff_measure(Pair pair, double levels);
int64_t tolerance_strays(Tolerance tolerance, Size size);
bool tolerance_allows(Tolerance tolerance, const Difference *difference, Size size);

// The expected picture in dim grey, with differences in colour: blue within `levels`, and from
// yellow to red beyond.
void diff_heat_map(Pair pair, double levels, Image *map);

// How two pictures of one size differ.
//
// A pixel's difference is the largest of its channels', in levels of 255. Alpha counts in full.
// Colour counts in full down to half transparency and then less, to nothing where both pixels are
// clear.
#pragma once

#include "image/clusters.h"
#include "image/samples.h"

// Samples of one size and depth.
typedef struct {
    const void *expected, *actual;
    Size size;
    bool is_deep;
    const uint8_t *ignored; // not zero for each pixel that is left out; may be nullptr
} Pair;

// A pixel that differs by more than some number of levels is a stray.
typedef struct {
    int64_t differing; // pixels, by any amount
    int64_t strays, largest_cluster;
    double worst; // levels
    int worst_x, worst_y;
    double psnr; // dB, of the colour as seen over black, and of alpha if either has any; may be
                 // infinite
    // The rest is of the pixels that are not strays, in the channel that is worst for each.
    double bias; // levels: their mean change, in the block of about 32x32 where that is largest
    int bias_x, bias_y; // that block's middle
    double net;         // levels: the size of the sum of all their changes
    double spread;      // what that sum's standard deviation would be, were each sign a coin's
} Difference;

// What each channel's difference counts for. The colour of a faint pixel is known only roughly,
// once it has been premultiplied and back.
static inline Levels diff_weights(float alpha)
{
    float weight = MIN(alpha / 127.5f, 1);
    return (Levels){ weight, weight, weight, 1 };
}

// `strays` starts empty, and gets each one with its difference for a weight.
Difference diff_measure(Pair pair, double levels, Clusters *strays);

// The expected picture in dim grey, with differences in colour: blue within `levels`, and from
// yellow to red beyond. What is left out is striped.
void diff_heat_map(Pair pair, double levels, Image *map);

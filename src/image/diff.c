#include "image/diff.h"

#include <math.h>

// The last block each way takes in what is left over, so that none is a sliver.
enum { BLOCK = 32 };

typedef struct {
    Pair pair;
    float limit; // what a stray differs by more than
    Difference result;
    Clusters *strays;
    double error;
    Levels *blocks; // the sum of the changes in each block of this row of blocks
    double sums[4], squares[4];
} Measurement;

static inline Levels change(Levels a, Levels b)
{
    return (b - a) * diff_weights(MAX(a[3], b[3]));
}

static inline Levels squared_errors(Levels a, Levels b)
{
    Levels gap = (a * a[3] - b * b[3]) / 255;
    gap[3] = a[3] - b[3];
    return gap * gap;
}

static float stray_limit(double levels)
{
    return (float)(levels * (1 + 1e-4)); // 16-bit levels are rounded as floats
}

static int block_count(int side)
{
    return MAX(side / BLOCK, 1);
}

static int block_end(int index, int side)
{
    return index + 1 == block_count(side) ? side : (index + 1) * BLOCK;
}

static bool has_alpha(Pair pair)
{
    for (size_t i = 0; i < size_area(pair.size); i++) {
        if (levels_at(pair.expected, pair.is_deep, i)[3] +
                levels_at(pair.actual, pair.is_deep, i)[3] <
            510)
            return true;
    }
    return false;
}

static bool same_bytes(Pair pair, size_t first_pixel, int count)
{
    size_t pixel_size = samples_pixel_bytes(pair.is_deep), start = first_pixel * pixel_size;
    return memcmp((const char *)pair.expected + start, (const char *)pair.actual + start,
                  (size_t)count * pixel_size) == 0;
}

// One row of one block.
static void measure_span(Measurement *measurement, int block, int y)
{
    Pair pair = measurement->pair;
    Difference *result = &measurement->result;
    size_t row = (size_t)y * (size_t)pair.size.width;
    int left = block * BLOCK, right = block_end(block, pair.size.width);
    if (same_bytes(pair, row + (size_t)left, right - left))
        return;
    Levels errors = {}, sums = {}, squares = {};
    for (int x = left; x < right; x++) {
        if (pair.ignored && pair.ignored[row + (size_t)x])
            continue;
        Levels a = levels_at(pair.expected, pair.is_deep, row + (size_t)x);
        Levels b = levels_at(pair.actual, pair.is_deep, row + (size_t)x);
        Levels changes = change(a, b);
        float gap = levels_largest(changes);
        result->differing += gap > 0;
        errors += squared_errors(a, b);
        if (gap > result->worst) {
            result->worst = gap;
            result->worst_x = x;
            result->worst_y = y;
        }
        if (gap > measurement->limit) {
            result->strays++;
            clusters_add(measurement->strays, x, y, gap);
        } else {
            sums += changes;
            squares += changes * changes;
        }
    }
    measurement->blocks[block] += sums;
    for (int channel = 0; channel < 4; channel++) {
        measurement->error += errors[channel];
        measurement->sums[channel] += sums[channel];
        measurement->squares[channel] += squares[channel];
    }
}

static void measure_blocks(Measurement *measurement, int top, int bottom)
{
    Difference *result = &measurement->result;
    int width = measurement->pair.size.width;
    for (int y = top; y < bottom; y++) {
        if (!same_bytes(measurement->pair, (size_t)y * (size_t)width, width)) {
            for (int block = 0; block < block_count(width); block++)
                measure_span(measurement, block, y);
        }
        clusters_end_row(measurement->strays);
    }
    for (int block = 0; block < block_count(width); block++) {
        int left = block * BLOCK, right = block_end(block, width);
        double bias =
            levels_largest(measurement->blocks[block]) / (double)((right - left) * (bottom - top));
        measurement->blocks[block] = (Levels){};
        if (bias > result->bias) {
            result->bias = bias;
            result->bias_x = (left + right) / 2;
            result->bias_y = (top + bottom) / 2;
        }
    }
}

Difference diff_measure(Pair pair, double levels, Clusters *strays)
{
    g_autofree Levels *blocks = g_new0(Levels, block_count(pair.size.width));
    Measurement measurement = { pair, stray_limit(levels), .result.psnr = INFINITY,
                                .strays = strays, .blocks = blocks };
    for (int block = 0; block < block_count(pair.size.height); block++)
        measure_blocks(&measurement, block * BLOCK, block_end(block, pair.size.height));

    Difference result = measurement.result;
    array_each (run, &strays->runs)
        result.largest_cluster = MAX(result.largest_cluster, run->size);
    for (int channel = 0; channel < 4; channel++) {
        if (fabs(measurement.sums[channel]) > result.net) {
            result.net = fabs(measurement.sums[channel]);
            result.spread = sqrt(measurement.squares[channel]);
        }
    }
    if (measurement.error > 0)
        result.psnr = 10 * log10(255.0 * 255 * (3 + has_alpha(pair)) *
                                 (double)size_area(pair.size) / measurement.error);
    return result;
}

void diff_heat_map(Pair pair, double levels, Image *map)
{
    enum { STRIPE = 4 };
    image_resize(map, pair.size.width, pair.size.height);
    for (size_t i = 0; i < image_area(map); i++) {
        Levels a = levels_at(pair.expected, pair.is_deep, i);
        float gap = levels_largest(change(a, levels_at(pair.actual, pair.is_deep, i)));
        unsigned grey = (unsigned)((a[0] + 2 * a[1] + a[2]) * a[3] / (16 * 255));
        if (pair.ignored && pair.ignored[i]) {
            size_t diagonal = i % (size_t)map->width + i / (size_t)map->width;
            map->pixels[i] = pixel_make(grey, grey + (diagonal / STRIPE % 2 ? 24 : 56), grey, 255);
        } else if (gap == 0) {
            map->pixels[i] = pixel_make(grey, grey, grey, 255);
        } else if (gap <= stray_limit(levels)) {
            map->pixels[i] = pixel_make(40, 90, 200, 255);
        } else {
            map->pixels[i] = pixel_make(255, level_from_unit(1 - sqrtf(gap / 128)), 32, 255);
        }
    }
}

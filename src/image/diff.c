#include "image/diff.h"

#include "base/array.h"

#include <math.h>

typedef float Levels __attribute__((vector_size(16)));

static inline Levels levels_at(const void *samples, bool is_deep, size_t pixel)
{
    if (!is_deep) {
        const uint8_t *at = (const uint8_t *)samples + 4 * pixel;
        return (Levels){ at[0], at[1], at[2], at[3] };
    }
    const uint16_t *at = (const uint16_t *)samples + 4 * pixel;
    return (Levels){ at[0], at[1], at[2], at[3] } / 257;
}

// The colour of a faint pixel is known only roughly, once it has been premultiplied and back.
static inline float distance(Levels a, Levels b)
{
    Levels gap = a - b;
    float color = MAX(MAX(fabsf(gap[0]), fabsf(gap[1])), fabsf(gap[2]));
    float weight = MIN(MAX(a[3], b[3]) / 127.5f, 1);
    return MAX(color * weight, fabsf(gap[3]));
}

static inline float squared_error(Levels a, Levels b)
{
    Levels gap = (a * a[3] - b * b[3]) / 255;
    gap[3] = a[3] - b[3];
    gap *= gap;
    return gap[0] + gap[1] + gap[2] + gap[3];
}

// Strays side by side in one row. Those that touch are joined into a cluster, by union-find.
typedef struct {
    int left, right; // inclusive
    size_t parent;
    int64_t size; // of the cluster, at its root
} Streak;

typedef struct {
    ARRAY(Streak) streaks;
    size_t above, row_start; // the first streak that may still touch this row, and this row's first
    int64_t largest;
} Clusters;

static size_t root_of(Streak *streaks, size_t index)
{
    while (streaks[index].parent != index)
        index = streaks[index].parent = streaks[streaks[index].parent].parent;
    return index;
}

static void add_stray(Clusters *clusters, int x)
{
    if (clusters->streaks.count > clusters->row_start &&
        array_last(&clusters->streaks)->right == x - 1)
        array_last(&clusters->streaks)->right = x;
    else
        array_push(&clusters->streaks, (Streak){ x, x, clusters->streaks.count, 0 });
}

static void end_row(Clusters *clusters)
{
    Streak *streaks = clusters->streaks.items;
    for (size_t i = clusters->row_start; i < clusters->streaks.count; i++) {
        streaks[i].size = streaks[i].right - streaks[i].left + 1;
        while (clusters->above < clusters->row_start &&
               streaks[clusters->above].right < streaks[i].left - 1)
            clusters->above++;
        for (size_t j = clusters->above;
             j < clusters->row_start && streaks[j].left <= streaks[i].right + 1; j++) {
            size_t other = root_of(streaks, j);
            if (other != i) {
                streaks[other].parent = i;
                streaks[i].size += streaks[other].size;
            }
        }
        clusters->largest = MAX(clusters->largest, streaks[i].size);
    }
    clusters->above = clusters->row_start;
    clusters->row_start = clusters->streaks.count;
}

static bool has_alpha(Pair pair)
{
    for (size_t i = 0; i < (size_t)pair.size.width * (size_t)pair.size.height; i++) {
        if (levels_at(pair.expected, pair.is_deep, i)[3] +
                levels_at(pair.actual, pair.is_deep, i)[3] <
            510)
            return true;
    }
    return false;
}

static bool same_bytes(Pair pair, size_t first_pixel, size_t count)
{
    size_t pixel_size = pair.is_deep ? 8 : 4, start = first_pixel * pixel_size;
    return memcmp((const char *)pair.expected + start, (const char *)pair.actual + start,
                  count * pixel_size) == 0;
}

Difference diff_measure(Pair pair, double levels)
{
    enum { STRETCH = 64 };
    Difference result = { .psnr = INFINITY };
    Clusters clusters = { 0 };
    double error = 0;
    for (int y = 0; y < pair.size.height; y++) {
        size_t row = (size_t)y * (size_t)pair.size.width;
        for (int x = 0; x < pair.size.width; x++) {
            if (x % STRETCH == 0 &&
                same_bytes(pair, row + (size_t)x, (size_t)MIN(STRETCH, pair.size.width - x))) {
                x += STRETCH - 1;
                continue;
            }
            Levels a = levels_at(pair.expected, pair.is_deep, row + (size_t)x);
            Levels b = levels_at(pair.actual, pair.is_deep, row + (size_t)x);
            float gap = distance(a, b);
            result.differing += gap > 0;
            error += squared_error(a, b);
            if (gap > result.worst) {
                result.worst = gap;
                result.worst_x = x;
                result.worst_y = y;
            }
            if (gap > levels * (1 + 1e-4)) { // 16-bit levels are rounded as floats
                result.strays++;
                add_stray(&clusters, x);
            }
        }
        end_row(&clusters);
    }
    result.largest_cluster = clusters.largest;
    array_free(&clusters.streaks);
    if (error > 0)
        result.psnr = 10 * log10(255.0 * 255 * (3 + has_alpha(pair)) * pair.size.width *
                                 pair.size.height / error);
    return result;
}

// Edges, and so the strays along them, grow with a picture's side rather than with its area.
int64_t tolerance_strays(Tolerance tolerance, Size size)
{
    if (tolerance.strays != STRAYS_BY_SIZE)
        return tolerance.strays;
    return (int64_t)(sqrt((double)size.width * size.height) / 8);
}

bool tolerance_allows(Tolerance tolerance, const Difference *difference, Size size)
{
    return difference->strays <= tolerance_strays(tolerance, size) &&
           difference->largest_cluster <= tolerance.cluster;
}

void diff_heat_map(Pair pair, double levels, Image *map)
{
    image_resize(map, pair.size.width, pair.size.height);
    for (size_t i = 0; i < image_area(map); i++) {
        Levels a = levels_at(pair.expected, pair.is_deep, i);
        float gap = distance(a, levels_at(pair.actual, pair.is_deep, i));
        unsigned grey = (unsigned)((a[0] + 2 * a[1] + a[2]) * a[3] / (16 * 255));
        if (gap == 0)
            map->pixels[i] = pixel_make(grey, grey, grey, 255);
        else if (gap <= levels)
            map->pixels[i] = pixel_make(40, 90, 200, 255);
        else
            map->pixels[i] = pixel_make(255, level_from_unit(1 - sqrtf(gap / 128)), 32, 255);
    }
}

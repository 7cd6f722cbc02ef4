// Joins marked pixels that touch, corners included, into clusters. They arrive in reading order.
#pragma once

#include "base/array.h"

#include <stdint.h>

// Marked pixels side by side in one row. Runs that touch are joined by union-find.
typedef struct {
    int y, left, right; // inclusive
    // These three are the whole cluster's at its root.
    float worst, total; // of the pixels' weights
    uint32_t size;
    uint32_t parent; // a root's is itself
} PixelRun;

// Starts as all zeros.
typedef struct {
    ARRAY(PixelRun) runs;
    size_t above, row_start; // the first run that may still touch this row, and this row's first
} Clusters;

static inline void clusters_add(Clusters *clusters, int x, int y, float weight)
{
    size_t count = clusters->runs.count;
    if (count == clusters->row_start || array_last(&clusters->runs)->right != x - 1)
        array_push(&clusters->runs, (PixelRun){ y, x, .parent = (uint32_t)count });
    PixelRun *run = array_last(&clusters->runs);
    run->right = x;
    run->worst = MAX(run->worst, weight);
    run->total += weight;
    run->size++;
}

// After every row, marked or not.
void clusters_end_row(Clusters *clusters);

static inline bool clusters_is_root(const Clusters *clusters, const PixelRun *run)
{
    return run == &clusters->runs.items[run->parent];
}

static inline void clusters_free(Clusters *clusters)
{
    array_free(&clusters->runs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clusters, clusters_free)

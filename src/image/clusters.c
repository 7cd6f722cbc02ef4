#include "image/clusters.h"

static uint32_t root_of(PixelRun *runs, uint32_t index)
{
    while (runs[index].parent != index)
        index = runs[index].parent = runs[runs[index].parent].parent;
    return index;
}

void clusters_end_row(Clusters *clusters)
{
    PixelRun *runs = clusters->runs.items;
    for (size_t i = clusters->row_start; i < clusters->runs.count; i++) {
        while (clusters->above < clusters->row_start &&
               runs[clusters->above].right < runs[i].left - 1)
            clusters->above++;
        for (size_t j = clusters->above;
             j < clusters->row_start && runs[j].left <= runs[i].right + 1; j++) {
            PixelRun *other = &runs[root_of(runs, (uint32_t)j)];
            if (other == &runs[i])
                continue;
            other->parent = (uint32_t)i;
            runs[i].size += other->size;
            runs[i].total += other->total;
            runs[i].worst = MAX(runs[i].worst, other->worst);
        }
    }
    clusters->above = clusters->row_start;
    clusters->row_start = clusters->runs.count;
}

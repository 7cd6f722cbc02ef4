// Lays one of a deferred tile's layers over what lies behind it. Colours are FORMAT_RGBA16, four to
// a pixel, and all zeros where a fragment was discarded.
#pragma once

#include "raster/visibility.h"

// A cut-out's edge needs all the samples. Copies the ids of the pixels that may hold one to
// `edge_ids`, clears their colours, and tells whether there are any.
bool overlay_take_cut_edges(const TileJob *job, const SampleLayout *layout, uint64_t *colors,
                            const uint32_t *ids, uint32_t *edge_ids);
// Tests, blends and writes each sample as GL would.
void overlay_blend(Visibility *visibility, const TileJob *job, const VisibleLayer *layer,
                   const uint64_t *colors, uint64_t *samples);

#include "lens/layers.h"

static bool needs_infill(Layers present, int layer)
{
    return layer_has_infill(layer) && present & infill_owners(layer) &&
           present & layers_from(infill_start(layer)) & ~layers_from(infill_end(layer));
}

int list_slices(Layers present, LayerGroup group, Slice slices[MAX_SLICES])
{
    int widest = group == WIDE_LAYERS ? LAST_LAYER : LAST_NARROW_LAYER;
    int narrowest = group == WIDE_LAYERS ? LAST_NARROW_LAYER + 1 : 0;
    int count = 0;
    for (int layer = widest; layer >= narrowest; layer--) {
        if (present & layer_bit(layer))
            slices[count++] = (Slice){ layer, false };
        if (layer > 0 && present & layer_bit(-layer))
            slices[count++] = (Slice){ -layer, false };
        if (needs_infill(present, -layer))
            slices[count++] = (Slice){ -layer, true };
    }
    return count;
}

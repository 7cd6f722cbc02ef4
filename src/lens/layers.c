#include "lens/layers.h"

static bool calls_for_guess(Layers present, int layer)
{
    return layer_guesses(layer) && present & guess_owners(layer) &&
           present & layers_from(guess_start(layer)) & ~layers_from(guess_end(layer));
}

int list_cuts(Layers present, Breadth breadth, Cut cuts[MOST_CUTS])
{
    int widest = breadth == WIDE_LAYERS ? LAST_LAYER : LAST_NARROW_LAYER;
    int narrowest = breadth == WIDE_LAYERS ? LAST_NARROW_LAYER + 1 : 0;
    int count = 0;
    for (int layer = widest; layer >= narrowest; layer--) {
        if (present & layer_bit(layer))
            cuts[count++] = (Cut){ layer, false };
        if (layer > 0 && present & layer_bit(-layer))
            cuts[count++] = (Cut){ -layer, false };
        if (calls_for_guess(present, -layer))
            cuts[count++] = (Cut){ -layer, true };
    }
    return count;
}

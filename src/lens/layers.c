#include "lens/layers.h"

int list_cuts(Layers present, int widest, int narrowest, Cut cuts[MOST_CUTS])
{
    int count = 0;
    for (int layer = widest; layer >= narrowest; layer--) {
        if (present & layer_bit(layer))
            cuts[count++] = (Cut){ layer, false };
        if (layer > 0 && present & layer_bit(-layer))
            cuts[count++] = (Cut){ -layer, false };
        bool is_wanted = present & guess_owners(-layer) && present &
                                                               layers_from(guess_start(-layer)) &
                                                               ~layers_from(guess_end(-layer));
        if (layer_guesses(-layer) && is_wanted)
            cuts[count++] = (Cut){ -layer, true };
    }
    return count;
}

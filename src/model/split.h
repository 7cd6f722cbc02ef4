// Cuts huge primitives into compact pieces. Each then fits the processor's cache, and is passed
// over where only other rows of the frame are drawn.
#pragma once

#include "model/model.h"

void model_split_primitives(Model *model);

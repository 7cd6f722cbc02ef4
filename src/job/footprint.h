// How much memory a worker needs for Mesa and the scene's geometry.
#pragma once

#include "render/plan.h"
#include "render/prepared.h"

// Where memory might run short, a worker draws a little of frame 0, and is measured. Where no scene
// of this size could fill it, that is spared, and the answer is that for a small one.
uint64_t footprint_of_scene(PreparedRecipe *prepared, const Plan *plan);

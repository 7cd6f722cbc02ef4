// Catches a `draw` that remembers, whose frames would depend on how the work is shared. Every frame
// is checked, whatever its number or its worker. A `draw` that changed nothing has passed; any
// other draws another moment and then this one again, and must record the same.
#pragma once

#include "canvas/random.h"
#include "scene/scene.h"

typedef struct {
    const Scene *scene;
    const FbRandom *random; // which the scene may have kept hold of
    void (*record)(void *context, int frame, double fraction); // runs `draw`
    uint64_t (*hash)(void *context);                           // of what it recorded
    void *context;

    bool has_started;
    uint64_t first_hash; // of frame 0
} PurityCheck;

// Leaves the moment recorded, or ends the render. The first call must be for the start of frame 0.
void purity_record(PurityCheck *check, int frame, double fraction);

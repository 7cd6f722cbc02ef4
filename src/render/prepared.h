// A recipe made ready: its scene loaded and set up, its defaults filled in, its identity known.
// This is done once, before the workers are forked, and they all start from it.
#pragma once

#include "render/metadata.h"
#include "scene/player.h"

typedef struct {
    Recipe recipe; // its paths are good from the current folder
    Scene scene;
    Clock clock;
    Player player;
    Metadata metadata; // its recipe has no absolute paths
} PreparedRecipe;

// Loads the scene and sets its parameters. Paths in `wanted` are taken from `folder`, or nullptr.
bool prepared_load(PreparedRecipe *prepared, const Recipe *wanted, const char *folder);
// Runs the scene's setup. Between the two, the recipe's seed, size, rate and samples may be
// changed.
bool prepared_set_up(PreparedRecipe *prepared);
// The frames in one loop at the recipe's rate; 0 if there is no loop.
int prepared_loop_frames(const PreparedRecipe *prepared);

// Has errors from the scene name this frame, and the command that shows them again.
void prepared_guard_frame(const PreparedRecipe *prepared, int frame);
// Adds the same to the recorded error, and returns false.
bool fail_at_frame(const PreparedRecipe *prepared, int frame);

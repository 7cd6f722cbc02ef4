// Calls a scene's setup, step and draw, so that a frame depends on its number alone.
#pragma once

#include "canvas/layers.h"
#include "canvas/random.h"
#include "scene/purity.h"
#include "scene/scene.h"

typedef struct {
    double seconds_per_frame;
    int loop_frames; // 0 if there is no loop
} Clock;

// `fraction` is how far on from the frame, in frames.
FbTime clock_time(Clock clock, int frame, double fraction);

typedef struct {
    const Scene *scene;
    Clock clock;
    Viewpoint viewpoint;
    FrameSettings settings; // set before it starts
    FbRandom random;
    int steps_taken;
    FbCanvas canvas;
    LayerStack layers;
    Frame frame;      // the last recorded; empty for a shader scene
    bool holds_start; // that is still the one that player_start() recorded
    PurityCheck purity;
} Player;

// Runs setup, and draws frame 0 to learn whether the scene leaves trails and keeps to the rules.
void player_start(Player *player, const Scene *scene, uint64_t seed, Clock clock,
                  Viewpoint viewpoint);
// For a simulation, frames must not go backward. Fills in the player's frame, and gives its main
// list.
const DrawList *player_draw(Player *player, int frame, double fraction);
// The same, and ends the render if `draw` remembers. Each frame is drawn this way once.
const DrawList *player_draw_checked(Player *player, int frame, double fraction);

// The seeded generator, hash and noise. Users' reference images depend on these exact streams:
// they must never change.
#pragma once

#include "flipbook.h"

struct FbRandom {
    uint64_t state;
};

// Also sets the seed that fb_hash and fb_noise follow.
FbRandom random_start(uint64_t seed);

// The shadow on a floor, from two maps of how high things are above it. It is sharp where they
// touch the floor and spreads as they rise, as under a softbox.
#pragma once

enum {
    SOFT_SHADOW_SIDE = 256,
    SOFT_SHADOW_REACH = 40, // texels, beyond which nothing is darkened
};

// Both maps are twice as wide and as high as the result. They give, in the result's texels, the
// height of the lowest thing straight above the floor, and of the first on the way to the light.
// That is INFINITY where there is none. `toward_light` may be nullptr.
// The result runs from 0 to 1, and fades away toward a circle's rim.
void soft_shadow(const float *above, const float *toward_light, float darkness, float *result);

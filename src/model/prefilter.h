// Blurs the light from all around once for each of several roughnesses, so that a surface needs
// only to look it up (the split sum of Karis, "Real Shading in Unreal Engine 4").
#pragma once

#include "flipbook.h"
#include "image/radiance.h"

// A panorama is equirectangular. Its top is +y and its middle +x, and it runs on toward +z.
// `u` and `v` go from 0 to 1, from its top left.
FbVec3 panorama_direction(float u, float v);

// Gives an atlas of octahedral maps, each with a border of one texel, for roughnesses 0, 0.2 ... 1.
// The last is also the light on a matt surface. The first is `mirror_side` wide and lies on the
// left, and the others lie below one another. shaders/environment.glsl reads it.
LightImage environment_prefilter(const LightImage *panorama, int mirror_side);

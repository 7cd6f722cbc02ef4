// Checks of a scene's arguments. Each ends the render, in the name of `caller`, if it fails.
#pragma once

#include "base/error.h"
#include "flipbook.h"

// A sum is finite only if all its terms are, so one test serves for several numbers.
static inline void require_finite(float sum, const char *caller)
{
    if (!isfinite(sum))
        die("%s was given a number that is infinite or not a number", caller);
}

static inline void require_finite_vector(FbVec3 v, const char *caller)
{
    require_finite(v.x + v.y + v.z, caller);
}

static inline void require_finite_color(FbColor color, const char *caller)
{
    require_finite(color.r + color.g + color.b + color.a, caller);
}

static inline void require_choice(unsigned value, unsigned last, const char *caller)
{
    if (value > last)
        die("%s was given %d, which is none of its choices", caller, (int)value);
}

static inline void require_size(float size, const char *caller)
{
    require_finite(size, caller);
    if (size < 0)
        die("%s was given a size of %g, which is negative", caller, size);
}

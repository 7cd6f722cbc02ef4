#include "render/ground_pass.h"

#include "base/simd.h"
#include "image/soft_shadow.h"

enum { HEIGHT_COUNT = 4 * SOFT_SHADOW_SIDE * SOFT_SHADOW_SIDE };

// The views are orthographic, so a depth is linear. They are two units wide, and one below the
// floor.
VECTORIZED static void find_heights(const float *restrict depths, const Projection *projection,
                                    float *restrict heights)
{
    const float unit = SOFT_SHADOW_SIDE / 2.0f;
    float at_one = (projection->nearest - 1) * unit, at_zero = (projection->farthest - 1) * unit;
    for (size_t i = 0; i < HEIGHT_COUNT; i++)
        heights[i] = depths[i] > 0 ? fb_lerp(at_zero, at_one, depths[i]) : INFINITY;
}

void ground_pass_run(const PassRun *run)
{
    g_autofree float *heights = g_new(float, 2 * (size_t)HEIGHT_COUNT);
    for (size_t i = 0; i < run->pass->input_count; i++) {
        const TargetStore *store =
            targets_store(run->targets, pass_inputs(run->frame, run->pass)[i].target);
        find_heights(store->buffer.pixels, &store->projection, heights + i * HEIGHT_COUNT);
    }
    soft_shadow(heights, run->pass->input_count > 1 ? heights + HEIGHT_COUNT : nullptr,
                run->pass->ground.darkness, run->output->pixels);
}

#include "render/composite_pass.h"

#include "base/simd.h"

VECTORIZED static void lay(float *restrict levels, const uint8_t *source, size_t area, float kept,
                           FbColor wash)
{
    const float added[4] = { wash.r, wash.g, wash.b, wash.a };
    for (size_t i = 0; i < area; i++) {
        float through = 1 - (float)source[4 * i + 3] * (1.0f / 255);
        for (size_t channel = 0; channel < 4; channel++) {
            float under = levels[4 * i + channel] * kept + added[channel];
            float level = (float)source[4 * i + channel] + under * through;
            // Adding a speck keeps a fade out of the denormals, which are very slow.
            levels[4 * i + channel] = (level < 255 ? level : 255) + 1e-20f;
        }
    }
}

void composite_pass_run(const PassRun *run)
{
    Buffer rows = buffer_view(run->output, run->rows);
    lay(rows.pixels, buffer_at(pass_run_input(run, 0), 0, run->rows.top), buffer_area(&rows),
        run->pass->composite.kept, run->pass->composite.wash);
}

#include "render/trails.h"

#include "base/simd.h"

VECTORIZED static void lay(float *restrict levels, const uint8_t *frame, size_t area, float keep,
                           const float *wash)
{
    const float added[4] = { wash[0], wash[1], wash[2], wash[3] };
    for (size_t i = 0; i < area; i++) {
        float through = 1 - (float)frame[4 * i + 3] * (1.0f / 255);
        for (size_t channel = 0; channel < 4; channel++) {
            float under = levels[4 * i + channel] * keep + added[channel];
            float level = (float)frame[4 * i + channel] + under * through;
            // Adding a speck keeps a fade out of the denormals, which are very slow.
            levels[4 * i + channel] = (level < 255 ? level : 255) + 1e-20f;
        }
    }
}

void trails_add(Trails *trails, const Image *frame, FbColor background, bool transparent)
{
    if (trails->frames++ == 0) {
        array_resize(&trails->levels, 4 * image_area(frame));
        memset(trails->levels.items, 0, array_bytes(&trails->levels));
        background.a = 1;
    }
    float fade = fb_clamp(background.a, 0, 1), strength = transparent ? 0 : 255 * fade;
    const float wash[] = { strength * fb_clamp(background.r, 0, 1),
                           strength * fb_clamp(background.g, 0, 1),
                           strength * fb_clamp(background.b, 0, 1), strength };
    lay(trails->levels.items, (const uint8_t *)frame->pixels, image_area(frame), 1 - fade, wash);
}

VECTORIZED static void round_levels(const float *levels, size_t count, uint8_t *restrict bytes)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(int)(levels[i] + 0.5f);
}

void trails_print(const Trails *trails, Image *image)
{
    round_levels(trails->levels.items, trails->levels.count, (uint8_t *)image->pixels);
}

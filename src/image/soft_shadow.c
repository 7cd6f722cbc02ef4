#include "image/soft_shadow.h"

#include "base/simd.h"
#include "flipbook.h"

#include <glib.h>

enum { SIDE = SOFT_SHADOW_SIDE, AREA = SIDE * SIDE, SCALES = 5 };

// The standard deviation, in texels, after blurring at each scale in turn.
static const float WIDTHS[SCALES] = { 1, 2.24f, 4.58f, 9.22f, 18.5f };
// How much the things within two such widths of the floor darken it.
static const float OCCLUSION[SCALES] = { 0.34f, 0.30f, 0.24f, 0.22f, 0.22f };
constexpr float LIGHT_RADIUS = 0.13f; // the blur for each texel of height
constexpr float LIGHT_SHARE = 0.62f;

// Values, between margins of zeros that the widest blur may read.
enum { MARGIN = 2 << (SCALES - 1), STRIDE = SIDE + MARGIN, FIRST = MARGIN * STRIDE };
typedef struct {
    float values[(SIDE + 2 * MARGIN + 1) * STRIDE];
} Plane;

typedef struct {
    Plane scratch, occlusion, cover[SCALES], heights;
    float weighted_heights[AREA], weights[AREA], lit_shadow[AREA];
} Workspace;

INLINE float *row_of(Plane *plane, int y)
{
    return plane->values + FIRST + y * STRIDE;
}

VECTORIZED static void blur_along(Plane *from, Plane *to, int step)
{
    for (int y = 0; y < SIDE; y++) {
        const float *in = row_of(from, y);
        float *out = row_of(to, y);
        INDEPENDENT
        for (int x = 0; x < SIDE; x++)
            out[x] = (in[x - 2 * step] + in[x + 2 * step] + 4 * (in[x - step] + in[x + step]) +
                      6 * in[x]) /
                     16;
    }
}

// The "à trous" filter: five taps, twice as far apart at each scale.
static void blur(Workspace *work, Plane *from, Plane *to, int scale)
{
    blur_along(from, &work->scratch, 1 << scale);
    blur_along(&work->scratch, to, STRIDE << scale);
}

INLINE float nearness(float height, float reach)
{
    float share = 1 - height / reach;
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

// Adds the share of each texel that has something within `reach` of the floor, fading with height.
VECTORIZED static void add_near(const float *heights, float reach, float weight, Plane *plane)
{
    for (int y = 0; y < SIDE; y++) {
        const float *top = heights + 4 * SIDE * y, *bottom = top + 2 * SIDE;
        float *out = row_of(plane, y);
        INDEPENDENT
        for (int x = 0; x < SIDE; x++)
            out[x] += weight / 4 *
                      (nearness(top[2 * x], reach) + nearness(top[2 * x + 1], reach) +
                       nearness(bottom[2 * x], reach) + nearness(bottom[2 * x + 1], reach));
    }
}

// Things that are close above the floor hide the most of the sky from it.
static void find_occlusion(Workspace *work, const float *above)
{
    for (int scale = SCALES - 1; scale >= 0; scale--) {
        add_near(above, 4 * WIDTHS[scale], OCCLUSION[scale], &work->occlusion);
        blur(work, &work->occlusion, &work->occlusion, scale);
    }
}

VECTORIZED static void add_blockers(Workspace *work, int scale)
{
    float weight = 1 / WIDTHS[scale]; // the nearest blockers have the most say
    for (int y = 0; y < SIDE; y++) {
        const float *cover = row_of(&work->cover[scale], y), *heights = row_of(&work->heights, y);
        INDEPENDENT
        for (int x = 0; x < SIDE; x++) {
            work->weights[y * SIDE + x] += weight * cover[x];
            work->weighted_heights[y * SIDE + x] += weight * heights[x];
        }
    }
}

VECTORIZED static void choose_blurs(Workspace *work)
{
    for (int y = 0; y < SIDE; y++) {
        INDEPENDENT
        for (int x = 0; x < SIDE; x++) {
            float weight = work->weights[y * SIDE + x] + 1e-9f;
            float width = LIGHT_RADIUS * work->weighted_heights[y * SIDE + x] / weight;
            float shadow = row_of(work->cover, y)[x];
            for (int scale = 1; scale < SCALES; scale++) {
                float past =
                    1 - nearness(width - WIDTHS[scale - 1], WIDTHS[scale] - WIDTHS[scale - 1]);
                shadow += past * (row_of(work->cover + scale, y)[x] - shadow);
            }
            work->lit_shadow[y * SIDE + x] = shadow;
        }
    }
}

// As percentage-closer soft shadows: the mean height of the blockers nearby chooses the blur.
static void find_shadow(Workspace *work, const float *toward_light)
{
    const float highest = 4 * SIDE;
    add_near(toward_light, FLT_MAX, 1, &work->cover[0]);
    add_near(toward_light, FLT_MAX, highest, &work->heights);
    add_near(toward_light, highest, -highest, &work->heights);
    for (int scale = 0; scale < SCALES; scale++) {
        blur(work, &work->cover[MAX(scale - 1, 0)], &work->cover[scale], scale);
        blur(work, &work->heights, &work->heights, scale);
        add_blockers(work, scale);
    }
    choose_blurs(work);
}

VECTORIZED static void combine(Workspace *work, float darkness, float *restrict result)
{
    for (int y = 0; y < SIDE; y++) {
        const float *occlusion = row_of(&work->occlusion, y);
        for (int x = 0; x < SIDE; x++) {
            float across = (float)(2 * x + 1 - SIDE) / SIDE,
                  down = (float)(2 * y + 1 - SIDE) / SIDE;
            float fade = fb_smoothstep(0.98f, 0.6f, across * across + down * down);
            float shadow = LIGHT_SHARE * work->lit_shadow[y * SIDE + x];
            float dark = darkness * fade * (shadow + occlusion[x] * (1 - shadow / 2));
            result[y * SIDE + x] = fb_clamp(dark, 0, 1);
        }
    }
}

void soft_shadow(const float *above, const float *toward_light, float darkness, float *result)
{
    g_autofree Workspace *work = g_new0(Workspace, 1);
    find_occlusion(work, above);
    if (toward_light)
        find_shadow(work, toward_light);
    combine(work, darkness, result);
}

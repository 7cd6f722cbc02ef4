#include "image/blend.h"

#include "image/transfer.h"

// Pixels are blended up to a span at a time, and looked at for emptiness a step at a time.
enum { SPAN = 256, STEP = 16 };

// ---- The modes. Each mixes a colour of the base with one of the source, both straight ----

INLINE float hard_light(float base, float source)
{
    return source <= 0.5f ? 2 * base * source : 1 - 2 * (1 - base) * (1 - source);
}

INLINE float soft_light(float base, float source)
{
    float lifted = base <= 0.25f ? ((16 * base - 12) * base + 4) * base : sqrtf(base);
    return base + (2 * source - 1) * (source <= 0.5f ? base * (1 - base) : lifted - base);
}

INLINE float dodge(float base, float source)
{
    return saturate(base / MAX(1 - source, 1e-9f));
}

#define EACH_CHANNEL(formula)                                                                      \
    for (size_t i = 0; i < 4 * count; i++) {                                                       \
        float b = bases[i], s = sources[i];                                                        \
        sources[i] = (formula);                                                                    \
    }                                                                                              \
    break

VECTORIZED static void mix_channels(FbLayerBlend mode, const float *bases, float *restrict sources,
                                    size_t count)
{
    // clang-format off
    switch (mode) {
    case FB_LAYER_MULTIPLY: EACH_CHANNEL(b * s);
    case FB_LAYER_SCREEN: EACH_CHANNEL(b + s - b * s);
    case FB_LAYER_OVERLAY: EACH_CHANNEL(hard_light(s, b));
    case FB_LAYER_DARKEN: EACH_CHANNEL(MIN(b, s));
    case FB_LAYER_LIGHTEN: EACH_CHANNEL(MAX(b, s));
    case FB_LAYER_COLOR_DODGE: EACH_CHANNEL(dodge(b, s));
    case FB_LAYER_COLOR_BURN: EACH_CHANNEL(1 - dodge(1 - b, 1 - s));
    case FB_LAYER_HARD_LIGHT: EACH_CHANNEL(hard_light(b, s));
    case FB_LAYER_SOFT_LIGHT: EACH_CHANNEL(soft_light(b, s));
    case FB_LAYER_DIFFERENCE: EACH_CHANNEL(fabsf(b - s));
    default: EACH_CHANNEL(b + s - 2 * b * s); // exclusion
    }
    // clang-format on
}

static float lowest(const float *color)
{
    return fminf(fminf(color[0], color[1]), color[2]);
}

static float highest(const float *color)
{
    return fmaxf(fmaxf(color[0], color[1]), color[2]);
}

static float luminosity(const float *color)
{
    return 0.3f * color[0] + 0.59f * color[1] + 0.11f * color[2];
}

// The last four modes each take hue, saturation and luminosity from one side or the other.
static void mix_colors(FbLayerBlend mode, const float *base, float *source)
{
    const float *hue = mode == FB_LAYER_HUE || mode == FB_LAYER_COLOR ? source : base;
    const float *vivid = mode == FB_LAYER_SATURATION || mode == FB_LAYER_COLOR ? source : base;
    float wanted = luminosity(mode == FB_LAYER_LUMINOSITY ? source : base);
    float range = highest(hue) - lowest(hue), middle = luminosity(hue);
    // A grey has no hue, but for what rounding has left in it.
    float scale = range > 1e-4f ? (highest(vivid) - lowest(vivid)) / range : 0;
    float below = scale * (middle - lowest(hue)), above = scale * (highest(hue) - middle);
    scale *=
        fminf(below > wanted ? wanted / below : 1, above > 1 - wanted ? (1 - wanted) / above : 1);
    for (int channel = 0; channel < 3; channel++)
        source[channel] = wanted + scale * (hue[channel] - middle);
}

VECTORIZED static void straighten(const float *pixels, size_t count, float *restrict straight)
{
    for (size_t i = 0; i < count; i++) {
        float scale = 1 / MAX(pixels[4 * i + 3], 1e-9f);
        for (size_t channel = 0; channel < 4; channel++)
            straight[4 * i + channel] = saturate(pixels[4 * i + channel] * scale);
    }
}

// Where the base is opaque, the mixed colour takes the place of the source's own.
VECTORIZED static void apply_mix(const float *base, const float *mixed, size_t count,
                                 float *restrict source)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t channel = 0; channel < 3; channel++) {
            float *value = &source[4 * i + channel];
            *value += base[4 * i + 3] * (source[4 * i + 3] * mixed[4 * i + channel] - *value);
        }
    }
}

static void mix(FbLayerBlend mode, const float *base, float *source, size_t count)
{
    float straight_base[4 * SPAN], mixed[4 * SPAN];
    straighten(base, count, straight_base);
    straighten(source, count, mixed);
    if (mode < FB_LAYER_HUE)
        mix_channels(mode, straight_base, mixed, count);
    for (size_t i = 0; mode >= FB_LAYER_HUE && i < count; i++)
        mix_colors(mode, straight_base + 4 * i, mixed + 4 * i);
    apply_mix(base, mixed, count, source);
}

// ---- Laying ----

VECTORIZED static void apply_mask(FbMask kind, const float *mask, size_t count,
                                  float *restrict source)
{
    for (size_t i = 0; i < count; i++) {
        const float *pixel = mask + 4 * i;
        float luminance = 0.2126f * pixel[0] + 0.7152f * pixel[1] + 0.0722f * pixel[2];
        float share = kind == FB_MASK_INSIDE    ? pixel[3]
                      : kind == FB_MASK_OUTSIDE ? 1 - pixel[3]
                                                : luminance;
        for (size_t channel = 0; channel < 4; channel++)
            source[4 * i + channel] *= share;
    }
}

VECTORIZED static void fade(const Blending *blending, size_t count, float *restrict base)
{
    // Adding a speck keeps a long fade out of the denormals, which are very slow.
    const float speck = 1e-20f, kept = 1 - blending->fade;
    const FbColor wash = blending->wash;
    const float added[4] = { wash.r + speck, wash.g + speck, wash.b + speck, wash.a + speck };
    for (size_t i = 0; i < count; i++) {
        for (size_t channel = 0; channel < 4; channel++)
            base[4 * i + channel] = base[4 * i + channel] * kept + added[channel];
    }
}

VECTORIZED static void lay(const Blending *blending, const float *source, size_t count,
                           float *restrict base)
{
    const float adds = blending->mode == FB_LAYER_ERASE ? 0 : blending->opacity;
    const float hides = blending->mode == FB_LAYER_ADD ? 0 : blending->opacity;
    for (size_t i = 0; i < count; i++) {
        float through = 1 - hides * source[4 * i + 3];
        for (size_t channel = 0; channel < 4; channel++) {
            float value = adds * source[4 * i + channel] + base[4 * i + channel] * through;
            value = value > 1e-20f ? value : 0;
            base[4 * i + channel] = value < 1 ? value : 1;
        }
    }
}

typedef struct {
    const Blending *blending;
    const Buffer *base, *source, *mask;
    int left;
} Operands;

// `x` counts from the source's left.
static void blend_span(const Operands *operands, int x, int y, size_t count, bool is_clear)
{
    const Blending *blending = operands->blending;
    PixelFormat format = operands->base->format;
    float copy[4 * SPAN], source[4 * SPAN], mask[4 * SPAN];
    void *stored = buffer_at(operands->base, operands->left + x, y);
    float *base = format == FORMAT_RGBA32F ? stored : copy;
    if (blending->fade == 1) // it may be undefined
        memset(base, 0, 4 * count * sizeof *base);
    else if (base == copy)
        pixels_convert(format, stored, count, FORMAT_RGBA32F, copy);
    if (blending->fade > 0)
        fade(blending, count, base);
    if (!is_clear) {
        pixels_convert(operands->source->format, buffer_at(operands->source, x, y), count,
                       FORMAT_RGBA32F, source);
        if (operands->mask) {
            pixels_convert(operands->mask->format, buffer_at(operands->mask, operands->left + x, y),
                           count, FORMAT_RGBA32F, mask);
            apply_mask(blending->mask, mask, count, source);
        }
        if (blending->mode > FB_LAYER_ADD && blending->mode < FB_LAYER_ERASE)
            mix(blending->mode, base, source, count);
        lay(blending, source, count, base);
    }
    if (base == copy)
        pixels_convert(FORMAT_RGBA32F, copy, count, format, stored);
}

static bool step_is_clear(const Buffer *source, int x, int y)
{
    return !source->pixels || pixels_are_clear(source->format, buffer_at(source, x, y),
                                               (size_t)MIN(STEP, source->width - x));
}

void blend(const Blending *given, const Buffer *base, int left, const Buffer *source,
           const Buffer *mask)
{
    // Floats fade in place, and far faster by whole rows than by a tile's short ones.
    Blending rest = *given, *blending = &rest;
    if (base->format == FORMAT_RGBA32F && rest.fade > 0 && rest.fade < 1) {
        if (left == 0)
            fade(given, (size_t)base->width * (size_t)rows_count(source->rows),
                 buffer_at(base, 0, source->rows.top));
        rest.fade = 0;
    }
    if (!source->pixels && blending->fade == 0)
        return;
    const Operands operands = { blending, base, source, mask, left };
    for (int y = source->rows.top; y < source->rows.bottom; y++) {
        for (int x = 0, end = 0; x < source->width; x = end) {
            bool is_clear = step_is_clear(source, x, y);
            int limit = MIN(x + SPAN, source->width);
            for (end = x + STEP; end < limit && step_is_clear(source, end, y) == is_clear;)
                end += STEP;
            if (!is_clear || blending->fade > 0)
                blend_span(&operands, x, y, (size_t)(MIN(end, limit) - x), is_clear);
        }
    }
}

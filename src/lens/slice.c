#include "lens/slice.h"

#include "image/linear.h"
#include "image/transfer.h"

// In the pixels as they are loaded, this plane has the spread.
enum { SPREAD = COVERAGE };

enum { ROWS_AHEAD = 6 };

// Nearer than every layer, so it belongs to none: what lies outside the picture.
constexpr float NOWHERE = -1e30f;

// `into` is in the first of the planes, which lie `step` apart.
VECTORIZED static void load_opaque(const float *light, const Pixel *pixels, size_t count,
                                   float *into, size_t step)
{
    // Looking up costs far more than comparing, and rendered pictures are full of plain stretches.
    Pixel first = pixels[0], changes = 0;
    for (size_t x = 0; x < count; x++)
        changes |= pixels[x] ^ first;
    for (int channel = RED; channel <= BLUE; channel++, into += step) {
        float plain = light[pixel_channel(first, channel)];
        for (size_t x = 0; !changes && x < padded(count); x++)
            into[x] = plain;
        for (size_t x = 0; changes && x < count; x++)
            into[x] = light[((const uint8_t *)pixels)[4 * x + (size_t)channel]];
    }
}

VECTORIZED static void load_deep(const uint16_t *pixels, size_t count, float *into, size_t step)
{
    const float unit = 1.0f / 65535;
    INDEPENDENT
    for (size_t x = 0; x < count; x++) {
        const uint16_t *pixel = pixels + 4 * x;
        Rgba light = rgba_decode((Rgba){ unit * (float)pixel[0], unit * (float)pixel[1],
                                         unit * (float)pixel[2], unit * (float)pixel[3] });
        into[RED * step + x] = light.red;
        into[GREEN * step + x] = light.green;
        into[BLUE * step + x] = light.blue;
        into[ALPHA * step + x] = light.alpha;
    }
}

VECTORIZED static void load_spreads(const Defocus *defocus, const float *depths, size_t count,
                                    float *restrict spreads)
{
    const Defocus lens = *defocus;
    for (size_t x = 0; x < count; x++)
        spreads[x] = spread_of(lens, depths[x]);
}

void slice_load(Slicer *slicer, const LensImage *sharp, Area area, int margin)
{
    Planes *source = &slicer->source;
    const LinearTables *tables = linear_tables();
    planes_resize(source, area.size, margin);
    int side = source->size.width, width = sharp->color.width, left = area.left - margin;
    int from = MAX(-left, 0), to = MIN(side, width - left);
    for (int y = 0; y < source->size.height; y++) {
        int row = area.top - margin + y;
        bool inside = row >= sharp->color.rows.top && row < sharp->color.rows.bottom;
        float *spreads = planes_row(source, SPREAD, y);
        for (int x = 0; (!inside || to - from < side) && x < side; x++)
            spreads[x] = NOWHERE;
        if (!inside)
            continue;
        const void *pixels = buffer_at(&sharp->color, left + from, row);
        const float *depths = buffer_at(&sharp->depth, left + from, row);
        // The processor cannot foresee a walk down the rows.
        for (int x = 0; row + ROWS_AHEAD < sharp->color.rows.bottom && x < to - from; x += LANES) {
            __builtin_prefetch(buffer_at(&sharp->color, left + from + x, row + ROWS_AHEAD));
            __builtin_prefetch(depths + (size_t)ROWS_AHEAD * (size_t)width + x);
        }
        load_spreads(&sharp->defocus, depths, (size_t)(to - from), spreads + from);
        float *into = planes_row(source, RED, y) + from;
        if (sharp->color.format == FORMAT_RGBA8)
            load_opaque(tables->light, pixels, (size_t)(to - from), into, source->plane_size);
        else
            load_deep(pixels, (size_t)(to - from), into, source->plane_size);
    }
}

// The share of a pixel that lies at or behind a layer rises from 0 to 1 across this.
typedef struct {
    float start, steepness;
} Ramp;

typedef struct {
    Ramp start, end;
    Ramp owners_end;                   // of the layers that an infill is for
    size_t stride, from_step, to_step; // between the source's rows, its planes, and the result's
} SliceWeights;

static Ramp layer_ramp(int layer)
{
    return (Ramp){ layer_spread(layer - 1), 1 / (layer_spread(layer) - layer_spread(layer - 1)) };
}

INLINE float ramp_at(Ramp ramp, float spread)
{
    float share = (spread - ramp.start) * ramp.steepness;
    share = share > 0 ? share : 0;
    return share < 1 ? share : 1;
}

// Each result is the sum over a square of 1 or 2 pixels a side.
INLINE void cut_row(SliceWeights weights, size_t side, bool has_alpha, bool is_infill,
                    const float *from, size_t count, float *to)
{
    INDEPENDENT
    for (size_t x = 0; x < count; x++) {
        float sums[PLANE_COUNT] = {};
#pragma GCC unroll 4
        for (size_t i = 0; i < side * side; i++) {
            const float *pixel = from + i / side * weights.stride + x * side + i % side;
            float spread = pixel[SPREAD * weights.from_step];
            float behind = ramp_at(weights.start, spread),
                  share = behind - ramp_at(weights.end, spread);
            if (is_infill)
                behind = spread > NOWHERE ? 1 - ramp_at(weights.owners_end, spread) : 0;
            sums[RED] += share * pixel[RED * weights.from_step];
            sums[GREEN] += share * pixel[GREEN * weights.from_step];
            sums[BLUE] += share * pixel[BLUE * weights.from_step];
            sums[COVERAGE] += share;
            sums[BEHIND] += behind;
            sums[ALPHA] += has_alpha ? share * pixel[ALPHA * weights.from_step] : 0;
        }
        for (size_t plane = 0; plane < (size_t)plane_count(has_alpha); plane++)
            to[plane * weights.to_step + x] = sums[plane];
    }
}

VECTORIZED static void cut(const Planes *source, bool has_alpha, Slice slice, int inset, int side,
                           const Planes *into)
{
    int layer = slice.layer;
    bool is_infill = slice.is_infill;
    const SliceWeights weights = { layer_ramp(is_infill ? infill_start(layer) : layer),
                                   layer_ramp(is_infill ? infill_end(layer) : layer + 1),
                                   layer_ramp(layer + 2),
                                   source->stride,
                                   source->plane_size,
                                   into->plane_size };
    size_t count = padded((size_t)into->size.width);
    for (int y = 0; y < into->size.height; y++) {
        const float *from = planes_row(source, 0, inset + y * side) + inset;
        float *to = planes_row(into, 0, y);
        if (side == 1 && has_alpha)
            cut_row(weights, 1, true, false, from, count, to);
        else if (side == 1)
            cut_row(weights, 1, false, false, from, count, to);
        else if (has_alpha)
            cut_row(weights, 2, true, is_infill, from, count, to);
        else if (is_infill)
            cut_row(weights, 2, false, true, from, count, to);
        else
            cut_row(weights, 2, false, false, from, count, to);
    }
}

const Planes *slice_cut(Slicer *slicer, bool has_alpha, Slice slice, int scale, int margin)
{
    const Planes *source = &slicer->source;
    Planes *buffers = slicer->results;
    Size size = { source->size.width - 2 * source->margin,
                  source->size.height - 2 * source->margin };
    for (int now = MIN(scale, 2), current = 0;; now *= 2, current ^= 1) {
        planes_resize(&buffers[current], (Size){ size.width / now, size.height / now },
                      margin / now);
        if (now <= 2)
            cut(source, has_alpha, slice, source->margin - margin, now, &buffers[current]);
        else
            planes_halve(&buffers[!current], has_alpha, &buffers[current]);
        if (now == scale)
            return &buffers[current];
    }
}

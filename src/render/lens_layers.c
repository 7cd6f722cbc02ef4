#include "render/lens_layers.h"

#include "image/linear.h"
#include "render/planes.h"

// In the pixels as they are loaded, this plane has the spread.
enum { SPREAD = COVERAGE };

float layer_spread(int layer)
{
    int steps = abs(layer);
    return copysignf(steps < 2 ? (float)steps : (float)(1 << steps), (float)layer);
}

// Shrinking and enlarging blur too, so the disc is fitted to make the whole as wide as the lens's.
static const Kernel *layer_kernel(int layer)
{
    static Kernel kernels[LAST_LAYER + 1];
    Kernel *kernel = &kernels[abs(layer)];
    double area = (double)layer_scale(layer) * layer_scale(layer);
    if (kernel->half == 0)
        *kernel = kernel_disc(layer_half(layer),
                              (fabsf(layer_spread(layer)) / 4 - (area - 1) / 3) / area);
    return kernel;
}

// ---- Loading ----

// Nearer than every layer, so it belongs to none: what lies outside the picture.
static const float NOWHERE = -1e30f;

// `into` is the first of the planes, which lie `step` apart.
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

VECTORIZED static void load_spreads(const Defocus *defocus, const float *depths, size_t count,
                                    float *restrict spreads)
{
    const Defocus lens = *defocus;
    for (size_t x = 0; x < count; x++)
        spreads[x] = spread_of(lens, depths[x]);
}

static void load_pixels(Planes *source, Defocus defocus, const Plate *plate, bool has_alpha,
                        Block area)
{
    const LinearTables *tables = linear_tables();
    planes_resize(source, area.side, area.side);
    int from = MAX(-area.left, 0), to = MIN(area.side, plate->color.width - area.left);
    for (int y = 0; y < area.side; y++) {
        int row = area.top + y - plate->top;
        bool inside = row >= 0 && row < plate->color.height;
        float *spreads = planes_row(source, SPREAD, y);
        for (int x = 0; (!inside || to - from < area.side) && x < area.side; x++)
            spreads[x] = NOWHERE;
        if (!inside)
            continue;
        size_t offset = (size_t)row * (size_t)plate->color.width + (size_t)(area.left + from);
        const Pixel *pixels = plate->color.pixels + offset;
        load_spreads(&defocus, plate->depth.items + offset, (size_t)(to - from), spreads + from);
        if (!has_alpha)
            load_opaque(tables->light, pixels, (size_t)(to - from),
                        planes_row(source, RED, y) + from, source->plane_size);
        for (int x = from; has_alpha && x < to; x++) {
            Light light = light_from_pixel(tables, pixels[x - from]);
            for (int channel = 0; channel < 4; channel++)
                planes_row(source, channel < 3 ? channel : ALPHA, y)[x] = light[channel];
        }
    }
}

// ---- Slicing ----

// The share of a pixel that lies at or behind a layer rises from 0 to 1 across this.
typedef struct {
    float start, steepness;
} Ramp;

// Takes one layer's share of the source's pixels.
typedef struct {
    Ramp own, next;
    size_t stride, from_step, to_step; // between the source's rows, its planes, and the result's
} Knife;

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
INLINE void cut_row(Knife knife, size_t side, bool has_alpha, const float *from, size_t count,
                    float *to)
{
    INDEPENDENT
    for (size_t x = 0; x < count; x++) {
        float sums[PLANE_COUNT] = { 0 };
#pragma GCC unroll 4
        for (size_t i = 0; i < side * side; i++) {
            const float *pixel = from + i / side * knife.stride + x * side + i % side;
            float behind = ramp_at(knife.own, pixel[SPREAD * knife.from_step]);
            float share = behind - ramp_at(knife.next, pixel[SPREAD * knife.from_step]);
            sums[RED] += share * pixel[RED * knife.from_step];
            sums[GREEN] += share * pixel[GREEN * knife.from_step];
            sums[BLUE] += share * pixel[BLUE * knife.from_step];
            sums[COVERAGE] += share;
            sums[BEHIND] += behind;
            sums[ALPHA] += has_alpha ? share * pixel[ALPHA * knife.from_step] : 0;
        }
        for (size_t plane = 0; plane < (has_alpha ? PLANE_COUNT : ALPHA); plane++)
            to[plane * knife.to_step + x] = sums[plane];
    }
}

VECTORIZED static void cut(const Planes *source, bool has_alpha, int layer, int inset, int side,
                           const Planes *into)
{
    const Knife knife = { layer_ramp(layer), layer_ramp(layer + 1), source->stride,
                          source->plane_size, into->plane_size };
    size_t count = padded((size_t)into->side);
    for (int y = 0; y < into->side; y++) {
        const float *from = planes_row(source, 0, inset + y * side) + inset;
        float *to = planes_row(into, 0, y);
        if (has_alpha && side == 1)
            cut_row(knife, 1, true, from, count, to);
        else if (has_alpha)
            cut_row(knife, 2, true, from, count, to);
        else if (side == 1)
            cut_row(knife, 1, false, from, count, to);
        else
            cut_row(knife, 2, false, from, count, to);
    }
}

VECTORIZED static void halve(const Planes *large, bool has_alpha, const Planes *small)
{
    size_t count = padded((size_t)small->side);
    for (int plane = 0; plane < (has_alpha ? PLANE_COUNT : ALPHA); plane++) {
        for (int y = 0; y < small->side; y++) {
            const float *upper = planes_row(large, plane, 2 * y), *lower = upper + large->stride;
            float *out = planes_row(small, plane, y);
            INDEPENDENT
            for (size_t x = 0; x < count; x++)
                out[x] = (upper[2 * x] + lower[2 * x]) + (upper[2 * x + 1] + lower[2 * x + 1]);
        }
    }
}

// Every picture of a block at one scale has the same stride, with room for any kernel's margin.
static void resize_for(Planes *planes, int block_side, int scale, int margin_in_texels)
{
    planes_resize(planes, block_side / scale + 2 * margin_in_texels,
                  block_side / scale + 2 * MAX(margin_in_texels, KERNEL_MAX_HALF + 1));
}

// Texels hold sums, not means: the scale cancels when the layer is divided by what is behind it.
static const Planes *slice(const Planes *source, bool has_alpha, int block_side, int layer)
{
    static Planes buffers[2];
    int margin = layer_margin(layer), scale = MIN(layer_scale(layer), 2), current = 0;
    resize_for(&buffers[0], block_side, scale, margin / scale);
    cut(source, has_alpha, layer, (source->side - block_side) / 2 - margin, scale, &buffers[0]);
    for (scale *= 2; scale <= layer_scale(layer); scale *= 2, current ^= 1) {
        resize_for(&buffers[!current], block_side, scale, margin / scale);
        halve(&buffers[current], has_alpha, &buffers[!current]);
    }
    return &buffers[current];
}

// ---- Stacking ----

// Layers laid one on another, from the most blurred toward the focus. It is enlarged as they
// sharpen.
typedef struct {
    Planes planes;
    int scale; // 0 while it is empty
} Stack;

static void stack_rescale(Stack *stack, bool has_alpha, int block_side, int scale)
{
    static Planes spare;
    if (stack->scale == 0) {
        stack->scale = scale;
        resize_for(&stack->planes, block_side, scale, 1);
        for_each_finished_plane (plane, has_alpha)
            memset(planes_row(&stack->planes, plane, 0), 0,
                   stack->planes.plane_size * sizeof(float));
    }
    while (stack->scale > scale) {
        stack->scale /= 2;
        resize_for(&spare, block_side, stack->scale, 1);
        planes_double(&stack->planes, has_alpha, &spare);
        Planes larger = spare;
        spare = stack->planes;
        stack->planes = larger;
    }
}

static void stack_layer(Stack *stack, const Planes *source, bool has_alpha, int block_side,
                        int layer)
{
    static Planes blurred;
    const Planes *texels = slice(source, has_alpha, block_side, layer);
    if (layer != 0) {
        resize_for(&blurred, block_side, layer_scale(layer), 1);
        planes_blur(texels, has_alpha, layer_kernel(layer), &blurred);
        texels = &blurred;
    }
    stack_rescale(stack, has_alpha, block_side, layer_scale(layer));
    planes_stack(texels, has_alpha, layer >= 0, &stack->planes);
}

// ---- Printing ----

// Dividing by the coverage makes up for the gaps that the layers leave. Gives steps of the table of
// levels.
VECTORIZED static void normalize_row(const Planes *planes, int y, bool has_alpha, size_t count,
                                     int32_t *restrict steps)
{
    const float *coverage = planes_row(planes, COVERAGE, y) + 1;
    for (int channel = 0; channel < 3 + has_alpha; channel++, steps += count) {
        const float *sums = planes_row(planes, channel < 3 ? channel : ALPHA, y) + 1;
        for (size_t x = 0; x < count; x++) {
            float light = sums[x] / (coverage[x] > 1e-12f ? coverage[x] : 1e-12f);
            light = light > 0 ? light : 0;
            steps[x] = (int32_t)((light < 1 ? light : 1) * LINEAR_STEPS + 0.5f);
        }
    }
}

static void print_row(const Planes *planes, bool has_alpha, int y, size_t count, Pixel *pixels)
{
    static ARRAY(int32_t) steps;
    const LinearTables *tables = linear_tables();
    size_t side = (size_t)planes->side - 2;
    array_reserve(&steps, 4 * side);
    normalize_row(planes, y + 1, has_alpha, side, steps.items);
    const int32_t *red = steps.items, *green = red + side, *blue = green + side,
                  *alpha = blue + side;
    for (size_t x = 0; !has_alpha && x < count; x++)
        pixels[x] =
            pixel_make(tables->level[red[x]], tables->level[green[x]], tables->level[blue[x]], 255);
    for (size_t x = 0; has_alpha && x < count; x++)
        pixels[x] = pixel_from_light(
            tables, (Light){ (float)red[x], (float)green[x], (float)blue[x], (float)alpha[x] } /
                        LINEAR_STEPS);
}

VECTORIZED static void lay_over(const Planes *front, bool has_alpha, const Planes *back)
{
    const float *coverage = planes_row(front, COVERAGE, 0);
    for_each_finished_plane (plane, has_alpha) {
        const float *from = planes_row(front, plane, 0);
        float *restrict to = planes_row(back, plane, 0);
        for (size_t i = 0, count = back->stride * (size_t)back->side; i < count; i++)
            to[i] = from[i] + (1 - coverage[i]) * to[i];
    }
}

void block_blur(Defocus defocus, const Plate *plate, bool has_alpha, Block block, Layers layers,
                int top, Image *rows)
{
    static Planes source;
    static Stack back, front;
    int margin = 0;
    for (int layer = -LAST_LAYER; layer <= LAST_LAYER; layer++)
        margin = layers & layer_bit(layer) ? MAX(margin, layer_margin(layer)) : margin;
    load_pixels(&source, defocus, plate, has_alpha,
                (Block){ block.left - margin, block.top - margin, block.side + 2 * margin });

    back.scale = front.scale = 0;
    for (int layer = LAST_LAYER; layer >= 0; layer--) {
        if (layers & layer_bit(layer))
            stack_layer(&back, &source, has_alpha, block.side, layer);
        if (layer > 0 && layers & layer_bit(-layer))
            stack_layer(&front, &source, has_alpha, block.side, -layer);
    }
    Stack *result = back.scale ? &back : &front;
    stack_rescale(result, has_alpha, block.side, 1);
    if (back.scale && front.scale) {
        stack_rescale(&front, has_alpha, block.side, 1);
        lay_over(&front.planes, has_alpha, &back.planes);
    }

    size_t width = (size_t)MIN(block.side, rows->width - block.left);
    for (int y = MAX(block.top, top); y < MIN(block.top + block.side, top + rows->height); y++)
        print_row(&result->planes, has_alpha, y - block.top, width,
                  image_row(rows, y - top) + block.left);
}

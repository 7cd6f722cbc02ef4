#include "render/lens_layers.h"

#include "image/linear.h"

// A picture here is several planes of floats. Rows are padded to whole vectors, and loops run over
// the padding too: what it holds is never used.
enum { RED, GREEN, BLUE, COVERAGE, BEHIND, ALPHA, PLANE_COUNT, LANES = 16, MAX_HALF = 3 };

// In the pixels as they are loaded, this plane has the spread.
enum { SPREAD = COVERAGE };

typedef struct {
    ARRAY(float) memory;
    size_t stride, plane_size;
    int side;
} Planes;

INLINE size_t padded(int count)
{
    return ((size_t)count + LANES - 1) / LANES * LANES;
}

static void planes_resize(Planes *planes, int side)
{
    planes->side = side;
    planes->stride = padded(side) + LANES;
    planes->plane_size = planes->stride * (size_t)(side + 1);
    size_t had = planes->memory.capacity;
    array_reserve(&planes->memory, PLANE_COUNT * planes->plane_size);
    memset(planes->memory.items + had, 0, (planes->memory.capacity - had) * sizeof(float));
}

INLINE float *row_of(const Planes *planes, int plane, int y)
{
    return planes->memory.items + (size_t)plane * planes->plane_size + (size_t)y * planes->stride;
}

float layer_spread(int layer)
{
    int steps = abs(layer);
    return copysignf(steps < 2 ? (float)steps : ldexpf(1, steps), (float)layer);
}

// The disc's radius is then 2 or 2.8 texels.
int layer_scale(int layer)
{
    return abs(layer) < 4 ? 1 : 1 << (abs(layer) / 2 - 1);
}

// The kernel reaches this many texels each way.
static int layer_half(int layer)
{
    return abs(layer) <= MAX_HALF ? abs(layer) : 2;
}

// The texel of margin that enlarging needs is kept at every scale.
int layer_margin(int layer)
{
    return (layer_half(layer) + 1) * layer_scale(layer);
}

// One quadrant of a disc, by rows and columns from its centre.
typedef struct {
    float weight[MAX_HALF + 1][MAX_HALF + 1];
} Kernel;

// Returns the variance along an axis.
static double fill_disc(Kernel *kernel, int half, double radius)
{
    enum { FINE = 8 };
    double total = 0, variance = 0;
    for (int i = 0; i < (half + 1) * (half + 1); i++) {
        int x = i % (half + 1), y = i / (half + 1);
        double covered = 0;
        for (int sample = 0; sample < FINE * FINE; sample++) {
            int across = sample % FINE, down = sample / FINE;
            double dx = x + (across + 0.5) / FINE - 0.5, dy = y + (down + 0.5) / FINE - 0.5;
            covered += CLAMP((radius - sqrt(dx * dx + dy * dy)) * FINE + 0.5, 0, 1);
        }
        kernel->weight[y][x] = (float)covered;
        total += covered * (x ? 2 : 1) * (y ? 2 : 1);
        variance += covered * (x ? 2 : 1) * (y ? 2 : 1) * x * x;
    }
    for (int i = 0; i < (half + 1) * (half + 1); i++)
        kernel->weight[i / (half + 1)][i % (half + 1)] /= (float)total;
    return variance / total;
}

// Shrinking and enlarging blur too, so the disc is fitted to make the whole as wide as the lens's.
static const Kernel *layer_kernel(int layer)
{
    static Kernel kernels[LAST_LAYER + 1];
    Kernel *kernel = &kernels[abs(layer)];
    if (kernel->weight[0][0] > 0)
        return kernel;
    double area = (double)layer_scale(layer) * layer_scale(layer);
    double variance = (fabsf(layer_spread(layer)) / 4 - (area - 1) / 3) / area;
    double low = 0.25, high = MAX_HALF + 1;
    for (int step = 0; step < 12; step++) {
        double radius = (low + high) / 2;
        *(fill_disc(kernel, layer_half(layer), radius) < variance ? &low : &high) = radius;
    }
    return kernel;
}

// ---- Loading ----

// Nearer than every layer, so it belongs to none: what lies outside the picture.
static const float NOWHERE = -1e30f;

VECTORIZED static void load_opaque(const float *light, const Pixel *pixels, size_t count,
                                   float *restrict red, float *restrict green, float *restrict blue)
{
    // Looking up costs far more than comparing, and rendered pictures are full of plain stretches.
    for (size_t start = 0; start < count; start += LANES) {
        Pixel first = pixels[start], changes = start + LANES > count;
        for (size_t i = 0; start + LANES <= count && i < LANES; i++)
            changes |= pixels[start + i] ^ first;
        if (!changes) {
            float r = light[first & 255], g = light[first >> 8 & 255], b = light[first >> 16 & 255];
            for (size_t i = 0; i < LANES; i++) {
                red[start + i] = r;
                green[start + i] = g;
                blue[start + i] = b;
            }
            continue;
        }
        for (size_t x = start; x < MIN(start + LANES, count); x++) {
            red[x] = light[pixels[x] & 255];
            green[x] = light[pixels[x] >> 8 & 255];
            blue[x] = light[pixels[x] >> 16 & 255];
        }
    }
}

VECTORIZED static void load_spreads(Defocus defocus, const float *depths, size_t count,
                                    float *restrict spreads)
{
    for (size_t x = 0; x < count; x++)
        spreads[x] = spread_of(defocus, depths[x]);
}

static void load_pixels(Planes *source, Defocus defocus, const Plate *plate, bool has_alpha,
                        Block area)
{
    const LinearTables *tables = linear_tables();
    planes_resize(source, area.side);
    int from = MAX(-area.left, 0), to = MIN(area.side, plate->color.width - area.left);
    for (int y = 0; y < area.side; y++) {
        int row = area.top + y - plate->top;
        bool inside = row >= 0 && row < plate->color.height;
        float *spreads = row_of(source, SPREAD, y);
        for (int x = 0; (!inside || to - from < area.side) && x < area.side; x++)
            spreads[x] = NOWHERE;
        if (!inside)
            continue;
        size_t offset = (size_t)row * (size_t)plate->color.width + (size_t)(area.left + from);
        const Pixel *pixels = plate->color.pixels + offset;
        load_spreads(defocus, plate->depth.items + offset, (size_t)(to - from), spreads + from);
        if (!has_alpha)
            load_opaque(tables->light, pixels, (size_t)(to - from), row_of(source, RED, y) + from,
                        row_of(source, GREEN, y) + from, row_of(source, BLUE, y) + from);
        for (int x = from; has_alpha && x < to; x++) {
            Light light = light_from_pixel(tables, pixels[x - from]);
            for (int channel = 0; channel < 4; channel++)
                row_of(source, channel < 3 ? channel : ALPHA, y)[x] = light[channel];
        }
    }
}

// ---- One layer ----

// The share of a pixel that lies at or behind a layer rises from 0 to 1 across this.
typedef struct {
    float start, steepness;
} Ramp;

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

// Takes a layer's share of `scale` rows of pixels, and adds them up into one row of each plane.
INLINE void slice_rows(const Planes *source, int plane_count, int left, int top, int scale,
                       size_t count, Ramp own, Ramp next, const Planes *into, int into_row)
{
    for (size_t x = 0; x < count; x += LANES) {
        float sums[PLANE_COUNT][LANES] = { { 0 } };
        for (int y = top; y < top + scale; y++) {
            const float *pixel = row_of(source, 0, y) + left + x;
            size_t step = source->plane_size;
#pragma GCC unroll 1
            for (size_t i = 0; i < LANES; i++) {
                float behind = ramp_at(own, pixel[SPREAD * step + i]);
                float share = behind - ramp_at(next, pixel[SPREAD * step + i]);
                sums[RED][i] += share * pixel[RED * step + i];
                sums[GREEN][i] += share * pixel[GREEN * step + i];
                sums[BLUE][i] += share * pixel[BLUE * step + i];
                sums[COVERAGE][i] += share;
                sums[BEHIND][i] += behind;
                if (plane_count > ALPHA)
                    sums[ALPHA][i] += share * pixel[ALPHA * step + i];
            }
        }
        for (int plane = 0; plane < plane_count; plane++)
            memcpy(row_of(into, plane, into_row) + x, sums[plane], sizeof sums[plane]);
    }
}

INLINE void halve_row(const float *from, size_t count, float *restrict to)
{
    for (size_t x = 0; x < count; x++)
        to[x] = from[2 * x] + from[2 * x + 1];
}

// Sums, not means: the scale cancels when the layer is divided by what is behind it.
VECTORIZED static void slice(const Planes *source, bool has_alpha, int layer, int inset,
                             Planes *texels)
{
    static Planes wide;
    int scale = layer_scale(layer), plane_count = has_alpha ? PLANE_COUNT : ALPHA;
    int pixels = texels->side * scale;
    Ramp own = layer_ramp(layer), next = layer_ramp(layer + 1);
    wide.stride = 2 * padded(pixels);
    wide.plane_size = 2 * wide.stride;
    size_t had = wide.memory.capacity;
    array_reserve(&wide.memory, PLANE_COUNT * wide.plane_size);
    memset(wide.memory.items + had, 0, (wide.memory.capacity - had) * sizeof(float));
    for (int y = 0; y < texels->side; y++) {
        const Planes *into = scale == 1 ? texels : &wide;
        if (has_alpha)
            slice_rows(source, PLANE_COUNT, inset, inset + y * scale, scale, padded(pixels), own,
                       next, into, scale == 1 ? y : 0);
        else
            slice_rows(source, ALPHA, inset, inset + y * scale, scale, padded(pixels), own, next,
                       into, scale == 1 ? y : 0);
        for (int plane = 0; scale > 1 && plane < plane_count; plane++) {
            int spare = 1;
            for (int count = pixels / 2; count >= texels->side; count /= 2, spare ^= 1)
                halve_row(row_of(&wide, plane, !spare), padded(count),
                          count == texels->side ? row_of(texels, plane, y)
                                                : row_of(&wide, plane, spare));
        }
    }
}

// The kernel's symmetry lets each column be weighed once, however many outputs it goes into.
INLINE void blur_row(const Kernel *kernel, int half, const float *middle, size_t stride,
                     size_t count, float *restrict columns, float *restrict out)
{
    const Kernel disc = *kernel;
    for (size_t x = 0; x < stride; x++) {
        float pairs[MAX_HALF + 1] = { middle[x] };
        for (int dy = 1; dy <= half; dy++)
            pairs[dy] = (middle - (size_t)dy * stride)[x] + (middle + (size_t)dy * stride)[x];
        for (int dx = 0; dx <= half; dx++) {
            float sum = pairs[0] * disc.weight[0][dx];
            for (int dy = 1; dy <= half; dy++)
                sum += pairs[dy] * disc.weight[dy][dx];
            columns[(size_t)dx * stride + x] = sum;
        }
    }
    for (size_t x = 0; x < count; x++) {
        float sum = columns[x + (size_t)half];
        for (size_t dx = 1; dx <= (size_t)half; dx++)
            sum += columns[dx * stride + x + (size_t)half - dx] +
                   columns[dx * stride + x + (size_t)half + dx];
        out[x] = sum;
    }
}

VECTORIZED static void blur(const Planes *texels, bool has_alpha, int layer, Planes *blurred)
{
    static ARRAY(float) columns;
    array_reserve(&columns, (MAX_HALF + 1) * texels->stride);
    const Kernel *kernel = layer_kernel(layer);
    int half = layer_half(layer);
    size_t count = padded(blurred->side), stride = texels->stride / LANES * LANES;
    for (int plane = 0; plane < (has_alpha ? PLANE_COUNT : ALPHA); plane++) {
        for (int y = 0; y < blurred->side; y++) {
            const float *middle = row_of(texels, plane, y + half);
            float *out = row_of(blurred, plane, y);
            if (half == 1)
                blur_row(kernel, 1, middle, stride, count, columns.items, out);
            else if (half == 2)
                blur_row(kernel, 2, middle, stride, count, columns.items, out);
            else
                blur_row(kernel, MAX_HALF, middle, stride, count, columns.items, out);
        }
    }
}

// ---- Stacking ----

// Layers laid one on another, from the most blurred toward the focus. It is enlarged as they
// sharpen.
typedef struct {
    Planes planes;
    int scale; // 0 while it is empty
} Stack;

// The layer is divided by what is at or behind it, and laid over the stack or slid under it.
VECTORIZED static void combine(const Planes *layer, bool has_alpha, bool goes_over,
                               const Planes *stack)
{
    static ARRAY(float) factors;
    size_t count = padded(stack->side);
    array_reserve(&factors, 2 * count);
    float *restrict of_layer = factors.items, *restrict of_stack = factors.items + count;
    for (int y = 0; y < stack->side; y++) {
        const float *coverage = row_of(layer, COVERAGE, y), *behind = row_of(layer, BEHIND, y);
        const float *covered = row_of(stack, COVERAGE, y);
        for (size_t x = 0; x < count; x++) {
            float inverse = 1 / (behind[x] > 1e-12f ? behind[x] : 1e-12f);
            of_layer[x] = goes_over ? inverse : inverse * (1 - covered[x]);
            of_stack[x] = goes_over ? 1 - coverage[x] * inverse : 1;
        }
        for (int plane = 0; plane < (has_alpha ? PLANE_COUNT : BEHIND);
             plane += 1 + (plane == COVERAGE)) {
            const float *from = row_of(layer, plane, y);
            float *restrict to = row_of(stack, plane, y);
            for (size_t x = 0; x < count; x++)
                to[x] = from[x] * of_layer[x] + to[x] * of_stack[x];
        }
    }
}

VECTORIZED static void double_planes(const Planes *small, bool has_alpha, const Planes *large)
{
    size_t count = padded(small->side - 1);
    for (int plane = 0; plane < (has_alpha ? PLANE_COUNT : BEHIND);
         plane += 1 + (plane == COVERAGE)) {
        for (int y = 0; y < large->side; y++) {
            const float *nearer = row_of(small, plane, (y + 1) / 2);
            const float *farther = row_of(small, plane, y / 2 + 1 - y % 2);
            float *restrict out = row_of(large, plane, y);
            for (size_t x = 0; x < count; x++) {
                float left = 0.75f * nearer[x] + 0.25f * farther[x];
                float right = 0.75f * nearer[x + 1] + 0.25f * farther[x + 1];
                out[2 * x] = 0.75f * left + 0.25f * right;
                out[2 * x + 1] = 0.25f * left + 0.75f * right;
            }
        }
    }
}

static void stack_rescale(Stack *stack, bool has_alpha, int block_side, int scale)
{
    static Planes spare;
    if (stack->scale == 0) {
        stack->scale = scale;
        planes_resize(&stack->planes, block_side / scale + 2);
        memset(stack->planes.memory.items, 0,
               PLANE_COUNT * stack->planes.plane_size * sizeof(float));
    }
    while (stack->scale > scale) {
        stack->scale /= 2;
        planes_resize(&spare, block_side / stack->scale + 2);
        double_planes(&stack->planes, has_alpha, &spare);
        Planes larger = spare;
        spare = stack->planes;
        stack->planes = larger;
    }
}

static void stack_layer(Stack *stack, const Planes *source, bool has_alpha, int block_side,
                        int layer)
{
    static Planes texels, blurred;
    int scale = layer_scale(layer), margin = layer_margin(layer);
    planes_resize(&texels, (block_side + 2 * margin) / scale);
    slice(source, has_alpha, layer, (source->side - block_side) / 2 - margin, &texels);
    if (layer != 0) {
        planes_resize(&blurred, block_side / scale + 2);
        blur(&texels, has_alpha, layer, &blurred);
    }
    stack_rescale(stack, has_alpha, block_side, scale);
    combine(layer != 0 ? &blurred : &texels, has_alpha, layer >= 0, &stack->planes);
}

// ---- Printing ----

// Lays the front stack over the back one. Dividing by their coverage makes up for the gaps.
VECTORIZED static void merge_row(const Planes *front, const Planes *back, int plane, int y,
                                 size_t count, float *restrict out)
{
    const float *behind = row_of(back, plane, y) + 1,
                *behind_coverage = row_of(back, COVERAGE, y) + 1;
    const float *before = row_of(front, plane, y) + 1, *coverage = row_of(front, COVERAGE, y) + 1;
    for (size_t x = 0; x < count; x++) {
        float through = 1 - coverage[x], total = coverage[x] + through * behind_coverage[x];
        float light = (before[x] + through * behind[x]) / (total > 1e-12f ? total : 1e-12f);
        light = light > 0 ? light : 0;
        out[x] = light < 1 ? light : 1;
    }
}

VECTORIZED static void print_opaque(const LinearTables *tables, const float *merged, size_t side,
                                    size_t count, Pixel *restrict pixels)
{
    for (size_t x = 0; x < count; x++)
        pixels[x] = pixel_make(level_from_light(tables, merged[x]),
                               level_from_light(tables, merged[side + x]),
                               level_from_light(tables, merged[2 * side + x]), 255);
}

static void print_row(const Planes *front, const Planes *back, bool has_alpha, int y, size_t count,
                      Pixel *pixels)
{
    static ARRAY(float) merged;
    const LinearTables *tables = linear_tables();
    size_t side = (size_t)back->side - 2;
    array_reserve(&merged, 4 * side);
    for (int channel = 0; channel < 3 + has_alpha; channel++)
        merge_row(front, back, channel < 3 ? channel : ALPHA, y + 1, side,
                  merged.items + (size_t)channel * side);
    if (!has_alpha)
        print_opaque(tables, merged.items, side, count, pixels);
    for (size_t x = 0; has_alpha && x < count; x++) {
        const float *at = merged.items + x;
        pixels[x] =
            pixel_from_light(tables, (Light){ at[0], at[side], at[2 * side], at[3 * side] });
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
    stack_rescale(&back, has_alpha, block.side, 1);
    stack_rescale(&front, has_alpha, block.side, 1);

    size_t width = (size_t)MIN(block.side, rows->width - block.left);
    for (int y = MAX(block.top, top); y < MIN(block.top + block.side, top + rows->height); y++)
        print_row(&front.planes, &back.planes, has_alpha, y - block.top, width,
                  image_row(rows, y - top) + block.left);
}

#include "lens/stack.h"

#include "image/linear.h"
#include "image/transfer.h"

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

void stack_enlarge(Stack *stack, bool has_alpha, int scale)
{
    if (stack->scale == 0) {
        stack->scale = scale;
        planes_resize(&stack->planes, stack_size(stack, scale), 1);
        planes_clear(&stack->planes, has_alpha);
    }
    while (stack->scale > scale) {
        stack->scale /= 2;
        planes_resize(&stack->spare, stack_size(stack, stack->scale), 1);
        planes_double(&stack->planes, has_alpha, stack->top / stack->scale % 2, &stack->spare);
        Planes larger = stack->spare;
        stack->spare = stack->planes;
        stack->planes = larger;
    }
}

void stacks_add(Stack stacks[STACK_COUNT], bool has_alpha, Slice slice, const Planes *texels)
{
    int layer = slice.layer;
    bool is_infill = slice.is_infill;
    Stack *stack = &stacks[is_infill ? STACK_INFILL : layer < 0 ? STACK_FRONT : STACK_BACK];
    stack_enlarge(stack, has_alpha, layer_scale(layer));
    if (layer != 0) {
        planes_resize(&stack->spare, stack_size(stack, stack->scale), 1);
        planes_blur(texels, has_alpha, layer_kernel(layer), &stack->spare);
        texels = &stack->spare;
    }
    if (is_infill)
        planes_confine(texels, (float)(stack->scale * stack->scale));
    planes_stack(texels, has_alpha, is_infill || layer >= 0, &stack->planes);
}

// The texel above and to the left of the area, which is the first to bear on it.
static const float *corner_of(const Stack *whole, int plane, Area area)
{
    return planes_row(&whole->planes, plane, (area.top - whole->top) / whole->scale) +
           area.left / whole->scale;
}

void stack_crop(Stack *part, const Stack *whole, bool has_alpha, Area area)
{
    part->width = area.size.width;
    part->bottom = area.size.height;
    part->scale = whole->scale;
    if (whole->scale == 0)
        return;
    planes_resize(&part->planes, stack_size(part, whole->scale), 1);
    const Planes *planes = &part->planes;
    for_each_stacked_plane (plane, has_alpha) {
        const float *from = corner_of(whole, plane, area);
        for (int y = 0; y < planes->size.height; y++, from += whole->planes.stride)
            memcpy(planes_row(planes, plane, y), from, (size_t)planes->size.width * sizeof(float));
    }
    bool is_clear = true;
    for (int y = 0; y < planes->size.height; y++) {
        for (int x = 0; x < planes->size.width; x++)
            is_clear &= planes_row(planes, COVERAGE, y)[x] == 0;
    }
    if (is_clear)
        part->scale = 0;
}

bool stack_is_plain(const Stack *whole, bool has_alpha, Area area, const float light[4])
{
    const float unseen = 0.25f / LINEAR_STEPS;
    if (whole->scale == 0)
        return true;
    Size size = { area.size.width / whole->scale + 2, area.size.height / whole->scale + 2 };
    int faults = 0;
    for (int channel = 0; channel < 3 + has_alpha; channel++) {
        const float *sums = corner_of(whole, plane_of_channel(channel), area);
        const float *coverage = corner_of(whole, COVERAGE, area);
        for (int y = 0; y < size.height && !faults; y++) {
            for (int x = 0; x < size.width; x++)
                faults |= fabsf(sums[x] - light[channel] * coverage[x]) > unseen * coverage[x];
            sums += whole->planes.stride;
            coverage += whole->planes.stride;
        }
    }
    return !faults;
}

// Dividing by the coverage makes up for the gaps that the layers leave.
INLINE float normalized(float sum, float coverage)
{
    return saturate(sum / (coverage > 1e-12f ? coverage : 1e-12f));
}

VECTORIZED static void write_bytes(const Planes *planes, int y, size_t count, Pixel *pixels)
{
    const LinearTables *tables = linear_tables();
    const float *coverage = planes_row(planes, COVERAGE, y + 1) + 1;
    int32_t steps[3][BLOCK_SIDE]; // of the table of levels
    for (int channel = RED; channel <= BLUE; channel++) {
        const float *sums = planes_row(planes, channel, y + 1) + 1;
        for (size_t x = 0; x < padded(count); x++)
            steps[channel][x] = (int32_t)(normalized(sums[x], coverage[x]) * LINEAR_STEPS + 0.5f);
    }
    for (size_t x = 0; x < count; x++) // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.*)
        pixels[x] = pixel_make(tables->level[steps[0][x]], tables->level[steps[1][x]],
                               tables->level[steps[2][x]], 255);
}

VECTORIZED static void write_deep(const Planes *planes, int y, bool has_alpha, size_t count,
                                  uint16_t *restrict pixels)
{
    const float *red = planes_row(planes, RED, y + 1) + 1,
                *green = red + GREEN * planes->plane_size, *blue = red + BLUE * planes->plane_size,
                *coverage = red + COVERAGE * planes->plane_size,
                *alpha = has_alpha ? red + ALPHA * planes->plane_size : coverage;
    for (size_t x = 0; x < count; x++) {
        Rgba color = rgba_encode(
            (Rgba){ normalized(red[x], coverage[x]), normalized(green[x], coverage[x]),
                    normalized(blue[x], coverage[x]), normalized(alpha[x], coverage[x]) });
        pixels[4 * x] = (uint16_t)(int)(65535 * color.red + 0.5f);
        pixels[4 * x + 1] = (uint16_t)(int)(65535 * color.green + 0.5f);
        pixels[4 * x + 2] = (uint16_t)(int)(65535 * color.blue + 0.5f);
        pixels[4 * x + 3] = (uint16_t)(int)(65535 * color.alpha + 0.5f);
    }
}

void stacks_fill_hidden(Stack stacks[STACK_COUNT], bool has_alpha, const Planes *seen)
{
    stack_enlarge(&stacks[STACK_INFILL], has_alpha, 1);
    stack_enlarge(&stacks[STACK_BACK], has_alpha, 1);
    planes_patch(&stacks[STACK_INFILL].planes, has_alpha, planes_row(seen, BEHIND, 0),
                 &stacks[STACK_BACK].planes);
}

void stacks_write(Stack stacks[STACK_COUNT], bool has_alpha, Area area, const Buffer *picture)
{
    Stack *front = &stacks[STACK_FRONT], *back = &stacks[STACK_BACK],
          *result = back->scale ? back : front;
    if (back->scale && front->scale) {
        stack_enlarge(front, has_alpha, back->scale);
        stack_enlarge(back, has_alpha, front->scale);
        planes_lay_over(&front->planes, has_alpha, &back->planes);
    }
    stack_enlarge(result, has_alpha, 1);
    for (int y = 0; y < area.size.height; y++) {
        void *pixels = buffer_at(picture, area.left, area.top + y);
        if (picture->format == FORMAT_RGBA8)
            write_bytes(&result->planes, y, (size_t)area.size.width, pixels);
        else
            write_deep(&result->planes, y, has_alpha, (size_t)area.size.width, pixels);
    }
}

#include "lens/stack.h"

#include "image/linear.h"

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

void stacks_add(Stack stacks[STACK_COUNT], bool has_alpha, int layer, bool is_guess,
                const Planes *texels)
{
    Stack *stack = &stacks[is_guess ? STACK_GUESSES : layer < 0 ? STACK_FRONT : STACK_BACK];
    stack_enlarge(stack, has_alpha, layer_scale(layer));
    if (layer != 0) {
        planes_resize(&stack->spare, stack_size(stack, stack->scale), 1);
        planes_blur(texels, has_alpha, layer_kernel(layer), &stack->spare);
        texels = &stack->spare;
    }
    if (is_guess)
        planes_confine(texels, (float)(stack->scale * stack->scale));
    planes_stack(texels, has_alpha, is_guess || layer >= 0, &stack->planes);
}

void stack_crop(Stack *block, const Stack *whole, bool has_alpha, int left, int top)
{
    block->width = block->bottom = BLOCK_SIDE;
    block->scale = whole->scale;

    if (whole->scale == 0)
        return;
    planes_resize(&block->planes, stack_size(block, whole->scale), 1);
    top -= whole->top;
    const Planes *planes = &block->planes;
    for_each_stacked_plane (plane, has_alpha) {
        for (int y = 0; y < planes->size.height; y++)
            memcpy(planes_row(planes, plane, y),
                   planes_row(&whole->planes, plane, top / whole->scale + y) + left / whole->scale,
                   (size_t)planes->size.width * sizeof(float));
    }
    bool is_clear = true;
    for (int y = 0; y < planes->size.height; y++) {
        for (int x = 0; x < planes->size.width; x++)
            is_clear &= planes_row(planes, COVERAGE, y)[x] == 0;
    }
    if (is_clear)
        block->scale = 0;
}

bool stack_is_plain(const Stack *stack, bool has_alpha, Pixel color)
{
    const float unseen = 0.25f / LINEAR_STEPS;
    const Planes *planes = &stack->planes;
    Light light = light_from_pixel(linear_tables(), color);
    for (int channel = 0; stack->scale && channel < 3 + has_alpha; channel++) {
        for (int y = 0; y < planes->size.height; y++) {
            const float *sums = planes_row(planes, plane_of_channel(channel), y),
                        *coverage = planes_row(planes, COVERAGE, y);
            for (int x = 0; x < planes->size.width; x++) {
                if (fabsf(sums[x] - light[channel] * coverage[x]) > unseen * coverage[x])
                    return false;
            }
        }
    }
    return true;
}

// Dividing by the coverage makes up for the gaps that the layers leave. Gives steps of the table of
// levels.
VECTORIZED static void normalize_row(const Planes *planes, int y, bool has_alpha,
                                     int32_t (*restrict steps)[BLOCK_SIDE])
{
    const float *coverage = planes_row(planes, COVERAGE, y + 1) + 1;
    for (int channel = 0; channel < 3 + has_alpha; channel++) {
        const float *sums = planes_row(planes, plane_of_channel(channel), y + 1) + 1;
        for (size_t x = 0; x < BLOCK_SIDE; x++) {
            float light = sums[x] / (coverage[x] > 1e-12f ? coverage[x] : 1e-12f);
            light = light > 0 ? light : 0;
            steps[channel][x] = (int32_t)((light < 1 ? light : 1) * LINEAR_STEPS + 0.5f);
        }
    }
}

void stacks_fill_hidden(Stack stacks[STACK_COUNT], bool has_alpha, const Planes *seen)
{
    stack_enlarge(&stacks[STACK_GUESSES], has_alpha, 1);
    stack_enlarge(&stacks[STACK_BACK], has_alpha, 1);
    planes_patch(&stacks[STACK_GUESSES].planes, has_alpha, planes_row(seen, BEHIND, 0),
                 &stacks[STACK_BACK].planes);
}

void stacks_print(Stack stacks[STACK_COUNT], bool has_alpha, Size size, Pixel *pixels,
                  size_t stride)
{
    Stack *front = &stacks[STACK_FRONT], *back = &stacks[STACK_BACK],
          *result = back->scale ? back : front;
    if (back->scale && front->scale) {
        stack_enlarge(front, has_alpha, back->scale);
        stack_enlarge(back, has_alpha, front->scale);
        planes_lay_over(&front->planes, has_alpha, &back->planes);
    }
    stack_enlarge(result, has_alpha, 1);
    const LinearTables *tables = linear_tables();
    for (int y = 0; y < size.height; y++, pixels += stride) {
        int32_t steps[4][BLOCK_SIDE];
        normalize_row(&result->planes, y, has_alpha, steps);
        for (int x = 0; !has_alpha && x < size.width; x++)
            pixels[x] = pixel_make(tables->level[steps[0][x]], tables->level[steps[1][x]],
                                   tables->level[steps[2][x]], 255);
        for (int x = 0; has_alpha && x < size.width; x++) {
            Light light = { (float)steps[0][x], (float)steps[1][x], (float)steps[2][x],
                            (float)steps[3][x] };
            pixels[x] = pixel_from_light(tables, light / LINEAR_STEPS);
        }
    }
}

// Blurred layers laid one on another, from the most blurred toward the focus. A picture has one
// stack for what is behind the focus and one for what is in front. Each is enlarged as its layers
// sharpen.
#pragma once

#include "lens/layers.h"
#include "lens/planes.h"

typedef struct {
    Size region;   // in pixels; a multiple of each of its layers' scales
    int scale;     // 0 while it is empty
    Planes planes; // with a margin of one texel
    Planes spare;
} Stack;

// `texels` are the layer as it was sliced, at its own scale and with its own margin.
void stack_add(Stack *stack, bool has_alpha, int layer, const Planes *texels);
// An empty stack becomes a clear one.
void stack_enlarge(Stack *stack, bool has_alpha, int scale);
// Starts a block's stack as its part of a larger one. The place is in pixels within that.
void stack_crop(Stack *block, const Stack *whole, bool has_alpha, int left, int top);
// True if, wherever it covers anything, it has this premultiplied colour.
bool stack_is_plain(const Stack *stack, bool has_alpha, Pixel color);
// Lays the front over the back, and writes `size` pixels of the result. Both stacks are spent.
void stack_print(Stack *front, Stack *back, bool has_alpha, Size size, Pixel *pixels,
                 size_t stride);

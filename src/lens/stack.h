// Blurred layers laid one on another, from the most blurred toward the focus. A stack is enlarged
// as its layers sharpen.
#pragma once

#include "lens/layers.h"
#include "lens/planes.h"

// A picture has three: for what is in front of the focus, for the rest, and for the infills of what
// is hidden.
typedef enum { STACK_FRONT, STACK_BACK, STACK_INFILL, STACK_COUNT } StackKind;

typedef struct {
    int width;       // in pixels; a multiple of each of its layers' scales
    int top, bottom; // the rows that are wanted
    int scale;       // 0 while it is empty
    Planes planes;   // with a margin of one texel
    Planes spare;
} Stack;

// In whole texels, on the frame's own grid.
static inline Size stack_size(const Stack *stack, int scale)
{
    return (Size){ stack->width / scale, (stack->bottom + scale - 1) / scale - stack->top / scale };
}

// `texels` are the layer as it was sliced, at its own scale and with its own margin.
void stacks_add(Stack stacks[STACK_COUNT], bool has_alpha, Slice slice, const Planes *texels);
// An empty stack becomes a clear one.
void stack_enlarge(Stack *stack, bool has_alpha, int scale);
// Starts an area's stack as its part of the whole picture's.
void stack_crop(Stack *part, const Stack *whole, bool has_alpha, Area area);
// True if, wherever it covers anything of the area, it has this premultiplied light.
bool stack_is_plain(const Stack *whole, bool has_alpha, Area area, const float light[4]);
// Moves the infills into the back stack, at the pixels where `seen` has no BEHIND.
void stacks_fill_hidden(Stack stacks[STACK_COUNT], bool has_alpha, const Planes *seen);
// Lays the front over the back, and writes the result to that area of the picture. They are spent.
void stacks_write(Stack stacks[STACK_COUNT], bool has_alpha, Area area, const Buffer *picture);

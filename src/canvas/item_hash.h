// A hash of all that one item of a draw list shows. It follows each index to what it stands for, so
// it is the same in two recordings whatever else differs between them.
#pragma once

#include "canvas/draw_list.h"

// The fields after `setting` start as zeros.
typedef struct {
    const DrawList *list;
    const Resources *resources;
    uint64_t setting; // what each hash starts from
    const Style *last_style;
    uint64_t last_style_hash;
} ItemHasher;

// The item must use no target as a texture.
uint64_t item_hash(ItemHasher *hasher, const Item *item);

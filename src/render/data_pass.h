// --pass depth, normal and id: what the frame's main camera sees, as numbers in place of colours.
#pragma once

#include "render/prepared.h"
#include "render/targets.h"

enum { MAX_ID = 65535 };

// Cuts a C scene's frame down to its main pass, which is to draw the recipe's data.
void data_pass_replace_colors(Frame *frame, const Recipe *recipe);
// Turns rows of depths or ids into the greys, in FORMAT_RGBA16, that stand for them.
bool data_pass_to_grey(const Recipe *recipe, const TargetStore *data, Rows rows, Buffer *result);

// Draws pictures as they are: tinted, but not lit, filled or outlined.
#pragma once

#include "canvas/canvas.h"

// Does an fb_push, and sets the pen for a picture. Draw its shape, and then fb_pop.
void canvas_push_image(FbCanvas *c, FbTexture image, const char *caller);

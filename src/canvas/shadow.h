// Shadow maps and the ground's shadow: which items cast them, and the passes that draw them.
#pragma once

#include "canvas/canvas.h"
#include "canvas/frame.h"

// Adds the passes for the list's shadows. They become inputs of the next pass to be added.
void shadow_passes_add(Frame *frame, const DrawList *list);

// ---- For the other files of this folder ----

// A new list, with no camera yet, of the faces in `list` that are drawn under the light. nullptr
// stands for any light or none.
DrawList *list_casters(const DrawList *list, const LightSource *light);
// The box around an item, seen through `view`; it is added to `box`, its lowest and highest corner.
void item_extend_box(const DrawList *list, const Item *item, const mat4s *view, vec3s box[2]);

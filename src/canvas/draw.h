// Adds things to what a canvas holds, in the current pen. A recording takes only meshes.
#pragma once

#include "canvas/canvas.h"

// Fill in its geometry. It holds until the next is added.
Item *canvas_add_item(FbCanvas *c, ItemKind kind, const mat4s *matrix);
// Indices into the frame's tables, which take a copy unless their last entry is the same.
uint32_t canvas_style_index(FbCanvas *c);
uint32_t canvas_matrix_index(FbCanvas *c, const mat4s *matrix);

// Draws a mesh that is in the store, through `matrix` in place of the current one.
void canvas_draw_mesh(FbCanvas *c, FbMesh mesh, const mat4s *matrix);
// The same for a mesh made at unit size: it is moved to `center`, and each axis scaled by `size`.
void canvas_draw_unit(FbCanvas *c, FbMesh mesh, FbVec3 center, FbVec3 size, const char *caller);
// Draws a mesh whose vertices already have the pen's colours.
void canvas_draw_colored(FbCanvas *c, Mesh *mesh);

// Fills the contours by the pen's rule, and strokes them if the pen has an outline. They lie at
// z = 0 in the current axes; a texture is stretched over their box.
void canvas_draw_contours(FbCanvas *c, const Contours *contours, const char *caller);
// Keeps what is drawn from now on within the contours, and within any earlier clip, until fb_pop.
void canvas_clip(FbCanvas *c, const Contours *contours, const char *caller);

typedef struct {
    const char *source;
    uint32_t flags; // SURFACE_...
    const vec4s *uniforms;
    size_t uniform_count;
    const Sampler *samplers;
    size_t sampler_count;
} SurfaceShader;

// Copies the uniforms and samplers, and gives a number for the style's fill_surface or
// stroke_surface. fb_fill and fb_stroke set those back to 0.
uint32_t canvas_add_surface(FbCanvas *c, const SurfaceShader *shader, const char *caller);

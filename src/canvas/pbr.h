// Physically based materials, as surface shaders. The shading is in shaders/pbr.glsl.
#pragma once

#include "canvas/canvas.h"
#include "model/asset.h"

// What the colours of a mesh's vertices, times the fill, mean to a material.
typedef enum { COLORS_NONE, COLORS_LINEAR, COLORS_ENCODED } VertexColors;

// Makes it the pen's fill.
void canvas_use_pbr(FbCanvas *c, const ModelMaterial *material, const MaterialTextures *textures,
                    VertexColors colors, const char *caller);

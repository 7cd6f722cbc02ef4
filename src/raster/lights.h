// Gives a program its lights, their shadow maps and the environment.
#pragma once

#include "raster/program.h"

// GL's copies of the environments, by id. Starts as all zeros.
typedef ARRAY(GLuint) Atlases;

// Adds what the style's lights need of a program.
void lights_extend_key(ProgramKey *key, const View *view, const Style *style);
void lights_set_uniforms(const Program *program, const View *view, const Style *style);
void lights_bind_textures(const Program *program, const View *view, const Style *style,
                          Textures *textures, Atlases *atlases);

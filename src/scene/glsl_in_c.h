// FB_GLSL(...) makes its text one line. This gives it its lines back, so that errors can name them.
#pragma once

#include "scene/glsl_text.h"

// GLSL from the scene of this name, whose folder is nullptr if it is built in. If the text is not
// found in the scene's file, errors call it by `use`, and count its own lines. The strings are
// interned.
GlslSource glsl_from_scene(const char *folder, const char *name, const char *glsl, const char *use);

// An SVG file made whole: every file that it links is read here and put in as a data: URL. librsvg
// is then given no folder, so nothing that is outside the recipe can reach the picture.
#pragma once

#include "resource/files.h"

// Sets the SVG's source, and appends the characters of its text elements to `words`.
bool svg_bundle(InputFiles *files, const char *path, GString *source, GString *words);

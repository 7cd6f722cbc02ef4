// SVG files, which librsvg paints at whatever size they are seen.
#pragma once

#include "image/image.h"
#include "resource/files.h"
#include "text/face.h"

typedef struct Svg Svg;

// nullptr on failure.
Svg *svg_load(InputFiles *files, const char *path);
void svg_free(Svg *svg);
// In CSS pixels.
FbPoint svg_size(const Svg *svg);

// Fails, naming it, if its text has a character that none of the faces has.
bool svg_check_text(const Svg *svg, Face *const *faces, size_t count);

// Paints it on a clear image, premultiplied. The matrix takes its own pixels to the image's, both
// with y down. Text is set in the faces; a process keeps those of its first call. librsvg starts
// threads, so do not fork afterwards.
bool svg_paint(const Svg *svg, const Affine *matrix, Face *const *faces, size_t count,
               Image *image);

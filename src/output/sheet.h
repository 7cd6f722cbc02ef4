// A contact sheet: thumbnails in rows, each with a label under it.
#pragma once

#include "image/image.h"
#include "text/face.h"

typedef struct {
    Size thumbnail;
    int columns;
    Face *face;
    Image image;
} Sheet;

// `columns` may be 0, for a sheet about as wide as a screen is. Fails if it would be too large.
bool sheet_open(Sheet *sheet, Size thumbnail, int count, int columns);
void sheet_place(Sheet *sheet, int index, const Image *thumbnail, const char *label);
void sheet_close(Sheet *sheet);

// What --size takes: pixels, the name of a video format, or paper.
#pragma once

#include "image/image.h"

// In millimetres.
typedef struct {
    double width, height;
} Paper;

// Sets one of the two, and zeroes the other.
bool size_parse(const char *text, Size *pixels, Paper *paper);
// To the nearest pixel. Fails if that is past the limits of a frame.
bool paper_pixels(Paper paper, double dpi, Size *pixels);

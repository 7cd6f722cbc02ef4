// Which layers lie where in the picture, and where it is all one colour.
#pragma once

#include "lens/layers.h"

typedef struct {
    Layers layers;
    Pixel color; // if it is plain
    bool is_plain;
} Patch;

typedef struct {
    int top, columns, rows;
    ARRAY(Patch) cells;
    Layers layers; // of them all
} Survey;

// A survey starts as all zeros.
void survey_take(Survey *survey, const Sharp *sharp);
Layers survey_inside(const Survey *survey, Area area);
// All that may lie within this many pixels of the area, in rows that were surveyed or not.
Layers survey_near(const Survey *survey, Area area, int distance);
// The area together with the pixels from which narrow layers can reach it.
Patch survey_around(const Survey *survey, Area area);

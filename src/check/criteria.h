// The options that say how pictures are judged, on the command line or on a suite's line.
#pragma once

#include "base/options.h"
#include "image/mask.h"
#include "image/tolerance.h"

typedef struct {
    bool exact;
    Tolerance tolerance;
    MaskRegions regions;
    GPtrArray *masks; // paths; may be nullptr
} Criteria;

#define CRITERIA_DEFAULT { .tolerance = TOLERANCE_DEFAULT }

extern const Option CRITERIA_OPTIONS[];

// Once the options are parsed: turns --exact into a tolerance, and has the masks' paths start from
// `folder`, which may be nullptr.
bool criteria_complete(Criteria *criteria, const char *folder);
// A line's limits go before the command's, one by one, unless the command has --exact.
Tolerance criteria_tolerance(const Criteria *command, const Criteria *line);
// Names the masks as inputs of the run.
void criteria_protect(const Criteria *criteria);
// Adds what they leave out.
bool criteria_add_to_mask(const Criteria *criteria, Mask *mask);
void criteria_free(Criteria *criteria);

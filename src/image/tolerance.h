// Whether a difference is no more than drift: what another processor's rounding does. Drift moves
// a few scattered samples at edges, each by a lot. Where an edge is blurred, that leaves a small,
// faint patch. And it has no bias. docs/testing.md has the measurements behind the figures.
#pragma once

#include "image/diff.h"

// A field that is set is a plain limit, in place of the default's judgement of that matter.
typedef struct {
    double levels; // a pixel that differs by more is a stray; set, the others may have a bias
    int strays;    // how many there may be; set, they may lie anywhere
    int cluster;   // how many of them may touch, corners included; set, however faint they are
} Tolerance;

enum { TOLERANCE_UNSET = -1 };

#define TOLERANCE_DEFAULT { TOLERANCE_UNSET, TOLERANCE_UNSET, TOLERANCE_UNSET }
#define TOLERANCE_EXACT { 0, 0, 0 }

typedef enum {
    EXCESS_NONE,
    EXCESS_STRAYS,
    EXCESS_CLUSTER,
    EXCESS_OFF_EDGE, // strays that no edge nearby accounts for
    EXCESS_PEAKS,    // strays that go beyond all that is near them in the other picture
    EXCESS_BIAS,
    EXCESS_NET, // a bias that is spread too thinly to show in any one block
} ExcessKind;

// The first limit that a difference goes past.
typedef struct {
    ExcessKind kind;
    int64_t count; // of strays, for EXCESS_OFF_EDGE and EXCESS_PEAKS
    int x, y;      // the first of those
} Excess;

static inline bool tolerance_is_default(Tolerance tolerance)
{
    return tolerance.levels < 0 && tolerance.strays < 0 && tolerance.cluster < 0;
}

// With each field that is not set taken from `fallback`.
Tolerance tolerance_or(Tolerance tolerance, Tolerance fallback);
// With the default's figure in each field that is not set.
Tolerance tolerance_limits(Tolerance tolerance, Size size);

// Measures the pair, and holds it against the tolerance.
Excess tolerance_check(Tolerance tolerance, Pair pair, Difference *difference);

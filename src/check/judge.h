// Judges one picture against the one that was expected.
#pragma once

#include "image/diff.h"
#include "image/png_file.h"

typedef enum {
    VERDICT_SAME,
    VERDICT_CLOSE, // within the tolerance
    VERDICT_UPDATED,
    VERDICT_DIFFERENT,
    VERDICT_WRONG_SIZE,
    VERDICT_NO_EXPECTED,
    VERDICT_NO_ACTUAL,
    VERDICT_TROUBLE,
} Verdict;

enum { RENDERER_NAME_SIZE = 128 };

// Plain data, so that a worker can send it.
typedef struct {
    Verdict verdict;
    Difference difference;
    Size expected_size, actual_size; // zero for a picture that is missing
    char expected_renderer[RENDERER_NAME_SIZE], actual_renderer[RENDERER_NAME_SIZE]; // or empty
} Judgement;

static inline bool verdict_passes(Verdict verdict)
{
    return verdict <= VERDICT_UPDATED;
}

// Either file may be NULL. If they have one size and differ, `heat_map` gets a PNG of how, unless
// it is NULL. Fails only if a file cannot be decoded.
bool judge(const PngFile *expected, const PngFile *actual, Tolerance tolerance,
           Judgement *judgement, Bytes *heat_map);

// One sentence, with the figures.
char *judgement_describe(const Judgement *judgement, Tolerance tolerance);
const char *verdict_name(Verdict verdict);

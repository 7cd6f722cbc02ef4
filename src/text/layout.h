// A string, set in lines: outlines and their places. Lengths are in ems with y up, from the point
// that the text is aligned on.
#pragma once

#include "text/style.h"

enum { MAX_TEXT_BYTES = 1 << 20 };

typedef struct {
    const Path *outline;
    FbPoint at;
} PlacedGlyph;

// What a reader takes for one letter: with its marks, or a whole ligature. Spaces are left out.
typedef struct {
    uint32_t first_glyph, glyph_count;
    FbPoint at; // its left end, on the baseline
    float advance;
    uint32_t offset; // in the string, in bytes
    uint32_t word, line;
} Cluster;

typedef struct {
    ARRAY(PlacedGlyph) glyphs;
    ARRAY(Cluster) clusters; // in reading order
    FbBox box;               // from the first line's ascent to the last one's descent
    uint32_t line_count;
} TextLayout;

// Layouts and outlines that have been worked out before. Starts as all zeros.
typedef struct {
    GHashTable *layouts, *outlines;
    size_t bytes;
} TextCache;

// The layout holds until the next call with this cache. nullptr on failure.
const TextLayout *text_layout(TextCache *cache, const TextStyle *style, const char *text);
void text_cache_free(TextCache *cache);

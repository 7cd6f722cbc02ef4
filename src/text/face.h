// One font file: FreeType reads its outlines, and HarfBuzz chooses and places its glyphs.
// Lengths are in ems, with y up. Nothing is hinted, so text is the same shape at any size.
#pragma once

#include "mesh/path.h"

enum { MAX_FONT_SETTINGS = 16, MAX_FONT_BYTES = 1 << 28 };

// Values of variation axes, or of OpenType features, by their tags. Unused items are zero.
typedef struct {
    uint32_t count;
    struct {
        char tag[4];
        float value;
    } items[MAX_FONT_SETTINGS];
} FontSettings;

// Adds a setting, or changes it.
bool font_settings_put(FontSettings *settings, const char *tag, float value);

typedef struct Face Face;

// `name` is for errors. nullptr on failure.
Face *face_open(const char *name, GBytes *file);
Face *face_open_built_in(bool bold);
void face_free(Face *face);

const char *face_name(const Face *face);
GBytes *face_file(const Face *face);
bool face_has_character(const Face *face, gunichar character);
// False if it has no such axis.
bool face_axis_range(const Face *face, const char tag[4], float *least, float *most);

// Holds for the calls below. Axes that the face lacks are passed over.
bool face_vary(Face *face, const FontSettings *axes);

typedef struct {
    float ascent, descent, cap_height; // all positive
} FaceMetrics;

FaceMetrics face_metrics(Face *face);
bool face_outline(Face *face, uint32_t glyph, Path *outline);
// Sets how much of each pixel a glyph covers, in a zeroed bitmap of a byte a pixel, top row first.
// `origin` is in pixels from its bottom left.
void face_rasterize(Face *face, uint32_t glyph, float em_pixels, FbPoint origin, int width,
                    int height, uint8_t *coverage);

typedef struct {
    Face *face;
    uint32_t glyph;   // 0 where the face has none
    uint32_t cluster; // the index of the first of the characters that it stands for
    float advance;
    FbPoint offset;
} ShapedGlyph;

typedef ARRAY(ShapedGlyph) ShapedGlyphs;

// Characters in one script and direction, amid others that may decide their forms.
typedef struct {
    const gunichar *text;
    size_t text_length, start, end;
    GUnicodeScript script;
    bool is_right_to_left;
} TextRun;

// Appends the run's glyphs, from left to right.
void face_shape(Face *face, const TextRun *run, const FontSettings *features, ShapedGlyphs *glyphs);

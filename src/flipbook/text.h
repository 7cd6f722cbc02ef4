// ---- Text ---------------------------------------------------------------------------------------
// Text is UTF-8 in any script and either direction, with the font's kerning and ligatures. It is a
// path like any other: filled, outlined after fb_stroke, and sharp under any matrix. A newline
// starts a line, and a tab is a space. A character that the font lacks ends the render. The fonts
// installed on the machine are never used. All the settings here are saved by fb_push.

typedef struct {
    uint32_t id;
} FbFont;

// Built in: DejaVu Sans, which has Latin, Greek, Cyrillic, Hebrew, Arabic and many symbols.
#define FB_SANS ((FbFont){})
#define FB_SANS_BOLD ((FbFont){ UINT32_MAX })

// Both belong in `setup`. A font is a .ttf, .otf, .woff or .woff2 file, or the first of a .ttc.
FbFont fb_load_font(const char *path);
// A new font, which takes from `fallback` what `font` lacks.
FbFont fb_font_fallback(FbFont font, FbFont fallback);

// The size is the em, in the current units; default 16. fb_font also resets axes and features.
void fb_font(FbCanvas *c, FbFont font, float size);
void fb_text_size(FbCanvas *c, float size);
// An axis of a variable font, such as "wght", "wdth" or "slnt". It may change from frame to frame.
void fb_font_axis(FbCanvas *c, const char *tag, float value);
// An OpenType feature, where the font has it: "tnum", 1 for digits of one width; "liga", 0.
void fb_font_feature(FbCanvas *c, const char *tag, int value);

// Which part of the text is placed at (x, y). The first of each is the default.
// FB_ALIGN_JUSTIFY starts at x, and stretches wrapped lines to the full width.
typedef enum { FB_ALIGN_LEFT, FB_ALIGN_CENTER, FB_ALIGN_RIGHT, FB_ALIGN_JUSTIFY } FbAlign;
// FB_BASELINE is the first line's. FB_MIDDLE centres on the capitals, which suits a label.
typedef enum { FB_BASELINE, FB_TOP, FB_MIDDLE, FB_BOTTOM } FbBaseline;

void fb_text_align(FbCanvas *c, FbAlign align, FbBaseline baseline);
void fb_text_wrap(FbCanvas *c, float width);    // in the current units; default 0, no wrapping
void fb_line_height(FbCanvas *c, float ems);    // from baseline to baseline; default 1.25
void fb_letter_spacing(FbCanvas *c, float ems); // added between letters; default 0

void fb_text(FbCanvas *c, float x, float y, const char *text);
void fb_textf(FbCanvas *c, float x, float y, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
// Bends the baseline along a path, with the point that the text is aligned on at `share` of it.
void fb_text_along(FbCanvas *c, FbPath path, float share, const char *text);

// A string as printf makes it, and a number such as 12,345.6. One made in `setup` lasts for the
// run, and one made in `draw` for that frame.
const char *fb_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *fb_format_number(double value, int decimals);

// ---- Measuring text, and lettering that moves ----

float fb_text_width(const FbCanvas *c, const char *text); // of the widest line
// The box of the lines, from the font's ascent to its descent, for text drawn at (x, y).
FbBox fb_text_bounds(const FbCanvas *c, float x, float y, const char *text);
// The outlines that fb_text would draw. Their fb_path_bounds is the box of the ink.
FbPath fb_text_path(const FbCanvas *c, float x, float y, const char *text);
// The same without a canvas, for `setup`: from the origin, with y up.
FbPath fb_path_from_text(FbFont font, float size, const char *text);

// One letter with its accents, or one ligature.
typedef struct {
    FbPath path;    // about its own origin: translate to (x, y), then draw it
    float x, y;     // its left end on the baseline, where fb_text would have put it
    float width;    // the advance from there to the next letter
    int offset;     // of its first byte in the text
    int word, line; // from 0
} FbGlyph;

typedef struct {
    const FbGlyph *items; // in reading order, without the spaces
    int count;
} FbGlyphs;

FbGlyphs fb_text_glyphs(const FbCanvas *c, float x, float y, const char *text);

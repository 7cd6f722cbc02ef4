#include "text/paragraph.h"

#include "base/error.h"
#include "base/library.h"

#include <fribidi.h>
#include <pango/pango.h>

#define FRIBIDI_FUNCTIONS(X)                                                                       \
    X(fribidi_get_bidi_types) X(fribidi_get_bracket_types) X(fribidi_get_par_embedding_levels_ex)
#define PANGO_FUNCTIONS(X) X(pango_get_log_attrs) X(pango_language_from_string)
LAZY_LIBRARY(fribidi, FRIBIDI_FUNCTIONS);
LAZY_LIBRARY(pango_1_0, PANGO_FUNCTIONS);

enum { FIRST_RIGHT_TO_LEFT = 0x590, SOFT_HYPHEN = 0xad };

static bool find_levels(Paragraph *paragraph)
{
    size_t plain = 0;
    while (plain < paragraph->length && paragraph->text[plain] < FIRST_RIGHT_TO_LEFT)
        plain++;
    if (plain == paragraph->length)
        return true;
    if (!fribidi_load())
        return false;
    FriBidiStrIndex length = (FriBidiStrIndex)paragraph->length;
    g_autofree FriBidiCharType *types = g_new(FriBidiCharType, length);
    g_autofree FriBidiBracketType *brackets = g_new(FriBidiBracketType, length);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi.fribidi_get_bidi_types(paragraph->text, length, types);
    fribidi.fribidi_get_bracket_types(paragraph->text, length, types, brackets);
    if (!fribidi.fribidi_get_par_embedding_levels_ex(types, brackets, length, &direction,
                                                     paragraph->levels))
        return fail("the directions of the text cannot be worked out");
    paragraph->is_right_to_left = FRIBIDI_IS_RTL(direction);
    return true;
}

static bool has_own_script(GUnicodeScript script)
{
    return script != G_UNICODE_SCRIPT_COMMON && script != G_UNICODE_SCRIPT_INHERITED;
}

// Digits, punctuation and marks go with the letters before them or, at the start, after them.
static void find_scripts(Paragraph *paragraph)
{
    GUnicodeScript current = G_UNICODE_SCRIPT_COMMON;
    for (size_t i = 0; i < paragraph->length && !has_own_script(current); i++)
        current = g_unichar_get_script(paragraph->text[i]);
    // Many fonts kern their digits under this script alone.
    current = has_own_script(current) ? current : G_UNICODE_SCRIPT_LATIN;
    for (size_t i = 0; i < paragraph->length; i++) {
        GUnicodeScript script = g_unichar_get_script(paragraph->text[i]);
        paragraph->scripts[i] = current = has_own_script(script) ? script : current;
    }
}

bool paragraph_open(Paragraph *paragraph, const TextStyle *style, const gunichar *text,
                    size_t length)
{
    *paragraph = (Paragraph){ style,
                              text,
                              length,
                              .levels = g_new0(int8_t, length),
                              g_new(GUnicodeScript, length),
                              g_new0(uint8_t, length) };
    find_scripts(paragraph);
    return find_levels(paragraph);
}

void paragraph_free(Paragraph *paragraph)
{
    g_free(paragraph->levels);
    g_free(paragraph->scripts);
    g_free(paragraph->faces);
}

// ---- Shaping ----

typedef struct {
    size_t start, end;
    int level;
} Span;

typedef ARRAY(Span) Spans;

static void reverse_spans(Span *first, Span *last)
{
    for (; first < last; first++, last--) {
        Span kept = *first;
        *first = *last;
        *last = kept;
    }
}

// Stretches of one level, script and face, from left to right: rule L2 of Unicode's annex 9.
static Spans find_spans(const Paragraph *p, size_t start, size_t end)
{
    Spans spans = {};
    int highest = 0;
    for (size_t i = start; i < end; i++) {
        if (i == start || p->levels[i] != p->levels[i - 1] || p->scripts[i] != p->scripts[i - 1] ||
            p->faces[i] != p->faces[i - 1])
            array_push(&spans, (Span){ i, i, p->levels[i] });
        array_last(&spans)->end++;
        highest = MAX(highest, p->levels[i]);
    }
    for (int level = highest; level > 0; level--) {
        for (size_t first = 0, last = 0; first < spans.count; first = last + 1) {
            for (last = first; last < spans.count && spans.items[last].level >= level;)
                last++;
            if (last > first)
                reverse_spans(&spans.items[first], &spans.items[last - 1]);
        }
    }
    return spans;
}

static bool joins_its_letters(GUnicodeScript script)
{
    return script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_SYRIAC ||
           script == G_UNICODE_SCRIPT_NKO || script == G_UNICODE_SCRIPT_MONGOLIAN;
}

// Spaced letters form no ligatures, unless those are asked for.
static FontSettings features_of(const TextStyle *style)
{
    FontSettings features = style->features;
    if (style->letter_spacing != 0 && features.count + 2 <= MAX_FONT_SETTINGS) {
        font_settings_put(&features, "liga", 0);
        font_settings_put(&features, "clig", 0);
        memcpy(features.items, style->features.items,
               style->features.count * sizeof *features.items);
    }
    return features;
}

static void shape_spans(const Paragraph *p, size_t start, size_t end, ShapedGlyphs *glyphs)
{
    FontSettings features = features_of(p->style);
    Spans spans = find_spans(p, start, end);
    glyphs->count = 0;
    array_each (span, &spans) {
        TextRun run = { p->text,
                        p->length,
                        span->start,
                        span->end,
                        p->scripts[span->start],
                        span->level % 2 != 0 };
        face_shape(p->style->font->faces[p->faces[span->start]], &run, &features, glyphs);
    }
    array_free(&spans);
    for (size_t i = 0; i + 1 < glyphs->count; i++) {
        ShapedGlyph *glyph = &glyphs->items[i];
        if (glyph->cluster != glyph[1].cluster && !joins_its_letters(p->scripts[glyph->cluster]))
            glyph->advance += p->style->letter_spacing;
    }
}

bool fail_lacking(const char *fonts, gunichar character)
{
    char shown[8] = {};
    g_unichar_to_utf8(character, shown);
    return fail("there is no '%s' (U+%04X) in %s", shown, character, fonts);
}

// Names the character of a cluster that is to blame.
static bool fail_cluster(const Paragraph *paragraph, size_t start, size_t end)
{
    const Font *font = paragraph->style->font;
    size_t blamed = start;
    for (size_t i = end; i-- > start;) {
        bool found = g_unichar_type(paragraph->text[i]) == G_UNICODE_FORMAT;
        for (size_t k = 0; k < font->count; k++)
            found |= face_has_character(font->faces[k], paragraph->text[i]);
        blamed = found ? blamed : i;
    }
    g_autofree char *fonts =
        g_strconcat(face_name(font->faces[0]), font->count > 1 ? " or its fallbacks" : "", nullptr);
    fail_lacking(fonts, paragraph->text[blamed]);
    return fail_advice("add a font that has it with fb_font_fallback");
}

// A cluster with a missing glyph moves on to the next face whole, so marks stay with their letter.
static bool fall_back(Paragraph *paragraph, size_t start, size_t end, const ShapedGlyphs *glyphs,
                      bool *changed)
{
    enum { STARTS_CLUSTER = 1, IS_MISSING = 2 };
    g_autofree uint8_t *flags = g_new0(uint8_t, end - start + 1);
    array_each (glyph, glyphs)
        flags[glyph->cluster - start] |= STARTS_CLUSTER | (glyph->glyph ? 0 : IS_MISSING);
    *changed = false;
    for (size_t first = start, last = 0; first < end; first = last) {
        for (last = first + 1; last < end && !flags[last - start];)
            last++;
        if (!(flags[first - start] & IS_MISSING))
            continue;
        size_t next = paragraph->faces[first] + 1;
        if (next == paragraph->style->font->count)
            return fail_cluster(paragraph, first, last);
        memset(paragraph->faces + first, (int)next, last - first);
        *changed = true;
    }
    return true;
}

bool paragraph_shape(Paragraph *paragraph, size_t start, size_t end, ShapedGlyphs *glyphs)
{
    for (bool changed = true; changed;) {
        shape_spans(paragraph, start, end, glyphs);
        if (!fall_back(paragraph, start, end, glyphs, &changed))
            return false;
    }
    return true;
}

// ---- Breaking ----

LineBreak *paragraph_breaks(const Paragraph *paragraph)
{
    if (!pango_1_0_load())
        return nullptr;
    size_t length = paragraph->length;
    g_autofree char *text =
        g_ucs4_to_utf8(paragraph->text, (glong)length, nullptr, nullptr, nullptr);
    g_autofree PangoLogAttr *attributes = g_new0(PangoLogAttr, length + 1);
    pango_1_0.pango_get_log_attrs(text, -1, -1, pango_1_0.pango_language_from_string("und"),
                                  attributes, (int)length + 1);
    LineBreak *breaks = g_new0(LineBreak, length);
    for (size_t i = 1; i < length; i++) {
        // No hyphen would be drawn there.
        bool is_allowed = attributes[i].is_line_break && paragraph->text[i - 1] != SOFT_HYPHEN;
        breaks[i] = is_allowed                         ? BREAK_ALLOWED
                    : attributes[i].is_cursor_position ? BREAK_IN_WORD
                                                       : BREAK_NEVER;
    }
    return breaks;
}

#include "text/face.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/library.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include <hb-ft.h>

// clang-format off
#define FREETYPE_FUNCTIONS(X)                                                                      \
    X(FT_Init_FreeType) X(FT_Done_FreeType) X(FT_New_Memory_Face) X(FT_Set_Pixel_Sizes)            \
    X(FT_Get_Char_Index) X(FT_Load_Glyph) X(FT_Outline_Decompose) X(FT_Get_MM_Var)                 \
    X(FT_Done_MM_Var) X(FT_Set_Var_Design_Coordinates) X(FT_Outline_Get_Bitmap)
#define HARFBUZZ_FUNCTIONS(X)                                                                      \
    X(hb_ft_face_create) X(hb_face_destroy) X(hb_font_create) X(hb_font_destroy)                   \
    X(hb_font_set_scale) X(hb_font_set_variations) X(hb_font_get_h_extents) X(hb_buffer_create)    \
    X(hb_buffer_destroy) X(hb_buffer_add_utf32) X(hb_buffer_set_direction) X(hb_buffer_set_script) \
    X(hb_buffer_get_glyph_infos) X(hb_buffer_get_glyph_positions) X(hb_script_from_iso15924_tag)   \
    X(hb_shape)
// clang-format on
LAZY_LIBRARY(freetype, FREETYPE_FUNCTIONS);
LAZY_LIBRARY(harfbuzz, HARFBUZZ_FUNCTIONS);

// Both libraries work in whole numbers; FreeType's are 64ths of a pixel.
enum {
    PIXELS_PER_EM = 2048,
    OUTLINE_EM = 64 * PIXELS_PER_EM,
    SHAPING_EM = 1 << 16,
    FIXED_ONE = 1 << 16
};

struct Face {
    char *name;
    GBytes *file;
    FT_Library library;
    FT_Face outlines;
    FT_MM_Var *variation; // nullptr unless it is a variable font
    hb_font_t *shaper;
};

static uint32_t tag_number(const char tag[4])
{
    return HB_TAG(tag[0], tag[1], tag[2], tag[3]);
}

bool font_settings_put(FontSettings *settings, const char *tag, float value)
{
    if (strlen(tag) != 4 || !g_str_is_ascii(tag))
        return fail("'%s' is not a tag, which has four letters, such as wght or liga", tag);
    uint32_t i = 0;
    while (i < settings->count && memcmp(settings->items[i].tag, tag, 4) != 0)
        i++;
    if (i == MAX_FONT_SETTINGS)
        return fail("'%s' is past the limit of %d at once", tag, MAX_FONT_SETTINGS);
    memcpy(settings->items[i].tag, tag, 4);
    settings->items[i].value = value;
    settings->count = MAX(settings->count, i + 1);
    return true;
}

static bool read_face(Face *face)
{
    size_t size = 0;
    const void *bytes = g_bytes_get_data(face->file, &size);
    if (freetype.FT_Init_FreeType(&face->library) != 0 ||
        freetype.FT_New_Memory_Face(face->library, bytes, (FT_Long)size, 0, &face->outlines) != 0 ||
        !FT_IS_SFNT(face->outlines))
        return fail("%s is not a TrueType or OpenType font, or is damaged", face->name);
    if (FT_HAS_COLOR(face->outlines))
        return fail("%s is a colour font; only fonts of plain outlines can be drawn", face->name);
    if (!FT_IS_SCALABLE(face->outlines) ||
        freetype.FT_Set_Pixel_Sizes(face->outlines, 0, PIXELS_PER_EM) != 0)
        return fail("%s has no outlines: it is cut short, or holds only bitmaps", face->name);
    if (FT_HAS_MULTIPLE_MASTERS(face->outlines) &&
        freetype.FT_Get_MM_Var(face->outlines, &face->variation) != 0)
        return fail("%s is damaged: its axes cannot be read", face->name);

    hb_face_t *tables = harfbuzz.hb_ft_face_create(face->outlines, nullptr);
    face->shaper = harfbuzz.hb_font_create(tables);
    harfbuzz.hb_face_destroy(tables);
    harfbuzz.hb_font_set_scale(face->shaper, SHAPING_EM, SHAPING_EM);
    return true;
}

Face *face_open(const char *name, GBytes *file)
{
    if (!freetype_load() || !harfbuzz_load())
        return nullptr;
    Face *face = g_new0(Face, 1);
    face->name = g_strdup(name);
    face->file = g_bytes_ref(file);
    if (read_face(face))
        return face;
    face_free(face);
    return nullptr;
}

Face *face_open_built_in(bool bold)
{
    size_t size = 0;
    const void *bytes = embedded_bytes(bold ? "font-bold.ttf" : "font.ttf", &size);
    g_autoptr(GBytes) file = g_bytes_new_static(bytes, size);
    return face_open(bold ? "DejaVu Sans Bold" : "DejaVu Sans", file);
}

void face_free(Face *face)
{
    if (!face)
        return;
    harfbuzz.hb_font_destroy(face->shaper);
    if (face->variation)
        freetype.FT_Done_MM_Var(face->library, face->variation);
    freetype.FT_Done_FreeType(face->library);
    g_bytes_unref(face->file);
    g_free(face->name);
    g_free(face);
}

const char *face_name(const Face *face)
{
    return face->name;
}

GBytes *face_file(const Face *face)
{
    return face->file;
}

bool face_has_character(const Face *face, gunichar character)
{
    return freetype.FT_Get_Char_Index(face->outlines, character) != 0;
}

// ---- Variation ----

bool face_axis_range(const Face *face, const char tag[4], float *least, float *most)
{
    for (unsigned i = 0; face->variation && i < face->variation->num_axis; i++) {
        const FT_Var_Axis *axis = &face->variation->axis[i];
        if (axis->tag == tag_number(tag)) {
            *least = (float)axis->minimum / FIXED_ONE;
            *most = (float)axis->maximum / FIXED_ONE;
            return true;
        }
    }
    return false;
}

bool face_vary(Face *face, const FontSettings *axes)
{
    if (!face->variation)
        return true;
    unsigned count = face->variation->num_axis;
    g_autofree FT_Fixed *coordinates = g_new(FT_Fixed, count);
    g_autofree hb_variation_t *variations = g_new(hb_variation_t, count);
    for (unsigned i = 0; i < count; i++) {
        const FT_Var_Axis *axis = &face->variation->axis[i];
        double value = (double)axis->def / FIXED_ONE;
        for (uint32_t k = 0; k < axes->count; k++)
            value = tag_number(axes->items[k].tag) == axis->tag ? axes->items[k].value : value;
        value = CLAMP(value, (double)axis->minimum / FIXED_ONE, (double)axis->maximum / FIXED_ONE);
        coordinates[i] = lround(value * FIXED_ONE);
        variations[i] = (hb_variation_t){ (hb_tag_t)axis->tag, (float)value };
    }
    harfbuzz.hb_font_set_variations(face->shaper, variations, count);
    return freetype.FT_Set_Var_Design_Coordinates(face->outlines, count, coordinates) == 0 ||
           fail("%s is damaged: its axes cannot be set", face->name);
}

// ---- Outlines ----

static FbPoint in_ems(const FT_Vector *point)
{
    return (FbPoint){ (float)point->x / OUTLINE_EM, (float)point->y / OUTLINE_EM };
}

// A contour of one point is an anchor for marks, which a stroke must not show.
static void close_contour(Path *path)
{
    if (path->is_in_piece)
        path_close(path);
}

static int add_move(const FT_Vector *to, void *path)
{
    close_contour(path);
    path_move_to(path, in_ems(to));
    return 0;
}

static int add_line(const FT_Vector *to, void *path)
{
    if (!point_equal(((Path *)path)->at, in_ems(to)))
        path_line_to(path, in_ems(to));
    return 0;
}

static int add_quadratic(const FT_Vector *control, const FT_Vector *to, void *path)
{
    path_quadratic_to(path, in_ems(control), in_ems(to));
    return 0;
}

static int add_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                     void *path)
{
    path_cubic_to(path, in_ems(first), in_ems(second), in_ems(to));
    return 0;
}

static bool load_glyph(Face *face, uint32_t glyph)
{
    return freetype.FT_Load_Glyph(face->outlines, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) ==
           0;
}

bool face_outline(Face *face, uint32_t glyph, Path *outline)
{
    static const FT_Outline_Funcs STEPS = { add_move, add_line, add_quadratic, add_cubic, 0, 0 };
    if (!load_glyph(face, glyph) ||
        freetype.FT_Outline_Decompose(&face->outlines->glyph->outline, &STEPS, outline) != 0)
        return fail("%s is damaged: its glyph %u cannot be read", face->name, glyph);
    close_contour(outline);
    return true;
}

void face_rasterize(Face *face, uint32_t glyph, float em_pixels, FbPoint origin, int width,
                    int height, uint8_t *coverage)
{
    if (!load_glyph(face, glyph))
        return;
    FT_Outline *outline = &face->outlines->glyph->outline;
    for (int i = 0; i < outline->n_points; i++) {
        FbPoint at = point_add(origin, point_times(in_ems(&outline->points[i]), em_pixels));
        outline->points[i] = (FT_Vector){ lroundf(64 * at.x), lroundf(64 * at.y) };
    }
    freetype.FT_Outline_Get_Bitmap(face->library, outline,
                                   &(FT_Bitmap){ (unsigned)height, (unsigned)width, width, coverage,
                                                 256, .pixel_mode = FT_PIXEL_MODE_GRAY });
}

FaceMetrics face_metrics(Face *face)
{
    hb_font_extents_t extents = {};
    harfbuzz.hb_font_get_h_extents(face->shaper, &extents);
    FaceMetrics metrics = { (float)extents.ascender / SHAPING_EM,
                            -(float)extents.descender / SHAPING_EM, 0.7f };
    // Many fonts do not state their cap height, so it is measured.
    uint32_t capital = freetype.FT_Get_Char_Index(face->outlines, 'H');
    if (capital && freetype.FT_Load_Glyph(face->outlines, capital, FT_LOAD_NO_SCALE) == 0)
        metrics.cap_height = (float)face->outlines->glyph->metrics.horiBearingY /
                             (float)face->outlines->units_per_EM;
    return metrics;
}

// ---- Shaping ----

void face_shape(Face *face, const TextRun *run, const FontSettings *features, ShapedGlyphs *glyphs)
{
    hb_feature_t chosen[MAX_FONT_SETTINGS];
    for (uint32_t i = 0; i < features->count; i++)
        chosen[i] =
            (hb_feature_t){ tag_number(features->items[i].tag), (uint32_t)features->items[i].value,
                            HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END };
    // No language is set: HarfBuzz's own guess would come from the machine's locale.
    hb_buffer_t *buffer = harfbuzz.hb_buffer_create();
    harfbuzz.hb_buffer_add_utf32(buffer, run->text, (int)run->text_length, (unsigned)run->start,
                                 (int)(run->end - run->start));
    harfbuzz.hb_buffer_set_direction(buffer,
                                     run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    harfbuzz.hb_buffer_set_script(
        buffer, harfbuzz.hb_script_from_iso15924_tag(g_unicode_script_to_iso15924(run->script)));
    harfbuzz.hb_shape(face->shaper, buffer, chosen, features->count);

    unsigned count = 0;
    const hb_glyph_info_t *infos = harfbuzz.hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = harfbuzz.hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < count; i++) {
        FbPoint offset = { (float)places[i].x_offset, (float)places[i].y_offset };
        array_push(glyphs, (ShapedGlyph){ face, infos[i].codepoint, infos[i].cluster,
                                          (float)places[i].x_advance / SHAPING_EM,
                                          point_times(offset, 1.0f / SHAPING_EM) });
    }
    harfbuzz.hb_buffer_destroy(buffer);
}

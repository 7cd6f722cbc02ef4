#include "canvas/font.h"

constexpr float FIRST_SIZE = 16;
constexpr float FIRST_LINE_HEIGHT = 1.25f;

// All that a run has of text. Starts as all zeros.
typedef struct {
    ARRAY(Face *) faces;
    Font built_in[2]; // regular and bold, each opened when it is first used
    TextCache cache;
} Fonts;

static void free_fonts(void *object)
{
    Fonts *fonts = object;
    text_cache_free(&fonts->cache);
    array_each (face, &fonts->faces)
        face_free(*face);
    array_free(&fonts->faces);
    g_free(fonts);
}

static const ResourceType FONTS_RESOURCE = { "fonts", free_fonts };
static const ResourceType FONT_RESOURCE = { "font", g_free };
static const ResourceType TEXT_PEN_RESOURCE = { "text pen", g_free };

static Fonts *scene_fonts()
{
    return resources_cache(scene_resources(), &FONTS_RESOURCE, sizeof(Fonts));
}

static Font font_of(Face *face)
{
    if (!face)
        die("%s", error_last()->message);
    Fonts *fonts = scene_fonts();
    array_push(&fonts->faces, face);
    return (Font){ { face }, 1 };
}

static const Font *find_font(FbFont handle, const char *caller)
{
    bool is_bold = handle.id == FB_SANS_BOLD.id;
    if (handle.id != FB_SANS.id && !is_bold)
        return scene_resource(&FONT_RESOURCE, handle.id, caller);
    Font *font = &scene_fonts()->built_in[is_bold];
    if (font->count == 0)
        *font = font_of(face_open_built_in(is_bold));
    return font;
}

static FbFont add_font(Font font)
{
    return (
        FbFont){ resources_add(scene_resources(), &FONT_RESOURCE, g_memdup2(&font, sizeof font)) };
}

FbFont fb_load_font(const char *path)
{
    g_autofree char *found = scene_file_path(path, __func__);
    Bytes bytes = {};
    if (!input_read(&scene_resources()->files, found, MAX_FONT_BYTES, &bytes))
        die("%s", error_last()->message);
    g_autoptr(GBytes) file = g_bytes_new_take(bytes.items, bytes.count);
    return add_font(font_of(face_open(found, file)));
}

FbFont fb_font_fallback(FbFont font, FbFont fallback)
{
    if (scene_resources()->stage != STAGE_SETUP)
        die("%s belongs in setup", __func__);
    Font both = *find_font(font, __func__);
    const Font *second = find_font(fallback, __func__);
    if (both.count + second->count > MAX_FACES)
        die("%s would pass the limit of %d fonts in one chain", __func__, MAX_FACES);
    for (size_t i = 0; i < second->count; i++)
        both.faces[both.count++] = second->faces[i];
    return add_font(both);
}

Face *const *scene_faces(size_t *count)
{
    find_font(FB_SANS, __func__);
    find_font(FB_SANS_BOLD, __func__);
    *count = scene_fonts()->faces.count;
    return scene_fonts()->faces.items;
}

// ---- The pen ----

TextPen text_pen_new(FbFont font, float size, const char *caller)
{
    require_size(size, caller);
    return (TextPen){ { find_font(font, caller), .line_height = FIRST_LINE_HEIGHT }, .size = size };
}

TextPen canvas_text_pen(const FbCanvas *c, const char *caller)
{
    return c->pen.text ? *c->pen.text : text_pen_new(FB_SANS, FIRST_SIZE, caller);
}

static TextPen *change_pen(FbCanvas *c, const char *caller)
{
    TextPen *pen = g_new(TextPen, 1);
    *pen = canvas_text_pen(c, caller);
    resources_add_for_stage(scene_resources(), &TEXT_PEN_RESOURCE, pen);
    c->pen.text = pen;
    return pen;
}

const TextLayout *text_pen_layout(const TextPen *pen, const char *text, const char *caller)
{
    TextStyle style = pen->style;
    style.wrap_width = pen->size > 0 ? MIN(pen->wrap_width / pen->size, 1e9f) : 0;
    const TextLayout *layout = text ? text_layout(&scene_fonts()->cache, &style, text) : nullptr;
    if (!layout)
        die("%s: %s", caller, text ? error_last()->message : "there is no text");
    return layout;
}

void fb_font(FbCanvas *c, FbFont font, float size)
{
    TextPen fresh = text_pen_new(font, size, __func__), *pen = change_pen(c, __func__);
    pen->size = size;
    pen->style.font = fresh.style.font;
    pen->style.axes = pen->style.features = fresh.style.axes;
}

void fb_text_size(FbCanvas *c, float size)
{
    require_size(size, __func__);
    change_pen(c, __func__)->size = size;
}

static void put_setting(FontSettings *settings, const char *tag, float value, const char *caller)
{
    if (!font_settings_put(settings, tag ? tag : "", value))
        die("%s: %s", caller, error_last()->message);
}

void fb_font_axis(FbCanvas *c, const char *tag, float value)
{
    require_finite(value, __func__);
    TextStyle *style = &change_pen(c, __func__)->style;
    put_setting(&style->axes, tag, value, __func__);
    // The first face that has the axis decides; a fallback goes as far as it can.
    for (size_t i = 0; i < style->font->count; i++) {
        float least = 0, most = 0;
        if (!face_axis_range(style->font->faces[i], tag, &least, &most))
            continue;
        if (value < least || value > most)
            die("%s: '%s' of %s runs from %g to %g, and cannot be %g", __func__, tag,
                face_name(style->font->faces[i]), least, most, value);
        return;
    }
    die("%s: %s has no axis '%s'", __func__, face_name(style->font->faces[0]), tag);
}

void fb_font_feature(FbCanvas *c, const char *tag, int value)
{
    require_choice((unsigned)value, G_MAXUINT8, __func__);
    put_setting(&change_pen(c, __func__)->style.features, tag, (float)value, __func__);
}

void fb_text_align(FbCanvas *c, FbAlign align, FbBaseline baseline)
{
    require_choice(align, FB_ALIGN_JUSTIFY, __func__);
    require_choice(baseline, FB_BOTTOM, __func__);
    TextStyle *style = &change_pen(c, __func__)->style;
    style->align = align;
    style->baseline = baseline;
}

void fb_text_wrap(FbCanvas *c, float width)
{
    require_size(width, __func__);
    change_pen(c, __func__)->wrap_width = width;
}

void fb_line_height(FbCanvas *c, float ems)
{
    require_size(ems, __func__);
    change_pen(c, __func__)->style.line_height = ems;
}

void fb_letter_spacing(FbCanvas *c, float ems)
{
    require_finite(ems, __func__);
    change_pen(c, __func__)->style.letter_spacing = ems;
}

// Drawing and measuring text.
#include "canvas/font.h"
#include "canvas/path.h"
#include "canvas/path_making.h"

static const ResourceType MEMORY_RESOURCE = { "memory", g_free };

// A layout, and where its ems go in the current axes.
typedef struct {
    const TextLayout *layout;
    Affine matrix;
} PlacedText;

static PlacedText place_with(const TextPen *pen, bool y_down, FbPoint at, const char *text,
                             const char *caller)
{
    require_finite(at.x + at.y, caller);
    return (PlacedText){ text_pen_layout(pen, text, caller),
                         { { pen->size, 0 }, { 0, y_down ? -pen->size : pen->size }, at } };
}

static PlacedText place(const FbCanvas *c, float x, float y, const char *text, const char *caller)
{
    TextPen pen = canvas_text_pen(c, caller);
    return place_with(&pen, c->pen.y_down, (FbPoint){ x, y }, text, caller);
}

static FbBox box_of(const PlacedText *placed)
{
    FbBox box = placed->layout->box;
    FbPoint low = affine_apply(&placed->matrix, (FbPoint){ box.x, box.y });
    float size = placed->matrix.x.x, height = box.height * placed->matrix.y.y;
    return (FbBox){ low.x, MIN(low.y, low.y + height), box.width * size, fabsf(height) };
}

// Fonts are made for the nonzero rule.
static void paint_letters(FbCanvas *c, Contours *contours, const char *caller)
{
    FbFillRule rule = c->pen.style.fill_rule;
    c->pen.style.fill_rule = FB_NONZERO;
    canvas_paint_contours(c, contours, caller);
    c->pen.style.fill_rule = rule;
}

// Most of a long text that scrolls is far out of the frame. Under a 3D camera it may still cast a
// shadow, and a texture is stretched over all of it.
static bool is_out_of_sight(const FbCanvas *c, const ScreenMap *map, FbPoint glyph, float em_pixels)
{
    const float widest_glyph = 16; // ems
    FbVec3 seen = screen_project(map, fb_vec3(glyph.x, glyph.y, 0));
    return MAX(fabsf(seen.x), fabsf(seen.y)) > map->reach + widest_glyph * em_pixels &&
           c->list->camera.height > 0 && c->list->order == FB_ORDER_PAINTER &&
           !c->pen.style.sampler.texture.id;
}

static void draw_text(FbCanvas *c, float x, float y, const char *text, const char *caller)
{
    Contours *contours = canvas_spare_contours(c, caller);
    PlacedText placed = place(c, x, y, text, caller);
    ScreenMap map = canvas_screen_map(c);
    Flattening how = canvas_flattening(c, &map, box_of(&placed));
    how.scale = placed.matrix.x.x;
    how.flips_y = c->pen.y_down;
    float em_pixels = how.scale * screen_scale(&map, (FbBox){});
    if (how.scale == 0)
        return;
    array_each (glyph, &placed.layout->glyphs) {
        how.offset = affine_apply(&placed.matrix, glyph->at);
        if (!is_out_of_sight(c, &map, how.offset, em_pixels))
            path_flatten(glyph->outline, &how, contours);
        mesh_require_size(contours->points.count);
    }
    paint_letters(c, contours, caller);
}

void fb_text(FbCanvas *c, float x, float y, const char *text)
{
    draw_text(c, x, y, text, __func__);
}

void fb_textf(FbCanvas *c, float x, float y, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    draw_text(c, x, y, text, __func__);
}

static void *keep(void *memory)
{
    resources_add_for_stage(scene_resources(), &MEMORY_RESOURCE, memory);
    return memory;
}

const char *fb_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(text);
}

const char *fb_format_number(double value, int decimals)
{
    enum { MOST_DECIMALS = 17 };
    require_finite((float)(0 * value), __func__);
    if (decimals < 0 || decimals > MOST_DECIMALS)
        die("%s takes 0 to %d decimals, not %d", __func__, MOST_DECIMALS, decimals);
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "%.*f", decimals, fabs(value));
    for (gssize at = (gssize)strcspn(text->str, ".") - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    if (value < 0 && strpbrk(text->str, "123456789"))
        g_string_prepend_c(text, '-');
    return keep(g_string_free(text, FALSE));
}

// ---- Measuring, and outlines ----

float fb_text_width(const FbCanvas *c, const char *text)
{
    PlacedText placed = place(c, 0, 0, text, __func__);
    return box_of(&placed).width;
}

FbBox fb_text_bounds(const FbCanvas *c, float x, float y, const char *text)
{
    PlacedText placed = place(c, x, y, text, __func__);
    return box_of(&placed);
}

// `matrix` carries the cluster's glyphs, once the point `pivot` of the layout is their origin.
static void add_cluster(Path *path, const TextLayout *layout, const Cluster *cluster, FbPoint pivot,
                        const Affine *matrix)
{
    for (uint32_t i = 0; i < cluster->glyph_count; i++) {
        const PlacedGlyph *glyph = &layout->glyphs.items[cluster->first_glyph + i];
        Affine own = { matrix->x, matrix->y, affine_apply(matrix, point_sub(glyph->at, pivot)) };
        path_add_path(path, glyph->outline, &own);
    }
}

static FbPath outlines_of(PlacedText placed)
{
    FbPath handle;
    Path *path = path_handle_new(&handle);
    array_each (cluster, &placed.layout->clusters)
        add_cluster(path, placed.layout, cluster, (FbPoint){ 0, 0 }, &placed.matrix);
    return handle;
}

FbPath fb_text_path(const FbCanvas *c, float x, float y, const char *text)
{
    return outlines_of(place(c, x, y, text, __func__));
}

FbPath fb_path_from_text(FbFont font, float size, const char *text)
{
    TextPen pen = text_pen_new(font, size, __func__);
    return outlines_of(place_with(&pen, false, (FbPoint){ 0, 0 }, text, __func__));
}

FbGlyphs fb_text_glyphs(const FbCanvas *c, float x, float y, const char *text)
{
    PlacedText placed = place(c, x, y, text, __func__);
    const TextLayout *layout = placed.layout;
    FbGlyph *glyphs = keep(g_new(FbGlyph, layout->clusters.count));
    for (size_t i = 0; i < layout->clusters.count; i++) {
        const Cluster *cluster = &layout->clusters.items[i];
        FbPoint at = affine_apply(&placed.matrix, cluster->at);
        glyphs[i] = (FbGlyph){ .x = at.x,
                               .y = at.y,
                               .width = cluster->advance * placed.matrix.x.x,
                               .offset = (int)cluster->offset,
                               .word = (int)cluster->word,
                               .line = (int)cluster->line };
        add_cluster(path_handle_new(&glyphs[i].path), layout, cluster, cluster->at,
                    &(Affine){ .x = placed.matrix.x, .y = placed.matrix.y });
    }
    return (FbGlyphs){ glyphs, (int)layout->clusters.count };
}

// Each letter stands square to the path, at its own middle.
void fb_text_along(FbCanvas *c, FbPath path, float share, const char *text)
{
    PlacedText placed = place(c, 0, 0, text, __func__);
    float size = placed.matrix.x.x;
    g_auto(Path) letters = {};
    array_each (cluster, &placed.layout->clusters) {
        float middle = cluster->at.x + cluster->advance / 2;
        FbPathPoint at = path_handle_follow(path, share, middle * size, __func__);
        FbPoint along = { cosf(at.angle), sinf(at.angle) }, across = { -along.y, along.x };
        add_cluster(&letters, placed.layout, cluster, (FbPoint){ middle, 0 },
                    &(Affine){ point_times(along, size),
                               point_times(across, placed.matrix.y.y),
                               { at.x, at.y } });
    }
    paint_letters(c, canvas_flatten(c, &letters, __func__), __func__);
}

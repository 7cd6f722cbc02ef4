#include "text/layout.h"

#include "base/error.h"
#include "text/paragraph.h"

enum { CACHE_BYTES = 32 << 20 };

// Text that was measured fits the width that it was measured to have, whatever the rounding.
constexpr double FIT_MARGIN = 1 + 1e-5;

// The work on one string.
typedef struct {
    TextCache *cache;
    const TextStyle *style;
    TextLayout *layout;
    ARRAY(gunichar) text;
    ARRAY(uint32_t) offsets, words; // of each character
    size_t paragraph_start;
    ShapedGlyphs shaped;
} Typesetter;

static void free_outline(void *outline)
{
    path_free(outline);
    g_free(outline);
}

static void free_layout(void *object)
{
    TextLayout *layout = object;
    array_free(&layout->glyphs);
    array_free(&layout->clusters);
    g_free(layout);
}

static const Path *find_outline(Typesetter *setter, const ShapedGlyph *glyph)
{
    struct {
        Face *face;
        uint32_t glyph;
        FontSettings axes;
    } parts = { glyph->face, glyph->glyph, setter->style->axes };
    g_autoptr(GBytes) key = g_bytes_new(&parts, sizeof parts);
    Path *outline = g_hash_table_lookup(setter->cache->outlines, key);
    if (outline)
        return outline;
    outline = g_new0(Path, 1);
    if (!face_outline(glyph->face, glyph->glyph, outline)) {
        free_outline(outline);
        return nullptr;
    }
    g_hash_table_insert(setter->cache->outlines, g_steal_pointer(&key), outline);
    setter->cache->bytes += sizeof parts + outline->segments.capacity * sizeof(PathSegment);
    return outline;
}

// ---- Lines ----

static double width_of(const ShapedGlyphs *glyphs)
{
    double width = 0;
    array_each (glyph, glyphs)
        width += glyph->advance;
    return width;
}

static void justify(const Paragraph *paragraph, ShapedGlyphs *glyphs)
{
    double spare = paragraph->style->wrap_width - width_of(glyphs);
    int spaces = 0;
    array_each (glyph, glyphs)
        spaces += paragraph->text[glyph->cluster] == ' ';
    array_each (glyph, glyphs)
        glyph->advance += paragraph->text[glyph->cluster] == ' ' ? (float)(spare / spaces) : 0;
}

static double line_left(const Paragraph *paragraph, double width)
{
    const TextStyle *style = paragraph->style;
    if (style->align == FB_ALIGN_JUSTIFY)
        return paragraph->is_right_to_left ? style->wrap_width - width : 0;
    return style->align == FB_ALIGN_RIGHT    ? -width
           : style->align == FB_ALIGN_CENTER ? -width / 2
                                             : 0;
}

static void widen_box(FbBox *box, float left, float width)
{
    float right = box->width > 0 ? MAX(box->x + box->width, left + width) : left + width;
    box->x = box->width > 0 ? MIN(box->x, left) : left;
    box->width = right - box->x;
}

static bool place_line(Typesetter *setter, const Paragraph *paragraph)
{
    TextLayout *layout = setter->layout;
    double width = width_of(&setter->shaped), x = line_left(paragraph, width), cluster_x = x;
    float y = -(float)layout->line_count * setter->style->line_height;
    widen_box(&layout->box, (float)x, (float)width);
    size_t first = layout->glyphs.count;
    array_each (glyph, &setter->shaped) {
        const Path *outline = find_outline(setter, glyph);
        if (!outline)
            return false;
        if (outline->segments.count > 0)
            array_push(&layout->glyphs, (PlacedGlyph){ outline, point_add((FbPoint){ (float)x, y },
                                                                          glyph->offset) });
        x += glyph->advance;
        if (glyph < array_last(&setter->shaped) && glyph[1].cluster == glyph->cluster)
            continue;
        size_t character = setter->paragraph_start + glyph->cluster;
        if (layout->glyphs.count > first)
            array_push(&layout->clusters,
                       (Cluster){ (uint32_t)first, (uint32_t)(layout->glyphs.count - first),
                                  .at = { (float)cluster_x, y }, (float)(x - cluster_x),
                                  setter->offsets.items[character], setter->words.items[character],
                                  layout->line_count });
        first = layout->glyphs.count;
        cluster_x = x;
    }
    layout->line_count++;
    return true;
}

// Where the next line starts. Spaces may hang past the edge, and a word too long for a line is cut.
static size_t end_of_line(const Paragraph *paragraph, const LineBreak *breaks,
                          const float *advances, size_t start)
{
    const TextStyle *style = paragraph->style;
    size_t allowed = 0, in_word = 0;
    double width = 0;
    for (size_t i = start; i < paragraph->length; i++) {
        allowed = i > start && breaks[i] == BREAK_ALLOWED ? i : allowed;
        in_word = i > start && breaks[i] != BREAK_NEVER ? i : in_word;
        width += advances[i];
        double spacing = i + 1 < paragraph->length ? style->letter_spacing : 0;
        if (width - spacing > style->wrap_width * FIT_MARGIN && in_word &&
            !g_unichar_isspace(paragraph->text[i]))
            return allowed ? allowed : in_word;
    }
    return paragraph->length;
}

static bool wrap_paragraph(Typesetter *setter, Paragraph *paragraph)
{
    g_autofree LineBreak *breaks = paragraph_breaks(paragraph);
    g_autofree float *advances = g_new0(float, paragraph->length);
    if (!breaks)
        return false;
    array_each (glyph, &setter->shaped)
        advances[glyph->cluster] += glyph->advance;
    for (size_t start = 0, next = 0; start < paragraph->length; start = next) {
        size_t end = next = end_of_line(paragraph, breaks, advances, start);
        while (end > start + 1 && g_unichar_isspace(paragraph->text[end - 1]))
            end--;
        if (!paragraph_shape(paragraph, start, end, &setter->shaped))
            return false;
        if (setter->style->align == FB_ALIGN_JUSTIFY && next < paragraph->length)
            justify(paragraph, &setter->shaped);
        if (!place_line(setter, paragraph))
            return false;
    }
    return true;
}

static bool set_paragraph(Typesetter *setter, size_t start, size_t end)
{
    if (start == end) {
        setter->layout->line_count++;
        return true;
    }
    g_auto(Paragraph) paragraph = {};
    setter->paragraph_start = start;
    if (!paragraph_open(&paragraph, setter->style, setter->text.items + start, end - start) ||
        !paragraph_shape(&paragraph, 0, end - start, &setter->shaped))
        return false;
    float room = setter->style->wrap_width;
    return room > 0 && width_of(&setter->shaped) > room * FIT_MARGIN
               ? wrap_paragraph(setter, &paragraph)
               : place_line(setter, &paragraph);
}

// ---- The whole string ----

// Every kind of line ending becomes a newline, and a tab a space.
static bool decode(Typesetter *setter, const char *text)
{
    const char *bad = nullptr;
    if (!g_utf8_validate(text, -1, &bad))
        return fail("byte %td of the text, 0x%02X, is not UTF-8; it follows \"%.*s\"",
                    bad - text + 1, (unsigned char)*bad, (int)MIN(bad - text, 24),
                    bad - MIN(bad - text, 24));
    uint32_t word = 0;
    bool in_word = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\r' && at[1] == '\n')
            continue;
        if (character == '\r' || character == 0x85 || character == 0x2028 || character == 0x2029)
            character = '\n';
        word += in_word && g_unichar_isspace(character);
        in_word = !g_unichar_isspace(character);
        array_push(&setter->text, character == '\t' ? ' ' : character);
        array_push(&setter->offsets, (uint32_t)(at - text));
        array_push(&setter->words, word);
    }
    return true;
}

static int compare_offsets(const void *a, const void *b)
{
    return (int)((const Cluster *)a)->offset - (int)((const Cluster *)b)->offset;
}

static void align_vertically(TextLayout *layout, const TextStyle *style)
{
    FaceMetrics metrics = face_metrics(style->font->faces[0]);
    float drop = (float)(layout->line_count - 1) * style->line_height;
    const float rises[] = { [FB_BASELINE] = 0,
                            [FB_TOP] = -metrics.ascent,
                            [FB_MIDDLE] = (drop - metrics.cap_height) / 2,
                            [FB_BOTTOM] = drop + metrics.descent };
    float rise = rises[style->baseline];
    array_each (glyph, &layout->glyphs)
        glyph->at.y += rise;
    array_each (cluster, &layout->clusters)
        cluster->at.y += rise;
    layout->box.y = rise - drop - metrics.descent;
    layout->box.height = metrics.ascent + drop + metrics.descent;
}

static bool set_text(Typesetter *setter, const char *text)
{
    const TextStyle *style = setter->style;
    bool ok = decode(setter, text);
    for (size_t i = 0; ok && i < style->font->count; i++)
        ok = face_vary(style->font->faces[i], &style->axes);
    for (size_t start = 0, end = 0; ok && start <= setter->text.count; start = end + 1) {
        for (end = start; end < setter->text.count && setter->text.items[end] != '\n';)
            end++;
        ok = set_paragraph(setter, start, end);
    }
    if (ok)
        align_vertically(setter->layout, style);
    if (setter->layout->clusters.count > 0)
        qsort(setter->layout->clusters.items, setter->layout->clusters.count, sizeof(Cluster),
              compare_offsets);
    array_free(&setter->text);
    array_free(&setter->offsets);
    array_free(&setter->words);
    array_free(&setter->shaped);
    return ok;
}

static GHashTable *table_of(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                 free_value);
}

const TextLayout *text_layout(TextCache *cache, const TextStyle *style, const char *text)
{
    size_t length = strlen(text);
    if (length > MAX_TEXT_BYTES)
        return fail("the text has %zu bytes; the limit is %d at once", length, MAX_TEXT_BYTES),
               nullptr;
    char *parts = g_malloc(sizeof *style + length + 1);
    memcpy(mempcpy(parts, style, sizeof *style), text, length + 1);
    g_autoptr(GBytes) key = g_bytes_new_take(parts, sizeof *style + length);
    TextLayout *layout = cache->layouts ? g_hash_table_lookup(cache->layouts, key) : nullptr;
    if (layout)
        return layout;

    if (!cache->layouts || cache->bytes > CACHE_BYTES) {
        text_cache_free(cache);
        *cache = (TextCache){ table_of(free_layout), table_of(free_outline), 0 };
    }
    layout = g_new0(TextLayout, 1);
    if (!set_text(&(Typesetter){ cache, style, .layout = layout }, text)) {
        free_layout(layout);
        return nullptr;
    }
    cache->bytes += g_bytes_get_size(key) + layout->glyphs.capacity * sizeof(PlacedGlyph) +
                    layout->clusters.capacity * sizeof(Cluster);
    g_hash_table_insert(cache->layouts, g_steal_pointer(&key), layout);
    return layout;
}

void text_cache_free(TextCache *cache)
{
    g_clear_pointer(&cache->layouts, g_hash_table_unref);
    g_clear_pointer(&cache->outlines, g_hash_table_unref);
}

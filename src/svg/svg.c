#include "svg/svg.h"

#include "base/error.h"
#include "base/file.h"
#include "base/library.h"
#include "svg/bundle.h"
#include "text/paragraph.h"

#include <fontconfig/fontconfig.h>
#include <librsvg/rsvg.h>

// clang-format off
#define RSVG_FUNCTIONS(X)                                                                          \
    X(rsvg_handle_new_from_stream_sync) X(rsvg_handle_set_dpi) X(rsvg_handle_render_document)      \
    X(rsvg_handle_get_intrinsic_size_in_pixels) X(rsvg_handle_get_intrinsic_dimensions)            \
    X(g_memory_input_stream_new_from_data) X(g_object_unref)
#define CAIRO_FUNCTIONS(X)                                                                         \
    X(cairo_image_surface_create_for_data) X(cairo_surface_destroy) X(cairo_create)                \
    X(cairo_destroy) X(cairo_set_matrix) X(cairo_rectangle) X(cairo_clip)
#define FONTCONFIG_FUNCTIONS(X)                                                                    \
    X(FcConfigCreate) X(FcConfigParseAndLoadFromMemory) X(FcConfigAppFontAddFile)                  \
    X(FcConfigSetCurrent) X(FcConfigDestroy)
// clang-format on
LAZY_LIBRARY(rsvg_2, RSVG_FUNCTIONS);
LAZY_LIBRARY(cairo, CAIRO_FUNCTIONS);
LAZY_LIBRARY(fontconfig, FONTCONFIG_FUNCTIONS);

enum { CSS_PIXELS_PER_INCH = 96 };

struct Svg {
    char *path;
    GString *words;
    RsvgHandle *handle;
    FbPoint size;
};

static bool find_size(Svg *svg)
{
    double width = 0, height = 0;
    rsvg_2.rsvg_handle_set_dpi(svg->handle, CSS_PIXELS_PER_INCH);
    if (!rsvg_2.rsvg_handle_get_intrinsic_size_in_pixels(svg->handle, &width, &height)) {
        gboolean has_box = FALSE;
        RsvgRectangle box = {};
        rsvg_2.rsvg_handle_get_intrinsic_dimensions(svg->handle, nullptr, nullptr, nullptr, nullptr,
                                                    &has_box, &box);
        width = has_box ? box.width : 0;
        height = has_box ? box.height : 0;
    }
    if (!(MIN(width, height) > 1e-9 && MAX(width, height) < 1e9))
        return fail("%s has no size; its <svg> needs a viewBox, or a width and a height",
                    svg->path);
    svg->size = (FbPoint){ (float)width, (float)height };
    return true;
}

static bool read_svg(Svg *svg, InputFiles *files)
{
    g_autoptr(GString) source = g_string_new(nullptr);
    if (!svg_bundle(files, svg->path, source, svg->words) || !rsvg_2_load())
        return false;
    g_autoptr(GError) error = nullptr;
    GInputStream *stream =
        rsvg_2.g_memory_input_stream_new_from_data(source->str, (gssize)source->len, nullptr);
    svg->handle = rsvg_2.rsvg_handle_new_from_stream_sync(
        stream, nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &error);
    rsvg_2.g_object_unref(stream);
    return svg->handle ? find_size(svg) : fail("%s is not SVG: %s", svg->path, error->message);
}

Svg *svg_load(InputFiles *files, const char *path)
{
    Svg *svg = g_new0(Svg, 1);
    svg->path = g_strdup(path);
    svg->words = g_string_new(nullptr);
    if (read_svg(svg, files))
        return svg;
    svg_free(svg);
    return nullptr;
}

void svg_free(Svg *svg)
{
    if (svg->handle)
        rsvg_2.g_object_unref(svg->handle);
    g_string_free(svg->words, TRUE);
    g_free(svg->path);
    g_free(svg);
}

FbPoint svg_size(const Svg *svg)
{
    return svg->size;
}

bool svg_check_text(const Svg *svg, Face *const *faces, size_t count)
{
    for (const char *at = svg->words->str; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool found = g_unichar_isspace(character) || g_unichar_type(character) == G_UNICODE_FORMAT;
        for (size_t i = 0; i < count; i++)
            found |= face_has_character(faces[i], character);
        if (!found) {
            fail_lacking("the scene's fonts", character);
            fail_advice("load one that has it with fb_load_font");
            return fail_within("%s", svg->path);
        }
    }
    return true;
}

// Fontconfig knows fonts by path alone, and must see the very bytes that are in the recipe.
static bool add_font(FcConfig *config, const Face *face)
{
    size_t size = 0;
    const void *bytes = g_bytes_get_data(face_file(face), &size);
    int fd = memory_file_open();
    if (!fd_write(fd, bytes, size))
        return fail_errno("cannot hand %s to librsvg", face_name(face));
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    return fontconfig.FcConfigAppFontAddFile(config, (const FcChar8 *)path) ||
           fail("librsvg cannot use the font %s", face_name(face));
}

// Takes the place of the machine's fonts, their settings and its language, for the whole process.
static bool use_only(Face *const *faces, size_t count)
{
    static const char RULES[] =
        "<fontconfig><match><edit name='family' mode='append_last' binding='strong'>"
        "<string>DejaVu Sans</string></edit></match></fontconfig>";
    static bool is_done;
    if (is_done)
        return true;
    g_setenv("LC_ALL", "en_US", TRUE);
    g_unsetenv("LANGUAGE");
    g_unsetenv("PANGO_LANGUAGE");
    FcConfig *config = fontconfig.FcConfigCreate();
    bool ok = fontconfig.FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)RULES, FcTrue) ||
              fail("fontconfig refuses its rules");
    for (size_t i = 0; ok && i < count; i++)
        ok = add_font(config, faces[i]);
    is_done = ok && (fontconfig.FcConfigSetCurrent(config) || fail("fontconfig refuses the fonts"));
    fontconfig.FcConfigDestroy(config);
    return is_done;
}

bool svg_paint(const Svg *svg, const Affine *matrix, Face *const *faces, size_t count, Image *image)
{
    if (!cairo_load() || !fontconfig_load() || !use_only(faces, count))
        return false;
    pixels_fill(image->pixels, image_area(image), 0);
    cairo_surface_t *surface = cairo.cairo_image_surface_create_for_data(
        (unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height,
        image->width * (int)sizeof(Pixel));
    cairo_t *context = cairo.cairo_create(surface);
    cairo.cairo_set_matrix(context,
                           &(cairo_matrix_t){ matrix->x.x, matrix->x.y, matrix->y.x, matrix->y.y,
                                              matrix->origin.x, matrix->origin.y });
    cairo.cairo_rectangle(context, 0, 0, svg->size.x, svg->size.y);
    cairo.cairo_clip(context);
    g_autoptr(GError) error = nullptr;
    bool ok = rsvg_2.rsvg_handle_render_document(
        svg->handle, context, &(RsvgRectangle){ 0, 0, svg->size.x, svg->size.y }, &error);
    cairo.cairo_destroy(context);
    cairo.cairo_surface_destroy(surface);
    // Cairo has blue in the lowest byte.
    for (size_t i = 0; i < image_area(image); i++) {
        Pixel pixel = image->pixels[i];
        image->pixels[i] = (pixel & 0xff00ff00) | (pixel >> 16 & 255) | (pixel & 255) << 16;
    }
    return ok || fail("%s cannot be drawn: %s", svg->path, error->message);
}

// SVG files, as textures that are painted to fit the output's pixels.
#include "svg/svg.h"

#include "canvas/font.h"
#include "canvas/image.h"
#include "canvas/screen.h"
#include "resource/texture.h"

enum { MOST_SIDE_IN_PERSPECTIVE = 8192 };

typedef struct {
    Svg *svg;
    bool is_checked; // against the fonts, which may be loaded after it
} LoadedSvg;

static void free_svg(void *object)
{
    svg_free(((LoadedSvg *)object)->svg);
    g_free(object);
}

static const ResourceType SVG_RESOURCE = { "SVG", free_svg };

FbSvg fb_load_svg(const char *path)
{
    g_autofree char *found = scene_file_path(path, __func__);
    LoadedSvg loaded = { .svg = svg_load(&scene_resources()->files, found) };
    if (!loaded.svg)
        die("%s", error_last()->message);
    return (FbSvg){ resources_add(scene_resources(), &SVG_RESOURCE,
                                  g_memdup2(&loaded, sizeof loaded)) };
}

float fb_svg_width(FbSvg svg)
{
    return svg_size(((LoadedSvg *)scene_resource(&SVG_RESOURCE, svg.id, __func__))->svg).x;
}

float fb_svg_height(FbSvg svg)
{
    return svg_size(((LoadedSvg *)scene_resource(&SVG_RESOURCE, svg.id, __func__))->svg).y;
}

typedef struct {
    const Svg *svg;
    Affine matrix; // from the SVG's pixels to the texture's
} Painting;

static bool paint(const void *job, Image *image)
{
    const Painting *painting = job;
    size_t count = 0;
    Face *const *faces = scene_faces(&count);
    return svg_paint(painting->svg, &painting->matrix, faces, count, image);
}

// Paints a texture, and lays it where it shows the SVG at the place that `placing` gives that.
static void draw_painting(FbCanvas *c, Painting painting, Size size, const Affine *placing,
                          FbFilter filter)
{
    FbTexture texture =
        texture_add_painted(scene_resources(), size, paint, &painting, sizeof painting);
    Affine back = affine_inverse(&painting.matrix);
    canvas_push_image(c, texture, "fb_svg");
    fb_texture_filter(c, filter);
    fb_begin(c, FB_QUADS);
    for (int i = 0; i < 4; i++) {
        float u = i == 1 || i == 2, v = i >= 2;
        FbPoint corner = { u * (float)size.width, v * (float)size.height };
        corner = affine_apply(placing, affine_apply(&back, corner));
        fb_uv(c, u, v);
        fb_vertex(c, fb_vec3(corner.x, corner.y, 0));
    }
    fb_end(c);
    fb_pop(c);
}

// Each pixel of the texture is one of the output's, and what is out of the frame is left out.
static void draw_exactly(FbCanvas *c, const ScreenMap *map, const Svg *svg, const Affine *placing)
{
    Affine to_pixels = screen_to_pixels(map), matrix = affine_multiply(&to_pixels, placing);
    FbPoint size = svg_size(svg), x = point_times(matrix.x, size.x),
            y = point_times(matrix.y, size.y);
    if (map->origin.z < map->least_w || !(fabsf(x.x * y.y - x.y * y.x) > 1e-3f))
        return;
    Size output = map->output;
    int left = (int)floorf(fb_clamp(matrix.origin.x + MIN(x.x, 0) + MIN(y.x, 0), 0, output.width));
    int top = (int)floorf(fb_clamp(matrix.origin.y + MIN(x.y, 0) + MIN(y.y, 0), 0, output.height));
    int right = (int)ceilf(fb_clamp(matrix.origin.x + MAX(x.x, 0) + MAX(y.x, 0), 0, output.width));
    int bottom =
        (int)ceilf(fb_clamp(matrix.origin.y + MAX(x.y, 0) + MAX(y.y, 0), 0, output.height));
    for (int row = top; row < bottom; row += TEXTURE_MAX_SIDE) {
        for (int column = left; column < right; column += TEXTURE_MAX_SIDE) {
            Painting painting = { svg, matrix };
            painting.matrix.origin = point_sub(matrix.origin, (FbPoint){ column, row });
            Size part = { MIN(right - column, TEXTURE_MAX_SIDE),
                          MIN(bottom - row, TEXTURE_MAX_SIDE) };
            draw_painting(c, painting, part, placing, FB_FILTER_NEAREST);
        }
    }
}

// As fine as its nearest part needs. Sizes double, so that one painting serves many frames.
static void draw_in_perspective(FbCanvas *c, float pixels_per_unit, const Svg *svg,
                                const Affine *placing)
{
    FbPoint size = svg_size(svg);
    float longest = MAX(size.x, size.y), wanted = longest * placing->x.x * pixels_per_unit;
    float scale = exp2f(ceilf(log2f(fb_clamp(wanted, 16, MOST_SIDE_IN_PERSPECTIVE)))) / longest;
    // A clear border gives it smooth edges.
    draw_painting(c, (Painting){ svg, { { scale, 0 }, { 0, scale }, { 1, 1 } } },
                  (Size){ (int)ceilf(size.x * scale) + 2, (int)ceilf(size.y * scale) + 2 }, placing,
                  FB_FILTER_SMOOTH);
}

void fb_svg(FbCanvas *c, FbSvg svg, float left, float bottom, float width, float height)
{
    canvas_require_frame(c, __func__);
    require_finite(left + bottom, __func__);
    require_size(width, __func__);
    require_size(height, __func__);
    LoadedSvg *loaded = scene_resource(&SVG_RESOURCE, svg.id, __func__);
    size_t count = 0;
    Face *const *faces = scene_faces(&count);
    if (!loaded->is_checked && !svg_check_text(loaded->svg, faces, count))
        die("%s", error_last()->message);
    loaded->is_checked = true;

    FbPoint size = svg_size(loaded->svg);
    float scale = MIN(width / size.x, height / size.y), down = c->pen.y_down ? scale : -scale;
    Affine placing = { { scale, 0 },
                       { 0, down },
                       { left + (width - scale * size.x) / 2,
                         bottom + (height - down * size.y) / 2 } };
    ScreenMap map = canvas_screen_map(c);
    if (screen_is_affine(&map))
        draw_exactly(c, &map, loaded->svg, &placing);
    else if (scale > 0)
        draw_in_perspective(
            c, screen_scale(&map, (FbBox){ left, bottom, width, height }) * map.pixel_scale,
            loaded->svg, &placing);
}

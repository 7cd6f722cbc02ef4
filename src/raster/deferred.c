#include "raster/deferred.h"

#include "base/simd.h"
#include "image/buffer.h"
#include "raster/overlay.h"
#include "raster/shadow_edges.h"

// Fragments are shaded in a strip, one block high. A quad may hold only one.
enum { STRIP_HEIGHT = 4, STRIP_WIDTH = 8192, STRIP_FRAGMENTS = STRIP_WIDTH * STRIP_HEIGHT };

static VisibleTile describe(const Visibility *visibility, const TileJob *job, SampleLayout layout)
{
    VisibleTile tile = { job->stream,
                         job_runs(job),
                         job->bins->indices.items,
                         visibility->is_whole ? job->tile->run_count : visibility->run_count,
                         layout,
                         .ids = visibility->nearest.ids };
    Size size = tile_view_size(job->views[0]);
    for (int i = 0; i < 4; i++) {
        int sample = i ? (int)layout.others[i - 1] : 0, area = size.width * size.height;
        int column = sample % size.width, row = sample % area / size.width;
        TileView view = job->views[sample / area];
        tile.places[i] = (vec2s){
            { (float)view.left + view.shift_x + ((float)column + 0.5f) / (float)view.across,
              (float)view.top + view.shift_y + ((float)row + 0.5f) / (float)view.down }
        };
    }
    return tile;
}

static void upload_fragments(Deferred *deferred)
{
    if (!deferred->buffer_texture)
        gl.GenTextures(1, &deferred->buffer_texture);
    const Fragments *fragments = &deferred->fragments;
    stream_buffer_fill(&deferred->buffer, GL_TEXTURE_BUFFER, fragments->slots.items,
                       array_bytes(&fragments->slots));
    gl.ActiveTexture(GL_TEXTURE0 + UNIT_FRAGMENTS);
    gl.BindTexture(GL_TEXTURE_BUFFER, deferred->buffer_texture);
    gl.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, deferred->buffer.id);
}

// Shades those whose numbers start at `start`, as many as the strip holds, and puts their colours
// in the rows of `shaded`.
static void shade_strip(Deferred *deferred, Programs *programs, const TileJob *job,
                        uint32_t run_count, int start)
{
    const Fragments *fragments = &deferred->fragments;
    for (uint32_t i = 0; i < run_count; i++) {
        int first = (int)fragments->runs[i].first - start,
            end = first + (int)fragments->runs[i].count;
        if (MIN(end, STRIP_FRAGMENTS) <= MAX(first, 0))
            continue;
        int left = MAX(first, 0) / STRIP_HEIGHT,
            right = (end + FRAGMENT_BLOCK - 1) / FRAGMENT_BLOCK * 4;
        gl.Scissor(left, 0, MIN(right, STRIP_WIDTH) - left, STRIP_HEIGHT);
        if (!job_state(job, i)->is_occluder) // what it discards is left clear
            gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){});
        programs_use_for_fragments(programs, job_state(job, i), first, end,
                                   fragments->runs[i].first_slot);
        gl.DrawArrays(GL_TRIANGLES, 0, 3);
    }
    int width = MIN((int)fragments->shaded_count - start, STRIP_FRAGMENTS) / STRIP_HEIGHT;
    gl.PixelStorei(GL_PACK_ROW_LENGTH, (GLint)fragments->shaded_count / STRIP_HEIGHT);
    gl.ReadPixels(0, 0, width, STRIP_HEIGHT, GL_RGBA, GL_UNSIGNED_SHORT,
                  deferred->shaded.items + start / STRIP_HEIGHT);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, 0);
}

// Always in 16 bits, since each format would compile every shader again.
static void shade(Deferred *deferred, Programs *programs, const TileJob *job, uint32_t run_count)
{
    upload_fragments(deferred);
    framebuffer_bind(&deferred->strip, (Size){ STRIP_WIDTH, STRIP_HEIGHT },
                     (Attachment[]){ { GL_COLOR_ATTACHMENT0, GL_RGBA16 }, { 0, 0 } });
    gl.Viewport(0, 0, STRIP_WIDTH, STRIP_HEIGHT);
    gl.Disable(GL_DEPTH_TEST);
    // With blending off, llvmpipe would compile each shader a second time, for whole blocks.
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ONE, GL_ZERO);
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.Enable(GL_SCISSOR_TEST);
    for (uint32_t start = 0; start < deferred->fragments.shaded_count; start += STRIP_FRAGMENTS)
        shade_strip(deferred, programs, job, run_count, (int)start);
    gl.Disable(GL_SCISSOR_TEST);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

// The background follows the strip's rows. Each two columns hold two quads, one above the other.
INLINE void spread_as(const Deferred *deferred, size_t size, size_t sample_count, char *samples)
{
    const Fragments *fragments = &deferred->fragments;
    uint32_t places[1 + TILE_SAMPLES], width = fragments->shaded_count / STRIP_HEIGHT;
    places[0] = fragments->shaded_count;
    for (size_t i = 1; i <= fragments->count; i++) {
        uint32_t number = fragments->all[i].number;
        places[i] = (number >> 1 & 3) * width + (number >> 3 << 1) + (number & 1);
    }
    for (size_t i = 0; i < sample_count; i++)
        memcpy(samples + i * size,
               (const char *)deferred->colors.items + places[fragments->of_sample[i]] * size, size);
}

VECTORIZED static void spread(const Deferred *deferred, PixelFormat format, size_t count,
                              void *samples)
{
    if (format == FORMAT_RGBA8)
        spread_as(deferred, format_bytes(FORMAT_RGBA8), count, samples);
    else if (format == FORMAT_RGBA16)
        spread_as(deferred, format_bytes(FORMAT_RGBA16), count, samples);
    else
        spread_as(deferred, format_bytes(FORMAT_RGBA32F), count, samples);
}

// Gives each of the tile's samples its fragment's colour, or else the one given.
static void shade_samples(Deferred *deferred, Programs *programs, const TileJob *job,
                          const VisibleTile *tile, PixelFormat format, vec4s elsewhere,
                          void *colors)
{
    fragments_find(&deferred->fragments, tile);
    size_t count = deferred->fragments.shaded_count;
    array_resize(&deferred->shaded, count);
    array_resize(&deferred->colors, count + 1);
    if (count > 0)
        shade(deferred, programs, job, tile->run_count);
    pixels_convert(FORMAT_RGBA16, deferred->shaded.items, count, format, deferred->colors.items);
    pixels_convert(FORMAT_RGBA32F, &elsewhere, 1, format,
                   (char *)deferred->colors.items + count * format_bytes(format));
    spread(deferred, format, tile->layout.has_four ? TILE_SAMPLES : TILE_SAMPLES / 4, colors);
}

static void draw_layer(Deferred *deferred, Programs *programs, const TileJob *job, VisibleTile tile,
                       VisibleLayer *layer, uint64_t *samples)
{
    tile.ids = layer->ids;
    shade_samples(deferred, programs, job, &tile, FORMAT_RGBA16, glms_vec4_zero(),
                  deferred->layer_colors);
    tile.by_samples = overlay_take_cut_edges(job, &tile.layout, deferred->layer_colors, layer->ids,
                                             deferred->edge_ids);
    overlay_blend(&deferred->visibility, job, layer, deferred->layer_colors, samples);
    if (!tile.by_samples)
        return;
    memcpy(layer->ids, deferred->edge_ids, sizeof layer->ids);
    shade_samples(deferred, programs, job, &tile, FORMAT_RGBA16, glms_vec4_zero(),
                  deferred->layer_colors);
    overlay_blend(&deferred->visibility, job, layer, deferred->layer_colors, samples);
}

static void sample_shadow_edges(Deferred *deferred, Programs *programs, const TileJob *job,
                                VisibleTile tile, TileSamples *samples)
{
    if (!shadow_edges_find(job, samples, tile.ids, deferred->edge_ids))
        return;
    tile.ids = deferred->edge_ids;
    tile.by_samples = true;
    shade_samples(deferred, programs, job, &tile, samples->format, glms_vec4_zero(),
                  deferred->layer_colors);
    size_t size = format_bytes(samples->format);
    for (size_t i = 0; i < TILE_SAMPLES; i++) {
        if (deferred->edge_ids[i])
            memcpy((char *)samples->floats + i * size,
                   (const char *)deferred->layer_colors + i * size, size);
    }
}

void deferred_draw(Deferred *deferred, Programs *programs, const TileJob *job, vec4s background,
                   TileSamples *samples)
{
    Visibility *visibility = &deferred->visibility;
    if (visibility->layer_count > 0)
        samples->format = FORMAT_RGBA16;
    VisibleTile tile = describe(visibility, job, samples->layout);
    shade_samples(deferred, programs, job, &tile, samples->format, background, samples->floats);
    sample_shadow_edges(deferred, programs, job, tile, samples);
    for (int i = 0; i < visibility->layer_count; i++)
        draw_layer(deferred, programs, job, tile, &visibility->layers[i], samples->words);
}

// GL can be given pixels only through a texture.
static void bind_staging(Deferred *deferred, PixelFormat format)
{
    GLuint *framebuffer = &deferred->staging[format].framebuffer,
           *textures = deferred->staging[format].textures;
    bool is_new = !*framebuffer;
    if (is_new)
        gl.GenFramebuffers(1, framebuffer);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, *framebuffer);
    for (int is_depth = 0; is_new && is_depth < 2; is_depth++) {
        textures[is_depth] = texture_bind_new();
        gl.TexImage2D(GL_TEXTURE_2D, 0,
                      is_depth ? GL_DEPTH_COMPONENT32F : (GLint)TILE_FORMATS[format], 2 * TILE_SIDE,
                      2 * TILE_SIDE, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
        gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER,
                                is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                GL_TEXTURE_2D, textures[is_depth], 0);
    }
}

void deferred_restore(Deferred *deferred, const TileJob *job, int view, const TileSamples *samples,
                      GLuint framebuffer)
{
    PixelFormat format = samples->format;
    g_assert(format <= FORMAT_RGBA32F);
    Size size = tile_view_size(job->views[view]);
    size_t first = (size_t)view * size.width * size.height;
    gl.ActiveTexture(GL_TEXTURE0 + UNIT_FRAGMENTS);
    bind_staging(deferred, format);
    gl.BindTexture(GL_TEXTURE_2D, deferred->staging[format].textures[0]);
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, TILE_TYPES[format],
                     (const char *)samples->floats + first * format_bytes(format));
    gl.BindTexture(GL_TEXTURE_2D, deferred->staging[format].textures[1]);
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_DEPTH_COMPONENT, GL_FLOAT,
                     deferred->visibility.nearest.depths + first);
    gl.BlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                       GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
}

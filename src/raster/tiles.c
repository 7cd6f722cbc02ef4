#include "raster/tiles.h"

#include "raster/tile_needs.h"
#include "raster/triangles.h"

enum { MOST_SLOTS = 6 };

static void open_buffers(TileDrawer *drawer)
{
    gl.GenVertexArrays(1, &drawer->vertex_array);
    gl.BindVertexArray(drawer->vertex_array);
    gl.GenTextures(1, &drawer->mask_texture);
    stream_buffer_fill(&drawer->slots, GL_ARRAY_BUFFER, nullptr, 0);
    // A vertex is known by its first slot, so vertices of all sizes share one buffer.
    for (GLuint slot = 0; slot < MOST_SLOTS; slot++) {
        // NOLINTBEGIN(performance-no-int-to-ptr): GL takes offsets as pointers
        gl.VertexAttribPointer(slot, 4, GL_FLOAT, GL_FALSE, sizeof(vec4s),
                               (const void *)(slot * sizeof(vec4s)));
        // NOLINTEND(performance-no-int-to-ptr)
        gl.EnableVertexAttribArray(slot);
    }
}

void tiles_begin(TileDrawer *drawer, const Stream *stream, const Bins *bins)
{
    if (!drawer->vertex_array)
        open_buffers(drawer);
    drawer->stream = stream;
    drawer->bins = bins;
    programs_begin(&drawer->programs, stream->view);

    gl.BindVertexArray(drawer->vertex_array);
    stream_buffer_fill(&drawer->slots, GL_ARRAY_BUFFER, stream->slots.items,
                       array_bytes(&stream->slots));
    stream_buffer_fill(&drawer->indices, GL_ELEMENT_ARRAY_BUFFER, bins->indices.items,
                       array_bytes(&bins->indices));
    if (stream->masks.count > 0) {
        stream_buffer_fill(&drawer->masks, GL_TEXTURE_BUFFER, stream->masks.items,
                           stream->masks.count);
        gl.ActiveTexture(GL_TEXTURE0 + UNIT_MASKS);
        gl.BindTexture(GL_TEXTURE_BUFFER, drawer->mask_texture);
        gl.TexBuffer(GL_TEXTURE_BUFFER, GL_R8, drawer->masks.id);
    }
    gl.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    gl.Enable(GL_PROGRAM_POINT_SIZE);
    gl.ClearDepth(0);
    gl.DepthFunc(GL_GEQUAL);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.StencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    // As a tile with nothing in it has it.
    const RasterPass *pass = &stream->view->pass;
    vec4s clear = color_slot(color_saturate(pass->background));
    for (int channel = 0; pass->format == FORMAT_RGBA8 && channel < 4; channel++)
        clear.raw[channel] = (float)level_from_unit(clear.raw[channel]) / 255;
    drawer->background = clear;
    gl.ClearColor(clear.x, clear.y, clear.z, clear.w);
}

void tiles_end()
{
    gl.Disable(GL_DEPTH_TEST);
    gl.Disable(GL_BLEND);
    textures_unbind_samplers();
}

static void draw_run(TileDrawer *drawer, const Run *run, uint32_t flags)
{
    if (run->index_count == 0)
        return;
    PipelineState state = drawer->stream->states.items[run->state];
    state.flags = flags;
    gl_switch(GL_BLEND, flags & STATE_BLENDED && !(flags & STATE_DEPTH_ONLY) &&
                            drawer->stream->view->pass.output == RASTER_COLOR);
    gl_switch(GL_DEPTH_TEST, flags & STATE_TESTS_DEPTH);
    gl.DepthMask((flags & STATE_WRITES_DEPTH) != 0);
    GLboolean paints = !(flags & STATE_DEPTH_ONLY);
    gl.ColorMask(paints, paints, paints, paints);
    programs_use(&drawer->programs, &state, run->clip);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *offset = (const void *)(run->first_index * sizeof(uint32_t));
    static const GLenum MODES[] = { 0, GL_POINTS, GL_LINES, GL_TRIANGLES };
    gl.DrawElements(MODES[state_corners(flags)], (GLsizei)run->index_count, GL_UNSIGNED_INT,
                    offset);
}

static void clear(GLbitfield buffers)
{
    gl.DepthMask(GL_TRUE);
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.Clear(buffers);
}

// Where nothing blends, a translucent thing counts if it is at least a quarter opaque.
static uint32_t unblended(const RasterPass *pass, uint32_t flags)
{
    bool is_faint = pass->part == PART_FAINT && !(flags & STATE_OTHER_PART);
    // A mark's rim is as sharp as the rest of it, however little of a pixel it covers.
    bool has_rim = pass->resolves_as_light && flags & STATE_COVERAGE;
    if (flags & STATE_BLENDED)
        flags =
            (flags & ~STATE_KEEP) | (is_faint || has_rim ? STATE_KEEP_VISIBLE : STATE_KEEP_QUARTER);
    return flags & STATE_TESTS_DEPTH ? flags | STATE_WRITES_DEPTH : flags;
}

// If there is a visibility, the runs that it has are drawn already.
static void draw_colors(TileDrawer *drawer, const TileJob *job, const Visibility *visibility)
{
    enum { STENCIL_VALUES = 255 };
    const RasterPass *pass = &drawer->stream->view->pass;
    int stencil_groups = 0;
    uint32_t depth_group = 0;
    for (uint32_t run = 0; run < job->tile->run_count; run++) {
        const PipelineState *state = job_state(job, run);
        uint32_t flags =
            pass->output == RASTER_COLOR ? state->flags : unblended(pass, state->flags);
        if ((flags & STATE_OTHER_PART && !(flags & STATE_WRITES_DEPTH)) ||
            (visibility && visibility_has_run(visibility, job, run)))
            continue;
        if (state->depth_group && depth_group && state->depth_group != depth_group)
            clear(GL_DEPTH_BUFFER_BIT);
        depth_group = state->depth_group ?: depth_group;
        gl_switch(GL_STENCIL_TEST, state->stencil_group != 0);
        if (state->stencil_group) {
            if (stencil_groups > 0 && stencil_groups % STENCIL_VALUES == 0)
                gl.Clear(GL_STENCIL_BUFFER_BIT);
            gl.StencilFunc(GL_NOTEQUAL, 1 + stencil_groups++ % STENCIL_VALUES, STENCIL_VALUES);
        }
        draw_run(drawer, job_runs(job) + run,
                 flags & STATE_OTHER_PART ? flags | STATE_DEPTH_ONLY : flags);
    }
    gl.Disable(GL_STENCIL_TEST);
}

// Translucent things hide nothing, yet a lens must know how far away they are.
static void draw_missing_depths(TileDrawer *drawer, const Run *runs, uint32_t count)
{
    const RasterPass *pass = &drawer->stream->view->pass;
    for (const Run *run = runs; run < runs + count; run++) {
        const PipelineState *state = &drawer->stream->states.items[run->state];
        bool is_there = state->flags & STATE_WRITES_DEPTH && !state->depth_group &&
                        pass->output != RASTER_DEPTH;
        if (!is_there && !(state->flags & STATE_DEPTH_ONLY))
            draw_run(drawer, run,
                     unblended(pass, state->flags | STATE_TESTS_DEPTH | STATE_DEPTH_ONLY));
    }
}

// One of the drawings of a tile.
static void draw_once(TileDrawer *drawer, const TileJob *job, int index, bool is_deferred,
                      TileSamples *samples)
{
    static const Attachment DEPTHS[] = { { 0, 0 },
                                         { GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F },
                                         { GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8 } };
    const RasterPass *pass = samples->pass;
    const Tile *tile = job->tile;
    TileView view = job->views[index];
    bool has_colors = pass->output != RASTER_DEPTH, wants_depth = pass->wants_depth || !has_colors;
    // Where nothing writes depth, no test can fail.
    uint32_t uses_depth = pass->output == RASTER_COLOR ? STATE_WRITES_DEPTH : STATE_TESTS_DEPTH;
    DepthKind depth = tile->needs_stencil                       ? DEPTH_AND_STENCIL
                      : wants_depth || tile->flags & uses_depth ? DEPTH
                                                                : NO_DEPTH;
    Size size = tile_view_size(view);
    size_t first = (size_t)index * size.width * size.height;
    GLuint *framebuffer =
        &drawer->framebuffers[view.across - 1][view.down - 1][samples->format][depth];
    framebuffer_bind(framebuffer, size,
                     (Attachment[]){ { GL_COLOR_ATTACHMENT0, TILE_FORMATS[samples->format] },
                                     DEPTHS[depth],
                                     { 0, 0 } });
    programs_set_tile(&drawer->programs, view);

    if (is_deferred)
        deferred_restore(&drawer->deferred, job, index, samples, *framebuffer);
    else
        clear((has_colors && !tile_starts_covered(job, view) ? GL_COLOR_BUFFER_BIT : 0) |
              GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (has_colors)
        draw_colors(drawer, job, is_deferred ? &drawer->deferred.visibility : nullptr);
    if (wants_depth)
        draw_missing_depths(drawer, job_runs(job), tile->run_count);
    gl.DepthMask(GL_TRUE);
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (has_colors)
        gl.ReadPixels(0, 0, size.width, size.height, GL_RGBA, TILE_TYPES[samples->format],
                      (char *)samples->floats + first * format_bytes(samples->format));
    if (wants_depth)
        gl.ReadPixels(0, 0, size.width, size.height, GL_DEPTH_COMPONENT, GL_FLOAT,
                      samples->depth + first);
}

void tiles_draw(TileDrawer *drawer, int index, TileSamples *samples)
{
    TileJob job = tile_job(drawer->stream, drawer->bins, index);
    samples->pass = &drawer->stream->view->pass;
    samples->format = tile_format(&job);
    samples->layout = job.layout;
    bool is_deferred = visibility_find(&drawer->deferred.visibility, &job);
    if (is_deferred)
        deferred_draw(&drawer->deferred, &drawer->programs, &job, drawer->background, samples);
    if (is_deferred && drawer->deferred.visibility.is_whole)
        return;
    for (int i = 0; i < job.view_count; i++)
        draw_once(drawer, &job, i, is_deferred, samples);
}

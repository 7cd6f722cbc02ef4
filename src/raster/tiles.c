#include "raster/tiles.h"

#include "gl/objects.h"
#include "raster/programs.h"

// The viewport reaches this many pixels past the tile, so that GL seldom has to clip a triangle.
enum { GUARD = 448, VIEWPORT_SIDE = TILE_SIDE + 2 * GUARD };

enum { VERTICES, SURFACES, INDICES, BUFFER_COUNT };
enum { POSITION, COLOR, NORMAL, UV }; // as in shaders/mesh.vert

static struct {
    GLuint vertex_array, buffers[BUFFER_COUNT];
    GLuint framebuffers[2][2][2]; // by samples across and down, and with a stencil or without
    const Soup *soup;
    const Bins *bins;
    bool wants_depth;
    uint64_t pass, tile;
    mat4s projection;
} raster;

#define FIELD(Type, field) sizeof(Type), (const void *)offsetof(Type, field)

static void open_buffers(void)
{
    gl.GenVertexArrays(1, &raster.vertex_array);
    gl.BindVertexArray(raster.vertex_array);
    gl.GenBuffers(BUFFER_COUNT, raster.buffers);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, raster.buffers[INDICES]);
    // NOLINTBEGIN(performance-no-int-to-ptr): GL takes offsets as pointers
    gl.BindBuffer(GL_ARRAY_BUFFER, raster.buffers[VERTICES]);
    gl.VertexAttribPointer(POSITION, 3, GL_FLOAT, GL_FALSE, FIELD(SoupVertex, position));
    gl.VertexAttribPointer(COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, FIELD(SoupVertex, color));
    gl.BindBuffer(GL_ARRAY_BUFFER, raster.buffers[SURFACES]);
    gl.VertexAttribPointer(NORMAL, 3, GL_FLOAT, GL_FALSE, FIELD(SoupSurface, normal));
    gl.VertexAttribPointer(UV, 2, GL_FLOAT, GL_FALSE, FIELD(SoupSurface, u));
    // NOLINTEND(performance-no-int-to-ptr)
    for (GLuint attribute = POSITION; attribute <= UV; attribute++)
        gl.EnableVertexAttribArray(attribute);
}

static void upload(GLenum target, int buffer, const void *bytes, size_t size)
{
    gl.BindBuffer(target, raster.buffers[buffer]);
    if (size > 0)
        gl.BufferData(target, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

void tiles_begin(const Soup *soup, const Bins *bins, Pixel background, bool wants_depth)
{
    if (!raster.vertex_array)
        open_buffers();
    raster.soup = soup;
    raster.bins = bins;
    raster.wants_depth = wants_depth;
    raster.pass++;

    gl.BindVertexArray(raster.vertex_array);
    upload(GL_ARRAY_BUFFER, VERTICES, soup->vertices.items, array_bytes(&soup->vertices));
    upload(GL_ARRAY_BUFFER, SURFACES, soup->surfaces.items, array_bytes(&soup->surfaces));
    upload(GL_ELEMENT_ARRAY_BUFFER, INDICES, bins->triangles.items, array_bytes(&bins->triangles));

    gl.ActiveTexture(GL_TEXTURE0);
    gl.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    gl.ClearDepth(0);
    gl.DepthFunc(GL_GEQUAL);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.StencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    float clear[4];
    for (int channel = 0; channel < 4; channel++)
        clear[channel] = (float)pixel_channel(background, channel) / 255;
    gl.ClearColor(clear[0], clear[1], clear[2], clear[3]);
}

// One drawing of a tile.
typedef struct {
    int across, down;       // samples a pixel
    float shift_x, shift_y; // pixels
} Sweep;

static void aim_at_tile(int index, Sweep sweep, bool with_stencil)
{
    const Attachment attachments[] = {
        { GL_COLOR_ATTACHMENT0, GL_RGBA8 },
        with_stencil ? (Attachment){ GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8 }
                     : (Attachment){ GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F },
        { 0, 0 },
    };
    framebuffer_bind(&raster.framebuffers[sweep.across - 1][sweep.down - 1][with_stencil],
                     (Size){ TILE_SIDE * sweep.across, TILE_SIDE * sweep.down }, attachments);
    gl.Viewport(-GUARD * sweep.across, -GUARD * sweep.down, VIEWPORT_SIDE * sweep.across,
                VIEWPORT_SIDE * sweep.down);

    int column = index % raster.bins->columns;
    int row = raster.bins->first_row + index / raster.bins->columns;
    raster.projection = projection_matrix(
        &raster.soup->projection, (float)(column * TILE_SIDE - GUARD) + sweep.shift_x,
        (float)(row * TILE_SIDE - GUARD) + sweep.shift_y, VIEWPORT_SIDE);
    raster.tile++;
}

static void draw_run(const Run *run, bool depth_only)
{
    programs_use(raster.soup, raster.soup->paints.items[run->paint], depth_only, &raster.projection,
                 raster.pass, raster.tile);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *offset = (const void *)(run->first * sizeof(Triangle));
    gl.DrawElements(GL_TRIANGLES, (GLsizei)(3 * run->count), GL_UNSIGNED_INT, offset);
}

static void draw_colors(const Run *runs, uint32_t count)
{
    enum { STENCIL_VALUES = 255 };
    int coats = 0;
    for (const Run *run = runs; run < runs + count; run++) {
        Paint paint = raster.soup->paints.items[run->paint];
        gl_switch(GL_BLEND, paint.flags & PAINT_BLENDED);
        gl_switch(GL_DEPTH_TEST, paint.flags & PAINT_TESTS_DEPTH);
        gl_switch(GL_STENCIL_TEST, paint.coat != 0);
        gl.DepthMask((paint.flags & PAINT_WRITES_DEPTH) != 0);
        if (paint.coat != 0) {
            if (coats > 0 && coats % STENCIL_VALUES == 0)
                gl.Clear(GL_STENCIL_BUFFER_BIT);
            gl.StencilFunc(GL_NOTEQUAL, 1 + coats++ % STENCIL_VALUES, STENCIL_VALUES);
        }
        draw_run(run, false);
    }
    gl.Disable(GL_STENCIL_TEST);
    gl.DepthMask(GL_TRUE);
}

// Translucent things hide nothing, yet a lens must know how far away they are.
static void draw_missing_depths(const Run *runs, uint32_t count)
{
    for (const Run *run = runs; run < runs + count; run++) {
        if (raster.soup->paints.items[run->paint].flags & PAINT_WRITES_DEPTH)
            continue;
        gl.Enable(GL_DEPTH_TEST);
        gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        draw_run(run, true);
        gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

static void sweep_tile(int index, Sweep sweep, Pixel *color, float *depth)
{
    const Tile *tile = &raster.bins->tiles.items[index];
    const Run *runs = raster.bins->runs.items + tile->first_run;
    int width = TILE_SIDE * sweep.across, height = TILE_SIDE * sweep.down;
    aim_at_tile(index, sweep, tile->has_coats);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    draw_colors(runs, tile->run_count);
    if (raster.wants_depth)
        draw_missing_depths(runs, tile->run_count);
    gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, color);
    if (raster.wants_depth)
        gl.ReadPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, depth);
}

void tiles_draw(int index, TileSamples *samples)
{
    enum { WIDE = 2 * TILE_SIDE, HALF = TILE_SAMPLES / 2, QUARTER = HALF / 2 };
    const float slide = 0.125f, apart = 0.25f;
    Pattern pattern = raster.bins->tiles.items[index].pattern;
    int grid = pattern == PATTERN_CENTERS ? 1 : raster.soup->projection.grid;
    if (pattern == PATTERN_GRID || pattern == PATTERN_CENTERS) {
        sweep_tile(index, (Sweep){ grid, grid, 0, 0 }, samples->color, samples->depth);
        samples->layout = (SampleLayout){
            grid == 2, (size_t)(TILE_SIDE * grid * grid), grid, { 1, WIDE, WIDE + 1 }
        };
        return;
    }
    if (pattern == PATTERN_ROTATED) {
        const float far = apart + slide;
        const Sweep sweeps[] = { { 1, 1, slide, far },
                                 { 1, 1, -far, slide },
                                 { 1, 1, far, -slide },
                                 { 1, 1, -slide, -far } };
        for (size_t i = 0; i < G_N_ELEMENTS(sweeps); i++)
            sweep_tile(index, sweeps[i], samples->color + i * QUARTER,
                       samples->depth + i * QUARTER);
        samples->layout = (SampleLayout){ true, TILE_SIDE, 1, { QUARTER, HALF, HALF + QUARTER } };
        return;
    }
    bool by_rows = pattern == PATTERN_SLID_ROWS;
    for (size_t half = 0; half < 2; half++) {
        float sign = half ? 1 : -1;
        sweep_tile(index,
                   by_rows ? (Sweep){ 2, 1, sign * slide, sign * apart }
                           : (Sweep){ 1, 2, sign * apart, sign * slide },
                   samples->color + half * HALF, samples->depth + half * HALF);
    }
    size_t next = by_rows ? 1 : TILE_SIDE;
    samples->layout = (SampleLayout){ true, WIDE, by_rows ? 2 : 1, { next, HALF, HALF + next } };
}

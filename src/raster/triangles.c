#include "raster/triangles.h"

// The frame is divided into cells, and a triangle is cut to each cell and a margin around it. All
// the triangles in a tile are cut by the same lines, so no crack opens between them.
enum { CELL = 2048, MARGIN = 1024 };
static_assert(CELL + MARGIN + TILE_SIDE < GUARD_BAND, "a cut triangle must need no clipping by GL");

SampleGrid sample_grid(const Stream *stream)
{
    const RasterPass *pass = &stream->view->pass;
    int grid = pass->offset.grid;
    return (SampleGrid){ (float)(grid << FIXED_SHIFT), pass->offset.shift_x,
                         pass->offset.shift_y,         pass->size.width * grid - 1,
                         stream->top * grid,           stream->bottom * grid - 1,
                         TILE_SHIFT + grid - 1,        (MARGIN - 4) * grid };
}

typedef struct {
    Homogeneous at;
    double weights[3]; // of the triangle's corners
} ClipVertex;

typedef struct {
    ClipVertex vertices[8]; // each of five cuts adds one at most
    int count;
} ClipPolygon;

static double side_of(Homogeneous plane, Homogeneous at)
{
    return plane.x * at.x + plane.y * at.y + plane.z * at.z + plane.w * at.w;
}

// Always from the inner end, so that both triangles of an edge get the same point.
static ClipVertex crossing(const ClipVertex *in, double in_side, const ClipVertex *out,
                           double out_side)
{
    double t = in_side / (in_side - out_side);
    ClipVertex result = {
        .at = { in->at.x + t * (out->at.x - in->at.x), in->at.y + t * (out->at.y - in->at.y),
                in->at.z + t * (out->at.z - in->at.z), in->at.w + t * (out->at.w - in->at.w) }
    };
    for (int i = 0; i < 3; i++)
        result.weights[i] = in->weights[i] + t * (out->weights[i] - in->weights[i]);
    return result;
}

static void cut(ClipPolygon *polygon, Homogeneous plane)
{
    ClipPolygon kept = { .count = 0 };
    const int room = G_N_ELEMENTS(kept.vertices);
    for (int i = 0; i < polygon->count; i++) {
        const ClipVertex *from = &polygon->vertices[i],
                         *to = &polygon->vertices[(i + 1) % polygon->count];
        double from_side = side_of(plane, from->at), to_side = side_of(plane, to->at);
        if (from_side >= 0 && kept.count < room)
            kept.vertices[kept.count++] = *from;
        if ((from_side >= 0) != (to_side >= 0) && kept.count < room)
            kept.vertices[kept.count++] = from_side >= 0 ? crossing(from, from_side, to, to_side)
                                                         : crossing(to, to_side, from, from_side);
    }
    *polygon = kept;
}

static uint32_t add_vertex(const Batch *batch, const uint32_t corner[3], const ClipVertex *vertex)
{
    const double *weights = vertex->weights;
    for (int i = 0; i < 3; i++) {
        if (weights[(i + 1) % 3] == 0 && weights[(i + 2) % 3] == 0)
            return corner[i];
    }
    uint32_t index = 0;
    int count = state_slots(batch->flags);
    vec4s *slots = stream_add_vertex(batch->stream, count, &index);
    Homogeneous at = vertex->at;
    slots[0] = (vec4s){ { (float)(at.x / at.w), (float)(at.y / at.w), (float)MIN(at.z / at.w, 1),
                          (float)at.w } };
    const vec4s *all = batch->stream->slots.items;
    for (int slot = 1; slot < count; slot++) {
        for (int k = 0; k < 4; k++) {
            double first = all[corner[0] + slot].raw[k];
            slots[slot].raw[k] =
                (float)(first + weights[1] * (all[corner[1] + slot].raw[k] - first) +
                        weights[2] * (all[corner[2] + slot].raw[k] - first));
        }
    }
    return index;
}

static TriangleFit fit_of(const Stream *stream, const SampleGrid *grid, const uint32_t corner[3],
                          TileBox *tiles)
{
    const vec4s *a = &stream->slots.items[corner[0]], *b = &stream->slots.items[corner[1]],
                *c = &stream->slots.items[corner[2]];
    return triangle_fit(grid, fixed_point(grid, a->x, a->y), fixed_point(grid, b->x, b->y),
                        fixed_point(grid, c->x, c->y), tiles);
}

static void add_in_cell(const Batch *batch, SampleGrid grid, const uint32_t corner[3],
                        ClipPolygon polygon, int left, int top, float distance)
{
    cut(&polygon, (Homogeneous){ 1, 0, 0, MARGIN - left });
    cut(&polygon, (Homogeneous){ -1, 0, 0, left + CELL + MARGIN });
    cut(&polygon, (Homogeneous){ 0, 1, 0, MARGIN - top });
    cut(&polygon, (Homogeneous){ 0, -1, 0, top + CELL + MARGIN });
    int samples = 1 << (grid.tile_shift - TILE_SHIFT);
    grid.top = MAX(grid.top, top * samples);
    grid.bottom = MIN(grid.bottom, (top + CELL) * samples - 1);
    grid.right = MIN(grid.right, (left + CELL) * samples - 1);
    uint32_t fan[3] = {};
    for (int i = 0; i < polygon.count; i++) {
        fan[MIN(i, 2)] = add_vertex(batch, corner, &polygon.vertices[i]);
        if (i < 2)
            continue;
        TileBox tiles;
        bool is_seen = fit_of(batch->stream, &grid, fan, &tiles) != TRIANGLE_UNSEEN;
        tiles.left = MAX(tiles.left, left >> TILE_SHIFT);
        if (is_seen && tiles.left <= tiles.right)
            batch_add(batch, fan, tiles, distance);
        fan[1] = fan[2];
    }
}

void triangle_add_clipped(const Batch *batch, const SampleGrid *grid, const uint32_t corner[3],
                          const Homogeneous at[3], float distance)
{
    ClipPolygon polygon = {
        { { at[0], { 1, 0, 0 } }, { at[1], { 0, 1, 0 } }, { at[2], { 0, 0, 1 } } }, 3
    };
    cut(&polygon, (Homogeneous){ 0, 0, -1, 1 });
    FixedPoint low = { FIXED_LIMIT, FIXED_LIMIT }, high = { -FIXED_LIMIT, -FIXED_LIMIT };
    for (const ClipVertex *vertex = polygon.vertices; vertex < polygon.vertices + polygon.count;
         vertex++) {
        FixedPoint point = fixed_point(grid, (float)CLAMP(vertex->at.x / vertex->at.w, -1e9, 1e9),
                                       (float)CLAMP(vertex->at.y / vertex->at.w, -1e9, 1e9));
        low = (FixedPoint){ MIN(low.x, point.x), MIN(low.y, point.y) };
        high = (FixedPoint){ MAX(high.x, point.x), MAX(high.y, point.y) };
    }
    TileBox tiles;
    if (polygon.count < 3 || triangle_fit(grid, low, high, high, &tiles) == TRIANGLE_UNSEEN)
        return;
    if (batch->flags & STATE_UNCLIPPED) {
        batch_add(batch, corner, tiles, distance);
        return;
    }
    for (int top = tiles.top * TILE_SIDE / CELL * CELL; top <= tiles.bottom * TILE_SIDE;
         top += CELL) {
        for (int left = tiles.left * TILE_SIDE / CELL * CELL; left <= tiles.right * TILE_SIDE;
             left += CELL)
            add_in_cell(batch, *grid, corner, polygon, left, top, distance);
    }
}

void triangle_add(const Batch *batch, const SampleGrid *grid, const uint32_t corner[3],
                  float distance)
{
    TileBox tiles;
    TriangleFit fit = fit_of(batch->stream, grid, corner, &tiles);
    if (fit == TRIANGLE_FITS)
        batch_add(batch, corner, tiles, distance);
    if (fit != TRIANGLE_TOO_LARGE)
        return;
    Homogeneous at[3];
    for (int i = 0; i < 3; i++) {
        vec4s position = batch->stream->slots.items[corner[i]];
        double w = position.w;
        at[i] = (Homogeneous){ position.x * w, position.y * w, position.z * w, w };
    }
    triangle_add_clipped(batch, grid, corner, at, distance);
}

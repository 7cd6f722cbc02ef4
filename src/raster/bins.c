#include "raster/bins.h"

#include "base/error.h"

// Linear functions of the pixel position, which are all positive inside a triangle.
typedef struct {
    double x[3], y[3], constant[3];
} EdgeFunctions;

static EdgeFunctions edge_functions(const Stream *stream, const uint32_t corner[3])
{
    EdgeFunctions edges;
    double area = 0;
    for (int i = 0; i < 3; i++) {
        const vec4s *from = &stream->slots.items[corner[i]],
                    *to = &stream->slots.items[corner[(i + 1) % 3]];
        edges.x[i] = (double)from->y - to->y;
        edges.y[i] = (double)to->x - from->x;
        edges.constant[i] = (double)from->x * to->y - (double)from->y * to->x;
        area += edges.constant[i];
    }
    for (int i = 0; area < 0 && i < 3; i++) {
        edges.x[i] = -edges.x[i];
        edges.y[i] = -edges.y[i];
        edges.constant[i] = -edges.constant[i];
    }
    return edges;
}

static bool may_touch(const EdgeFunctions *edges, int column, int row)
{
    const double reach = TILE_SIDE / 2.0 + 1; // samples may be shifted
    double x = (column + 0.5) * TILE_SIDE, y = (row + 0.5) * TILE_SIDE;
    for (int i = 0; i < 3; i++) {
        if (edges->x[i] * x + edges->y[i] * y + edges->constant[i] +
                reach * (fabs(edges->x[i]) + fabs(edges->y[i])) <
            0)
            return false;
    }
    return true;
}

INLINE void deal_to_tile(Bins *bins, const Primitive *primitive, int column, int row, bool placing)
{
    uint32_t place = bins->ends.items[(row - bins->first_row) * bins->columns + column]++;
    if (!placing)
        return;
    bins->placed.items[place] = primitive->state;
    memcpy(bins->indices.items + 3 * (size_t)place, primitive->corner, sizeof primitive->corner);
}

// Counts each primitive in each of its tiles or, once there is room, places it there.
INLINE void deal(Bins *bins, const Stream *stream, bool placing)
{
    array_each (primitive, &stream->ordered) {
        TileBox box = primitive->tiles;
        if ((box.left == box.right) & (box.top == box.bottom)) {
            deal_to_tile(bins, primitive, box.left, box.top, placing);
            continue;
        }
        bool may_miss =
            box.is_loose && box.right > box.left &&
            !(stream->states.items[primitive->state].flags & (STATE_SPRITE | STATE_UNCLIPPED));
        EdgeFunctions edges;
        if (may_miss)
            edges = edge_functions(stream, primitive->corner);
        for (int row = box.top; row <= box.bottom; row++) {
            for (int column = box.left; column <= box.right; column++) {
                if (!may_miss || may_touch(&edges, column, row))
                    deal_to_tile(bins, primitive, column, row, placing);
            }
        }
    }
}

// Each place has three indices, which are closed up where it needs fewer.
static Tile gather_runs(Bins *bins, Stream *stream, int column, int row, uint32_t first,
                        uint32_t end)
{
    Tile tile = { .first_run = (uint32_t)bins->runs.count };
    const PipelineState *state = nullptr;
    Run *run = nullptr;
    for (uint32_t i = first; i < end; i++) {
        const PipelineState *next = &stream->states.items[bins->placed.items[i]];
        if (i == first || (next != state && !state_equal(next, state))) {
            int32_t clip = clips_find(&bins->clips, stream, next->clip, column, row);
            run = nullptr;
            if (clip != CLIP_OUTSIDE) {
                array_push(&bins->runs,
                           (Run){ bins->placed.items[i], (uint32_t)bins->indices.count, 0, clip });
                run = array_last(&bins->runs);
                tile.run_count++;
                tile.flags |= next->flags;
                tile.needs_stencil |= next->stencil_group != 0;
            }
        }
        state = next;
        if (!run)
            continue;
        uint32_t count = (uint32_t)state_corners(state->flags);
        memmove(bins->indices.items + bins->indices.count, bins->indices.items + 3 * (size_t)i,
                sizeof(uint32_t[3]));
        bins->indices.count += count;
        run->index_count += count;
    }
    return tile;
}

void bins_choose_pattern(Bins *bins, const Stream *stream, int index)
{
    Tile *tile = &bins->tiles.items[index];
    tile->pattern = pattern_for_tile(stream, bins->runs.items + tile->first_run, tile->run_count,
                                     bins->indices.items, index % bins->columns,
                                     bins->first_row + index / bins->columns);
}

void bins_fill(Bins *bins, Stream *stream)
{
    enum { MAX_PLACES = 1 << 27 };
    bins->columns = (stream->view->pass.size.width + TILE_SIDE - 1) >> TILE_SHIFT;
    bins->first_row = stream->top >> TILE_SHIFT;
    bins->rows = ((stream->bottom + TILE_SIDE - 1) >> TILE_SHIFT) - bins->first_row;
    array_resize(&bins->ends, (size_t)bins->columns * (size_t)bins->rows);
    memset(bins->ends.items, 0, array_bytes(&bins->ends));
    deal(bins, stream, false);

    size_t total = 0;
    array_each (end, &bins->ends) {
        size_t count = *end;
        *end = (uint32_t)total;
        total += count;
    }
    if (total > MAX_PLACES)
        die("the frame's shapes touch tiles more than the limit of %d times", MAX_PLACES);
    array_resize(&bins->placed, total);
    array_reserve(&bins->indices, 3 * total);
    deal(bins, stream, true);

    bins->tiles.count = bins->runs.count = bins->indices.count = 0;
    clips_begin(&bins->clips, stream);
    for (int i = 0; i < bins->columns * bins->rows; i++) {
        Tile tile =
            gather_runs(bins, stream, i % bins->columns, bins->first_row + i / bins->columns,
                        i > 0 ? bins->ends.items[i - 1] : 0, bins->ends.items[i]);
        array_push(&bins->tiles, tile);
    }
}

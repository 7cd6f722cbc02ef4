#include "raster/tile_job.h"

// Fills in the job's drawings, and says where their samples lie.
static SampleLayout plan_drawings(TileJob *job, int left, int top)
{
    enum { WIDE = 2 * TILE_SIDE, HALF = TILE_SAMPLES / 2, QUARTER = HALF / 2 };
    Pattern pattern = job->tile->pattern;
    SampleOffset offset = job->stream->view->pass.offset;
    if (pattern.has_one_sample) {
        job->views[job->view_count++] =
            (TileView){ left, top, 1, 1, offset.shift_x, offset.shift_y };
        return (SampleLayout){ false, TILE_SIDE, 1, { 0, 0, 0 } };
    }
    // Rows that slide against each other are drawn apart, and so are columns.
    int rows = pattern.slide_x > 0 ? 2 : 1, columns = pattern.slide_y > 0 ? 2 : 1;
    for (int i = 0; i < rows * columns; i++) {
        int row_index = i / columns;
        float row = rows == 2 ? (float)(2 * row_index - 1) : 0,
              column = columns == 2 ? (float)(2 * (i % columns) - 1) : 0;
        job->views[job->view_count++] =
            (TileView){ left,
                        top,
                        2 / columns,
                        2 / rows,
                        column / 4 + row * pattern.slide_x + offset.shift_x,
                        row / 4 - column * pattern.slide_y + offset.shift_y };
    }
    static const SampleLayout LAYOUTS[2][2] = {
        { { true, 2 * WIDE, 2, { 1, WIDE, WIDE + 1 } },
          { true, WIDE, 1, { TILE_SIDE, HALF, HALF + TILE_SIDE } } },
        { { true, WIDE, 2, { 1, HALF, HALF + 1 } },
          { true, TILE_SIDE, 1, { QUARTER, HALF, HALF + QUARTER } } },
    };
    return LAYOUTS[rows - 1][columns - 1];
}

TileJob tile_job(const Stream *stream, const Bins *bins, int index)
{
    TileJob job = { stream, bins, .tile = &bins->tiles.items[index] };
    job.layout = plan_drawings(&job, index % bins->columns * TILE_SIDE,
                               (bins->first_row + index / bins->columns) * TILE_SIDE);
    return job;
}

INLINE void scan_run_onto(const TileJob *job, uint32_t run, TileView view, const ScanTarget *target)
{
    const vec4s *slots = job->stream->slots.items;
    const uint32_t *corners = job->bins->indices.items + job_runs(job)[run].first_index;
    for (uint32_t i = 0, count = job_runs(job)[run].index_count / 3; i < count; i++, corners += 3) {
        ScanVertex at[3];
        for (int k = 0; k < 3; k++)
            at[k] = scan_vertex(
                (slots[corners[k]].x - (float)view.left - view.shift_x) * (float)view.across,
                (slots[corners[k]].y - (float)view.top - view.shift_y) * (float)view.down,
                slots[corners[k]].z);
        scan_triangle(target, at[0], at[1], at[2], (run + 1) << ID_TRIANGLE_BITS | i);
    }
}

VECTORIZED static void scan_run(const TileJob *job, uint32_t run, TileView view, ScanLayer nearest,
                                ScanStack *stack)
{
    Size size = tile_view_size(view);
    uint32_t number = job_state(job, run)->plane;
    if (!number && !stack) { // the usual case, compiled by itself
        scan_run_onto(job, run, view,
                      &(ScanTarget){ nearest, size.width, size.height, nullptr, nullptr });
        return;
    }
    vec4s plane =
        number ? tile_view_plane(view, &job->stream->view->planes.planes.items[number - 1].plane)
               : glms_vec4_zero();
    const ScanSlope slope = { plane.x, plane.y, plane.z + ((double)plane.x + plane.y) / 2 };
    scan_run_onto(
        job, run, view,
        &(ScanTarget){ nearest, size.width, size.height, stack, number ? &slope : nullptr });
}

void job_scan_run(const TileJob *job, uint32_t run, TileView view, ScanLayer nearest,
                  ScanStack *stack)
{
    scan_run(job, run, view, nearest, stack);
}

#include "raster/coverage.h"

#include "base/simd.h"

// Columns are summed in groups, and rows in blocks that fill a vector.
enum { GROUP = 16, BLOCK = 16 };

void coverage_begin(Coverage *coverage, Size size, int first_row, int end_row)
{
    coverage->size = size;
    coverage->first_row = first_row;
    coverage->end_row = end_row;
    coverage->edges.count = 0;
    coverage->left = coverage->top = INFINITY;
    coverage->right = coverage->bottom = -INFINITY;
    size_t groups = (size_t)size.width / GROUP + 2;
    if (coverage->touched.count >= groups)
        return;
    array_resize(&coverage->touched, groups);
    array_resize(&coverage->areas, groups * GROUP * TILE_SIDE);
    memset(coverage->touched.items, 0, array_bytes(&coverage->touched));
    memset(coverage->areas.items, 0, array_bytes(&coverage->areas));
}

static inline void push_edge(Coverage *coverage, Edge edge)
{
    if (edge.y0 >= edge.y1)
        return;
    array_push(&coverage->edges, edge);
    coverage->left = MIN(coverage->left, MIN(edge.x0, edge.x1));
    coverage->right = MAX(coverage->right, MAX(edge.x0, edge.x1));
    coverage->top = MIN(coverage->top, edge.y0);
    coverage->bottom = MAX(coverage->bottom, edge.y1);
}

// What lies beside the frame is pressed flat against its side, where it still adds to the winding.
static void add_clipped_edge(Coverage *coverage, PreciseVector from, PreciseVector to, float sign)
{
    double width = coverage->size.width, slope = (to.x - from.x) / (to.y - from.y);
    double top = MAX(from.y, 0), bottom = MIN(to.y, coverage->size.height);
    double at_left = slope != 0 ? from.y - from.x / slope : top;
    double at_right = slope != 0 ? from.y + (width - from.x) / slope : top;
    const double ys[] = { top, CLAMP(MIN(at_left, at_right), top, bottom),
                          CLAMP(MAX(at_left, at_right), top, bottom), bottom };
    for (int i = 0; i < 3; i++) {
        double x0 = from.x + (ys[i] - from.y) * slope, x1 = from.x + (ys[i + 1] - from.y) * slope;
        push_edge(coverage, (Edge){ (float)CLAMP(x0, 0, width), (float)ys[i],
                                    (float)CLAMP(x1, 0, width), (float)ys[i + 1], sign });
    }
}

static inline void add_edge(Coverage *coverage, PreciseVector a, PreciseVector b)
{
    PreciseVector from = a.y < b.y ? a : b, to = a.y < b.y ? b : a;
    float sign = a.y < b.y ? 1 : -1;
    if (!(from.y < to.y && to.y > coverage->first_row && from.y < coverage->end_row))
        return;
    if (MIN(a.x, b.x) >= 0 && MAX(a.x, b.x) <= coverage->size.width && from.y >= 0 &&
        to.y <= coverage->size.height)
        push_edge(coverage, (Edge){ (float)from.x, (float)from.y, (float)to.x, (float)to.y, sign });
    else
        add_clipped_edge(coverage, from, to, sign);
}

void coverage_add_outline(Coverage *coverage, const Contours *contours)
{
    array_each (contour, &contours->contours) {
        const ContourPoint *points = contours->points.items + contour->first;
        for (uint32_t i = 0, last = contour->count - 1; i < contour->count; last = i++)
            add_edge(coverage, (PreciseVector){ points[last].x, points[last].y, 0 },
                     (PreciseVector){ points[i].x, points[i].y, 0 });
    }
}

static inline PreciseVector along(PreciseVector origin, PreciseVector direction, double amount)
{
    return (PreciseVector){ origin.x + direction.x * amount, origin.y + direction.y * amount,
                            origin.z + direction.z * amount };
}

static inline void add_point(Coverage *coverage, const Projection *projection, PreciseVector view)
{
    double scale = projection->perspective ? projection->focal / -view.z : projection->focal;
    array_push(&coverage->points, (PreciseVector){ projection->center_x + view.x * scale,
                                                   projection->center_y - view.y * scale, 0 });
}

void coverage_add_contours(Coverage *coverage, const Projection *projection, const mat4s *model,
                           const Contours *contours, IndexRange range)
{
    PreciseVector origin = projection_precise_view(projection, model, fb_vec3(0, 0, 0), 1);
    PreciseVector x_axis = projection_precise_view(projection, model, fb_vec3(1, 0, 0), 0);
    PreciseVector y_axis = projection_precise_view(projection, model, fb_vec3(0, 1, 0), 0);
    double near_z = -projection->nearest;
    for (uint32_t number = range.first; number < range.first + range.count; number++) {
        const Contour *contour = &contours->contours.items[number];
        const ContourPoint *point = contours->points.items + contour->first,
                           *end = point + contour->count;
        PreciseVector last = along(along(origin, x_axis, end[-1].x), y_axis, end[-1].y);
        for (coverage->points.count = 0; point < end; point++) {
            PreciseVector view = along(along(origin, x_axis, point->x), y_axis, point->y);
            if ((view.z <= near_z) != (last.z <= near_z)) {
                PreciseVector step = along(view, last, -1);
                add_point(coverage, projection, along(last, step, (near_z - last.z) / step.z));
            }
            if (view.z <= near_z)
                add_point(coverage, projection, view);
            last = view;
        }
        const PreciseVector *screen = coverage->points.items;
        for (size_t i = 0, before = coverage->points.count - 1; i < coverage->points.count;
             before = i++)
            add_edge(coverage, screen[before], screen[i]);
    }
}

// A piece of an edge within one row of pixels. `areas` is at that row of column `origin`.
INLINE void add_piece(float *areas, int origin, float left, float right, float height)
{
    int column = (int)left;
    areas += (ptrdiff_t)(column - origin) * TILE_SIDE;
    for (float per_x = right > (float)column + 1 ? height / (right - left) : 0;
         right > (float)column + 1; areas += TILE_SIDE) {
        float width = (float)++column - left, part = per_x * width;
        areas[0] += part * width / 2;
        areas[TILE_SIDE] += part - part * width / 2;
        height -= part;
        left = (float)column;
    }
    float beyond = height * ((left + right) / 2 - (float)column);
    areas[0] += height - beyond;
    areas[TILE_SIDE] += beyond;
}

INLINE void add_areas(Coverage *coverage, const Edge *edge, int top, int origin)
{
    float y = MAX(edge->y0, (float)top), end = MIN(edge->y1, (float)(top + TILE_SIDE));
    if (y >= end)
        return;
    float slope = (edge->x1 - edge->x0) / (edge->y1 - edge->y0);
    float least = MIN(edge->x0, edge->x1), most = MAX(edge->x0, edge->x1);
    float start = fb_clamp(edge->x0 + (y - edge->y0) * slope, least, most), x = start;
    for (int row = (int)y; y < end; row++) {
        float next_y = MIN((float)row + 1, end);
        float next_x = fb_clamp(edge->x0 + (next_y - edge->y0) * slope, least, most);
        add_piece(coverage->areas.items + (row - top), origin, MIN(x, next_x), MAX(x, next_x),
                  edge->sign * (next_y - y));
        x = next_x;
        y = next_y;
    }
    int first = (int)MIN(start, x) - origin, last = (int)MAX(start, x) - origin + 1;
    for (int group = first / GROUP; group <= last / GROUP; group++)
        coverage->touched.items[group] |= (uint16_t)((2U << MIN(last - group * GROUP, GROUP - 1)) -
                                                     (1U << MAX(first - group * GROUP, 0)));
}

// A block of rows in one column. Left to itself, the compiler takes such short loops apart.
typedef float Windings __attribute__((vector_size(4 * BLOCK), aligned(4)));
typedef int32_t Counts __attribute__((vector_size(4 * BLOCK)));
typedef uint8_t Levels __attribute__((vector_size(BLOCK), aligned(1)));

INLINE Levels levels_of(const Windings *windings, FbFillRule rule)
{
    Windings covered = (Windings)((Counts)*windings & INT32_MAX);
    if (rule == FB_EVEN_ODD) {
        Counts pairs = __builtin_convertvector(covered / 2 + 0.5f, Counts);
        covered = (Windings)((Counts)(covered - 2 * __builtin_convertvector(pairs, Windings)) &
                             INT32_MAX);
    }
    Counts over = __builtin_convertvector(255 * covered + 0.5f, Counts) - 255;
    return __builtin_convertvector(255 + (over & over >> 31), Levels);
}

// A bit for each of the levels that is not 0.
INLINE uint64_t bits_of(Levels levels)
{
    uint64_t halves[2];
    Levels ones = (Levels)(levels != 0) & 1;
    memcpy(halves, &ones, sizeof halves);
    const uint64_t gathers = 0x0102040810204080; // each byte's low bit, in the top byte
    return halves[0] * gathers >> 56 | halves[1] * gathers >> 56 << 8;
}

// The running sum across a row of tiles.
typedef struct {
    FbFillRule rule;
    int top, first, rows; // the frame's row, and its own rows from `first`: whole blocks
    float windings[TILE_SIDE];
    Bytes *levels;
} Sweep;

// With no `areas`, nothing changes from `left` to `right`, so one column serves for all.
INLINE void add_span(Coverage *coverage, Sweep *sweep, int left, int right, float *areas)
{
    int columns = areas ? right - left : 1;
    CoverageSpan span = { left, MIN(right, coverage->size.width), sweep->top + sweep->first,
                          sweep->levels->count, .stride = areas ? sweep->rows : 0 };
    array_resize(sweep->levels, span.offset + (size_t)(columns * sweep->rows));
    for (int block = 0; block < sweep->rows; block += BLOCK) {
        Windings windings = *(Windings *)(sweep->windings + block);
        uint8_t *levels = sweep->levels->items + span.offset + block;
        Levels any = {}, all = ~any;
        for (int column = 0; column < columns; column++, levels += sweep->rows) {
            if (areas) {
                Windings *added = (Windings *)(areas + column * TILE_SIDE + sweep->first + block);
                windings += *added;
                *added = (Windings){};
            }
            Levels found = *(Levels *)levels = levels_of(&windings, sweep->rule);
            any |= found;
            all &= found;
        }
        *(Windings *)(sweep->windings + block) = windings;
        span.seen |= bits_of(any) << block;
        span.solid |= (bits_of(~all) ^ 0xffff) << block;
    }
    if (span.seen && span.left < span.right)
        array_push(&coverage->spans, span);
    else
        sweep->levels->count = span.offset;
}

VECTORIZED static void find_spans(Coverage *coverage, int top, FbFillRule rule, Bytes *levels)
{
    int origin = (int)coverage->left / GROUP * GROUP;
    array_each (edge, &coverage->edges)
        add_areas(coverage, edge, top, origin);
    int first = MAX((int)coverage->top - top, 0) / BLOCK * BLOCK;
    int end = MIN((int)coverage->bottom - top, TILE_SIDE - 1) / BLOCK * BLOCK + BLOCK;
    Sweep sweep = { rule, top, first, end - first, .levels = levels };
    int done = -1; // the column after the last that was touched
    for (int group = 0; group <= ((int)coverage->right + 1 - origin) / GROUP; group++) {
        unsigned touched = coverage->touched.items[group];
        if (!touched)
            continue;
        coverage->touched.items[group] = 0;
        int left = group * GROUP + __builtin_ctz(touched),
            right = group * GROUP + 32 - __builtin_clz(touched);
        if (done >= 0 && done < left)
            add_span(coverage, &sweep, origin + done, origin + left, nullptr);
        add_span(coverage, &sweep, origin + left, origin + right,
                 coverage->areas.items + (size_t)left * TILE_SIDE);
        done = right;
    }
}

void coverage_find_spans(Coverage *coverage, int top, FbFillRule rule, Bytes *levels)
{
    coverage->spans.count = 0;
    if (coverage->top < (float)(top + TILE_SIDE) && coverage->bottom > (float)top)
        find_spans(coverage, top, rule, levels);
}

#include "raster/marks.h"

#include "resource/texture.h"

// The tiles of the pixels whose centres lie within `reach` of a point. False if there are none.
static bool tiles_around(const Stream *stream, float x, float y, float reach_x, float reach_y,
                         TileBox *tiles)
{
    float left = MAX(x - reach_x + 0.5f, 0),
          right = MIN(x + reach_x - 0.5f, (float)stream->view->pass.size.width - 1);
    float top = MAX(y - reach_y + 0.5f, (float)stream->top),
          bottom = MIN(y + reach_y - 0.5f, (float)stream->bottom - 1);
    if (!(left < right + 1 && top < bottom + 1 && right >= 0 && bottom >= (float)stream->top))
        return false;
    *tiles =
        (TileBox){ (uint16_t)((int)left >> TILE_SHIFT), (uint16_t)((int)top >> TILE_SHIFT),
                   (uint16_t)((int)right >> TILE_SHIFT), (uint16_t)((int)bottom >> TILE_SHIFT) };
    return tiles->left <= tiles->right && tiles->top <= tiles->bottom;
}

// Sorting cannot order things that slant in depth. So opaque points and lines come after the flat
// shapes, and last of all those too fine to hide anything, which nothing may then paint over.
static float stroke_sort_distance(const Builder *builder, const Batch *batch, float distance,
                                  bool has_core)
{
    if (!builder->view->has_slanted_marks ||
        batch->primitives != &builder->stream.layers[LAYER_MARKS])
        return distance;
    return -builder->view->projection.nearest / distance - (has_core ? 0 : 1);
}

// A mark that is one primitive: a sprite, or a segment.
static void add_whole(Builder *builder, const Batch *batch, uint32_t first, uint32_t last,
                      TileBox tiles, float distance, bool has_core)
{
    batch_add(batch, (uint32_t[]){ first, last, last }, tiles, distance);
    builder_finish(builder, batch, batch->primitives->count - 1, has_core);
}

// A ramp one pixel wide about the rim holds a little more than the disc's area.
static float ramp_radius(float radius)
{
    return sqrtf(MAX(radius * radius - 1.0f / 12, 0));
}

void mark_add_disc(Builder *builder, PaintKind kind, FbVec3 center, float radius, FbColor color,
                   float distance)
{
    TileBox tiles;
    if (!tiles_around(&builder->stream, center.x, center.y, radius + 0.5f, radius + 0.5f, &tiles))
        return;
    Batch batch = builder_batch(builder, kind,
                                STATE_POINT | STATE_SPRITE | STATE_FLAT | STATE_BY_PIXELS, color.a);
    uint32_t vertex = 0;
    vec4s *slots = stream_add_vertex(&builder->stream, 3, &vertex);
    slots[0] = glms_vec4(to_cglm(center), 1);
    slots[1] = color_slot(builder_round(builder, color));
    slots[2] = (vec4s){ { center.x, center.y, radius, ramp_radius(radius) + 0.5f } };
    bool has_core = color.a == 1 && radius > 1;
    add_whole(builder, &batch, vertex, vertex, tiles,
              stroke_sort_distance(builder, &batch, distance, has_core), has_core);
}

// The corners go round.
static void join_corners(Builder *builder, const Batch *batch, const uint32_t index[4],
                         float distance, bool has_core)
{
    // A pixel is shaded if its centre is within the quad, wherever its samples lie.
    SampleGrid grid = builder->grid;
    grid.shift_x = grid.shift_y = 0;
    size_t first = batch->primitives->count;
    triangle_add(batch, &grid, (uint32_t[]){ index[0], index[1], index[2] }, distance);
    triangle_add(batch, &grid, (uint32_t[]){ index[0], index[2], index[3] }, distance);
    builder_finish(builder, batch, first, has_core);
}

// `slots` are those after the position.
static void add_quad(Builder *builder, const Batch *batch, const FbVec3 corners[4],
                     const vec4s *slots, float distance, bool has_core)
{
    int count = state_slots(batch->flags);
    uint32_t index[4];
    for (int i = 0; i < 4; i++) {
        vec4s *vertex = stream_add_vertex(&builder->stream, count, &index[i]);
        vertex[0] = glms_vec4(to_cglm(corners[i]), 1);
        for (int slot = 1; slot < count; slot++)
            vertex[slot] = slots[slot - 1];
    }
    join_corners(builder, batch, index, distance, has_core);
}

// A line on the screen, and the box that holds the pixels it touches.
typedef struct {
    FbVec3 middle;
    float x, y; // its direction
    float length, along, aside;
} LineBox;

// Whether its depth goes on past its ends as it was. It does not if the line points at the eye.
static bool keeps_slope(const LineBox *box)
{
    return box->length > box->along;
}

static void add_line_quad(Builder *builder, const Batch *batch, const LineMark *line,
                          const LineBox *box, const vec4s *slots, float distance, bool has_core)
{
    const Projection *projection = &builder->view->projection;
    float beyond = keeps_slope(box) ? box->along / box->length - 0.5f : 0;
    float rise =
        (projection_depth(projection, line->to.z) - projection_depth(projection, line->from.z)) *
        beyond;
    FbVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        float end = i == 1 || i == 2 ? 1 : -1, aside = i < 2 ? -box->aside : box->aside;
        FbVec3 point = end > 0 ? line->to : line->from;
        float x = box->middle.x + end * box->along * box->x - aside * box->y,
              y = box->middle.y + end * box->along * box->y + aside * box->x;
        float depth = projection_depth(projection, point.z) + end * rise,
              past = end * beyond * box->length;
        if (depth > 0 && depth < 1)
            point = fb_vec3(point.x + past * box->x, point.y + past * box->y,
                            projection_distance(projection, depth));
        corners[i] = fb_vec3(x, y, line->depth(line->context, point, x, y));
    }
    add_quad(builder, batch, corners, slots, distance, has_core);
}

// In place of a divisor, each end has the change of depth for a pixel farther out.
static void add_segment(Builder *builder, const Batch *batch, const LineMark *line,
                        const LineBox *box, const vec4s slots[3], uint32_t ends[2])
{
    float from = line->depth(line->context, line->from, line->from.x, line->from.y),
          to = line->depth(line->context, line->to, line->to.x, line->to.y);
    float slope = (to - from) / (keeps_slope(box) ? box->length : 2 * box->along);
    for (int i = 0; i < 2; i++) {
        float along = i ? box->along : -box->along;
        vec4s *vertex = stream_add_vertex(&builder->stream, state_slots(batch->flags), &ends[i]);
        vertex[0] =
            (vec4s){ { box->middle.x + along * box->x, box->middle.y + along * box->y,
                       fb_clamp((from + to) / 2 + along * slope, 1e-30f, 1), i ? slope : -slope } };
        memcpy(vertex + 1, slots, 3 * sizeof *slots);
    }
}

void mark_add_line(Builder *builder, const LineMark *line)
{
    FbVec3 from = line->from, to = line->to;
    float length = fb_length(fb_vec3(to.x - from.x, to.y - from.y, 0)),
          half_width = line->half_width;
    float x = length > 0 ? (to.x - from.x) / length : 1,
          y = length > 0 ? (to.y - from.y) / length : 0;
    // A cap too small to show its roundness is a square one of the same area.
    bool is_round = line->cap == FB_CAP_ROUND && half_width >= 1;
    float cap = line->cap == FB_CAP_BUTT                 ? 0
                : line->cap == FB_CAP_ROUND && !is_round ? half_width * FB_PI / 4
                                                         : half_width;
    float half_length = length / 2 + cap, fringe = (fabsf(x) + fabsf(y)) / 2;
    const LineBox box = { fb_between(from, to, 0.5f), x, y, length, half_length + fringe,
                          half_width + fringe };
    TileBox tiles;
    if (half_length == 0 || !tiles_around(&builder->stream, box.middle.x, box.middle.y,
                                          box.along * fabsf(x) + box.aside * fabsf(y),
                                          box.along * fabsf(y) + box.aside * fabsf(x), &tiles))
        return;

    const vec4s slots[] = { color_slot(builder_round(builder, line->color)),
                            { { box.middle.x, box.middle.y, x, y } },
                            { { half_length, half_width, is_round ? length / 2 : FLT_MAX,
                                ramp_radius(half_width) + 0.5f } } };
    bool is_segment = half_width <= SEGMENT_MAX_HALF_WIDTH && length < GUARD_BAND / 2.0f;
    Batch batch =
        builder_batch(builder, PAINT_STROKE,
                      STATE_LINE | STATE_FLAT | STATE_BY_PIXELS | (is_segment ? STATE_SEGMENT : 0),
                      line->color.a);
    bool has_core = line->color.a == 1 && half_width > 0.75f;
    float distance = stroke_sort_distance(builder, &batch, box.middle.z, has_core);
    if (!is_segment) {
        add_line_quad(builder, &batch, line, &box, slots, distance, has_core);
        return;
    }
    uint32_t ends[2];
    add_segment(builder, &batch, line, &box, slots, ends);
    add_whole(builder, &batch, ends[0], ends[1], tiles, distance, has_core);
}

// A shape that faces the eye, in pixels.
typedef struct {
    FbVec3 center; // z is the stored depth
    vec2s axis, half;
    bool is_circle;
    float distance;
} ScreenBox;

// False if the matrix shears a rectangle, or makes an ellipse other than a circle.
static bool find_screen_box(const Builder *builder, ScreenBox *box)
{
    const float tolerance = 0.01f; // pixels
    const ItemView *seen = &builder->seen;
    const Projection *projection = &builder->view->projection;
    FbVec3 center = projection_to_screen(projection, seen->bounds.center);
    float scale = projection->focal / projection_divisor(projection, center.z);
    const mat4s *matrix = &seen->model_view;
    vec2s u = glms_vec2_scale((vec2s){ { matrix->m00, -matrix->m01 } },
                              scale * seen->item->box.half_width);
    vec2s v = glms_vec2_scale((vec2s){ { matrix->m10, -matrix->m11 } },
                              scale * seen->item->box.half_height);
    vec2s half = { { glms_vec2_norm(u), glms_vec2_norm(v) } };
    bool is_circle = seen->item->kind == ITEM_ELLIPSE;
    *box = (ScreenBox){ { center.x, center.y, (float)builder->plane->constant },
                        is_circle ? (vec2s){ { 1, 0 } } : glms_vec2_normalize(u),
                        half,
                        is_circle,
                        center.z };
    float least = MIN(half.x, half.y);
    return center.z > projection->nearest && least > 0 &&
           fabsf(glms_vec2_dot(u, v)) <= tolerance * least &&
           (!is_circle || fabsf(half.x - half.y) <= tolerance * MIN(least, 1));
}

static void add_box(Builder *builder, const ScreenBox *box, float half_width, FbColor fill)
{
    FbColor stroke = builder->seen.item->stroke;
    float x = fabsf(box->axis.x), y = fabsf(box->axis.y);
    vec2s reach = glms_vec2_adds(box->half, half_width + 0.5f);
    TileBox tiles;
    if (!tiles_around(&builder->stream, box->center.x, box->center.y, reach.x * x + reach.y * y,
                      reach.x * y + reach.y * x, &tiles))
        return;
    // How far from its corner's centre coverage ends. It is negative for a circle.
    bool is_rounded = builder->seen.style->join == FB_JOIN_ROUND && half_width >= 1;
    float outer = box->is_circle ? -ramp_radius(box->half.x + half_width) - 0.5f
                  : is_rounded   ? ramp_radius(half_width) + 0.5f
                                 : 1e9f;
    const vec4s slots[] = { color_slot(builder_round(builder, fill)),
                            { { box->center.x, box->center.y, box->axis.x, box->axis.y } },
                            { { box->half.x, box->half.y, half_width, outer } },
                            color_slot(builder_round(builder, stroke)) };
    float alpha = fill.a > 0 ? MIN(fill.a, stroke.a) : stroke.a;
    bool has_core = MAX(fill.a, stroke.a) == 1,
         is_sprite = MAX(reach.x, reach.y) <= MIN(2 * MIN(reach.x, reach.y), MARK_MAX_RADIUS + 1);
    Batch batch = builder_batch(
        builder, PAINT_FILL,
        STATE_BOX | STATE_FLAT | STATE_BY_PIXELS | (is_sprite ? STATE_SPRITE : 0), alpha);
    if (is_sprite) {
        uint32_t vertex = 0;
        vec4s *added = stream_add_vertex(&builder->stream, 1 + G_N_ELEMENTS(slots), &vertex);
        added[0] = glms_vec4(to_cglm(box->center), 1);
        memcpy(added + 1, slots, sizeof slots);
        add_whole(builder, &batch, vertex, vertex, tiles, box->distance, has_core);
        return;
    }
    FbVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        float along = i == 1 || i == 2 ? reach.x : -reach.x, aside = i < 2 ? -reach.y : reach.y;
        corners[i] = fb_add(box->center, fb_vec3(along * box->axis.x - aside * box->axis.y,
                                                 along * box->axis.y + aside * box->axis.x, 0));
    }
    add_quad(builder, &batch, corners, slots, box->distance, has_core);
}

bool mark_add_shape(Builder *builder)
{
    const ItemView *seen = &builder->seen;
    const Style *style = seen->style;
    bool is_filled = item_is_filled(seen), is_stroked = item_is_stroked(seen);
    ScreenBox box;
    if (!builder_antialiases(builder) || !builder->plane->faces_eye ||
        !find_screen_box(builder, &box))
        return false;
    float half_width =
        is_stroked ? seen->item->stroke_width * builder->view->pass.pixel_scale / 2 : 0;
    float radius = MIN(box.half.x, box.half.y) + half_width;
    FbColor fill = is_filled ? builder_fill_color(builder, 0) : (FbColor){ 0 };
    if (radius > MARK_MAX_RADIUS)
        return false;
    if (box.is_circle && !is_stroked) {
        mark_add_disc(builder, PAINT_FILL, box.center, radius, fill, box.distance);
        return true;
    }
    // One shader does the fill and the outline, with square or round corners.
    bool is_bevelled = style->join == FB_JOIN_BEVEL ||
                       (style->join == FB_JOIN_MITER && style->miter_limit < 1.42f);
    if (style->fill_surface || style->stroke_surface ||
        (box.is_circle ? radius < 1.5f : is_bevelled))
        return false;
    add_box(builder, &box, half_width, fill);
    return true;
}

static bool is_fading_image(const Builder *builder)
{
    const View *view = builder->view;
    const Style *style = builder->seen.style;
    const Texture *texture = texture_find(view->resources, style->sampler.texture);
    return texture && texture->fades_out && builder->mesh.vertices.count == 4 &&
           builder->mesh.triangles.count == 2 && builder->seen.traits->one_color &&
           !(builder->mesh.flags & MESH_ONE_SIDED) && !style->fill_surface &&
           view->pass.list->order == FB_ORDER_PAINTER && view->pass.output == RASTER_COLOR &&
           builder_antialiases(builder) &&
           builder_fill_flags(builder) == (STATE_UV | STATE_TEXTURED | STATE_PIXEL_TEXTURE);
}

// Where the image's corners lie on the screen, by u + 2 v. False unless they make a parallelogram.
static bool find_image_corners(const Builder *builder, FbVec3 corners[4])
{
    unsigned found = 0;
    for (int i = 0; i < 4; i++) {
        const Vertex *vertex = &builder->mesh.vertices.items[i];
        int corner = (vertex->u == 1) + 2 * (vertex->v == 1);
        found |= (unsigned)(vertex->u == (float)(corner & 1) && vertex->v == (float)(corner >> 1))
                 << corner;
        corners[corner] =
            projection_to_screen(&builder->view->projection, builder->placed->positions.items[i]);
    }
    return found == 0xf && corners[0].z > builder->view->projection.nearest &&
           fb_length(fb_sub(fb_add(corners[0], corners[3]), fb_add(corners[1], corners[2]))) <
               0.01f;
}

bool mark_add_image(Builder *builder)
{
    const float margin = 1.5f; // pixels: for coverage, and for the farthest that a sample may lie
    FbVec3 corners[4] = { 0 };
    if (!is_fading_image(builder) || !find_image_corners(builder, corners))
        return false;
    FbVec3 across = fb_sub(corners[1], corners[0]), down = fb_sub(corners[2], corners[0]);
    float area = fabsf(across.x * down.y - across.y * down.x), width = fb_length(across),
          height = fb_length(down);
    if (!(area > width * height / 4 && MIN(width, height) > 0.01f))
        return false;
    FbColor color =
        color_multiply(builder->mesh.vertices.items->color, builder_fill_color(builder, 0));
    Batch batch = builder_batch(builder, PAINT_FILL,
                                STATE_UV | STATE_TEXTURED | STATE_PIXEL_TEXTURE | STATE_IMAGE |
                                    STATE_FLAT | STATE_BY_PIXELS,
                                color.a);
    uint32_t index[4];
    for (int i = 0; i < 4; i++) {
        float u = i == 1 || i == 2 ? 1 + margin * height / area : -margin * height / area,
              v = i >= 2 ? 1 + margin * width / area : -margin * width / area;
        FbVec3 at = fb_add(corners[0], fb_add(fb_times(across, u), fb_times(down, v)));
        vec4s *vertex = stream_add_vertex(&builder->stream, state_slots(batch.flags), &index[i]);
        vertex[0] = (vec4s){ { at.x, at.y, (float)builder->plane->constant, 1 } };
        vertex[1] = color_slot(color);
        vertex[2] = (vec4s){ { u, v, 0, 0 } };
    }
    join_corners(builder, &batch, index, corners[0].z, false);
    return true;
}

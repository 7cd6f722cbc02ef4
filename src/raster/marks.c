// Discs, and outlined circles and boxes.
#include "raster/marks.h"

#include "raster/mark_steps.h"

void mark_add_disc(Builder *builder, PaintKind kind, FbVec3 center, float radius, FbColor color,
                   float distance)
{
    TileBox tiles;
    if (!mark_tiles(&builder->stream, center.x, center.y, radius + 0.5f, radius + 0.5f, &tiles))
        return;
    Batch batch = builder_batch(builder, kind,
                                STATE_POINT | STATE_SPRITE | STATE_FLAT | STATE_BY_PIXELS, color.a);
    uint32_t vertex = 0;
    vec4s *slots = stream_add_vertex(&builder->stream, 3, &vertex);
    slots[0] = glms_vec4(to_cglm(center), 1);
    slots[1] = color_slot(builder_round(builder, color));
    slots[2] = (vec4s){ { center.x, center.y, radius, mark_ramp_radius(radius) + 0.5f } };
    bool has_core = color.a == 1 && radius > 1;
    mark_add_whole(builder, &batch, vertex, vertex, tiles,
                   mark_stroke_distance(builder, &batch, distance, has_core), has_core);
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
    if (!mark_tiles(&builder->stream, box->center.x, box->center.y, reach.x * x + reach.y * y,
                    reach.x * y + reach.y * x, &tiles))
        return;
    // How far from its corner's centre coverage ends. It is negative for a circle.
    bool is_rounded = builder->seen.style->join == FB_JOIN_ROUND && half_width >= 1;
    float outer = box->is_circle ? -mark_ramp_radius(box->half.x + half_width) - 0.5f
                  : is_rounded   ? mark_ramp_radius(half_width) + 0.5f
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
        mark_add_whole(builder, &batch, vertex, vertex, tiles, box->distance, has_core);
        return;
    }
    FbVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        float along = i == 1 || i == 2 ? reach.x : -reach.x, aside = i < 2 ? -reach.y : reach.y;
        corners[i] = fb_add(box->center, fb_vec3(along * box->axis.x - aside * box->axis.y,
                                                 along * box->axis.y + aside * box->axis.x, 0));
    }
    mark_add_quad(builder, &batch, corners, slots, box->distance, has_core);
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
    FbColor fill = is_filled ? builder_fill_color(builder, 0) : (FbColor){};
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

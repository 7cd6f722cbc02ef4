#include "raster/faces.h"

#include "base/simd.h"
#include "mesh/tangent.h"

static const uint32_t NOT_ADDED = UINT32_MAX;

typedef struct {
    Builder *builder;
    Batch batch;
    const Projection *projection;
    const Vertex *vertices;
    FbColor tint;
    int slots;
    float bias;
    bool is_flat_shaded, is_rounded;
    bool faces_eye; // its plane's one depth serves for every vertex
    bool mirrored, hides_backs, crosses_near_plane;
    mat4s for_normals;
} Faces;

static bool light_is_even(const Lighting *lighting, const Style *style)
{
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        if (lighting->lights[i].is_local != 0 || lighting->lights[i].casts_shadows)
            return false;
    }
    return is_zero(style->material.specular);
}

static uint32_t choose_flags(const Builder *builder)
{
    const Style *style = builder->seen.style;
    const MeshTraits *traits = builder->seen.traits;
    uint32_t flags = builder_fill_flags(builder);
    if (flags & STATE_UV)
        flags |=
            (traits->repeats_u ? STATE_REPEATS_U : 0) | (traits->repeats_v ? STATE_REPEATS_V : 0);
    if (!traits->one_color)
        return flags;
    if (!(flags & STATE_LIT_VERTICES) && !(flags & STATE_LIT_PIXELS))
        return flags | STATE_FLAT;
    bool faceted = traits->faceted || style->normals == FB_NORMALS_FLAT;
    if (faceted && light_is_even(style_lighting(builder->view->pass.list, style), style))
        return (flags & ~STATE_LIT) | STATE_LIT_VERTICES | STATE_FLAT;
    return flags & STATE_LIT_PIXELS ? flags | STATE_FLAT : flags;
}

static Faces prepare(Builder *builder)
{
    const ItemView *seen = &builder->seen;
    const View *view = builder->view;
    uint32_t flags = choose_flags(builder);
    // Where vertices differ, a faint one is only the end of a fade.
    float alpha = seen->item->fill.a *
                  (seen->traits->least_alpha < 1 ? MIN(seen->traits->most_alpha, 0.99f) : 1);
    Faces faces = {
        builder,
        builder_batch(builder, PAINT_FILL, flags, alpha),
        &view->projection,
        builder->mesh.vertices.items,
        builder_fill_color(builder, flags),
        state_slots(flags),
        builder->plane ? builder->plane->bias : DEPTH_LEVEL * (float)builder->place->level,
        .is_flat_shaded = seen->style->normals == FB_NORMALS_FLAT,
        .is_rounded = !(flags & (STATE_LIT | STATE_UV)),
        .faces_eye = builder->plane && builder->plane->faces_eye,
        .mirrored = matrix_mirrors(&seen->model_view),
        .crosses_near_plane =
            -seen->bounds.center.z - seen->bounds.radius <= 1.001f * view->projection.nearest,
    };
    const Surface *surface = list_surface(view->pass.list, seen->style->fill_surface);
    bool has_holes =
        faces.batch.flags & STATE_BLENDED || (surface && surface->flags & SURFACE_DISCARDS);
    faces.hides_backs =
        (builder->mesh.flags & MESH_ONE_SIDED && !view->pass.camera->shows_backs) ||
        (builder->mesh.flags & MESH_SOLID && !has_holes && !faces.crosses_near_plane);
    if (flags & STATE_NORMAL) {
        mat4s unsheared = glms_mat4_mul(view->pass.camera->view, *seen->model);
        faces.for_normals = normal_matrix(&unsheared);
    }
    return faces;
}

INLINE vec4s position_slot(const Faces *faces, FbVec3 view)
{
    const Projection *projection = faces->projection;
    if (projection->perspective &&
        fabsf(view.z) < 1e-3f * projection->nearest) // it will be cut off
        view.z = -1e-3f * projection->nearest;
    FbVec3 screen = projection_to_screen(projection, view);
    if (faces->faces_eye)
        return (vec4s){ { screen.x, screen.y, (float)faces->builder->plane->constant, 1 } };
    return (vec4s){ { screen.x, screen.y,
                      projection_depth(projection, screen.z * (1 - faces->bias)),
                      projection_divisor(projection, screen.z) } };
}

static VertexExtra extra_of_face(const Faces *faces, const uint32_t corners[3])
{
    FbVec3 at[3];
    vec2s uv[3];
    for (int i = 0; i < 3; i++) {
        at[i] = faces->vertices[corners[i]].position;
        uv[i] = (vec2s){ { faces->vertices[corners[i]].u, faces->vertices[corners[i]].v } };
    }
    vec4s tangent = face_tangent(at, uv);
    return (VertexExtra){ 0, 0, fb_vec3(tangent.x, tangent.y, tangent.z), tangent.w };
}

// `toward_eye` is the triangle's normal on the side that we see.
static uint32_t add_corner(const Faces *faces, const uint32_t corners[3], uint32_t index, bool back,
                           FbVec3 toward_eye)
{
    Builder *builder = faces->builder;
    const Vertex *vertex = &faces->vertices[index];
    uint32_t added = 0, flags = faces->batch.flags;
    vec4s *slot = stream_add_vertex(&builder->stream, faces->slots, &added);
    *slot++ = position_slot(faces, builder->placed->positions.items[index]);
    FbColor color = color_multiply(vertex->color, faces->tint);
    *slot++ = color_slot(faces->is_rounded ? builder_round(builder, color) : color);

    bool has_own_normal =
        flags & STATE_NORMAL && (faces->is_flat_shaded || is_zero(vertex->normal));
    float sign = back ? -1 : 1;
    if (flags & STATE_NORMAL) {
        FbVec3 normal =
            has_own_normal
                ? toward_eye
                : fb_times(transform_direction(&faces->for_normals, vertex->normal), sign);
        *slot++ = glms_vec4(to_cglm(fb_normalize(normal)), 0);
    }
    bool has_own_tangent = flags & STATE_TANGENT && !builder->mesh.extras.count;
    VertexExtra extra = has_own_tangent         ? extra_of_face(faces, corners)
                        : flags & STATE_TANGENT ? builder->mesh.extras.items[index]
                                                : (VertexExtra){};
    if (flags & STATE_UV)
        *slot++ = (vec4s){ { vertex->u, vertex->v, extra.u2, extra.v2 } };
    if (flags & STATE_TANGENT) {
        FbVec3 tangent =
            fb_normalize(transform_direction(&builder->seen.model_view, extra.tangent));
        *slot = glms_vec4(to_cglm(fb_times(tangent, sign)),
                          extra.handedness * (faces->mirrored ? -sign : sign));
    }
    if (!has_own_normal && !has_own_tangent)
        builder->copies.items[index].side[back && flags & STATE_NORMAL] = added;
    return added;
}

static Homogeneous precise_position(const Faces *faces, uint32_t index)
{
    const Projection *projection = faces->projection;
    PreciseVector view = projection_precise_view(projection, faces->builder->seen.model,
                                                 faces->vertices[index].position, 1);
    double w = projection->perspective ? -view.z : 1, kept = 1 - (double)faces->bias;
    Homogeneous at = { projection->center_x * w + projection->focal * view.x,
                       projection->center_y * w - projection->focal * view.y,
                       projection->perspective
                           ? projection->nearest / kept
                           : (projection->farthest + view.z * kept) /
                                 ((double)projection->farthest - projection->nearest),
                       w };
    return faces->faces_eye
               ? (Homogeneous){ at.x / w, at.y / w, faces->builder->plane->constant, 1 }
               : at;
}

static void add_clipped(const Faces *faces, const uint32_t index[3], const uint32_t added[3],
                        float distance)
{
    Homogeneous at[3];
    for (int i = 0; i < 3; i++)
        at[i] = precise_position(faces, index[i]);
    // Light that is worked out at the vertices would change if we made new ones.
    Batch batch = faces->batch;
    if ((batch.flags & (STATE_LIT_VERTICES | STATE_FLAT)) == STATE_LIT_VERTICES)
        batch = builder_variant(faces->builder, &batch, LAYER_COUNT, STATE_UNCLIPPED, 0);
    triangle_add_clipped(&batch, &faces->builder->grid, added, at, distance);
}

static void add_triangle(const Faces *faces, const uint32_t index[3])
{
    const Builder *builder = faces->builder;
    const FixedPoint *points = builder->placed->fixed_points.items;
    const FbVec3 *positions = builder->placed->positions.items;
    TileBox tiles;
    TriangleFit fit =
        triangle_fit(&builder->grid, points[index[0]], points[index[1]], points[index[2]], &tiles);
    if (fit == TRIANGLE_UNSEEN && !faces->crosses_near_plane)
        return;
    const FbVec3 at[3] = { positions[index[0]], positions[index[1]], positions[index[2]] };
    float near_z = -faces->projection->nearest;
    if (faces->crosses_near_plane && MAX(at[0].z, MAX(at[1].z, at[2].z)) > 1.001f * near_z)
        fit = MIN(at[0].z, MIN(at[1].z, at[2].z)) > near_z ? TRIANGLE_UNSEEN : TRIANGLE_TOO_LARGE;
    if (fit == TRIANGLE_UNSEEN)
        return;

    // Scaled, so that no product overflows or vanishes in a huge scene or a tiny one.
    float scale = 1 / builder->seen.bounds.radius;
    FbVec3 normal =
        fb_cross(fb_times(fb_sub(at[1], at[0]), scale), fb_times(fb_sub(at[2], at[0]), scale));
    bool turned_away = faces->projection->perspective ? fb_dot(normal, at[0]) > 0 : normal.z < 0;
    bool back = turned_away != faces->mirrored;
    if (back && faces->hides_backs)
        return;
    uint32_t added[3];
    for (int i = 0; i < 3; i++) {
        added[i] = builder->copies.items[index[i]].side[back && faces->batch.flags & STATE_NORMAL];
        if (added[i] == NOT_ADDED)
            added[i] =
                add_corner(faces, index, index[i], back, fb_times(normal, turned_away ? -1 : 1));
    }
    float distance = -(at[0].z + at[1].z + at[2].z) / 3;
    if (fit == TRIANGLE_FITS)
        batch_add(&faces->batch, added, tiles, distance);
    else
        add_clipped(faces, index, added, distance);
}

VECTORIZED static void find_fixed_points(const Projection *shared, const SampleGrid *shared_grid,
                                         const FbVec3 *positions, size_t count,
                                         FixedPoint *restrict points)
{
    const Projection projection = *shared;
    const SampleGrid grid = *shared_grid;
    for (size_t i = 0; i < count;
         i++) { // the point of a vertex before the near plane is never used
        float z = positions[i].z < -projection.nearest ? positions[i].z : -projection.nearest;
        FbVec3 screen =
            projection_to_screen(&projection, fb_vec3(positions[i].x, positions[i].y, z));
        points[i] = fixed_point(&grid, screen.x, screen.y);
    }
}

static BlockRows rows_of(const FixedPoint *points, const Triangle *triangle, const Triangle *end)
{
    BlockRows rows = { INT32_MAX, INT32_MIN };
    for (; triangle < end; triangle++) {
        for (int i = 0; i < 3; i++) {
            rows.top = MIN(rows.top, points[triangle->corner[i]].y);
            rows.bottom = MAX(rows.bottom, points[triangle->corner[i]].y);
        }
    }
    return rows;
}

// A block's rows are found when it is first met.
static bool block_may_show(const Faces *faces, size_t block, const Triangle *first,
                           const Triangle *end)
{
    Builder *builder = faces->builder;
    PlacedMesh *placed = builder->placed;
    if (placed != &builder->large || faces->crosses_near_plane)
        return true;
    if (block == placed->blocks.count)
        array_push(&placed->blocks, rows_of(placed->fixed_points.items, first, end));
    BlockRows rows = placed->blocks.items[block];
    return rows.bottom >> FIXED_SHIFT >= builder->grid.top - 1 &&
           rows.top >> FIXED_SHIFT <= builder->grid.bottom + 1;
}

void faces_add(Builder *builder)
{
    enum { BLOCK = 64, BETWEEN_CHECKS = 256 }; // triangles, and blocks
    if (!(builder->seen.bounds.radius > 0))
        return;
    PlacedMesh *placed = builder->placed;
    size_t count = placed->positions.count;
    Faces faces = prepare(builder);
    if (placed->fixed_points.count == 0) {
        array_resize(&placed->fixed_points, count);
        find_fixed_points(faces.projection, &builder->grid, placed->positions.items, count,
                          placed->fixed_points.items);
    }
    array_resize(&builder->copies, count);
    memset(builder->copies.items, 0xff, array_bytes(&builder->copies)); // NOT_ADDED
    size_t first = faces.batch.primitives->count, total = builder->mesh.triangles.count;
    for (size_t block = 0; block * BLOCK < total; block++) {
        if (block % BETWEEN_CHECKS == BETWEEN_CHECKS - 1 && stream_is_full(&builder->stream))
            return;
        const Triangle *triangle = builder->mesh.triangles.items + block * BLOCK,
                       *end = triangle + MIN(BLOCK, total - block * BLOCK);
        if (!block_may_show(&faces, block, triangle, end))
            continue;
        for (; triangle < end; triangle++)
            add_triangle(&faces, triangle->corner);
    }
    builder_finish(builder, &faces.batch, first, true);
}

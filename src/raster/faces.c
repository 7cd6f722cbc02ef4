// Adds an item's filled triangles to the soup.
#include "base/simd.h"
#include "raster/brush.h"
#include "resource/texture.h"

static const uint32_t NOT_ADDED = UINT32_MAX;

// The soup's copies of a mesh vertex: one for each side, since both sides are lit.
typedef struct {
    uint32_t side[2];
} Added;

typedef struct {
    Brush brush;
    const Subject *subject;
    const Spot *spots; // by vertex
    Added *added;
    Pixel tint;
    bool lit, has_surface, flat;
    bool mirrored, hides_backs, crosses_near_plane;
    mat4s for_normals;
} Faces;

static bool light_is_even(const Soup *soup, const Style *style)
{
    const Lighting *lighting = style_lighting(soup->list, style);
    for (uint32_t i = 0; i < lighting->lamp_count; i++) {
        if (lighting->lamps[i].is_local != 0)
            return false;
    }
    return is_zero(style->material.specular);
}

static Paint choose_paint(const Soup *soup, const Subject *subject)
{
    const Style *style = subject->style;
    Paint paint = { .flags = style->texture.id ? PAINT_TEXTURED : 0 };
    bool faceted = subject->traits->faceted || style->normals == FB_NORMALS_FLAT;
    if (subject->traits->one_color && (!style->lighting || (faceted && light_is_even(soup, style))))
        paint.flags |= PAINT_FLAT;
    if (style->lighting)
        paint.flags |= style->shading == FB_PER_VERTEX || paint.flags & PAINT_FLAT
                           ? PAINT_LIT_VERTICES
                           : PAINT_LIT_PIXELS;
    return paint;
}

static Faces prepare(Soup *soup, const Subject *subject)
{
    const Style *style = subject->style;
    bool translucent =
        subject->item->fill < PIXEL_OPAQUE || subject->traits->translucent ||
        style->blend == FB_BLEND_ADD ||
        (style->texture.id && texture_find(scene_resources(), style->texture)->translucent);
    Faces faces = {
        .brush = brush_make(soup, subject, choose_paint(soup, subject),
                            translucent ? LAYER_TRANSLUCENT : LAYER_FIRST),
        .subject = subject,
        .tint = subject->item->fill,
        .lit = style->lighting != 0,
        .has_surface = style->lighting || style->texture.id,
        .flat = style->normals == FB_NORMALS_FLAT,
        .mirrored = matrix_mirrors(&subject->model_view),
        .crosses_near_plane =
            -subject->bounds.center.z - subject->bounds.radius <= soup->projection.nearest,
    };
    faces.hides_backs = subject->traits->solid && !translucent && !faces.crosses_near_plane;
    if (faces.lit) {
        mat4s unsheared = glms_mat4_mul(soup->list->camera.view, subject->item->model);
        faces.for_normals = normal_matrix(&unsheared);
    } else {
        FbVec3 diffuse = style->material.diffuse;
        faces.tint = tinted(faces.tint, color_pixel(fb_color(diffuse.x, diffuse.y, diffuse.z)));
    }
    return faces;
}

INLINE Spot spot_of(const Projection *projection, FbVec3 view)
{
    FbVec3 screen = projection_to_screen(projection, view);
    return spot_at(projection, screen.x, screen.y);
}

// For a triangle that the near plane may cut: the box around what is left of it.
static bool tiles_under_clipped(const Projection *projection, const FbVec3 at[3], TileBox *tiles)
{
    Spot low = { SPOT_LIMIT, SPOT_LIMIT }, high = { -SPOT_LIMIT, -SPOT_LIMIT };
    float near_z = -projection->nearest;
    for (int i = 0; i < 6; i++) {
        FbVec3 point = at[i % 3], next = at[(i + 1) % 3];
        if (i < 3 ? point.z > near_z : (point.z > near_z) == (next.z > near_z))
            continue;
        if (i >= 3)
            point = projection_crossing(projection, point, next).view;
        Spot spot = spot_of(projection, point);
        low = (Spot){ MIN(low.x, spot.x), MIN(low.y, spot.y) };
        high = (Spot){ MAX(high.x, spot.x), MAX(high.y, spot.y) };
    }
    return low.x <= high.x && tiles_under(projection, low, high, high, tiles);
}

static uint32_t add_vertex(const Faces *faces, uint32_t index, FbVec3 normal)
{
    Soup *soup = faces->brush.soup;
    const Vertex *vertex = &faces->subject->mesh.vertices.items[index];
    uint32_t added =
        soup_add_vertex(soup, faces->subject->positions[index], tinted(vertex->color, faces->tint));
    if (faces->has_surface) {
        array_resize(&soup->surfaces, (size_t)added + 1);
        soup->surfaces.items[added] = (SoupSurface){ normal, vertex->u, vertex->v };
    }
    return added;
}

// `toward_eye` is the triangle's normal on the side that we see.
static uint32_t add_corner(const Faces *faces, uint32_t index, bool back, FbVec3 toward_eye)
{

    FbVec3 normal = faces->subject->mesh.vertices.items[index].normal;
    if (faces->lit && (faces->flat || is_zero(normal)))
        return add_vertex(faces, index, fb_normalize(toward_eye));
    if (faces->lit)
        normal =
            fb_normalize(fb_times(transform_direction(&faces->for_normals, normal), back ? -1 : 1));
    return faces->added[index].side[back && faces->lit] = add_vertex(faces, index, normal);
}

static void add_triangle(const Faces *faces, const uint32_t index[3])
{
    const Projection *projection = &faces->brush.soup->projection;
    const FbVec3 *positions = faces->subject->positions;
    const FbVec3 at[3] = { positions[index[0]], positions[index[1]], positions[index[2]] };
    const Spot *spots = faces->spots;
    TileBox tiles = { 0 };
    bool cut =
        faces->crosses_near_plane && MAX(at[0].z, MAX(at[1].z, at[2].z)) > -projection->nearest;
    if (cut ? !tiles_under_clipped(projection, at, &tiles)
            : !tiles_under(projection, spots[index[0]], spots[index[1]], spots[index[2]], &tiles))
        return;

    FbVec3 normal = face_normal(at[0], at[1], at[2]);
    bool turned_away = projection->perspective ? fb_dot(normal, at[0]) > 0 : normal.z < 0;
    bool back = turned_away != faces->mirrored;
    if (back && faces->hides_backs)
        return;
    uint32_t added[3];
    for (int i = 0; i < 3; i++) {
        added[i] = faces->added[index[i]].side[back && faces->lit];
        if (added[i] == NOT_ADDED)
            added[i] = add_corner(faces, index[i], back, fb_times(normal, turned_away ? -1 : 1));
    }
    brush_add(&faces->brush, added, tiles, MAX(-(at[0].z + at[1].z + at[2].z) / 3, FLT_MIN));
}

VECTORIZED static void find_spots(const Projection *shared, const FbVec3 *positions, size_t count,
                                  Spot *restrict spots)
{
    const Projection projection = *shared;
    for (size_t i = 0; i < count; i++) { // the spot of a vertex before the near plane is never used
        float z = positions[i].z < -projection.nearest ? positions[i].z : -projection.nearest;
        spots[i] = spot_of(&projection, fb_vec3(positions[i].x, positions[i].y, z));
    }
}

// A quick test that spares most of a solid's back the careful one. It allows for the spots'
// rounding.
static bool is_plainly_back(const Faces *faces, const uint32_t index[3])
{
    Spot a = faces->spots[index[0]], b = faces->spots[index[1]], c = faces->spots[index[2]];
    int64_t bx = b.x - a.x, by = b.y - a.y, cx = c.x - a.x, cy = c.y - a.y,
            area = bx * cy - by * cx;
    return (faces->mirrored ? -area : area) > 2 * (llabs(bx) + llabs(by) + llabs(cx) + llabs(cy));
}

// Farther out, spots are pinned to their limit and no longer tell how a triangle is turned.
static bool spots_are_true(const Projection *projection, Bounds bounds)
{
    float reach = MAX(fabsf(bounds.center.x), fabsf(bounds.center.y)) + bounds.radius;
    return reach * projection->focal <
           IMAGE_MAX_SIDE * projection_divisor(projection, -bounds.center.z - bounds.radius);
}

void faces_add(Soup *soup, const Subject *subject)
{
    static ARRAY(Spot) spots;
    static ARRAY(Added) added;
    size_t count = subject->mesh.vertices.count;
    array_resize(&spots, count);
    array_resize(&added, count);
    find_spots(&soup->projection, subject->positions, count, spots.items);
    memset(added.items, 0xff, array_bytes(&added)); // NOT_ADDED
    Faces faces = prepare(soup, subject);
    faces.spots = spots.items;
    faces.added = added.items;
    bool culls_quickly = faces.hides_backs && spots_are_true(&soup->projection, subject->bounds);
    array_each (triangle, &subject->mesh.triangles) {
        if (!culls_quickly || !is_plainly_back(&faces, triangle->corner))
            add_triangle(&faces, triangle->corner);
    }
}

// Adds an item's filled triangles to the soup.
#include "canvas/asset.h"
#include "geometry/brush.h"

static const uint32_t NOT_ADDED = UINT32_MAX;

// A mesh vertex, and the soup's copies of it: one for each side, since both sides are lit.
typedef struct {
    Spot spot;
    uint32_t added[2];
} Corner;

typedef struct {
    Brush brush;
    const Subject *subject;
    Corner *corners;
    Pixel tint;
    bool lit, has_surface, flat;
    bool mirrored, hides_backs, crosses_near_plane;
    mat4s for_normals;
} Faces;

static bool light_is_even(const Soup *soup, const Style *style)
{
    const Lighting *lighting = &soup->list->lightings.items[style->lighting - 1];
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
    bool translucent = subject->item->fill < PIXEL_OPAQUE || subject->traits->translucent ||
                       style->blend == FB_BLEND_ADD ||
                       (style->texture.id && asset_texture(style->texture)->translucent);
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

static Spot spot_of(const Projection *projection, FbVec3 view)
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
        if (i >= 3) {
            point = fb_between(point, next, (near_z - point.z) / (next.z - point.z));
            point.z = near_z;
        }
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
    uint32_t *added = &faces->corners[index].added[back && faces->lit];
    if (*added != NOT_ADDED)
        return *added;
    FbVec3 normal = faces->subject->mesh.vertices.items[index].normal;
    if (faces->lit && (faces->flat || is_zero(normal)))
        return add_vertex(faces, index, fb_normalize(toward_eye));
    if (faces->lit)
        normal =
            fb_normalize(fb_times(transform_direction(&faces->for_normals, normal), back ? -1 : 1));
    return *added = add_vertex(faces, index, normal);
}

static void add_triangle(const Faces *faces, const uint32_t index[3])
{
    const Projection *projection = &faces->brush.soup->projection;
    const FbVec3 *positions = faces->subject->positions;
    const FbVec3 at[3] = { positions[index[0]], positions[index[1]], positions[index[2]] };
    FbVec3 normal = face_normal(at[0], at[1], at[2]);
    bool turned_away = projection->perspective ? fb_dot(normal, at[0]) > 0 : normal.z < 0;
    bool back = turned_away != faces->mirrored;
    if (back && faces->hides_backs)
        return;

    const Corner *corners = faces->corners;
    TileBox tiles;
    bool cut =
        faces->crosses_near_plane && MAX(at[0].z, MAX(at[1].z, at[2].z)) > -projection->nearest;
    if (cut ? !tiles_under_clipped(projection, at, &tiles)
            : !tiles_under(projection, corners[index[0]].spot, corners[index[1]].spot,
                           corners[index[2]].spot, &tiles))
        return;

    uint32_t added[3];
    for (int i = 0; i < 3; i++)
        added[i] = add_corner(faces, index[i], back, fb_times(normal, turned_away ? -1 : 1));
    brush_add(&faces->brush, added, tiles, MAX(-(at[0].z + at[1].z + at[2].z) / 3, FLT_MIN));
}

void faces_add(Soup *soup, const Subject *subject)
{
    static ARRAY(Corner) corners;
    const Projection *projection = &soup->projection;
    array_resize(&corners, subject->mesh.vertices.count);
    for (size_t i = 0; i < corners.count; i++) {
        FbVec3 at = subject->positions[i];
        at.z = MIN(at.z, -projection->nearest); // the spot of a nearer vertex is never used
        corners.items[i] = (Corner){ spot_of(projection, at), { NOT_ADDED, NOT_ADDED } };
    }
    Faces faces = prepare(soup, subject);
    faces.corners = corners.items;
    array_each (triangle, &subject->mesh.triangles)
        add_triangle(&faces, triangle->corner);
}

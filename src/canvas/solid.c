// The built-in solids, with as much detail as their size on the screen calls for.
#include "canvas/draw.h"
#include "mesh/solids.h"

static const FbVec3 ORIGIN = { 0, 0, 0 };

// Outlines and flat faces show the facets, which must then be the same at any size.
static bool shows_facets(const FbCanvas *c)
{
    return c->is_recording || c->pen.style.normals == FB_NORMALS_FLAT ||
           (c->pen.has_outline && c->pen.stroke.a > 0);
}

// For a circle with a radius of so many output pixels.
static int detail_for_pixels(const FbCanvas *c, float pixels, int most)
{
    const float tolerance = 0.15f; // output pixels; scaling by area_scale() makes it about 0.1
    if (shows_facets(c))
        return UNIT_USUAL_DETAIL;
    int detail = unit_detail(pixels, tolerance);
    // Light that is worked out at the vertices would jump if they changed.
    if (c->pen.style.shading == FB_PER_VERTEX && c->lights.is_lit && detail > 2)
        return UNIT_USUAL_DETAIL;
    return CLAMP(detail, 1, most);
}

// For a circle of this radius, on a solid that reaches `reach` from the origin.
static int detail_for(const FbCanvas *c, float radius, float reach, int most)
{
    return detail_for_pixels(c, fabsf(radius) * canvas_pixels_per_unit(c, ORIGIN, reach), most);
}

// From inside, as under a sky, a sphere has no outline. Its facets then only bend its texture,
// which shows far less.
static int sphere_detail(const FbCanvas *c, float radius)
{
    enum { MOST = 12, LEEWAY = 3 };
    int detail = detail_for(c, radius, radius, MOST);
    if (detail <= UNIT_USUAL_DETAIL || c->list->camera.height > 0)
        return detail;
    const Camera *camera = &c->list->camera;
    mat4s from_view = glms_mat4_inv(glms_mat4_mul(camera->view, c->pen.matrix));
    float gap = 1 - fb_length(matrix_axis(&from_view, 3)) / radius; // from the eye, in radii
    float focal = c->viewpoint.height * c->viewpoint.pixel_scale / (2 * camera->tan_half_fov);
    return gap > 0 ? detail_for_pixels(c, focal / gap / LEEWAY, MOST) : detail;
}

// A coarse solid is drawn a little larger, so that it covers as much as a fine one.
static float area_scale(int detail)
{
    return detail < UNIT_USUAL_DETAIL ? unit_polygon_radius(unit_segments(detail)) : 1;
}

void fb_box(FbCanvas *c, float width, float height, float depth)
{
    canvas_draw_unit(c, store_unit(c->meshes, UNIT_BOX, 0), ORIGIN, fb_vec3(width, height, depth),
                     __func__);
}

void fb_sphere(FbCanvas *c, float radius)
{
    int detail = sphere_detail(c, fabsf(radius));
    radius *= area_scale(detail);
    canvas_draw_unit(c, store_unit(c->meshes, UNIT_SPHERE, detail), ORIGIN,
                     fb_vec3(radius, radius, radius), __func__);
}

static void draw_cylinder(FbCanvas *c, UnitShape shape, float radius, float height,
                          const char *caller)
{
    int detail = detail_for(c, radius, hypotf(radius, height / 2), 14);
    // What is seen of it is its side, whose width goes by the polygon's perimeter.
    radius *= sqrtf(area_scale(detail));
    canvas_draw_unit(c, store_unit(c->meshes, shape, detail), ORIGIN,
                     fb_vec3(radius, height, radius), caller);
}

void fb_cylinder(FbCanvas *c, float radius, float height)
{
    draw_cylinder(c, UNIT_CYLINDER, radius, height, __func__);
}

void fb_cone(FbCanvas *c, float radius, float height)
{
    draw_cylinder(c, UNIT_CONE, radius, height, __func__);
}

void fb_torus(FbCanvas *c, float radius, float tube)
{
    require_size(radius, __func__);
    require_size(tube, __func__);
    canvas_require_no_shape(c, __func__);
    if (radius == 0 || tube == 0)
        return;
    FbTorus torus = { radius, tube, unit_segments(detail_for(c, radius + tube, radius + tube, 12)),
                      shows_facets(c) ? 24
                                      : unit_segments(detail_for(c, tube, radius + tube, 10)) };
    // No one torus scales to all the others, but the next call is often like the last.
    FbTorus last = c->last_torus.options;
    if (!c->last_torus.mesh.id || radius != last.radius || tube != last.tube ||
        torus.segments != last.segments || torus.sides != last.sides) {
        Mesh mesh = solid_torus(torus);
        c->last_torus.options = torus;
        c->last_torus.mesh = store_take(c->meshes, &mesh);
    }
    canvas_draw_mesh(c, c->last_torus.mesh, &c->pen.matrix);
}

// Rectangles, ellipses and arcs.
#include "canvas/canvas.h"
#include "canvas/store.h"

enum { FEWEST_SIDES = 8, SIZE_CLASSES = 10, RECORDED_CLASS = 4 };

static Vertex flat_vertex(float x, float y, float u, float v)
{
    return (Vertex){ { x, y, 0 }, { 0, 0, 1 }, u, v, PIXEL_WHITE };
}

static Vertex rim_vertex(float angle)
{
    float x = cosf(angle), y = sinf(angle);
    return flat_vertex(x, y, (1 + x) / 2, (1 - y) / 2);
}

// Halves the outline again and again, which gives fatter triangles than a fan does.
static FbMesh store_convex(Mesh *mesh)
{
    size_t count = mesh->vertices.count;
    for (size_t stride = 1; 2 * stride < count; stride *= 2) {
        for (size_t i = 0; i < count; i += 2 * stride)
            mesh_add_triangle(mesh, i, i + stride, (i + 2 * stride) % count);
    }
    mesh_add_path(mesh, POLYLINE_CONTOUR, true, 0, count, 1);
    FbMesh stored = store_add_lasting(mesh, false);
    mesh_free(mesh);
    return stored;
}

static FbMesh unit_square(void)
{
    static FbMesh square;
    if (!square.id) {
        Mesh mesh = { 0 };
        for (int i = 0; i < 4; i++) {
            float right = i == 1 || i == 2, top = i >= 2;
            array_push(&mesh.vertices, flat_vertex(right - 0.5f, top - 0.5f, right, 1 - top));
        }
        square = store_convex(&mesh);
    }
    return square;
}

static FbMesh unit_circle(int size_class)
{
    static FbMesh circles[SIZE_CLASSES];
    if (!circles[size_class].id) {
        Mesh mesh = { 0 };
        int sides = FEWEST_SIDES << size_class;
        for (int i = 0; i < sides; i++)
            array_push(&mesh.vertices, rim_vertex(FB_TAU * (float)i / (float)sides));
        circles[size_class] = store_convex(&mesh);
    }
    return circles[size_class];
}

// Enough sides that none strays a twentieth of an output pixel from the curve.
static int size_class(const FbCanvas *c, float x, float y, float radius)
{
    if (c->is_recording)
        return RECORDED_CLASS;
    float pixels = canvas_pixels_across(c, fb_vec3(x, y, 0), radius) +
                   c->pen.stroke_width * c->viewpoint.pixel_scale / 2;
    float sides = FB_PI * sqrtf(10 * pixels);
    int result = 0;
    while (result + 1 < SIZE_CLASSES && (float)(FEWEST_SIDES << result) < sides)
        result++;
    return result;
}

void fb_rect(FbCanvas *c, float left, float bottom, float width, float height)
{
    canvas_draw_unit(c, unit_square(), fb_vec3(left + width / 2, bottom + height / 2, 0),
                     fb_vec3(width, height, 1), __func__);
}

void fb_plane(FbCanvas *c, float width, float height)
{
    canvas_draw_unit(c, unit_square(), fb_vec3(0, 0, 0), fb_vec3(width, height, 1), __func__);
}

static void draw_ellipse(FbCanvas *c, float x, float y, float radius_x, float radius_y,
                         const char *caller)
{
    FbMesh circle = unit_circle(size_class(c, x, y, MAX(fabsf(radius_x), fabsf(radius_y))));
    canvas_draw_unit(c, circle, fb_vec3(x, y, 0), fb_vec3(radius_x, radius_y, 1), caller);
}

void fb_ellipse(FbCanvas *c, float x, float y, float radius_x, float radius_y)
{
    draw_ellipse(c, x, y, radius_x, radius_y, __func__);
}

void fb_circle(FbCanvas *c, float x, float y, float radius)
{
    draw_ellipse(c, x, y, radius, radius, __func__);
}

void fb_arc(FbCanvas *c, float x, float y, float radius, float from_angle, float to_angle)
{
    require_finite(from_angle + to_angle, __func__);
    float sweep = to_angle - from_angle;
    if (fabsf(sweep) >= FB_TAU) {
        draw_ellipse(c, x, y, radius, radius, __func__);
        return;
    }
    if (sweep == 0)
        return;
    int sides = FEWEST_SIDES << size_class(c, x, y, fabsf(radius));
    size_t steps = (size_t)ceilf((float)sides * fabsf(sweep) / FB_TAU);
    static Mesh slice;
    mesh_clear(&slice);
    array_push(&slice.vertices, flat_vertex(0, 0, 0.5f, 0.5f));
    // A very short step at each end sets a cap square to the curve, so that arcs meet without a
    // gap.
    for (size_t i = 0; i <= steps + 2; i++) {
        float along = i == 0           ? 0
                      : i == steps + 2 ? (float)steps
                                       : fb_clamp((float)i - 1, 0.03f, (float)steps - 0.03f);
        array_push(&slice.vertices,
                   rim_vertex(MIN(from_angle, to_angle) + fabsf(sweep) * along / (float)steps));
        if (i > 0)
            mesh_add_triangle(&slice, 0, i, i + 1);
    }
    mesh_add_path(&slice, POLYLINE_CONTOUR, false, 1, steps + 3, 1);
    canvas_draw_unit(c, store_add(&slice, false), fb_vec3(x, y, 0), fb_vec3(radius, radius, 1),
                     __func__);
}

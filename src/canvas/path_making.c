#include "canvas/path_making.h"

#include "canvas/require.h"
#include "mesh/flatten.h"
#include "mesh/path_data.h"
#include "mesh/path_measure.h"
#include "resource/resources.h"

enum { MAX_PATH_SEGMENTS = 1 << 24 };

typedef struct {
    Path path;
    PathDistances distances;
    Contours outline; // for fb_path_contains; empty until then
} StoredPath;

static void free_path(void *object)
{
    StoredPath *stored = object;
    path_free(&stored->path);
    array_free(&stored->distances);
    contours_free(&stored->outline);
    g_free(stored);
}

static const ResourceType PATH_RESOURCE = { "path", free_path };

Path *path_handle_new(FbPath *handle)
{
    StoredPath *stored = g_new0(StoredPath, 1);
    Resources *resources = scene_resources();
    *handle = (FbPath){ resources_add_for_stage(resources, &PATH_RESOURCE, stored),
                        resources->stage_serial };
    return &stored->path;
}

static StoredPath *find(FbPath handle, const char *caller)
{
    if (handle.frame && handle.frame != scene_resources()->stage_serial)
        die("%s was given a path from an earlier frame; make it in setup to keep it", caller);
    return scene_resource(&PATH_RESOURCE, handle.id, caller);
}

const Path *path_handle_find(FbPath handle, const char *caller)
{
    return &find(handle, caller)->path;
}

// `sum` is that of the caller's numbers.
static Path *edit(FbPath handle, float sum, const char *caller)
{
    StoredPath *stored = find(handle, caller);
    require_finite(sum, caller);
    if (handle.frame != scene_resources()->stage_serial)
        die("%s cannot change a path that was made in setup; copy it with fb_add_path", caller);
    if (stored->path.segments.count > MAX_PATH_SEGMENTS)
        die("%s would pass the limit of %d lines and curves in a path", caller, MAX_PATH_SEGMENTS);
    contours_clear(&stored->outline);
    return &stored->path;
}

FbPath fb_path_new()
{
    FbPath handle;
    path_handle_new(&handle);
    return handle;
}

void path_require_data(Path *path, const char *data, const char *caller)
{
    if (!data || !path_parse(path, data))
        die("%s: %s", caller, data ? error_last()->message : "there is no path data");
}

FbPath fb_path_from_svg(const char *data)
{
    FbPath handle;
    path_require_data(path_handle_new(&handle), data, __func__);
    return handle;
}

void fb_move_to(FbPath path, float x, float y)
{
    path_move_to(edit(path, x + y, __func__), (FbPoint){ x, y });
}

void fb_line_to(FbPath path, float x, float y)
{
    path_line_to(edit(path, x + y, __func__), (FbPoint){ x, y });
}

void fb_quadratic_to(FbPath path, float control_x, float control_y, float x, float y)
{
    path_quadratic_to(edit(path, control_x + control_y + x + y, __func__),
                      (FbPoint){ control_x, control_y }, (FbPoint){ x, y });
}

void fb_bezier_to(FbPath path, float x1, float y1, float x2, float y2, float x, float y)
{
    path_cubic_to(edit(path, x1 + y1 + x2 + y2 + x + y, __func__), (FbPoint){ x1, y1 },
                  (FbPoint){ x2, y2 }, (FbPoint){ x, y });
}

void fb_arc_to(FbPath path, float corner_x, float corner_y, float x, float y, float radius)
{
    require_size(radius, __func__);
    path_round_corner(edit(path, corner_x + corner_y + x + y, __func__),
                      (FbPoint){ corner_x, corner_y }, (FbPoint){ x, y }, radius);
}

void fb_arc_around(FbPath path, float x, float y, float radius, double from_angle, double to_angle)
{
    require_size(radius, __func__);
    path_arc(edit(path, x + y + (float)(from_angle + to_angle), __func__),
             &(Affine){ { radius, 0 }, { 0, radius }, { x, y } }, from_angle,
             to_angle - from_angle);
}

void fb_close(FbPath path)
{
    path_close(edit(path, 0, __func__));
}

void fb_add_rect(FbPath path, float x, float y, float width, float height, float corner_radius)
{
    require_size(corner_radius, __func__);
    path_add_rect(edit(path, x + y + width + height, __func__), (FbBox){ x, y, width, height },
                  corner_radius);
}

void fb_add_ellipse(FbPath path, float x, float y, float radius_x, float radius_y)
{
    path_add_ellipse(edit(path, x + y + radius_x + radius_y, __func__), (FbPoint){ x, y },
                     (FbPoint){ radius_x, radius_y });
}

static Path *edit_with_points(FbPath path, const FbPoint *points, int count, const char *caller)
{
    if (count < 0 || count > MAX_PATH_SEGMENTS || (count > 0 && !points))
        die("%s takes 0 to %d points, not %d", caller, MAX_PATH_SEGMENTS, count);
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += 0 * (points[i].x + points[i].y);
    return edit(path, sum, caller);
}

void fb_add_polygon(FbPath path, const FbPoint *points, int count, bool closed)
{
    Path *edited = edit_with_points(path, points, count, __func__);
    for (int i = 0; i < count; i++)
        (i == 0 ? path_move_to : path_line_to)(edited, points[i]);
    if (closed && count > 0)
        path_close(edited);
}

void fb_add_spline(FbPath path, const FbPoint *points, int count, bool closed)
{
    path_add_spline(edit_with_points(path, points, count, __func__), points, (size_t)count, closed);
}

void fb_add_path(FbPath path, FbPath other, float x, float y, float angle, float scale_x,
                 float scale_y)
{
    FbPoint across = { cosf(angle), sinf(angle) }, up = { -across.y, across.x };
    path_add_path(edit(path, x + y + angle + scale_x + scale_y, __func__),
                  path_handle_find(other, __func__),
                  &(Affine){ point_times(across, scale_x), point_times(up, scale_y), { x, y } });
}

// ---- Measuring ----

static double measure(StoredPath *stored)
{
    return path_measure(&stored->path, &stored->distances);
}

float fb_path_length(FbPath path)
{
    return (float)measure(find(path, __func__));
}

FbPathPoint path_handle_follow(FbPath handle, double share, double further, const char *caller)
{
    StoredPath *stored = find(handle, caller);
    require_finite((float)share, caller);
    double length = measure(stored), distance = share * length + further;
    if (stored->path.segments.count == 0)
        die("%s was given an empty path", caller);
    if ((distance < 0 || distance > length) && length > 0 && path_is_loop(&stored->path))
        distance -= length * floor(distance / length);
    FbPathPoint at = path_point_at(&stored->path, &stored->distances, distance);
    float beyond = (float)(distance - CLAMP(distance, 0, length));
    return (FbPathPoint){ at.x + beyond * cosf(at.angle), at.y + beyond * sinf(at.angle),
                          at.angle };
}

FbPathPoint fb_path_at(FbPath path, float share)
{
    return path_handle_follow(path, share, 0, __func__);
}

FbPath fb_path_trim(FbPath path, float from_share, float to_share)
{
    require_finite(from_share + to_share, __func__);
    StoredPath *stored = find(path, __func__);
    double length = measure(stored);
    FbPath handle;
    Path *part = path_handle_new(&handle);
    if (length > 0)
        path_trim(&stored->path, &stored->distances, MIN(from_share, to_share) * length,
                  MAX(from_share, to_share) * length, part);
    return handle;
}

FbBox fb_path_bounds(FbPath path)
{
    return path_bounds(path_handle_find(path, __func__));
}

bool fb_path_contains(FbPath path, float x, float y, FbFillRule rule)
{
    require_finite(x + y, __func__);
    require_choice(rule, FB_EVEN_ODD, __func__);
    StoredPath *stored = find(path, __func__);
    if (stored->outline.points.count == 0) {
        FbBox box = path_bounds(&stored->path);
        path_flatten(&stored->path,
                     &(Flattening){ 1, .tolerance = 1e-5f * MAX(box.width, box.height) },
                     &stored->outline);
    }
    int winding = contours_winding(&stored->outline, (FbPoint){ x, y });
    return (rule == FB_EVEN_ODD ? winding % 2 : winding) != 0;
}

#include "cli/data_report.h"

#include "base/json.h"
#include "base/process.h"
#include "canvas/id_names.h"
#include "scene/guard.h"

typedef struct {
    Camera camera;
    bool is_known;
} Entry;

struct CameraLog {
    PreparedRecipe *prepared;
    Range range;
    Entry *entries; // shared
};

static size_t shared_size(Range range)
{
    return (size_t)range.count * sizeof(Entry);
}

CameraLog *camera_log_new(PreparedRecipe *prepared, Range range)
{
    if (!prepared->scene.definition.draw)
        return nullptr;
    return g_memdup2(&(CameraLog){ prepared, range, process_share(shared_size(range)) },
                     sizeof(CameraLog));
}

static Entry *entry_of(const CameraLog *log, int frame)
{
    return &log->entries[(frame - log->range.start) / log->range.step];
}

void camera_log_add(void *log, const Band *band)
{
    if (band->camera && band->top == 0)
        *entry_of(log, band->frame) = (Entry){ *band->camera, true };
}

static json_t *matrix_json(mat4s matrix)
{
    json_t *rows = json_array();
    for (int row = 0; row < 4; row++) // adding 0 turns -0 into 0
        json_array_append_new(rows, json_pack("[f, f, f, f]", matrix.raw[0][row] + 0.0,
                                              matrix.raw[1][row] + 0.0, matrix.raw[2][row] + 0.0,
                                              matrix.raw[3][row] + 0.0));
    return rows;
}

// As OpenGL has it. A camera has no far plane, but an orthographic matrix must: there it is twice
// as far as the target.
static mat4s clip_matrix(const Camera *camera, Size size)
{
    float aspect = (float)size.width / (float)size.height, top = camera->height / 2;
    if (camera->tan_half_fov == 0)
        return glms_ortho(-top * aspect, top * aspect, -top, top, camera->nearest,
                          camera->nearest + 2 * camera->focus);
    mat4s matrix = GLMS_MAT4_ZERO_INIT;
    matrix.m11 = 1 / camera->tan_half_fov;
    matrix.m00 = matrix.m11 / aspect;
    matrix.m22 = matrix.m23 = -1;
    matrix.m32 = -2 * camera->nearest;
    return matrix;
}

json_t *camera_log_json(CameraLog *log)
{
    if (!log)
        return nullptr;
    PreparedRecipe *prepared = log->prepared;
    Frames frames = {};
    range_list(log->range, &frames);
    json_t *cameras = json_array();
    array_each (frame, &frames) {
        Entry *entry = entry_of(log, *frame);
        if (!entry->is_known) {
            prepared_guard_frame(prepared, *frame);
            player_draw(&prepared->player, *frame, 0);
            guard_end();
            entry->camera = frame_main_pass(&prepared->player.frame)->camera;
        }
        json_array_append_new(
            cameras, json_pack("{s:i, s:o, s:o}", "frame", *frame, "view",
                               matrix_json(entry->camera.view), "projection",
                               matrix_json(clip_matrix(&entry->camera, prepared->recipe.size))));
    }
    array_free(&frames);
    process_unshare(log->entries, shared_size(log->range));
    g_free(log);
    return cameras;
}

json_t *depth_range_json(const Recipe *recipe)
{
    return recipe->pass == OUTPUT_DEPTH
               ? json_pack("[f, f]", recipe->depth_range[0], recipe->depth_range[1])
               : nullptr;
}

json_t *ids_json(const PreparedRecipe *prepared)
{
    if (prepared->recipe.pass != OUTPUT_ID)
        return nullptr;
    json_t *names = json_object();
    array_each (resource, &prepared->scene.resources->objects) {
        if (resource->type != &ID_NAME_RESOURCE)
            continue;
        const IdName *entry = resource->object;
        g_autofree char *key = g_strdup_printf("%u", entry->id);
        json_object_set_new(names, key, json_from_text(entry->name));
    }
    return names;
}

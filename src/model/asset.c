// The calls of the scene API that ask about a model, or place it.
#include "model/asset.h"

#include "base/error.h"
#include "base/suggest.h"
#include "model/load.h"

static void free_asset(void *object)
{
    ModelAsset *asset = object;
    model_free(&asset->model);
    pose_free(&asset->pose);
    array_free(&asset->textures);
    array_free(&asset->meshes);
    g_free(asset);
}

const ResourceType MODEL_RESOURCE = { "model", free_asset };

static Transform stand_upright(UpAxis up)
{
    static const Transform TURNS[] = {
        [UP_Y] = { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } },
        [UP_Z] = { { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } } },
        [UP_X] = { { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } } },
    };
    return TURNS[up];
}

FbModel asset_load(Resources *resources, const char *path)
{
    ModelAsset *asset = g_new0(ModelAsset, 1);
    if (!model_load(&asset->model, &resources->files, path)) {
        free_asset(asset);
        return (FbModel){};
    }
    asset->root = stand_upright(asset->model.up);
    return (FbModel){ resources_add(resources, &MODEL_RESOURCE, asset) };
}

ModelAsset *scene_asset(FbModel model, const char *caller)
{
    return scene_resource(&MODEL_RESOURCE, model.id, caller);
}

const char *fb_model_animation_name(FbModel model, int index)
{
    const Model *data = &scene_asset(model, __func__)->model;
    return (size_t)index < data->animations.count ? data->animations.items[index].name : nullptr;
}

const char *fb_model_camera_name(FbModel model, int index)
{
    const Model *data = &scene_asset(model, __func__)->model;
    return (size_t)index < data->cameras.count ? data->cameras.items[index].name : nullptr;
}

// `names` are the first fields of `count` items that lie `stride` bytes apart.
static size_t find_name(const char *kind, const char *name, const void *names, size_t count,
                        size_t stride, const char *caller)
{
    g_autofree const char **known = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        memcpy(&known[i], (const char *)names + i * stride, sizeof *known);
        if (name && g_ascii_strcasecmp(known[i], name) == 0)
            return i;
    }
    fail_unknown(kind, name ? name : "", known);
    die("%s: %s", caller, error_last()->message);
}

static const ModelAnimation *find_animation(const Model *model, const char *name,
                                            const char *caller)
{
    const ModelAnimation *all = model->animations.items;
    return name ? all + find_name("animation", name, all, model->animations.count, sizeof *all,
                                  caller)
                : nullptr;
}

void asset_pose(ModelAsset *asset, FbPose pose, const char *caller)
{
    if (!isfinite(pose.seconds))
        die("%s was given a time that is infinite or not a number", caller);
    pose_set(&asset->pose, &asset->model, &asset->root,
             find_animation(&asset->model, pose.animation, caller), pose.seconds);
}

double fb_model_duration(FbModel model, const char *animation)
{
    const Model *data = &scene_asset(model, __func__)->model;
    return animation ? find_animation(data, animation, __func__)->duration : 0;
}

FbBounds fb_model_bounds(FbModel model, FbPose pose)
{
    ModelAsset *asset = scene_asset(model, __func__);
    asset_pose(asset, pose, __func__);
    ModelBounds box = pose_bounds(&asset->pose, &asset->model);
    return (FbBounds){ fb_vec3((float)box.low[0], (float)box.low[1], (float)box.low[2]),
                       fb_vec3((float)box.high[0], (float)box.high[1], (float)box.high[2]) };
}

static ModelAsset *asset_to_change(FbModel model, const char *caller)
{
    if (scene_resources()->stage != STAGE_SETUP)
        die("%s belongs in setup", caller);
    return scene_asset(model, caller);
}

void fb_set_model_up(FbModel model, FbUp up)
{
    static_assert((int)FB_Z_UP == (int)UP_Z && (int)FB_X_UP == (int)UP_X, "the axes must agree");
    if ((unsigned)up > FB_X_UP)
        die("%s was given %d, which is none of its choices", __func__, (int)up);
    asset_to_change(model, __func__)->root = stand_upright((UpAxis)up);
}

void fb_fit_model(FbModel model, FbPose pose, float radius)
{
    ModelAsset *asset = asset_to_change(model, __func__);
    if (!(radius > 0 && isfinite(radius)))
        die("%s needs a radius above 0", __func__);
    asset_pose(asset, pose, __func__);
    ModelBounds box = pose_bounds(&asset->pose, &asset->model);
    double diameter =
        hypot(hypot(box.high[0] - box.low[0], box.high[1] - box.low[1]), box.high[2] - box.low[2]);
    if (!isfinite(diameter))
        die("%s has a node or a skin that puts it at no finite place", asset->model.path);
    double scale = diameter > 0 ? 2 * radius / diameter : 1;
    Transform fit = {};
    for (int axis = 0; axis < 3; axis++) {
        fit.rows[axis][axis] = scale;
        fit.rows[axis][3] = -scale * (box.low[axis] + box.high[axis]) / 2;
    }
    asset->root = transform_multiply(&fit, &asset->root);
}

static FbVec3 column_of(const Transform *matrix, int column)
{
    return fb_vec3((float)matrix->rows[0][column], (float)matrix->rows[1][column],
                   (float)matrix->rows[2][column]);
}

// The target, about which --orbit turns, is level with the placed model's origin if that is ahead.
FbCamera fb_model_camera(FbModel model, const char *camera, FbPose pose)
{
    ModelAsset *asset = scene_asset(model, __func__);
    const ModelCamera *lens = asset->model.cameras.items;
    lens += find_name("camera", camera, lens, asset->model.cameras.count, sizeof *lens, __func__);
    asset_pose(asset, pose, __func__);
    const Transform *matrix = &asset->pose.nodes.items[lens->node];
    FbVec3 eye = column_of(matrix, 3), gaze = fb_normalize(fb_times(column_of(matrix, 2), -1));
    float unit = fb_length(column_of(&asset->root, 0)); // a camera ignores its nodes' scale
    float distance = MAX(-fb_dot(eye, gaze), MAX(fb_length(eye) / 2, unit * lens->nearest));
    return (FbCamera){ .eye = eye,
                       .target = fb_add(eye, fb_times(gaze, distance > 0 ? distance : unit)),
                       .up = fb_normalize(column_of(matrix, 1)),
                       .fov = lens->fov,
                       .height = unit * lens->height,
                       .nearest = unit * lens->nearest };
}

#include "render/prepared.h"

#include "base/file.h"
#include "base/stats.h"
#include "canvas/bounds.h"
#include "render/bindings.h"
#include "render/identity.h"
#include "scene/guard.h"

static bool choose_size(Recipe *recipe, const FbScene *scene)
{
    enum { USUAL_DPI = 300 };
    Paper paper = recipe->paper;
    recipe->paper = (Paper){};
    if (!recipe->size.width)
        recipe->size = (Size){ scene->width, scene->height };
    if (paper.width > 0 && recipe->dpi == 0)
        recipe->dpi = USUAL_DPI;
    return paper.width == 0 || paper_pixels(paper, recipe->dpi, &recipe->size);
}

// Data is never blended or blurred, so the options for that are taken out of its recipe.
static bool choose_output(Recipe *recipe, const FbScene *scene)
{
    const double *range = recipe->depth_range;
    bool has_range = range[0] != 0 || range[1] != 0;
    if (has_range && recipe->pass != OUTPUT_DEPTH)
        return fail("--depth-range needs --pass depth");
    if (has_range && range[0] >= range[1])
        return fail("--depth-range must start nearer than it ends");
    if (recipe->pass != OUTPUT_COLOR && !scene->draw)
        return fail("a shader has no camera, so it has no --pass but color");
    if (recipe_is_grey(recipe) && recipe->bits == 8)
        return fail("--pass depth and --pass id always have 16 bits");
    recipe->bits = recipe_is_grey(recipe) || recipe->bits == 16 ? 16 : 0;
    recipe->transparent &= !recipe_is_grey(recipe);
    if (recipe->pass != OUTPUT_COLOR) {
        recipe->samples = 1;
        recipe->shutter = 0;
        recipe->lens = LENS_FAST;
    }
    return true;
}

static bool fill_defaults(Recipe *recipe, const FbScene *scene)
{
    bool blurs_by_sampling = recipe->shutter > 0 || recipe->lens == LENS_EXACT;
    if (!scene->draw && (recipe->orbit[0] != 0 || recipe->orbit[1] != 0 || recipe->zoom != 0 ||
                         recipe->lens != LENS_FAST || recipe->fit != FIT_HEIGHT))
        return fail("a shader has no camera for --orbit, --zoom, --lens or --fit to act on");
    if (blurs_by_sampling && recipe->samples == 1)
        return fail("--shutter and --lens exact blur by sampling, so they need --samples above 1");
    if (!recipe->samples)
        recipe->samples = blurs_by_sampling ? 64 : scene->draw ? 4 : 1;
    if (!recipe->fps.frames)
        recipe->fps = (Rate){ scene->fps, 1 };
    if (recipe->duration == 0)
        recipe->duration = scene->duration;
    if (recipe->zoom == 1)
        recipe->zoom = 0;
    return choose_size(recipe, scene) && choose_output(recipe, scene);
}

bool prepared_load(PreparedRecipe *prepared, const Recipe *wanted, const char *folder)
{
    *prepared = (PreparedRecipe){ .recipe = *wanted };
    Recipe *recipe = &prepared->recipe;
    recipe->settings = recipe->textures = nullptr;
    g_autofree char *argument =
        path_from(scene_is_file(wanted->scene) ? folder : nullptr, wanted->scene);
    if (!scene_load(&prepared->scene, argument))
        return false;
    recipe->scene = prepared->scene.folder ? g_intern_string(argument) : prepared->scene.name;
    bool ok = bind_settings(&prepared->scene, wanted->settings, folder, recipe) &&
              bind_textures(&prepared->scene, wanted->textures, folder, recipe) &&
              fill_defaults(recipe, &prepared->scene.definition);
    stats_lap(TIME_LOADING);
    // A shader's errors begin with the file at fault, which may be the scene's own.
    bool is_named =
        prepared->scene.shader && g_str_has_prefix(error_last()->message, recipe->scene);
    return ok || (!is_named && fail_within("%s", recipe->scene));
}

// Rounded to whole frames, so that a loop closes at any rate.
int prepared_loop_frames(const PreparedRecipe *prepared)
{
    const Recipe *recipe = &prepared->recipe;
    double frames = recipe->duration * recipe->fps.frames / recipe->fps.seconds;
    return frames > 0 ? (int)CLAMP(round(frames), 1, INT_MAX) : 0;
}

static Viewpoint viewpoint_of(const Recipe *recipe, const FbScene *scene)
{
    float width = (float)scene->width, height = (float)scene->height;
    float across = (float)recipe->size.width / width, down = (float)recipe->size.height / height;
    return (Viewpoint){
        .width = recipe->fit == FIT_HEIGHT
                     ? height * (float)recipe->size.width / (float)recipe->size.height
                     : width,
        .height = height,
        .pixel_scale = recipe->fit == FIT_CONTAIN ? fminf(across, down)
                       : recipe->fit == FIT_COVER ? fmaxf(across, down)
                                                  : down,
        .yaw = fb_radians(recipe->orbit[0]),
        .pitch = fb_radians(recipe->orbit[1]),
        .zoom = recipe->zoom != 0 ? (float)recipe->zoom : 1,
        .output = recipe->size,
    };
}

// Spans a sphere about the camera's target, so that it still holds all when the camera goes round.
static void choose_depth_range(const Frame *frame, double range[2])
{
    const DrawPass *draw = frame_main_pass(frame);
    const Camera *camera = &draw->camera;
    float radius = 0;
    array_each (item, &draw->list->items) {
        mat4s matrix =
            glms_mat4_mul(camera->view, draw->list->tables->matrices.items[item->matrix]);
        Sphere bounds = sphere_transform(item_bounds(draw->list, item), &matrix);
        bounds.center.z += camera->focus;
        radius = fmaxf(radius, fb_length(bounds.center) + bounds.radius);
    }
    radius = radius > 1e-4f * camera->focus ? radius : camera->focus;
    range[0] = fmaxf(camera->focus - radius, 0);
    range[1] = camera->focus + radius;
}

bool prepared_set_up(PreparedRecipe *prepared)
{
    Recipe *recipe = &prepared->recipe;
    Viewpoint viewpoint = viewpoint_of(recipe, &prepared->scene.definition);
    prepared->clock =
        (Clock){ (double)recipe->fps.seconds / recipe->fps.frames, prepared_loop_frames(prepared) };
    prepared->player.settings = (FrameSettings){
        // Samples through time may as well go through the lens too: it costs nothing more.
        .defocuses = recipe->lens == LENS_FAST && recipe->shutter == 0,
        .has_shutter = recipe->shutter > 0,
        .is_transparent = recipe->transparent,
        .has_post = prepared->scene.shader != nullptr,
        .picture_format = recipe->bits == 16 || recipe->transparent ? FORMAT_RGBA16 : FORMAT_RGBA8,
        .view_scale = (float)recipe->size.height / viewpoint.height / viewpoint.pixel_scale,
    };
    prepared_guard_frame(prepared, 0);
    player_start(&prepared->player, &prepared->scene, recipe->seed, prepared->clock, viewpoint);
    if (recipe->pass == OUTPUT_DEPTH && recipe->depth_range[1] == 0)
        choose_depth_range(&prepared->player.frame, recipe->depth_range);
    guard_end();
    prepared->metadata = identity_metadata(recipe, &prepared->scene);
    return true;
}

static char *describe_frame(const PreparedRecipe *prepared, int frame, char **advice)
{
    g_autofree char *command = recipe_command(&prepared->recipe, frame);
    *advice = g_strconcat("to reproduce: ", command, nullptr);
    return g_strdup_printf("%s: frame %d", prepared->recipe.scene, frame);
}

void prepared_guard_frame(const PreparedRecipe *prepared, int frame)
{
    g_autofree char *advice = nullptr, *activity = describe_frame(prepared, frame, &advice);
    guard_begin(activity, advice);
}

bool fail_at_frame(const PreparedRecipe *prepared, int frame)
{
    g_autofree char *advice = nullptr, *activity = describe_frame(prepared, frame, &advice);
    fail_within("%s", activity);
    return fail_advice("%s", advice);
}

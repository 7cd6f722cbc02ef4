#include "canvas/shadow.h"

#include "canvas/bounds.h"
#include "image/soft_shadow.h"

enum { MAX_SHADOW_MAPS = 32, USUAL_SIDE = 1536, LEAST_SIDE = 64, MOST_SIDE = 2048 };
// shaders/shadow.glsl spreads an edge over this many texels.
enum { FILTER_WIDTH = 6 };

void fb_shadows(FbCanvas *c, float softness)
{
    canvas_require_frame(c, __func__);
    require_size(softness, __func__);
    Lighting *lighting = &c->lights.lighting;
    bool found = false;
    for (LightSource *light = lighting->lights; light < lighting->lights + lighting->light_count;
         light++) {
        if (light->is_local != 0 && light->rim_cosine < 0)
            continue;
        light->casts_shadows = found = true;
        light->softness = softness * fb_length(matrix_axis(&c->pen.matrix, 0));
    }
    if (!found)
        die("%s must come after the directional or spot lights that are to cast them", __func__);
    c->lights.number = 0;
}

static bool is_under(const Lighting *lighting, const LightSource *light)
{
    for (uint32_t i = 0; lighting && i < lighting->light_count; i++) {
        if (light_equal(&lighting->lights[i], light))
            return true;
    }
    return false;
}

static DrawList *new_list(DrawTables *tables)
{
    if (tables->caster_lists_in_use == tables->caster_lists.count)
        array_push(&tables->caster_lists, g_new0(DrawList, 1));
    DrawList *list = tables->caster_lists.items[tables->caster_lists_in_use++];
    *list = (DrawList){ .order = FB_ORDER_DEPTH, .items = list->items, .tables = tables };
    list->items.count = 0;
    return list;
}

DrawList *list_casters(const DrawList *list, const LightSource *light)
{
    DrawTables *tables = list->tables;
    DrawList *casters = new_list(tables);
    array_each (item, &list->items) {
        const Style *style = &tables->styles.items[item->style];
        if (item->kind == ITEM_LINE || item->fill.a == 0 || style->blend == FB_BLEND_ADD ||
            !style_has_body(list, style) ||
            (light && !is_under(style_lighting(list, style), light)))
            continue;
        array_push(&casters->items, *item);
        array_last(&casters->items)->stroke.a = 0;
        array_last(&casters->items)->has_outline = false;
    }
    return casters;
}

// Where a box and a sphere that each hold it overlap.
void item_extend_box(const DrawList *list, const Item *item, const mat4s *view, vec3s box[2])
{
    mat4s matrix = glms_mat4_mul(*view, list->tables->matrices.items[item->matrix]);
    Sphere own = item_bounds(list, item), sphere = sphere_transform(own, &matrix);
    FbVec3 half = item->kind == ITEM_MESH
                      ? store_traits(list->tables->meshes, item->mesh)->half_size
                      : fb_vec3(own.radius, own.radius, 0);
    for (int axis = 0; axis < 3; axis++) {
        float reach = fabsf(matrix.raw[0][axis]) * half.x + fabsf(matrix.raw[1][axis]) * half.y +
                      fabsf(matrix.raw[2][axis]) * half.z;
        float middle = to_cglm(sphere.center).raw[axis];
        box[0].raw[axis] = MIN(box[0].raw[axis], middle - MIN(reach, sphere.radius));
        box[1].raw[axis] = MAX(box[1].raw[axis], middle + MIN(reach, sphere.radius));
    }
}

static bool shades_itself(const DrawList *list, const Item *item)
{
    return item->kind == ITEM_MESH &&
           is_zero(store_traits(list->tables->meshes, item->mesh)->plane_normal) &&
           !(store_mesh(list->tables->meshes, item->mesh).flags & MESH_CONVEX);
}

// Every shadow that falls on or from a floor involves another item too, so the map need cover only
// those. Gives the item that it may leave out, if any.
static const Item *find_floor(const DrawList *list)
{
    const Item *floor = nullptr;
    float largest = 0;
    array_each (item, &list->items) {
        float radius =
            sphere_transform(item_bounds(list, item), &list->tables->matrices.items[item->matrix])
                .radius;
        if (radius > largest && !shades_itself(list, item))
            floor = item, largest = radius;
    }
    return list->items.count > 1 ? floor : nullptr;
}

static mat4s look_along(FbVec3 eye, FbVec3 direction)
{
    vec3s up = { { 0, fabsf(direction.y) < 0.99f, fabsf(direction.y) >= 0.99f } };
    return glms_look(to_cglm(eye), to_cglm(direction), up);
}

// Sets the map's side, and gives the width of a texel, for a map that must be `width` across.
static float choose_texel(ShadowMap *map, float width, float softness)
{
    enum { MARGIN = 2 * FILTER_WIDTH, STEP = 16 };
    float texel = softness > 0 ? softness / FILTER_WIDTH : width / (USUAL_SIDE - MARGIN);
    texel = MAX(MAX(texel, width / (MOST_SIDE - MARGIN)), FLT_MIN);
    map->side =
        CLAMP(((int)(width / texel) + MARGIN + STEP - 1) / STEP * STEP, LEAST_SIDE, MOST_SIDE);
    return texel;
}

// The map moves by whole texels, so that the shadows of still things do not shimmer.
static Camera aim_parallel(ShadowMap *map, const mat4s *view, const vec3s box[2])
{
    vec3s size = glms_vec3_sub(box[1], box[0]), middle = glms_vec3_center(box[0], box[1]);
    float texel = choose_texel(map, MAX(size.x, size.y), map->light.softness);
    float height = texel * (float)map->side;
    // Room for the floor to be a roof, or to lie far below.
    float spare = 16 * (height + size.z);
    vec3s shift = { { -roundf(middle.x / texel) * texel, -roundf(middle.y / texel) * texel,
                      -box[1].z - spare } };
    return (Camera){ .view = glms_mat4_mul(glms_translate_make(shift), *view),
                     .height = height,
                     .nearest = height,
                     .farthest = 2 * spare + size.z };
}

static Camera aim_spot(ShadowMap *map, const mat4s *view, const vec3s box[2])
{
    const float widest = 1.4f; // radians; a flat map cannot reach a right angle
    float far = MAX(-box[0].z, FLT_MIN), near = MAX(-box[1].z, far / 1000);
    float reach = MAX(MAX(-box[0].x, box[1].x), MAX(-box[0].y, box[1].y)) / near;
    float slope = MIN(tanf(MIN(acosf(map->light.rim_cosine), widest)), reach);
    float texel = choose_texel(map, 2 * slope, map->light.softness / ((near + far) / 2));
    return (Camera){ .view = *view,
                     .tan_half_fov = texel * (float)map->side / 2,
                     .nearest = far / 1000 };
}

static ShadowMap plan_map(const DrawList *list, const LightSource *light)
{
    DrawList *casters = list_casters(list, light);
    ShadowMap map = { list, casters, .light = *light };
    bool is_spot = light->is_local != 0;
    mat4s view = is_spot ? look_along(light->position, light->axis)
                         : look_along((FbVec3){}, fb_times(light->position, -1));
    vec3s box[2] = { glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX) };
    const Item *floor = find_floor(casters);
    array_each (item, &casters->items) {
        if (item != floor)
            item_extend_box(casters, item, &view, box);
    }
    if (casters->items.count == 0)
        box[0] = glms_vec3_broadcast(-1), box[1] = glms_vec3_one();
    casters->camera = (is_spot ? aim_spot : aim_parallel)(&map, &view, box);
    casters->camera.shows_backs = true;
    return map;
}

static void plan_maps(const DrawList *list)
{
    const Lighting *last = nullptr;
    array_each (item, &list->items) {
        const Lighting *lighting = style_lighting(list, &list->tables->styles.items[item->style]);
        for (uint32_t i = 0; lighting && lighting != last && i < lighting->light_count; i++) {
            const LightSource *light = &lighting->lights[i];
            if (!light->casts_shadows || list_shadow_map(list, light))
                continue;
            if (list->tables->shadow_maps.count == MAX_SHADOW_MAPS)
                die("the frame has more than the limit of %d lights that cast shadows",
                    MAX_SHADOW_MAPS);
            array_push(&list->tables->shadow_maps, plan_map(list, light));
        }
        last = lighting;
    }
}

// True for a mesh that has no holes, and that no plane of the camera need cut.
static bool is_plain(const DrawList *list, const Item *item)
{
    const Camera *camera = &list->camera;
    const Style *style = &list->tables->styles.items[item->style];
    const Surface *surface = list_surface(list, style->fill_surface);
    if (item->kind != ITEM_MESH || item->fill.a < 1 || style->clip || style->sampler.texture.id ||
        (surface && surface->flags & (SURFACE_TRANSLUCENT | SURFACE_DISCARDS)) ||
        store_traits(list->tables->meshes, item->mesh)->least_alpha < 1)
        return false;
    vec3s box[2] = { glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX) };
    item_extend_box(list, item, &camera->view, box);
    float reach = MAX(MAX(-box[0].x, box[1].x), MAX(-box[0].y, box[1].y));
    return -box[1].z > camera->nearest &&
           reach < 1.9f * (camera->height ?: 2 * camera->tan_half_fov * -box[1].z);
}

static TargetId add_depths(Frame *frame, const DrawList *casters, int side)
{
    if (!casters)
        return 0;
    DrawList *plain = new_list(casters->tables), *others = new_list(casters->tables);
    array_each (item, &casters->items) {
        DrawList *list = is_plain(casters, item) ? plain : others;
        array_push(&list->items, *item);
    }
    TargetId depths = frame_add_target(frame, (Target){ FORMAT_DEPTH, .size = { side, side } });
    frame_add_pass(frame, (Pass){ PASS_DRAW, .depth = depths,
                                  .draw = { others, casters->camera, .pixel_scale = 1,
                                            .plain_meshes = plain } });
    return depths;
}

static FbTexture add_ground(Frame *frame, const Ground *ground)
{
    enum { SIDE = SOFT_SHADOW_SIDE };
    const TargetId heights[] = { add_depths(frame, ground->above, 2 * SIDE),
                                 add_depths(frame, ground->toward_light, 2 * SIDE) };
    TargetId shadow = frame_add_target(
        frame, (Target){ FORMAT_DEPTH, .size = { SIDE, SIDE }, .is_texture = true });
    for (size_t i = 0; i < G_N_ELEMENTS(heights) && heights[i]; i++)
        frame_add_input(frame, heights[i], REACH_ANYWHERE);
    frame_add_pass(frame, (Pass){ PASS_GROUND, shadow, .ground = { ground->darkness } });
    return (FbTexture){ TEXTURE_IS_TARGET | shadow };
}

void shadow_passes_add(Frame *frame, const DrawList *list)
{
    DrawTables *tables = list->tables;
    array_each (ground, &tables->grounds) {
        if (ground->list == list)
            tables->samplers.items[ground->sampler].texture = add_ground(frame, ground);
    }
    size_t first = tables->shadow_maps.count;
    plan_maps(list);
    ShadowMap *maps = tables->shadow_maps.items;
    for (size_t i = first; i < tables->shadow_maps.count; i++)
        maps[i].depths.id = TEXTURE_IS_TARGET | add_depths(frame, maps[i].casters, maps[i].side);
    for (size_t i = first; i < tables->shadow_maps.count; i++)
        frame_add_input(frame, maps[i].depths.id & ~TEXTURE_IS_TARGET, REACH_ANYWHERE);
}

#include "model/gltf.h"

#include "model/gltf_draco.h"
#include "model/gltf_material.h"
#include "model/gltf_mesh.h"

static const char *const EXTENSIONS[] = {
    DRACO_EXTENSION,
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "EXT_texture_webp",
    "KHR_xmp",
    "KHR_xmp_json_ld", // these two only describe the file
    nullptr,
};

static void check_extensions(Gltf *gltf)
{
    for (int required = 0; required < 2; required++) {
        size_t index;
        const json_t *item;
        json_array_foreach(gltf_list(gltf, required ? "extensionsRequired" : "extensionsUsed"),
                           index, item)
        {
            const char *name = json_string_value(item);
            if (!name || g_strv_contains(EXTENSIONS, name))
                continue;
            if (required)
                gltf_fail(gltf, "it requires the glTF extension %s, which is not supported", name);
            else
                model_note(gltf->model, "%s is not supported, so the file's fallback is drawn",
                           name);
        }
    }
}

static void read_weights(Gltf *gltf, const json_t *source, ModelNode *node)
{
    const json_t *mesh = gltf_follow(gltf, source, "mesh", "meshes");
    const json_t *first = json_array_get(gltf_get(gltf, mesh, "primitives", JSON_ARRAY), 0);
    const json_t *weights =
        gltf_get(gltf, json_object_get(source, "weights") ? source : mesh, "weights", JSON_ARRAY);
    node->first_weight = gltf->model->weights.count;
    node->weight_count = json_array_size(gltf_get(gltf, first, "targets", JSON_ARRAY));
    for (size_t i = 0; i < node->weight_count; i++) {
        double weight = json_number_value(json_array_get(weights, i));
        array_push(&gltf->model->weights, (float)CLAMP(weight, -FLT_MAX, FLT_MAX));
    }
}

static void read_nodes(Gltf *gltf)
{
    Model *model = gltf->model;
    size_t index, place;
    const json_t *source, *item;
    json_array_foreach(gltf_list(gltf, "nodes"), index, source)
    {
        ModelNode node = model_default_node(gltf_text(gltf, source, "name", ""), NO_INDEX);
        NodeParts *parts = &node.transform;
        gltf_numbers(gltf, source, "translation", 3, parts->translation);
        gltf_numbers(gltf, source, "rotation", 4, parts->rotation);
        gltf_numbers(gltf, source, "scale", 3, parts->scale);
        double columns[16];
        node.matrix = gltf_numbers(gltf, source, "matrix", 16, columns)
                          ? transform_from_columns(columns)
                          : transform_compose(parts->translation, parts->rotation, parts->scale);
        read_weights(gltf, source, &node);
        array_push(&model->nodes, node);
    }
    json_array_foreach(gltf_list(gltf, "nodes"), index, source)
    {
        json_array_foreach(gltf_get(gltf, source, "children", JSON_ARRAY), place, item)
        {
            int child = gltf_index(gltf, item, "nodes");
            if (child != NO_INDEX && model->nodes.items[child].parent != NO_INDEX)
                gltf_fail(gltf, "node %d has two parents", child);
            else if (child != NO_INDEX)
                model->nodes.items[child].parent = (int)index;
        }
    }
}

static void order_nodes(Gltf *gltf)
{
    Model *model = gltf->model;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (model->nodes.items[i].parent == NO_INDEX)
            array_push(&model->node_order, i);
    }
    for (size_t done = 0; done < model->node_order.count && !gltf->failed; done++) {
        const json_t *node =
            json_array_get(gltf_list(gltf, "nodes"), model->node_order.items[done]);
        size_t place;
        const json_t *child;
        json_array_foreach(json_object_get(node, "children"), place, child)
        {
            if (json_is_real(child))
                array_push(&model->node_order, (uint32_t)json_real_value(child));
        }
    }
    if (model->node_order.count < model->nodes.count)
        gltf_fail(gltf, "a node is its own ancestor");
}

static void read_skin(Gltf *gltf, const json_t *source)
{
    const json_t *joints = gltf_get(gltf, source, "joints", JSON_ARRAY), *item;
    const json_t *accessor = gltf_follow(gltf, source, "inverseBindMatrices", "accessors");
    size_t count = 0, index;
    g_autofree float *matrices = accessor ? gltf_read_floats(gltf, accessor, 16, &count) : nullptr;
    if (accessor && count < json_array_size(joints))
        gltf_fail(gltf, "a skin has fewer inverse bind matrices than joints");
    Skin skin = {};
    json_array_foreach(joints, index, item)
    {
        int node = gltf_index(gltf, item, "nodes");
        if (node == NO_INDEX)
            gltf_fail(gltf, "a skin's joint is not a node");
        double columns[16] = { [0] = 1, [5] = 1, [10] = 1 };
        for (size_t i = 0; matrices && index < count && i < 16; i++)
            columns[i] = matrices[16 * index + i];
        array_push(&skin, (Joint){ (uint32_t)node, transform_from_columns(columns) });
    }
    array_push(&gltf->model->skins, skin);
}

static void read_camera(Gltf *gltf, const json_t *source, uint32_t node)
{
    const json_t *flat = gltf_get(gltf, source, "orthographic", JSON_OBJECT);
    const json_t *lens = flat ? flat : gltf_get(gltf, source, "perspective", JSON_OBJECT);
    const char *name = gltf_text(gltf, source, "name", gltf->model->nodes.items[node].name);
    array_push(&gltf->model->cameras,
               (ModelCamera){ g_intern_string(name), node,
                              .fov = (float)gltf_number(gltf, lens, "yfov", 0),
                              .height = 2 * fabsf((float)gltf_number(gltf, flat, "ymag", 0)),
                              .nearest = (float)gltf_number(gltf, lens, "znear", 0) });
}

// `first_primitives` has 1 more than the place of each mesh's first, once that mesh has been read.
static void add_parts(Gltf *gltf, const json_t *source, uint32_t node, size_t *first_primitives)
{
    Model *model = gltf->model;
    int mesh = gltf_index(gltf, json_object_get(source, "mesh"), "meshes");
    int skin = gltf_index(gltf, json_object_get(source, "skin"), "skins");
    if (mesh == NO_INDEX)
        return;
    bool is_new = first_primitives[mesh] == 0;
    if (is_new)
        first_primitives[mesh] = model->primitives.count + 1;
    const json_t *list =
        gltf_get(gltf, json_array_get(gltf_list(gltf, "meshes"), mesh), "primitives", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(list) && !gltf->failed; i++) {
        if (is_new) {
            array_push(&model->primitives, (Primitive){ .topology = TOPOLOGY_TRIANGLES });
            gltf_read_primitive(gltf, json_array_get(list, i), array_last(&model->primitives));
        }
        array_push(&model->parts, (ModelPart){ node, first_primitives[mesh] - 1 + i, skin });
    }
}

// The file's chosen scene, or its first, or all its nodes if it has none.
static void read_scene(Gltf *gltf)
{
    Model *model = gltf->model;
    const json_t *scene = gltf_follow(gltf, gltf->root, "scene", "scenes"), *item;
    scene = scene ? scene : json_array_get(gltf_list(gltf, "scenes"), 0);
    g_autofree bool *shown = g_new0(bool, model->nodes.count + 1);
    size_t index;
    json_array_foreach(gltf_get(gltf, scene, "nodes", JSON_ARRAY), index, item)
    {
        int root = gltf_index(gltf, item, "nodes");
        if (root != NO_INDEX)
            shown[root] = true;
    }
    array_each (node, &model->node_order) {
        int parent = model->nodes.items[*node].parent;
        shown[*node] |= parent == NO_INDEX ? !scene : shown[parent];
    }
    g_autofree size_t *first_primitives =
        g_new0(size_t, json_array_size(gltf_list(gltf, "meshes")) + 1);
    json_array_foreach(gltf_list(gltf, "nodes"), index, item)
    {
        const json_t *camera = gltf_follow(gltf, item, "camera", "cameras");
        if (shown[index] && camera)
            read_camera(gltf, camera, (uint32_t)index);
        if (shown[index])
            add_parts(gltf, item, (uint32_t)index, first_primitives);
    }
}

static void read_channel(Gltf *gltf, const json_t *source, const json_t *samplers)
{
    static const char *const PATHS[] = { "translation", "rotation", "scale", "weights", nullptr };
    static const char *const INTERPOLATIONS[] = { "LINEAR", "STEP", "CUBICSPLINE", nullptr };
    const json_t *target = gltf_get(gltf, source, "target", JSON_OBJECT);
    const json_t *sampler = json_array_get(samplers, gltf_size(gltf, source, "sampler"));
    int node = gltf_index(gltf, json_object_get(target, "node"), "nodes");
    if (node == NO_INDEX) // an extension's
        return;
    Channel channel = { .node = (uint32_t)node,
                        .path = gltf_choice(gltf, target, "path", PATHS),
                        .interpolation =
                            gltf_choice(gltf, sampler, "interpolation", INTERPOLATIONS) };
    bool is_weights = channel.path == CHANNEL_WEIGHTS;
    channel.width = is_weights                         ? gltf->model->nodes.items[node].weight_count
                    : channel.path == CHANNEL_ROTATION ? 4
                                                       : 3;
    size_t count = 0, each = is_weights ? 1 : channel.width;
    g_autofree float *times = gltf_read_floats(
        gltf, gltf_follow(gltf, sampler, "input", "accessors"), 1, &channel.key_count);
    g_autofree float *values =
        gltf_read_floats(gltf, gltf_follow(gltf, sampler, "output", "accessors"), each, &count);
    if (count * each <
        channel.key_count * channel.width * (channel.interpolation == INTERPOLATE_CUBIC ? 3 : 1))
        gltf_fail(gltf, "an animation has too few values for its %zu keys", channel.key_count);
    if (gltf->failed || channel.key_count == 0 || channel.width == 0)
        return;
    channel.times = g_steal_pointer(&times);
    channel.values = g_steal_pointer(&values);
    gltf->failed = !animation_add_channel(array_last(&gltf->model->animations), channel);
}

static void read_animation(Gltf *gltf, const json_t *source)
{
    array_push(&gltf->model->animations,
               (ModelAnimation){ .name = g_intern_string(gltf_text(gltf, source, "name", "")) });
    size_t index;
    const json_t *channel;
    json_array_foreach(gltf_get(gltf, source, "channels", JSON_ARRAY), index, channel)
        read_channel(gltf, channel, gltf_get(gltf, source, "samplers", JSON_ARRAY));
}

bool gltf_read(Model *model, InputFiles *files, GBytes *file)
{
    g_auto(Gltf) gltf = { .model = model, .files = files };
    if (!gltf_open(&gltf, file))
        return false;
    check_extensions(&gltf);
    gltf_read_images(&gltf);
    gltf_read_materials(&gltf);
    read_nodes(&gltf);
    order_nodes(&gltf);
    if (gltf.failed)
        return false;
    size_t index;
    const json_t *source;
    json_array_foreach(gltf_list(&gltf, "skins"), index, source) read_skin(&gltf, source);
    read_scene(&gltf);
    json_array_foreach(gltf_list(&gltf, "animations"), index, source) read_animation(&gltf, source);
    return !gltf.failed;
}

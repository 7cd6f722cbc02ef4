#include "model/gltf_mesh.h"

#include "model/gltf_accessor.h"
#include "model/gltf_draco.h"

typedef struct {
    Gltf *gltf;
    const ModelMaterial *material;
    const DracoMesh *draco; // nullptr unless it is compressed
    Primitive *primitive;
} Reader;

// nullptr if `names` lacks it.
static float *read_attribute(const Reader *reader, const json_t *names, const char *name,
                             size_t width)
{
    const json_t *accessor = gltf_follow(reader->gltf, names, name, "accessors");
    if (!accessor)
        return nullptr;
    size_t count = 0;
    float *values = reader->draco ? draco_read_floats(reader->draco, name, width, &count) : nullptr;
    if (!values)
        values = gltf_read_floats(reader->gltf, accessor, width, &count);
    Primitive *primitive = reader->primitive;
    if (!primitive->attributes.of[ATTRIBUTE_POSITION])
        primitive->vertex_count = count;
    if (values && count != primitive->vertex_count) {
        gltf_fail(reader->gltf, "a mesh has %zu vertices, but %zu of %s", primitive->vertex_count,
                  count, name);
        g_clear_pointer(&values, g_free);
    }
    return values;
}

static void read_attributes(const Reader *reader, const json_t *names, Attributes *attributes)
{
    const ModelMaterial *material = reader->material;
    g_autofree char *uv = g_strdup_printf("TEXCOORD_%d", material->file_uv_sets[0]);
    g_autofree char *uv2 = g_strdup_printf("TEXCOORD_%d", material->file_uv_sets[1]);
    const char *const keys[ATTRIBUTE_COUNT] = {
        "POSITION", "NORMAL", "TANGENT", uv, uv2, "COLOR_0"
    };
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        // Tangents go with the file's normals, and serve only a normal map.
        if (i != ATTRIBUTE_TANGENT || (material->maps[MAP_NORMAL].image != NO_INDEX &&
                                       reader->primitive->attributes.of[ATTRIBUTE_NORMAL]))
            attributes->of[i] = read_attribute(reader, names, keys[i], ATTRIBUTE_WIDTHS[i]);
    }
}

static void read_morph_targets(Reader reader, const json_t *targets)
{
    reader.draco = nullptr; // they are never compressed
    size_t index;
    const json_t *names;
    json_array_foreach(targets, index, names)
    {
        Attributes target = {};
        read_attributes(&reader, names, &target);
        float *tangents = target.of[ATTRIBUTE_TANGENT];
        for (size_t i = 0; tangents && i < reader.primitive->vertex_count; i++)
            tangents[4 * i + 3] = 0;
        array_push(&reader.primitive->morph_targets, target);
    }
}

static void read_influences(const Reader *reader, const json_t *names)
{
    enum { SET = 4, MAX_SETS = 8 };
    Primitive *primitive = reader->primitive;
    char joints_name[16], weights_name[16];
    int sets = 0;
    while (g_snprintf(joints_name, sizeof joints_name, "JOINTS_%d", sets),
           sets < MAX_SETS && json_object_get(names, joints_name))
        sets++;
    primitive->influence_count = SET * sets;
    primitive->influences = g_new0(Influence, primitive->vertex_count * SET * sets);
    for (int set = 0; set < sets; set++) {
        g_snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
        g_snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
        g_autofree float *joints = read_attribute(reader, names, joints_name, SET);
        g_autofree float *weights = read_attribute(reader, names, weights_name, SET);
        if (!joints || !weights) {
            gltf_fail(reader->gltf, "a mesh has %s but no %s", joints_name, weights_name);
            return;
        }
        for (size_t i = 0; i < SET * primitive->vertex_count; i++) {
            uint32_t joint = joints[i] >= 0 && joints[i] < 1e9f ? (uint32_t)joints[i] : UINT32_MAX;
            primitive->influences[(i / SET * sets + set) * SET + i % SET] =
                (Influence){ joint, weights[i] };
        }
    }
}

typedef enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } Mode;

// Which of the listed vertices is a corner of an element.
static size_t corner_place(Mode mode, size_t element, size_t corner, size_t count)
{
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (element + corner) % count;
    case TRIANGLE_STRIP:
        return element + (corner && element % 2 ? 3 - corner : corner);
    case TRIANGLE_FAN:
        return corner ? element + corner : 0;
    default:
        return element * (mode == TRIANGLES ? 3 : mode == LINES ? 2 : 1) + corner;
    }
}

static void read_indices(const Reader *reader, const json_t *source)
{
    Gltf *gltf = reader->gltf;
    Primitive *primitive = reader->primitive;
    const json_t *accessor = gltf_follow(gltf, source, "indices", "accessors");
    size_t count = primitive->vertex_count;
    g_autofree uint32_t *listed = reader->draco ? draco_read_indices(reader->draco, &count)
                                  : accessor    ? gltf_read_indices(gltf, accessor, &count)
                                                : nullptr;
    size_t mode = json_object_get(source, "mode") ? gltf_size(gltf, source, "mode") : TRIANGLES;
    if (mode > TRIANGLE_FAN)
        gltf_fail(gltf, "glTF has no primitive of mode %zu", mode);
    if (gltf->failed)
        return;
    if (reader->draco)
        mode = TRIANGLES;
    size_t corners = mode == POINTS ? 1 : mode < TRIANGLES ? 2 : 3, elements = count / corners;
    if (elements > 0 && (mode == LINE_STRIP || mode == LINE_LOOP || mode > TRIANGLES))
        elements = mode == LINE_LOOP ? count : count - corners + 1;
    primitive->topology = (Topology)corners;
    array_resize(&primitive->indices, elements * corners);
    for (size_t element = 0; element < elements; element++) {
        for (size_t corner = 0; corner < corners; corner++) {
            size_t place = corner_place((Mode)mode, element, corner, count);
            primitive->indices.items[element * corners + corner] =
                listed ? listed[place] : (uint32_t)place;
        }
    }
}

bool gltf_read_primitive(Gltf *gltf, const json_t *source, Primitive *primitive)
{
    const Model *model = gltf->model;
    int material = gltf_index(gltf, json_object_get(source, "material"), "materials");
    *primitive = (Primitive){ .topology = TOPOLOGY_TRIANGLES,
                              .material = material == NO_INDEX ? model->materials.count - 1
                                                               : (size_t)material };
    g_auto(DracoMesh) draco = {};
    bool is_compressed = gltf_extension(gltf, source, DRACO_EXTENSION) != nullptr;
    if (is_compressed && !draco_decode(&draco, gltf, source))
        return false;
    Reader reader = { gltf, &model->materials.items[primitive->material],
                      is_compressed ? &draco : nullptr, primitive };
    const json_t *names = gltf_get(gltf, source, "attributes", JSON_OBJECT);
    if (!json_object_get(names, "POSITION")) // the specification has it skipped
        return !gltf->failed;
    read_attributes(&reader, names, &primitive->attributes);
    read_morph_targets(reader, gltf_get(gltf, source, "targets", JSON_ARRAY));
    if (!gltf->failed)
        read_influences(&reader, names);
    read_indices(&reader, source);
    return !gltf->failed;
}

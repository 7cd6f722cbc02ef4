#include "cli/model_report.h"

#include "base/json.h"
#include "base/printable.h"
#include "model/pose.h"

static const char *const AXES[] = { [UP_Y] = "y", [UP_Z] = "z", [UP_X] = "x" };
static const char *const ALPHA_MODES[] = { "opaque", "mask", "blend" };

typedef struct {
    ModelBounds bounds; // at rest, in the file's own axes and units
    double size[3];
    json_int_t elements[TOPOLOGY_TRIANGLES + 1];
    bool *is_used; // by material
} Summary;

static Summary summarize(const Model *model)
{
    g_auto(Pose) pose = {};
    pose_set(&pose, model, &TRANSFORM_IDENTITY, nullptr, 0);
    Summary summary = { pose_bounds(&pose, model),
                        .is_used = g_new0(bool, model->materials.count) };
    for (int axis = 0; axis < 3; axis++)
        summary.size[axis] = summary.bounds.high[axis] - summary.bounds.low[axis];
    array_each (part, &model->parts) {
        const Primitive *primitive = &model->primitives.items[part->primitive];
        summary.elements[primitive->topology] += (json_int_t)primitive_element_count(primitive);
        summary.is_used[primitive->material] = true;
    }
    return summary;
}

static json_t *vector_json(const double v[3])
{
    return json_pack("[f, f, f]", v[0], v[1], v[2]);
}

static json_t *material_json(const Model *model, const ModelMaterial *material)
{
    static const char *const MAPS[MAP_COUNT] = { "color",     "metal_roughness", "normal",
                                                 "occlusion", "emissive",        "opacity" };
    json_t *maps = json_object();
    for (int i = 0; i < MAP_COUNT; i++) {
        if (material->maps[i].image != NO_INDEX)
            json_object_set_new(maps, MAPS[i],
                                json_from_text(model->images.items[material->maps[i].image].name));
    }
    return json_pack("{s:o, s:s, s:b, s:o}", "name", json_from_text(material->name), "alpha",
                     ALPHA_MODES[material->alpha_mode], "unlit", material->unlit, "textures", maps);
}

json_t *model_report_json(const Model *model)
{
    Summary summary = summarize(model);
    json_t *materials = json_array(), *animations = json_array(), *cameras = json_array();
    json_t *notes = json_array();
    for (size_t i = 0; i < model->materials.count; i++) {
        if (summary.is_used[i])
            json_array_append_new(materials, material_json(model, &model->materials.items[i]));
    }
    array_each (animation, &model->animations)
        json_array_append_new(animations,
                              json_pack("{s:o, s:f}", "name", json_from_text(animation->name),
                                        "duration", animation->duration));
    array_each (camera, &model->cameras)
        json_array_append_new(cameras, json_from_text(camera->name));
    array_each (note, &model->notes)
        json_array_append_new(notes, json_from_text(*note));
    g_free(summary.is_used);
    return json_pack("{s:o, s:o, s:o, s:s, s:I, s:I, s:I, s:I, s:o, s:o, s:o, s:o}", "size",
                     vector_json(summary.size), "low", vector_json(summary.bounds.low), "high",
                     vector_json(summary.bounds.high), "up", AXES[model->up], "triangles",
                     summary.elements[TOPOLOGY_TRIANGLES], "lines",
                     summary.elements[TOPOLOGY_LINES], "points", summary.elements[TOPOLOGY_POINTS],
                     "nodes", (json_int_t)model->nodes.count, "materials", materials, "animations",
                     animations, "cameras", cameras, "notes", notes);
}

static void print_materials(json_t *materials)
{
    printf("\nMaterials:\n");
    size_t index;
    json_t *material, *file;
    json_array_foreach(materials, index, material)
    {
        const char *name = json_string_value(json_object_get(material, "name")), *map;
        g_autoptr(GString) traits =
            g_string_new(json_string_value(json_object_get(material, "alpha")));
        if (json_is_true(json_object_get(material, "unlit")))
            g_string_append(traits, ", unlit");
        json_object_foreach(json_object_get(material, "textures"), map, file)
            g_string_append_printf(traits, ", %s map", map);
        printable_line(stdout, "  %-24s %s", *name ? name : "(no name)", traits->str);
    }
}

void model_report_print(const Model *model)
{
    json_t *report = model_report_json(model);
    double x = 0, y = 0, z = 0;
    json_unpack(report, "{s:[f, f, f]}", "size", &x, &y, &z);
    printf("\nSize: %.4g x %.4g x %.4g, with %s up\n", x, y, z, AXES[model->up]);
    static const char *const COUNTS[][2] = { { "triangles", "Triangles" },
                                             { "lines", "Lines" },
                                             { "points", "Points" },
                                             { "nodes", "Nodes" } };
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++) {
        long long count = json_integer_value(json_object_get(report, COUNTS[i][0]));
        if (count > 0 || i == 0)
            printf("%s: %lld\n", COUNTS[i][1], count);
    }
    print_materials(json_object_get(report, "materials"));
    json_decref(report);
    printf("\nAnimations:%s\n", model->animations.count ? "" : " none");
    array_each (animation, &model->animations)
        printable_line(stdout, "  %-24s %.4g s", animation->name, animation->duration);
    array_each (note, &model->notes)
        printable_line(stdout, "Note: %s", *note);
}

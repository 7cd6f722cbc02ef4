#include "model/load.h"

#include "base/error.h"
#include "base/file.h"
#include "base/printable.h"
#include "model/gltf.h"
#include "model/import.h"
#include "model/split.h"
#include "model/stl.h"
#include "model/surface.h"
#include "model/threemf.h"
#include "model/tidy.h"

#include <malloc.h>

typedef struct {
    const char *extension;
    enum { READ_BY_ASSIMP, READ_GLTF, READ_3MF } reader;
    UpAxis up; // by custom
    bool (*tidy)(Bytes *file, double origin[3]);
} Format;

static const Format FORMATS[] = {
    { ".glb", .reader = READ_GLTF }, { ".gltf", .reader = READ_GLTF },
    { ".obj", .tidy = tidy_obj },    { ".stl", .up = UP_Z, .tidy = tidy_stl },
    { ".ply", .tidy = tidy_ply },    { ".fbx", .up = UP_Y },
    { ".dae", .tidy = tidy_text },   { ".3mf", .reader = READ_3MF, .up = UP_Z },
};

const char MODEL_EXTENSIONS[] = ".glb, .gltf, .obj, .stl, .ply, .fbx, .dae or .3mf";

static const Format *format_of(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (path_has_extension(path, FORMATS[i].extension))
            return &FORMATS[i];
    }
    return nullptr;
}

bool model_is_file(const char *path)
{
    return format_of(path) != nullptr;
}

// Takes the bytes.
static bool parse(Model *model, InputFiles *files, const Format *format, Bytes *bytes)
{
    static const char LFS_POINTER[] = "version https://git-lfs";
    double origin[3] = {};
    if (bytes->count == 0)
        return fail("it is empty");
    if (g_str_has_prefix((const char *)bytes->items, LFS_POINTER))
        return fail("it is only a Git LFS pointer; fetch the model with `git lfs pull`");
    if (format->tidy && !format->tidy(bytes, origin))
        return false;
    g_autoptr(GBytes) file = g_bytes_new_take(g_steal_pointer(&bytes->items), bytes->count);
    model->up = format->up;
    bool is_stl = format->tidy == tidy_stl, ok;
    if (format->reader == READ_GLTF)
        ok = gltf_read(model, files, file);
    else if (format->reader == READ_3MF)
        ok = threemf_read(model, file);
    else
        ok = (is_stl && stl_read_plain(model, file)) || import_model(model, files, file, is_stl);
    array_each (primitive, &model->primitives)
        memcpy(primitive->origin, origin, sizeof origin);
    return ok;
}

static bool finish_primitives(Model *model)
{
    size_t dropped = 0;
    array_each (primitive, &model->primitives) {
        if (!primitive_clean(primitive, &dropped))
            return false;
        const ModelMaterial *material = &model->materials.items[primitive->material];
        float *const *of = primitive->attributes.of;
        Attribute uv = ATTRIBUTE_UV + material->maps[MAP_NORMAL].uv_set;
        if (material->maps[MAP_NORMAL].image != NO_INDEX && !of[ATTRIBUTE_TANGENT] && of[uv] &&
            primitive->topology == TOPOLOGY_TRIANGLES)
            primitive_add_tangents(primitive, uv);
        primitive->solid = material->two_sided && !primitive->influences &&
                           primitive->morph_targets.count == 0 && primitive_is_solid(primitive);
    }
    if (dropped > 0)
        model_note(model, "left out %zu point%s, line%s or triangle%s at no finite place", dropped,
                   plural(dropped), plural(dropped), plural(dropped));
    return true;
}

// Makes each vertex's weights add up to 1.
static bool finish_skinning(Primitive *primitive, const Skin *skin)
{
    size_t count = primitive->influence_count;
    for (size_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
        Influence *first = primitive->influences + vertex * count;
        float total = 0;
        for (Influence *influence = first; influence < first + count; influence++) {
            if (!(influence->weight > 0 && isfinite(influence->weight)))
                *influence = (Influence){};
            if (influence->joint >= skin->count)
                return fail("a vertex follows joint %u, but its skin has only %zu",
                            influence->joint, skin->count);
            total += influence->weight;
        }
        for (Influence *influence = first; influence < first + count; influence++)
            influence->weight = total > 0 ? influence->weight / total : (float)(influence == first);
    }
    return true;
}

static bool finish_parts(Model *model)
{
    size_t kept = 0;
    array_each (part, &model->parts) {
        Primitive *primitive = &model->primitives.items[part->primitive];
        if (!primitive->influences)
            part->skin = NO_INDEX;
        if (part->skin != NO_INDEX && !finish_skinning(primitive, &model->skins.items[part->skin]))
            return false;
        if (primitive->indices.count > 0)
            model->parts.items[kept++] = *part;
    }
    model->parts.count = kept;
    return kept > 0 || fail("it has nothing to draw");
}

// What a user chooses by name needs a name of its own, in any letter case.
static const char *unique_name(GHashTable *taken, const char *name, size_t index)
{
    g_autofree char *unique = *name ? g_strdup(name) : g_strdup_printf("%zu", index);
    while (!g_hash_table_add(taken, g_ascii_strdown(unique, -1))) {
        g_autofree char *before = unique;
        unique = g_strdup_printf("%s-%zu", before, index);
    }
    return g_intern_string(unique);
}

static void name_choices(Model *model)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    unique_name(taken, "none", 0);
    for (size_t i = 0; i < model->animations.count; i++)
        model->animations.items[i].name = unique_name(taken, model->animations.items[i].name, i);
    g_hash_table_remove_all(taken);
    unique_name(taken, "turntable", 0);
    for (size_t i = 0; i < model->cameras.count; i++)
        model->cameras.items[i].name = unique_name(taken, model->cameras.items[i].name, i);
}

bool model_load(Model *model, InputFiles *files, const char *path)
{
    const Format *format = format_of(path);
    if (!format)
        return fail("%s is not a model: a model's file ends in %s", path, MODEL_EXTENSIONS);
    model->path = g_intern_string(path);
    g_auto(Bytes) bytes = {};
    if (!input_read(files, path, MODEL_MAX_FILE_SIZE, &bytes))
        return false;
    if (!parse(model, files, format, &bytes) || !finish_primitives(model) || !finish_parts(model))
        return fail_within("%s", path);
    model_split_primitives(model);
    name_choices(model);
    malloc_trim(0); // an importer leaves much behind, which every worker would inherit
    return true;
}

#include "model/gltf_draco.h"

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "model/tidy.h"

static bool is_small_unsigned(int type)
{
    return type == GLTF_UNSIGNED_BYTE || type == GLTF_UNSIGNED_SHORT;
}

static json_t *describe_accessor(size_t count, size_t width, int type)
{
    static const char *const TYPES[] = { "SCALAR", "VEC2", "VEC3", "VEC4" };
    return json_pack("{s:I, s:s, s:i}", "count", (json_int_t)count, "type",
                     TYPES[MIN(width, 4) - 1], "componentType", type);
}

// Fills in the accessors, and the two lists of attributes, of the file for assimp.
static void describe_attributes(DracoMesh *mesh, Gltf *gltf, const json_t *primitive,
                                json_t *accessors, json_t *names, json_t *ids)
{
    const json_t *extension = gltf_extension(gltf, primitive, DRACO_EXTENSION);
    const json_t *attributes = gltf_get(gltf, primitive, "attributes", JSON_OBJECT);
    json_t *compressed = gltf_get(gltf, extension, "attributes", JSON_OBJECT);
    const char *name;
    const json_t *id;
    json_object_foreach(compressed, name, id)
    {
        const json_t *accessor = gltf_follow(gltf, attributes, name, "accessors");
        if (!accessor || name[0] == '_') // an application's own
            continue;
        AccessorLayout layout = gltf_accessor_layout(gltf, accessor);
        bool is_position = g_str_equal(name, "POSITION");
        if (!is_position && mesh->set_count == G_N_ELEMENTS(mesh->sets)) {
            gltf_fail(gltf, "a Draco mesh has more than %zu attributes", mesh->set_count + 1);
            return;
        }
        g_autofree char *alias =
            is_position ? g_strdup(name) : g_strdup_printf("COLOR_%zu", mesh->set_count);
        if (is_position || !is_small_unsigned(layout.component_type))
            layout.component_type = GLTF_FLOAT;
        if (!is_position)
            mesh->sets[mesh->set_count++] = (DracoAttribute){ name, layout };
        json_object_set_new(names, alias, json_integer((json_int_t)json_array_size(accessors)));
        json_object_set_new(ids, alias,
                            json_integer((json_int_t)gltf_size(gltf, compressed, name)));
        json_array_append_new(accessors,
                              describe_accessor(layout.count, layout.width, layout.component_type));
    }
    if (!json_object_get(names, "POSITION"))
        gltf_fail(gltf, "a Draco mesh has no positions");
}

// assimp 5.2 loses indices of 32 bits.
static bool needs_long_indices(Gltf *gltf, const json_t *primitive)
{
    const json_t *attributes = gltf_get(gltf, primitive, "attributes", JSON_OBJECT);
    return gltf_size(gltf, gltf_follow(gltf, attributes, "POSITION", "accessors"), "count") >
           UINT16_MAX + 1;
}

// Draco's own program gives them, in a PLY file that has the vertices in the same order.
static const struct aiScene *decode_long_indices(GBytes *bytes)
{
    g_autofree char *folder = g_dir_make_tmp("flipbook-XXXXXX", nullptr);
    if (!folder) {
        fail("there is no temporary folder to decode it in");
        return nullptr;
    }
    g_autofree char *in = g_build_filename(folder, "mesh.drc", nullptr);
    g_autofree char *out = g_build_filename(folder, "mesh.ply", nullptr);
    const char *const command[] = { "draco_decoder", "-i", in, "-o", out, nullptr };
    bool ok = g_file_set_contents_full(in, g_bytes_get_data(bytes, nullptr),
                                       (gssize)g_bytes_get_size(bytes), 0, 0600, nullptr) ||
              fail("%s cannot be written", in);
    pid_t child = ok ? process_start(command, (int[]){ -1, -1, -1 }, 3) : -1;
    int status = child > 0 ? process_wait(child) : 0;
    g_auto(Bytes) ply = {};
    if (child < 0)
        fail_advice("over 65536 vertices need that program, which is in the package draco");
    ok = child > 0 && (status == 0 || fail_process(command[0], status)) &&
         file_read(out, MODEL_MAX_FILE_SIZE, &ply) && tidy_ply(&ply, (double[3]){});
    folder_remove(folder);
    g_autoptr(GBytes) file = g_bytes_new_static(ply.items, ply.count);
    return ok ? importer_read(&(ImportJob){ .path = out, .content = file }) : nullptr;
}

static char *describe_file(DracoMesh *mesh, Gltf *gltf, const json_t *primitive, GBytes *bytes)
{
    const json_t *indices = gltf_follow(gltf, primitive, "indices", "accessors");
    json_t *accessors =
        json_pack("[o]", describe_accessor(gltf_accessor_layout(gltf, indices).count, 1,
                                           GLTF_UNSIGNED_SHORT));
    json_t *names = json_object(), *ids = json_object();
    describe_attributes(mesh, gltf, primitive, accessors, names, ids);
    json_int_t size = (json_int_t)g_bytes_get_size(bytes);
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(bytes, nullptr), size);
    json_t *file = json_pack(
        "{s:{s:s}, s:[s], s:[{s:I, s:s+}], s:[{s:i, s:I}], s:o,"
        " s:[{s:[{s:o, s:i, s:{s:{s:i, s:o}}}]}], s:[{s:i}], s:[{s:[i]}], s:i}",
        "asset", "version", "2.0", "extensionsUsed", DRACO_EXTENSION, "buffers", "byteLength", size,
        "uri", "data:application/octet-stream;base64,", base64, "bufferViews", "buffer", 0,
        "byteLength", size, "accessors", accessors, "meshes", "primitives", "attributes", names,
        "indices", 0, "extensions", DRACO_EXTENSION, "bufferView", 0, "attributes", ids, "nodes",
        "mesh", 0, "scenes", "nodes", 0, "scene", 0);
    char *text = json_dumps(file, JSON_COMPACT);
    json_decref(file);
    return text;
}

bool draco_decode(DracoMesh *mesh, Gltf *gltf, const json_t *primitive)
{
    const json_t *extension = gltf_extension(gltf, primitive, DRACO_EXTENSION);
    g_autoptr(GBytes) bytes =
        gltf_view_bytes(gltf, gltf_follow(gltf, extension, "bufferView", "bufferViews"));
    g_autofree char *text = bytes ? describe_file(mesh, gltf, primitive, bytes) : nullptr;
    if (gltf->failed || !text)
        return false;
    g_autoptr(GBytes) file = g_bytes_new_static(text, strlen(text));
    mesh->scene = importer_read(&(ImportJob){ .path = "draco.gltf", .content = file });
    if (mesh->scene)
        mesh->faces =
            needs_long_indices(gltf, primitive) ? decode_long_indices(bytes) : mesh->scene;
    if (!mesh->faces) {
        gltf->failed = true;
        return fail_within("a Draco mesh");
    }
    return (mesh->scene->mNumMeshes == 1 && mesh->faces->mNumMeshes == 1) ||
           gltf_fail(gltf, "a Draco mesh is empty");
}

void draco_free(DracoMesh *mesh)
{
    if (mesh->faces != mesh->scene)
        importer_release(mesh->faces);
    importer_release(mesh->scene);
}

float *draco_read_floats(const DracoMesh *mesh, const char *name, size_t width, size_t *count)
{
    const struct aiMesh *source = mesh->scene->mMeshes[0];
    *count = source->mNumVertices;
    if (g_str_equal(name, "POSITION"))
        return g_memdup2(source->mVertices, *count * sizeof *source->mVertices);
    for (size_t set = 0; set < mesh->set_count; set++) {
        AccessorLayout layout = mesh->sets[set].layout;
        if (!g_str_equal(name, mesh->sets[set].name) || !source->mColors[set])
            continue;
        // assimp takes all whole numbers in a colour to be normalised.
        bool is_whole = layout.component_type != GLTF_FLOAT && !layout.normalized;
        float *floats = g_new(float, *count *width + 1),
              scale = gltf_full_scale(layout.component_type);
        for (size_t i = 0; i < *count; i++) {
            float color[4];
            memcpy(color, &source->mColors[set][i], sizeof color);
            for (size_t k = 0; k < width; k++)
                floats[i * width + k] = k >= layout.width ? 1
                                        : is_whole        ? roundf(color[k] * scale)
                                                          : color[k];
        }
        return floats;
    }
    return nullptr;
}

uint32_t *draco_read_indices(const DracoMesh *mesh, size_t *count)
{
    const struct aiMesh *source = mesh->faces->mMeshes[0];
    uint32_t *indices = g_new(uint32_t, 3 * (size_t)source->mNumFaces + 1);
    *count = 0;
    for (size_t face = 0; face < source->mNumFaces; face++) {
        for (size_t k = 0; k < 3 && source->mFaces[face].mNumIndices == 3; k++)
            indices[(*count)++] = source->mFaces[face].mIndices[k];
    }
    return indices;
}

#include "model/importer.h"

#include "base/error.h"
#include "base/library.h"
#include "model/model.h"
#include "model/references.h"
#include "model/tidy.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>

#define ASSIMP_FUNCTIONS(X)                                                                        \
    X(aiImportFileExWithProperties)                                                                \
    X(aiReleaseImport)                                                                             \
    X(aiGetErrorString)                                                                            \
    X(aiCreatePropertyStore)                                                                       \
    X(aiReleasePropertyStore)                                                                      \
    X(aiSetImportPropertyInteger)                                                                  \
    X(aiGetMaterialFloatArray)                                                                     \
    X(aiGetMaterialString)
LAZY_LIBRARY(assimp, ASSIMP_FUNCTIONS);

typedef struct {
    struct aiFile file;
    GBytes *bytes;
    size_t position;
} OpenFile;

static size_t size_of(struct aiFile *file)
{
    return g_bytes_get_size(((OpenFile *)file)->bytes);
}

static size_t position_in(struct aiFile *file)
{
    return ((OpenFile *)file)->position;
}

static size_t read_from(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    OpenFile *open = (OpenFile *)file;
    count = size ? MIN(count, (size_of(file) - open->position) / size) : 0;
    if (count > 0)
        memcpy(buffer, (const char *)g_bytes_get_data(open->bytes, nullptr) + open->position,
               size * count);
    open->position += size * count;
    return count;
}

static enum aiReturn seek_in(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    size_t start = origin == aiOrigin_SET   ? 0
                   : origin == aiOrigin_CUR ? position_in(file)
                                            : size_of(file);
    if (start + offset > size_of(file))
        return aiReturn_FAILURE;
    ((OpenFile *)file)->position = start + offset;
    return aiReturn_SUCCESS;
}

// assimp is given the model's bare name, so it asks for other files as the model names them.
typedef struct {
    struct aiFileIO io;
    ImportJob *job;
    const char *name;
    GHashTable *contents; // by path: it opens a file several times
} FileSystem;

static GBytes *content_of(FileSystem *system, const char *name)
{
    ImportJob *job = system->job;
    if (g_str_equal(name, system->name))
        return job->content;
    if (!job->files)
        return nullptr;
    g_autofree char *path = reference_find(job->path, name, "file");
    GBytes *content = path ? g_hash_table_lookup(system->contents, path) : nullptr;
    if (content)
        return content;
    g_auto(Bytes) bytes = {};
    if (!path || !input_read(job->files, path, MODEL_MAX_FILE_SIZE, &bytes) ||
        !tidy_text(&bytes, nullptr)) {
        job->missing = job->missing ? job->missing : g_intern_string(name);
        return nullptr;
    }
    job->missing = nullptr; // it tries several spellings
    content = g_bytes_new(bytes.items, bytes.count);
    g_hash_table_insert(system->contents, g_steal_pointer(&path), content);
    return content;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    GBytes *content = mode[0] == 'r' ? content_of((FileSystem *)io, name) : nullptr;
    if (!content)
        return nullptr;
    OpenFile *open = g_new(OpenFile, 1);
    *open = (OpenFile){ { .ReadProc = read_from,
                          .TellProc = position_in,
                          .FileSizeProc = size_of,
                          .SeekProc = seek_in },
                        .bytes = content };
    return &open->file;
}

static void close_file(struct aiFileIO *, struct aiFile *file)
{
    g_free(file);
}

const struct aiScene *importer_read(ImportJob *job)
{
    if (!assimp_load())
        return nullptr;
    g_autofree char *name = g_path_get_basename(job->path);
    g_autoptr(GHashTable) contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    FileSystem system = { { open_file, close_file, nullptr }, job, name, contents };
    struct aiPropertyStore *options = assimp.aiCreatePropertyStore();
    assimp.aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene =
        assimp.aiImportFileExWithProperties(name, job->steps, &system.io, options);
    assimp.aiReleasePropertyStore(options);
    if (!scene) {
        g_autofree char *reason = g_strchomp(g_strdup(assimp.aiGetErrorString()));
        fail("it is damaged or cut short; the importer says: %s", reason);
    }
    return scene;
}

void importer_release(const struct aiScene *scene)
{
    if (scene)
        assimp.aiReleaseImport(scene);
}

bool importer_floats(const struct aiMaterial *material, const char *key, unsigned type,
                     unsigned index, unsigned count, float *values)
{
    float found[8] = {};
    unsigned found_count = count;
    if (assimp.aiGetMaterialFloatArray(material, key, type, index, found, &found_count) !=
            aiReturn_SUCCESS ||
        found_count != count)
        return false;
    for (unsigned i = 0; i < count; i++) {
        if (!isfinite(found[i]))
            return false;
    }
    memcpy(values, found, count * sizeof *values);
    return true;
}

bool importer_text(const struct aiMaterial *material, const char *key, unsigned type,
                   unsigned index, struct aiString *text)
{
    return assimp.aiGetMaterialString(material, key, type, index, text) == aiReturn_SUCCESS;
}

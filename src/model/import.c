#include "model/import.h"

#include "base/error.h"
#include "base/file.h"
#include "model/import_material.h"
#include "model/import_mesh.h"

#include <assimp/postprocess.h>

typedef struct {
    Model *model;
    const struct aiScene *scene;
    ARRAY(const struct aiNode *) sources; // by node
    GHashTable *by_name;                  // the first of each name, as a place in `sources`
} Reader;

static Transform to_transform(const struct aiMatrix4x4 *m)
{
    return (Transform){ { { m->a1, m->a2, m->a3, m->a4 },
                          { m->b1, m->b2, m->b3, m->b4 },
                          { m->c1, m->c2, m->c3, m->c4 } } };
}

static int find_node(const Reader *reader, const char *name)
{
    const struct aiNode **source = g_hash_table_lookup(reader->by_name, name);
    return source ? (int)(source - reader->sources.items) : NO_INDEX;
}

static void read_nodes(Reader *reader)
{
    Model *model = reader->model;
    array_push(&reader->sources, reader->scene->mRootNode);
    array_push(&model->nodes, model_default_node(reader->scene->mRootNode->mName.data, NO_INDEX));
    for (uint32_t i = 0; i < reader->sources.count; i++) {
        const struct aiNode *source = reader->sources.items[i];
        model->nodes.items[i].matrix = to_transform(&source->mTransformation);
        array_push(&model->node_order, i);
        for (unsigned k = 0; k < source->mNumChildren; k++) {
            array_push(&reader->sources, source->mChildren[k]);
            array_push(&model->nodes, model_default_node(source->mChildren[k]->mName.data, (int)i));
        }
    }
    for (size_t i = reader->sources.count; i-- > 0;)
        g_hash_table_insert(reader->by_name, (char *)model->nodes.items[i].name,
                            &reader->sources.items[i]);
}

// FBX names its up axis. For Collada assimp has already turned the root, which is undone so that
// every model keeps its file's own axes.
static void read_up_axis(const Reader *reader)
{
    static const UpAxis AXES[] = { UP_X, UP_Y, UP_Z };
    Model *model = reader->model;
    const struct aiMetadata *data = reader->scene->mMetaData;
    bool is_named = false;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (g_str_equal(data->mKeys[i].data, "UpAxis") && data->mValues[i].mType == AI_INT32) {
            model->up = AXES[*(const uint32_t *)data->mValues[i].mData % 3];
            is_named = true;
        }
    }
    if (!is_named && !path_has_extension(model->path, ".dae"))
        return;
    const double *to_y = model->nodes.items[0].matrix.rows[1];
    int axis = fabs(to_y[0]) > fabs(to_y[1] + to_y[2]) ? 0 : fabs(to_y[2]) > fabs(to_y[1]) ? 2 : 1;
    double unit = fabs(to_y[axis]);
    model->up = is_named ? model->up : AXES[axis];
    model->nodes.items[0].matrix = (Transform){ { { unit }, { 0, unit }, { 0, 0, unit } } };
}

static int add_skin(const Reader *reader, const struct aiMesh *mesh, uint32_t node)
{
    if (mesh->mNumBones == 0)
        return NO_INDEX;
    Skin skin = {};
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        int joint = find_node(reader, mesh->mBones[i]->mName.data);
        array_push(&skin, joint == NO_INDEX
                              ? (Joint){ node, TRANSFORM_IDENTITY }
                              : (Joint){ joint, to_transform(&mesh->mBones[i]->mOffsetMatrix) });
    }
    array_push(&reader->model->skins, skin);
    return (int)reader->model->skins.count - 1;
}

static void read_parts(const Reader *reader)
{
    Model *model = reader->model;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const struct aiNode *source = reader->sources.items[i];
        ModelNode *node = &model->nodes.items[i];
        for (unsigned k = 0; k < source->mNumMeshes; k++) {
            const struct aiMesh *mesh = reader->scene->mMeshes[source->mMeshes[k]];
            array_push(&model->parts,
                       (ModelPart){ i, source->mMeshes[k], add_skin(reader, mesh, i) });
            node->weight_count = MAX(node->weight_count, mesh->mNumAnimMeshes);
        }
        node->first_weight = model->weights.count;
        for (size_t k = 0; k < node->weight_count; k++)
            array_push(&model->weights, 0);
    }
}

static Channel start_channel(int node, ChannelPath path, size_t key_count, size_t width)
{
    return (Channel){ (uint32_t)node,
                      path,
                      INTERPOLATE_LINEAR,
                      key_count,
                      width,
                      g_new(float, key_count),
                      g_new0(float, key_count *width) };
}

static bool read_motion(ModelAnimation *animation, const struct aiNodeAnim *source, int node,
                        double tick)
{
    const unsigned counts[] = { source->mNumPositionKeys, source->mNumRotationKeys,
                                source->mNumScalingKeys };
    for (ChannelPath path = CHANNEL_TRANSLATION; path <= CHANNEL_SCALE; path++) {
        if (counts[path] == 0)
            continue;
        Channel channel = start_channel(node, path, counts[path], path == CHANNEL_ROTATION ? 4 : 3);
        const struct aiVectorKey *keys =
            path == CHANNEL_SCALE ? source->mScalingKeys : source->mPositionKeys;
        for (size_t i = 0; i < channel.key_count; i++) {
            float *values = channel.values + i * channel.width;
            if (path == CHANNEL_ROTATION) {
                struct aiQuaternion q = source->mRotationKeys[i].mValue;
                channel.times[i] = (float)(source->mRotationKeys[i].mTime * tick);
                memcpy(values, (float[]){ q.x, q.y, q.z, q.w }, sizeof q);
            } else {
                channel.times[i] = (float)(keys[i].mTime * tick);
                memcpy(values, &keys[i].mValue, sizeof keys[i].mValue);
            }
        }
        if (!animation_add_channel(animation, channel))
            return false;
    }
    return true;
}

static bool read_morphing(const Reader *reader, const struct aiMeshMorphAnim *source, double tick)
{
    g_autofree char *name = g_strndup(source->mName.data, strcspn(source->mName.data, "*"));
    int node = find_node(reader, name);
    size_t width = node == NO_INDEX ? 0 : reader->model->nodes.items[node].weight_count;
    if (width == 0 || source->mNumKeys == 0)
        return true;
    Channel channel = start_channel(node, CHANNEL_WEIGHTS, source->mNumKeys, width);
    for (size_t i = 0; i < channel.key_count; i++) {
        const struct aiMeshMorphKey *key = &source->mKeys[i];
        channel.times[i] = (float)(key->mTime * tick);
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] < width)
                channel.values[i * width + key->mValues[k]] = (float)key->mWeights[k];
        }
    }
    return animation_add_channel(array_last(&reader->model->animations), channel);
}

static bool read_animation(const Reader *reader, const struct aiAnimation *source)
{
    enum { USUAL_RATE = 25 };
    Model *model = reader->model;
    double tick = 1 / (source->mTicksPerSecond > 0 ? source->mTicksPerSecond : USUAL_RATE);
    array_push(&model->animations, (ModelAnimation){ .name = g_intern_string(source->mName.data) });
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        int node = find_node(reader, source->mChannels[i]->mNodeName.data);
        if (node != NO_INDEX &&
            !read_motion(array_last(&model->animations), source->mChannels[i], node, tick))
            return false;
    }
    for (unsigned i = 0; i < source->mNumMorphMeshChannels; i++) {
        if (!read_morphing(reader, source->mMorphMeshChannels[i], tick))
            return false;
    }
    return true;
}

static void read_primitives(const Reader *reader, const char *missing, bool has_facet_normals)
{
    Model *model = reader->model;
    for (unsigned i = 0; i < reader->scene->mNumMeshes; i++) {
        struct aiMesh mesh = *reader->scene->mMeshes[i];
        if (has_facet_normals)
            mesh.mNormals = nullptr;
        if (*model->materials.items[mesh.mMaterialIndex].name)
            model->missing_materials = missing;
        array_push(&model->primitives, import_mesh(model, &mesh));
    }
}

bool import_model(Model *model, InputFiles *files, GBytes *file, bool has_facet_normals)
{
    ImportJob job = { .path = model->path, .content = file, .files = files };
    job.steps = has_facet_normals ? 0 : aiProcess_Triangulate | aiProcess_SortByPType;
    Reader reader = { .model = model, .scene = importer_read(&job) };
    if (!reader.scene)
        return false;
    reader.by_name = g_hash_table_new(g_str_hash, g_str_equal);
    read_nodes(&reader);
    read_up_axis(&reader);
    import_materials(model, reader.scene);
    read_primitives(&reader, job.missing, has_facet_normals);
    read_parts(&reader);
    bool ok = true;
    for (unsigned i = 0; ok && i < reader.scene->mNumAnimations; i++)
        ok = read_animation(&reader, reader.scene->mAnimations[i]);
    g_hash_table_unref(reader.by_name);
    array_free(&reader.sources);
    importer_release(reader.scene);
    array_each (primitive, &model->primitives) // assimp gives each corner a vertex of its own
        primitive_weld(primitive);
    return ok;
}

#include "model/import_mesh.h"

#include "image/linear.h"

static float *copy_vectors(const struct aiVector3D *vectors, size_t count)
{
    return vectors ? g_memdup2(vectors, count * sizeof *vectors) : nullptr;
}

static float *copy_uvs(const struct aiMesh *mesh, int set)
{
    if (set == NO_INDEX)
        return nullptr;
    const struct aiVector3D *source = mesh->mTextureCoords[mesh->mTextureCoords[set] ? set : 0];
    float *uvs = source ? g_new(float, 2 * (size_t)mesh->mNumVertices) : nullptr;
    for (size_t i = 0; uvs && i < mesh->mNumVertices; i++) {
        uvs[2 * i] = source[i].x;
        uvs[2 * i + 1] = 1 - source[i].y;
    }
    return uvs;
}

// Some OBJ files count to 255, and many files that never set alpha leave it at 0.
static float *copy_colors(const struct aiMesh *mesh)
{
    size_t count = 4 * (size_t)mesh->mNumVertices;
    float *colors = mesh->mColors[0] ? g_memdup2(mesh->mColors[0], count * sizeof(float)) : nullptr;
    float highest[2] = { 0, 0 };
    for (size_t i = 0; colors && i < count; i++)
        highest[i % 4 == 3] = MAX(highest[i % 4 == 3], colors[i]);
    float scale = highest[0] > 2 ? 1 / 255.0f : 1;
    for (size_t i = 0; colors && i < count; i++) {
        if (i % 4 < 3)
            colors[i] = srgb_to_linear(CLAMP(colors[i] * scale, 0, 1));
        else if (highest[1] == 0)
            colors[i] = 1;
    }
    return colors;
}

static void copy_faces(Primitive *primitive, const struct aiMesh *mesh)
{
    unsigned corners = mesh->mNumFaces > 0 ? CLAMP(mesh->mFaces[0].mNumIndices, 1, 3) : 1;
    primitive->topology = (Topology)corners;
    array_reserve(&primitive->indices, (size_t)mesh->mNumFaces * corners);
    for (size_t i = 0; i < mesh->mNumFaces; i++) {
        for (unsigned k = 0; k < corners && mesh->mFaces[i].mNumIndices == corners; k++)
            array_push(&primitive->indices, mesh->mFaces[i].mIndices[k]);
    }
    for (uint32_t i = 0; mesh->mNumFaces == 0 && i < mesh->mNumVertices; i++) // a point cloud
        array_push(&primitive->indices, i);
}

static void copy_influences(Primitive *primitive, const struct aiMesh *mesh)
{
    g_autofree int *counts = g_new0(int, mesh->mNumVertices);
    for (int filling = 0; filling < 2; filling++) {
        for (uint32_t bone = 0; bone < mesh->mNumBones; bone++) {
            for (size_t i = 0; i < mesh->mBones[bone]->mNumWeights; i++) {
                struct aiVertexWeight weight = mesh->mBones[bone]->mWeights[i];
                size_t vertex = weight.mVertexId;
                if (vertex >= mesh->mNumVertices)
                    continue;
                if (filling)
                    primitive->influences[vertex * primitive->influence_count + --counts[vertex]] =
                        (Influence){ bone, weight.mWeight };
                else if (++counts[vertex] > primitive->influence_count)
                    primitive->influence_count = counts[vertex];
            }
        }
        if (!filling)
            primitive->influences =
                g_new0(Influence, primitive->vertex_count * primitive->influence_count);
    }
}

// assimp gives a target's own values, and we want how far they are from the mesh's.
static float *offsets(const struct aiVector3D *target, const float *base, size_t count)
{
    float *values = base ? copy_vectors(target, count) : nullptr;
    for (size_t i = 0; values && i < 3 * count; i++)
        values[i] -= base[i];
    return values;
}

static void copy_morph_targets(Primitive *primitive, const struct aiMesh *mesh)
{
    float *const *base = primitive->attributes.of;
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *source = mesh->mAnimMeshes[i];
        size_t count = mesh->mNumVertices;
        Attributes target = {};
        if (source->mNumVertices == count) {
            target.of[ATTRIBUTE_POSITION] =
                offsets(source->mVertices, base[ATTRIBUTE_POSITION], count);
            target.of[ATTRIBUTE_NORMAL] = offsets(source->mNormals, base[ATTRIBUTE_NORMAL], count);
        }
        array_push(&primitive->morph_targets, target);
    }
}

Primitive import_mesh(const Model *model, const struct aiMesh *mesh)
{
    Primitive primitive = { TOPOLOGY_TRIANGLES, .vertex_count = mesh->mNumVertices,
                            .material = mesh->mMaterialIndex };
    const ModelMaterial *material = &model->materials.items[primitive.material];
    bool is_textured = false;
    for (int i = 0; i < MAP_COUNT; i++)
        is_textured |= material->maps[i].image != NO_INDEX;
    float **of = primitive.attributes.of;
    of[ATTRIBUTE_POSITION] = copy_vectors(mesh->mVertices, mesh->mNumVertices);
    of[ATTRIBUTE_NORMAL] = copy_vectors(mesh->mNormals, mesh->mNumVertices);
    for (int set = 0; set < 2 && is_textured; set++)
        of[ATTRIBUTE_UV + set] = copy_uvs(mesh, material->file_uv_sets[set]);
    of[ATTRIBUTE_COLOR] = copy_colors(mesh);
    if (of[ATTRIBUTE_COLOR] && !*material->name && !is_textured)
        primitive.material = (uint32_t)model->materials.count - 1;
    copy_faces(&primitive, mesh);
    if (mesh->mNumBones > 0)
        copy_influences(&primitive, mesh);
    copy_morph_targets(&primitive, mesh);
    return primitive;
}

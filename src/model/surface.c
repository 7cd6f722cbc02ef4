#include "model/surface.h"

#include "mesh/tangent.h"

static FbVec3 position_of(const Primitive *primitive, size_t vertex)
{
    const float *at = primitive->attributes.of[ATTRIBUTE_POSITION] + 3 * vertex;
    return fb_vec3(at[0], at[1], at[2]);
}

void primitive_add_tangents(Primitive *primitive, Attribute uv)
{
    const float *uvs = primitive->attributes.of[uv];
    float *tangents = g_new0(float, 4 * primitive->vertex_count + 1);
    for (size_t i = 0; i < primitive->indices.count; i += 3) {
        const uint32_t *corners = primitive->indices.items + i;
        FbVec3 at[3];
        vec2s places[3];
        for (size_t k = 0; k < 3; k++) {
            at[k] = position_of(primitive, corners[k]);
            places[k] = (vec2s){ { uvs[2 * (size_t)corners[k]], uvs[2 * (size_t)corners[k] + 1] } };
        }
        vec4s tangent = face_tangent(at, places);
        for (size_t k = 0; k < 12; k++)
            tangents[4 * (size_t)corners[k / 4] + k % 4] += tangent.raw[k % 4];
    }
    for (float *sum = tangents; sum < tangents + 4 * primitive->vertex_count; sum += 4) {
        FbVec3 unit = fb_normalize(fb_vec3(sum[0], sum[1], sum[2]));
        sum[0] = unit.x, sum[1] = unit.y, sum[2] = unit.z, sum[3] = sum[3] < 0 ? -1 : 1;
    }
    primitive->attributes.of[ATTRIBUTE_TANGENT] = tangents;
}

static uint64_t hash_edge(uint64_t from, uint64_t to)
{
    uint64_t hash = (from << 32 | to) * 0x9e3779b97f4a7c15U;
    return (hash ^ hash >> 32) * hash;
}

// Each edge must be walked as often one way as the other, and then their hashes cancel.
static bool is_closed(const Primitive *primitive)
{
    uint64_t balance = 0;
    for (size_t i = 0; i < primitive->indices.count; i += 3) {
        const uint32_t *corners = primitive->indices.items + i;
        for (int from = 0, to = 2; from < 3; to = from++)
            balance +=
                hash_edge(corners[from], corners[to]) - hash_edge(corners[to], corners[from]);
    }
    return balance == 0;
}

static uint32_t find_root(uint32_t *parents, uint32_t vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

bool primitive_is_solid(const Primitive *primitive)
{
    if (primitive->topology != TOPOLOGY_TRIANGLES || !is_closed(primitive))
        return false;
    const uint32_t *indices = primitive->indices.items;
    g_autofree uint32_t *parents = g_new(uint32_t, primitive->vertex_count + 1);
    g_autofree double *volumes = g_new0(double, primitive->vertex_count + 1);
    for (uint32_t i = 0; i < primitive->vertex_count; i++)
        parents[i] = i;
    for (size_t i = 0; i < primitive->indices.count; i++) {
        uint32_t a = find_root(parents, indices[i]), b = find_root(parents, indices[i - i % 3]);
        parents[MAX(a, b)] = MIN(a, b);
    }
    for (size_t i = 0; i < primitive->indices.count; i += 3) {
        uint32_t root = find_root(parents, indices[i]);
        FbVec3 a = position_of(primitive, indices[i]);
        FbVec3 normal = fb_cross(fb_sub(position_of(primitive, indices[i + 1]), a),
                                 fb_sub(position_of(primitive, indices[i + 2]), a));
        volumes[root] += fb_dot(normal, fb_sub(a, position_of(primitive, root)));
    }
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        if (volumes[i] < 0)
            return false;
    }
    return true;
}

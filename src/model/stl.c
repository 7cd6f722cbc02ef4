#include "model/stl.h"

// A facet is a normal, three corners, and two bytes whose top bit marks a colour.
bool stl_read_plain(Model *model, GBytes *file)
{
    enum { NORMAL = 3 * sizeof(float), CORNERS = 9 * sizeof(float) };
    size_t size;
    const unsigned char *bytes = g_bytes_get_data(file, &size);
    uint32_t count = 0;
    if (size >= STL_HEADER)
        memcpy(&count, bytes + STL_HEADER - sizeof count, sizeof count);
    if (size != STL_HEADER + STL_FACET * (size_t)count)
        return false;
    g_autofree float *positions = g_malloc_n(count + 1, CORNERS);
    for (size_t i = 0; i < count; i++) {
        const unsigned char *facet = bytes + STL_HEADER + STL_FACET * i;
        if (facet[STL_FACET - 1] & 0x80)
            return false;
        memcpy(positions + 9 * i, facet + NORMAL, CORNERS);
    }
    Primitive primitive = { TOPOLOGY_TRIANGLES, .vertex_count = 3 * (size_t)count };
    primitive.attributes.of[ATTRIBUTE_POSITION] = g_steal_pointer(&positions);
    array_resize(&primitive.indices, primitive.vertex_count);
    for (uint32_t i = 0; i < primitive.vertex_count; i++)
        primitive.indices.items[i] = i;
    primitive_weld(&primitive);
    array_push(&model->primitives, primitive);
    array_push(&model->materials, model_bare_material(false));
    array_push(&model->nodes, model_default_node("", NO_INDEX));
    array_push(&model->node_order, 0);
    array_push(&model->parts, (ModelPart){ 0, 0, NO_INDEX });
    return true;
}

#include "model/split.h"

enum { PIECE = 1 << 13, LEAST_TO_SPLIT = 1 << 17, GRID_BITS = 6, CELLS = 1 << 3 * GRID_BITS };

// Each vertex's cell of a cubic grid, numbered along a Z-order curve.
static uint32_t *find_cells(const Primitive *primitive)
{
    const float *positions = primitive->attributes.of[ATTRIBUTE_POSITION];
    float low[3] = { INFINITY, INFINITY, INFINITY };
    double width = FLT_MIN;
    for (size_t i = 0; i < 3 * primitive->vertex_count; i++)
        low[i % 3] = MIN(low[i % 3], positions[i]);
    for (size_t i = 0; i < 3 * primitive->vertex_count; i++)
        width = MAX(width, (double)positions[i] - low[i % 3]);
    uint32_t spread[1 << GRID_BITS] = {}, *cells = g_new0(uint32_t, primitive->vertex_count + 1);
    for (uint32_t i = 1; i < G_N_ELEMENTS(spread); i++)
        spread[i] = spread[i >> 1] << 3 | (i & 1);
    double scale = ((1 << GRID_BITS) - 0.5) / width;
    for (size_t i = 0; i < 3 * primitive->vertex_count; i++)
        cells[i / 3] |= spread[(int)(((double)positions[i] - low[i % 3]) * scale)] << i % 3;
    return cells;
}

static void sort_elements(Primitive *primitive)
{
    g_autofree uint32_t *cells = find_cells(primitive), *starts = g_new0(uint32_t, CELLS + 1);
    g_autofree uint32_t *indices =
        g_memdup2(primitive->indices.items, array_bytes(&primitive->indices));
    size_t corners = primitive->topology;
    for (size_t i = 0; i < primitive->indices.count; i += corners)
        starts[cells[indices[i]] + 1] += corners;
    for (size_t cell = 0; cell < CELLS; cell++)
        starts[cell + 1] += starts[cell];
    for (size_t i = 0; i < primitive->indices.count; i += corners) {
        for (size_t k = 0; k < corners; k++)
            primitive->indices.items[starts[cells[indices[i]]]++] = indices[i + k];
    }
}

// The pieces go to the end of the model's primitives, and the whole is left empty.
static void split(Model *model, size_t index)
{
    Primitive whole = model->primitives.items[index];
    model->primitives.items[index] = (Primitive){ .topology = whole.topology };
    sort_elements(&whole);
    g_autofree uint32_t *scratch = g_new0(uint32_t, whole.vertex_count + 1);
    size_t step = PIECE * (size_t)whole.topology;
    for (size_t first = 0; first < whole.indices.count; first += step)
        array_push(
            &model->primitives,
            primitive_extract(&whole, first, MIN(step, whole.indices.count - first), scratch));
    primitive_free(&whole);
}

void model_split_primitives(Model *model)
{
    size_t count = model->primitives.count;
    g_autofree size_t *ends = g_new(size_t, count + 1); // of the pieces of the one before
    ends[0] = count;
    for (size_t i = 0; i < count; i++) {
        if (primitive_element_count(&model->primitives.items[i]) >= LEAST_TO_SPLIT)
            split(model, i);
        ends[i + 1] = model->primitives.count;
    }
    typeof(model->parts) parts = {};
    array_each (part, &model->parts) {
        if (ends[part->primitive] == ends[part->primitive + 1])
            array_push(&parts, *part);
        for (size_t i = ends[part->primitive]; i < ends[part->primitive + 1]; i++)
            array_push(&parts, (ModelPart){ part->node, (uint32_t)i, part->skin });
    }
    array_free(&model->parts);
    model->parts = parts;
}

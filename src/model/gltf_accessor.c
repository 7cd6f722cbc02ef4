#include "model/gltf_accessor.h"

static size_t component_size(int type)
{
    static const size_t SIZES[] = { 1, 1, 2, 2, 0, 4, 4 };
    return type >= GLTF_BYTE && type <= GLTF_FLOAT ? SIZES[type - GLTF_BYTE] : 0;
}

float gltf_full_scale(int component_type)
{
    static const float SCALES[] = { 127, 255, 32767, 65535, 1, 1, 1 };
    g_assert(component_type >= GLTF_BYTE && component_type <= GLTF_FLOAT);
    return SCALES[component_type - GLTF_BYTE];
}

static int read_component_type(Gltf *gltf, const json_t *object)
{
    int type = (int)gltf_size(gltf, object, "componentType");
    if (component_size(type))
        return type;
    gltf_fail(gltf, "an accessor is missing, or has no component type that glTF knows");
    return GLTF_FLOAT;
}

AccessorLayout gltf_accessor_layout(Gltf *gltf, const json_t *accessor)
{
    static const char *const TYPES[] = { "SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", nullptr };
    static const size_t WIDTHS[] = { 1, 2, 3, 4, 16 };
    AccessorLayout layout = { gltf_size(gltf, accessor, "count"),
                              WIDTHS[gltf_choice(gltf, accessor, "type", TYPES)],
                              read_component_type(gltf, accessor),
                              json_is_true(json_object_get(accessor, "normalized")) };
    if (layout.count * layout.width > 4 * (size_t)PRIMITIVE_MAX_VERTICES)
        gltf_fail(gltf, "an accessor has %zu elements; the limit for a mesh is %d vertices",
                  layout.count, PRIMITIVE_MAX_VERTICES);
    return layout;
}

static double component_at(const unsigned char *bytes, int type)
{
    union {
        int16_t signed_short;
        uint16_t unsigned_short;
        uint32_t whole;
        float real;
    } value;
    if (type <= GLTF_UNSIGNED_BYTE)
        return type == GLTF_BYTE ? (int8_t)*bytes : *bytes;
    if (type <= GLTF_UNSIGNED_SHORT) {
        memcpy(&value, bytes, 2);
        return type == GLTF_SHORT ? value.signed_short : value.unsigned_short;
    }
    memcpy(&value, bytes, 4);
    return type == GLTF_FLOAT ? (double)value.real : value.whole;
}

// Where `source` says that elements lie in a buffer view.
typedef struct {
    const unsigned char *first; // the document keeps the buffer
    size_t stride;
    AccessorLayout layout;
} Elements;

static Elements find_elements(Gltf *gltf, const json_t *source, AccessorLayout layout)
{
    const json_t *view = gltf_follow(gltf, source, "bufferView", "bufferViews");
    size_t offset = gltf_size(gltf, source, "byteOffset");
    size_t element_size = layout.width * component_size(layout.component_type);
    size_t stride = gltf_size(gltf, view, "byteStride");
    stride = stride ? stride : element_size;
    g_autoptr(GBytes) bytes = gltf_view_bytes(gltf, view);
    if (!bytes || layout.count == 0)
        return (Elements){};
    if (offset + (layout.count - 1) * stride + element_size > g_bytes_get_size(bytes)) {
        gltf_fail(gltf, "an accessor of %zu elements runs past the end of its buffer view",
                  layout.count);
        return (Elements){};
    }
    return (Elements){ (const unsigned char *)g_bytes_get_data(bytes, nullptr) + offset, stride,
                       layout };
}

// One of the two arrays is nullptr.
typedef struct {
    float *floats;
    uint32_t *indices;
    size_t width;
} Destination;

static void copy_element(const Elements *elements, size_t from, Destination out, size_t to)
{
    int type = elements->layout.component_type;
    const unsigned char *bytes = elements->first + from * elements->stride;
    for (size_t k = 0; k < MIN(out.width, elements->layout.width); k++) {
        double value = component_at(bytes + k * component_size(type), type);
        if (!out.floats)
            out.indices[to] = (uint32_t)value;
        else if (elements->layout.normalized && type != GLTF_FLOAT)
            out.floats[to * out.width + k] = MAX((float)value / gltf_full_scale(type), -1);
        else
            out.floats[to * out.width + k] = (float)value;
    }
}

static void apply_sparse(Gltf *gltf, const json_t *sparse, AccessorLayout layout, Destination out)
{
    const json_t *where = gltf_get(gltf, sparse, "indices", JSON_OBJECT);
    size_t total = layout.count;
    layout.count = gltf_size(gltf, sparse, "count");
    int index_type = read_component_type(gltf, where);
    Elements indices =
        find_elements(gltf, where, (AccessorLayout){ layout.count, 1, index_type, 0 });
    Elements values = find_elements(gltf, gltf_get(gltf, sparse, "values", JSON_OBJECT), layout);
    for (size_t i = 0; indices.first && values.first && i < layout.count; i++) {
        double index = component_at(indices.first + i * indices.stride, index_type);
        if (index >= 0 && index < (double)total)
            copy_element(&values, i, out, (size_t)index);
        else
            gltf_fail(gltf, "a sparse accessor sets element %g of %zu", index, total);
    }
}

// Without a buffer view, the elements are zeros.
static bool read_accessor(Gltf *gltf, const json_t *accessor, AccessorLayout layout,
                          Destination out)
{
    if (json_object_get(accessor, "bufferView")) {
        Elements elements = find_elements(gltf, accessor, layout);
        for (size_t i = 0; elements.first && i < layout.count; i++)
            copy_element(&elements, i, out, i);
    }
    const json_t *sparse = gltf_get(gltf, accessor, "sparse", JSON_OBJECT);
    if (sparse)
        apply_sparse(gltf, sparse, layout, out);
    return !gltf->failed;
}

float *gltf_read_floats(Gltf *gltf, const json_t *accessor, size_t width, size_t *count)
{
    AccessorLayout layout = gltf_accessor_layout(gltf, accessor);
    if (layout.width != width && !(layout.width == 3 && width == 4))
        gltf_fail(gltf, "an accessor has %zu numbers to an element where %zu are needed",
                  layout.width, width);
    if (gltf->failed)
        return nullptr;
    g_autofree float *floats = g_new0(float, layout.count *width + 1);
    if (!read_accessor(gltf, accessor, layout, (Destination){ .floats = floats, .width = width }))
        return nullptr;
    for (size_t i = 0; layout.width < width && i < layout.count; i++)
        floats[i * width + layout.width] = 1;
    *count = layout.count;
    return g_steal_pointer(&floats);
}

uint32_t *gltf_read_indices(Gltf *gltf, const json_t *accessor, size_t *count)
{
    AccessorLayout layout = gltf_accessor_layout(gltf, accessor);
    int type = layout.component_type;
    if (type == GLTF_FLOAT || type == GLTF_BYTE || type == GLTF_SHORT || layout.width != 1)
        gltf_fail(gltf, "a mesh's indices are not unsigned whole numbers");
    if (gltf->failed)
        return nullptr;
    g_autofree uint32_t *indices = g_new0(uint32_t, layout.count + 1);
    if (!read_accessor(gltf, accessor, layout, (Destination){ .indices = indices, .width = 1 }))
        return nullptr;
    *count = layout.count;
    return g_steal_pointer(&indices);
}

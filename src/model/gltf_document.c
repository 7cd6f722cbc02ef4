#include "model/gltf_document.h"

#include "base/error.h"
#include "model/references.h"

bool gltf_fail(Gltf *gltf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!gltf->failed)
        fail("%s", message);
    gltf->failed = true;
    return false;
}

static bool parse_json(Gltf *gltf, const char *text, size_t size)
{
    if (size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3, size -= 3;
    while (size > 0 && text[size - 1] == '\0') // some exporters pad with these
        size--;
    json_error_t error;
    gltf->root = json_loadb(text, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    if (gltf->root)
        return true;
    if (json_error_code(&error) == json_error_premature_end_of_input)
        return fail("it is cut short: its JSON stops at line %d", error.line);
    return fail("it is not glTF: %s at line %d", error.text, error.line);
}

static bool open_glb(Gltf *gltf, GBytes *file)
{
    enum { HEADER = 12, JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942 };
    size_t size;
    const char *bytes = g_bytes_get_data(file, &size);
    uint32_t header[3], chunk[2];
    if (size < HEADER)
        return fail("it is cut short within its header");
    memcpy(header, bytes, sizeof header);
    if (header[1] != 2)
        return fail("it is glTF %u, and only glTF 2 can be read", header[1]);
    if (header[2] > size)
        return fail("it is cut short: it has %zu of its %u bytes", size, header[2]);
    for (size_t at = HEADER; at + sizeof chunk <= header[2]; at += chunk[0]) {
        memcpy(chunk, bytes + at, sizeof chunk);
        at += sizeof chunk;
        if (chunk[0] > size - at)
            return fail("it is cut short: a chunk has %zu of its %u bytes", size - at, chunk[0]);
        if (chunk[1] == JSON_CHUNK && !gltf->root && !parse_json(gltf, bytes + at, chunk[0]))
            return false;
        if (chunk[1] == BINARY_CHUNK && !gltf->binary_chunk)
            gltf->binary_chunk = g_bytes_new_from_bytes(file, at, chunk[0]);
    }
    return gltf->root || fail("it has no JSON chunk");
}

bool gltf_open(Gltf *gltf, GBytes *file)
{
    size_t size;
    const char *bytes = g_bytes_get_data(file, &size);
    bool is_glb = size >= 4 && memcmp(bytes, "glTF", 4) == 0;
    if (!(is_glb ? open_glb(gltf, file) : parse_json(gltf, bytes, size)))
        return false;
    const char *version =
        json_string_value(json_object_get(json_object_get(gltf->root, "asset"), "version"));
    if (!version)
        return fail("it is not glTF: it has no asset version");
    if (version[0] != '2')
        return fail("it is glTF %s, and only glTF 2 can be read", version);
    for (size_t i = 0; i < json_array_size(gltf_list(gltf, "buffers")); i++)
        array_push(&gltf->buffers, nullptr);
    return !gltf->failed;
}

void gltf_close(Gltf *gltf)
{
    array_each (buffer, &gltf->buffers)
        g_clear_pointer(buffer, g_bytes_unref);
    array_free(&gltf->buffers);
    g_clear_pointer(&gltf->binary_chunk, g_bytes_unref);
    json_decref(gltf->root);
}

json_t *gltf_get(Gltf *gltf, const json_t *object, const char *key, json_type type)
{
    static const char *const NAMES[] = { [JSON_OBJECT] = "an object",
                                         [JSON_ARRAY] = "a list",
                                         [JSON_STRING] = "text",
                                         [JSON_REAL] = "a number" };
    json_t *value = json_object_get(object, key);
    if (value && json_typeof(value) == type)
        return value;
    if (value && !json_is_null(value))
        gltf_fail(gltf, "\"%s\" is not %s", key, NAMES[type]);
    return nullptr;
}

static double checked_number(Gltf *gltf, const json_t *value, const char *key)
{
    if (json_is_real(value) && fabs(json_real_value(value)) <= FLT_MAX)
        return json_real_value(value);
    gltf_fail(gltf, "\"%s\" holds something that is not a usable number", key);
    return 0;
}

double gltf_number(Gltf *gltf, const json_t *object, const char *key, double otherwise)
{
    const json_t *value = gltf_get(gltf, object, key, JSON_REAL);
    return value ? checked_number(gltf, value, key) : otherwise;
}

size_t gltf_size(Gltf *gltf, const json_t *object, const char *key)
{
    double value = gltf_number(gltf, object, key, 0);
    if (value >= 0 && value <= INT32_MAX && value == floor(value))
        return (size_t)value;
    gltf_fail(gltf, "\"%s\" is %g, which is not a whole number in 0..%d", key, value, INT32_MAX);
    return 0;
}

const char *gltf_text(Gltf *gltf, const json_t *object, const char *key, const char *otherwise)
{
    const json_t *value = gltf_get(gltf, object, key, JSON_STRING);
    return value ? json_string_value(value) : otherwise;
}

bool gltf_numbers(Gltf *gltf, const json_t *object, const char *key, size_t count, double *numbers)
{
    const json_t *list = gltf_get(gltf, object, key, JSON_ARRAY);
    if (!list)
        return false;
    if (json_array_size(list) != count)
        return gltf_fail(gltf, "\"%s\" needs %zu numbers", key, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = checked_number(gltf, json_array_get(list, i), key);
    return true;
}

int gltf_choice(Gltf *gltf, const json_t *object, const char *key, const char *const *choices)
{
    const char *text = gltf_text(gltf, object, key, choices[0]);
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(text, choices[i]) == 0)
            return i;
    }
    gltf_fail(gltf, "glTF has no \"%s\" called %s", key, text);
    return 0;
}

json_t *gltf_extension(Gltf *gltf, const json_t *object, const char *name)
{
    return gltf_get(gltf, gltf_get(gltf, object, "extensions", JSON_OBJECT), name, JSON_OBJECT);
}

json_t *gltf_list(Gltf *gltf, const char *list)
{
    return gltf_get(gltf, gltf->root, list, JSON_ARRAY);
}

int gltf_index(Gltf *gltf, const json_t *index, const char *list)
{
    if (!index || json_is_null(index))
        return NO_INDEX;
    double value = json_is_real(index) ? json_real_value(index) : -1;
    size_t count = json_array_size(gltf_list(gltf, list));
    if (value >= 0 && value < (double)count && value == floor(value))
        return (int)value;
    gltf_fail(gltf, "it refers to number %g of its \"%s\", but has %zu", value, list, count);
    return NO_INDEX;
}

json_t *gltf_follow(Gltf *gltf, const json_t *object, const char *key, const char *list)
{
    int index = gltf_index(gltf, json_object_get(object, key), list);
    return index == NO_INDEX ? nullptr : json_array_get(gltf_list(gltf, list), index);
}

GBytes *gltf_data_uri(const char *uri)
{
    static const char MARK[] = ";base64,";
    const char *mark = g_str_has_prefix(uri, "data:") ? strstr(uri, MARK) : nullptr;
    if (!mark)
        return nullptr;
    gsize size;
    guchar *bytes = g_base64_decode(mark + strlen(MARK), &size);
    return g_bytes_new_take(bytes, size);
}

static GBytes *read_buffer(Gltf *gltf, const char *uri)
{
    if (!uri) {
        if (!gltf->binary_chunk)
            fail("its buffer is missing: it names no file, and has no binary chunk");
        return gltf->binary_chunk ? g_bytes_ref(gltf->binary_chunk) : nullptr;
    }
    GBytes *embedded = gltf_data_uri(uri);
    if (embedded)
        return embedded;
    g_autofree char *path = reference_find(gltf->model->path, uri, "buffer");
    Bytes bytes = {};
    if (path && input_read(gltf->files, path, MODEL_MAX_FILE_SIZE, &bytes))
        return g_bytes_new_take(bytes.items, bytes.count);
    bytes_free(&bytes);
    return nullptr;
}

GBytes *gltf_view_bytes(Gltf *gltf, const json_t *view)
{
    int index = gltf_index(gltf, json_object_get(view, "buffer"), "buffers");
    const json_t *buffer = gltf_follow(gltf, view, "buffer", "buffers");
    size_t offset = gltf_size(gltf, view, "byteOffset"), size = gltf_size(gltf, view, "byteLength");
    const char *uri = gltf_text(gltf, buffer, "uri", nullptr);
    if (index == NO_INDEX)
        gltf_fail(gltf, "a buffer view, or its buffer, is not named");
    if (index == NO_INDEX || gltf->failed)
        return nullptr;
    GBytes **bytes = &gltf->buffers.items[index];
    *bytes = *bytes ?: read_buffer(gltf, uri);
    if (!*bytes) {
        gltf->failed = true;
        return nullptr;
    }
    if (offset + size <= g_bytes_get_size(*bytes))
        return g_bytes_new_from_bytes(*bytes, offset, size);
    gltf_fail(gltf, "its buffer %s is cut short: it has %zu bytes, and %zu are needed",
              uri && !g_str_has_prefix(uri, "data:") ? uri : "within it", g_bytes_get_size(*bytes),
              offset + size);
    return nullptr;
}

#include "model/tidy.h"

#include "base/error.h"
#include "model/stl.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

// Beyond this, floats are coarser than a thousandth.
constexpr double FAR = 8192;

bool tidy_text(Bytes *file, double[3])
{
    const char *text = (const char *)file->items;
    if (g_str_has_prefix(text, "\xef\xbb\xbf")) {
        file->count -= 3;
        memmove(file->items, file->items + 3, file->count + 1);
    } else if (g_str_has_prefix(text, "\xff\xfe") || g_str_has_prefix(text, "\xfe\xff")) {
        gsize size = 0;
        char *converted =
            g_convert(text, (gssize)file->count, "UTF-8", "UTF-16", nullptr, &size, nullptr);
        if (!converted)
            return fail("it starts as UTF-16 text, but is cut short or damaged");
        bytes_free(file);
        *file = (Bytes){ (unsigned char *)converted, size, size + 1 };
    }
    return true;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return line + strspn(line, "\r\n \t");
}

static bool starts_with_word(const char *line, const char *word)
{
    size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && (length == 0 || g_ascii_isspace(line[length]));
}

// Gives the end of the three numbers, or nullptr.
static const char *parse_position(const char *text, double position[3])
{
    for (int axis = 0; axis < 3; axis++) {
        char *end;
        position[axis] = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(position[axis]))
            return nullptr;
        text = end;
    }
    return text;
}

static bool choose_origin(const double first[3], double origin[3])
{
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = fabs(first[axis]) > FAR && isfinite(first[axis]) ? round(first[axis]) : 0;
    return origin[0] != 0 || origin[1] != 0 || origin[2] != 0;
}

// Rewrites the first `count` positions after `start`, each on a line that begins with `keyword`.
static void shift_text(Bytes *file, size_t start, const char *keyword, size_t count,
                       double origin[3])
{
    const char *text = (const char *)file->items, *copied = text;
    Bytes shifted = {};
    for (const char *line = text + start; *line && count > 0; line = next_line(line)) {
        double at[3];
        const char *numbers = line + strlen(keyword);
        const char *end = starts_with_word(line, keyword) ? parse_position(numbers, at) : nullptr;
        if (!end)
            continue;
        if (copied == text && !choose_origin(at, origin))
            return;
        char written[80];
        size_t length = g_snprintf(written, sizeof written, &" %.9g %.9g %.9g"[!*keyword],
                                   at[0] - origin[0], at[1] - origin[1], at[2] - origin[2]);
        array_append(&shifted, copied, (size_t)(numbers - copied));
        array_append(&shifted, written, length);
        copied = end;
        count--;
    }
    array_append(&shifted, copied, file->count - (size_t)(copied - text) + 1);
    shifted.count--;
    bytes_free(file);
    *file = shifted;
}

// Nothing in the format marks its end, but a cut seldom falls between two statements.
static bool obj_ends_well(const Bytes *file)
{
    const char *text = (const char *)file->items, *line = text + file->count;
    while (line > text && line[-1] != '\n' && line[-1] != '\r')
        line--;
    size_t words = 0;
    for (const char *at = line; *at; at++)
        words += !g_ascii_isspace(*at) && (at == line || g_ascii_isspace(at[-1]));
    bool needs_three = strchr("vf", line[0]) && (!line[0] || !line[1] || strchr(" n", line[1]));
    return words == 0 || !needs_three || words >= 4;
}

// assimp takes bare vertices for a point cloud only if they are in no object or group.
static void ungroup_point_cloud(Bytes *file)
{
    char *text = (char *)file->items;
    for (const char *line = text; *line; line = next_line(line)) {
        if (strchr("flp", *line) && g_ascii_isspace(line[1]))
            return;
    }
    for (const char *line = text; *line; line = next_line(line)) {
        if (*line != 'v')
            text[line - text] = '#';
    }
}

bool tidy_obj(Bytes *file, double origin[3])
{
    if (!tidy_text(file, origin))
        return false;
    if (!obj_ends_well(file))
        return fail("it is cut short within its last line");
    ungroup_point_cloud(file);
    shift_text(file, 0, "v", SIZE_MAX, origin);
    return true;
}

bool tidy_stl(Bytes *file, double origin[3])
{
    enum { TAIL = 4096 };
    uint32_t facets = 0;
    if (file->count >= STL_HEADER)
        memcpy(&facets, file->items + STL_HEADER - sizeof facets, sizeof facets);
    size_t size = STL_HEADER + STL_FACET * (size_t)facets;
    // The header of a binary file may start with "solid" too.
    if (size == file->count || memchr(file->items, 0, MIN(file->count, STL_HEADER + STL_FACET))) {
        if (file->count < size)
            return fail("it is cut short: it has %zu of its %zu bytes", file->count, size);
        file->count = size;
        return true;
    }
    if (!tidy_text(file, origin))
        return false;
    array_each (byte, file)
        *byte = *byte >= 'A' && *byte <= 'Z' ? *byte - 'A' + 'a' : *byte;
    char *text = g_strchug((char *)file->items);
    file->count = strlen(text);
    if (!g_str_has_prefix(text, "solid"))
        return fail("it is cut short, or is not STL");
    if (!strstr(text + file->count - MIN(file->count, TAIL), "endsolid"))
        return fail("it is cut short: it has no \"endsolid\"");
    shift_text(file, 0, "vertex", SIZE_MAX, origin);
    return true;
}

typedef struct {
    size_t size, length_size; // the second is 0 unless it is a list
    int axis;                 // of a vertex's position, or -1
} PlyProperty;

typedef struct {
    size_t count, first_property, property_count;
} PlyElement;

typedef struct {
    bool is_text, is_big_endian;
    ARRAY(PlyElement) elements;
    ARRAY(PlyProperty) properties;
    size_t size;
} PlyHeader;

static void ply_header_free(PlyHeader *header)
{
    array_free(&header->elements);
    array_free(&header->properties);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyHeader, ply_header_free)

static size_t ply_type_size(const char *type)
{
    if (strstr(type, "char") || strchr(type, '8'))
        return 1;
    if (strstr(type, "short") || strstr(type, "16"))
        return 2;
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

static void read_ply_line(PlyHeader *header, const char *line)
{
    char first[32], second[32];
    PlyProperty property = { .axis = -1 };
    if (sscanf(line, "format %31s", first) == 1) {
        header->is_text = g_str_equal(first, "ascii");
        header->is_big_endian = g_str_equal(first, "binary_big_endian");
    } else if (sscanf(line, "element %*s %31s", first) == 1) {
        array_push(&header->elements, (PlyElement){ g_ascii_strtoull(first, nullptr, 10),
                                                    header->properties.count, 0 });
    } else if (sscanf(line, "property list %31s %31s", first, second) == 2) {
        property = (PlyProperty){ ply_type_size(second), ply_type_size(first), -1 };
    } else if (sscanf(line, "property %31s %31s", first, second) == 2) {
        property.size = ply_type_size(first);
        if (second[0] >= 'x' && second[0] <= 'z' && !second[1])
            property.axis = second[0] - 'x';
    }
    if (property.size && header->elements.count > 0) {
        array_push(&header->properties, property);
        array_last(&header->elements)->property_count++;
    }
}

static bool read_ply_header(PlyHeader *header, const char *text)
{
    if (g_ascii_strncasecmp(text, "ply", strlen("ply")) != 0)
        return fail("it is not PLY: it does not start with \"ply\"");
    for (const char *line = text; *line; line = next_line(line)) {
        g_autofree char *copy = g_strndup(line, strcspn(line, "\r\n"));
        if (starts_with_word(line, "end_header") && strchr(line, '\n')) {
            header->size = (size_t)(strchr(line, '\n') + 1 - text);
            return true;
        }
        read_ply_line(header, copy);
    }
    return fail("it is cut short within its header");
}

// True if the line has a word for each property, and for each item of a list.
static bool is_whole_line(const char *line, const PlyProperty *properties, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t words = properties[i].length_size ? 1 + strtoul(line, nullptr, 10) : 1;
        for (; words > 0; words--) {
            line += strspn(line, " \t");
            if (!*line)
                return false;
            line += strcspn(line, " \t");
        }
    }
    return true;
}

static bool tidy_ply_text(Bytes *file, const PlyHeader *header, double origin[3])
{
    const char *line = (const char *)file->items + header->size;
    array_each (element, &header->elements) {
        const PlyProperty *properties = header->properties.items + element->first_property;
        for (size_t i = 0; i < element->count && element->property_count > 0; i++) {
            if (!line[strcspn(line, "\r\n")] &&
                !is_whole_line(line, properties, element->property_count))
                return fail("it is cut short, after %zu of %zu elements", i, element->count);
            line = next_line(line);
        }
    }
    const PlyProperty *first = header->properties.items;
    if (header->properties.count >= 3 && first[0].axis == 0 && first[1].axis == 1 &&
        first[2].axis == 2)
        shift_text(file, header->size, "", header->elements.items[0].count, origin);
    return true;
}

static void shift_double(unsigned char *bytes, bool is_first, double *origin)
{
    double value, chosen[3];
    memcpy(&value, bytes, sizeof value);
    if (is_first && choose_origin((double[3]){ value }, chosen))
        *origin = chosen[0];
    value -= *origin;
    memcpy(bytes, &value, sizeof value);
}

static bool tidy_ply_binary(Bytes *file, const PlyHeader *header, double origin[3])
{
    size_t at = header->size;
    array_each (element, &header->elements) {
        const PlyProperty *first = header->properties.items + element->first_property;
        for (size_t i = 0; i < element->count && element->property_count > 0; i++) {
            for (const PlyProperty *p = first; p < first + element->property_count; p++) {
                size_t length = !p->length_size;
                for (size_t k = 0; k < MIN(p->length_size, 4) && at + k < file->count; k++)
                    length = header->is_big_endian ? length << 8 | file->items[at + k]
                                                   : length | (size_t)file->items[at + k] << 8 * k;
                at += p->length_size + length * p->size;
                if (at > file->count)
                    return fail("it is cut short, after %zu of %zu elements", i, element->count);
                if (p->axis >= 0 && p->size == sizeof(double) && !header->is_big_endian &&
                    element == header->elements.items)
                    shift_double(file->items + at - p->size, i == 0, &origin[p->axis]);
            }
        }
    }
    // assimp would take a line feed for part of the header. It is a float's last bit that changes.
    if (file->items[header->size] == '\n' && header->properties.count > 0 &&
        header->properties.items[0].axis >= 0)
        file->items[header->size]++;
    return true;
}

bool tidy_ply(Bytes *file, double origin[3])
{
    g_auto(PlyHeader) header = {};
    return tidy_text(file, origin) && read_ply_header(&header, (const char *)file->items) &&
           (header.is_text ? tidy_ply_text : tidy_ply_binary)(file, &header, origin);
}

#include "model/threemf_part.h"

#include "base/error.h"
#include "image/linear.h"
#include "model/tidy.h"
#include "model/zip.h"

// A list of colours, or of places on one texture.
typedef struct {
    ARRAY(Light) values;
    int material; // NO_INDEX for colours
} PropertyGroup;

typedef struct {
    uint32_t vertices[3];
    uint32_t properties[3];
    const PropertyGroup *group; // or nullptr
} Facet;

typedef struct {
    Package *package;
    const char *name;
    const char *main_part; // as the relationships name it
    bool failed;
    GHashTable *groups, *images; // by id
    PropertyGroup *group;        // these are the elements that are open
    PackageObject *object;
    Facet defaults;
    ARRAY(float) positions;
    ARRAY(Facet) facets;
    const char **keys, **values;
} Parser;

static const char *without_prefix(const char *name)
{
    return strchr(name, ':') ? strchr(name, ':') + 1 : name;
}

static const char *attribute(const Parser *parser, const char *key, const char *otherwise)
{
    for (size_t i = 0; parser->keys[i]; i++) {
        if (g_str_equal(without_prefix(parser->keys[i]), key))
            return parser->values[i];
    }
    return otherwise;
}

static float number(const Parser *parser, const char *key)
{
    double value = g_ascii_strtod(attribute(parser, key, "0"), nullptr);
    return (float)CLAMP(value, -FLT_MAX, FLT_MAX);
}

static uint32_t index_of(const Parser *parser, const char *key, uint32_t otherwise)
{
    const char *text = attribute(parser, key, nullptr);
    return text ? (uint32_t)MIN(strtoul(text, nullptr, 10), UINT32_MAX) : otherwise;
}

static Component read_component(const Parser *parser)
{
    Component component = { g_intern_string(attribute(parser, "path", parser->name)),
                            g_intern_string(attribute(parser, "objectid", "")),
                            TRANSFORM_IDENTITY };
    char *text = (char *)attribute(parser, "transform", nullptr);
    for (int i = 0; text && i < 12; i++)
        component.transform.rows[i % 3][i / 3] = g_ascii_strtod(text, &text);
    return component;
}

static Light read_color(const char *text)
{
    Light color = { 1, 1, 1, 1 };
    for (size_t i = 0; i < 3 && strlen(text) >= strlen("#rrggbb"); i++)
        color[i] = linear_tables()->light[(g_ascii_xdigit_value(text[2 * i + 1]) * 16 +
                                           g_ascii_xdigit_value(text[2 * i + 2])) &
                                          255];
    return color;
}

static void read_texture(Parser *parser)
{
    Model *model = parser->package->model;
    ModelImage image = { .name = g_intern_string(attribute(parser, "path", "")) };
    g_auto(Bytes) bytes = {};
    parser->failed = !zip_read(parser->package->zip, image.name, MODEL_MAX_FILE_SIZE, &bytes);
    image.bytes = g_bytes_new(bytes.items, bytes.count);
    ModelMaterial material = model_bare_material(true);
    material.name = image.name;
    material.maps[MAP_COLOR].image = (int)model->images.count;
    array_push(&model->images, image);
    array_push(&model->materials, material);
    g_hash_table_insert(parser->images, g_strdup(attribute(parser, "id", "")),
                        g_memdup2(&(int){ (int)model->materials.count - 1 }, sizeof(int)));
}

static void start_group(Parser *parser)
{
    const int *material = g_hash_table_lookup(parser->images, attribute(parser, "texid", ""));
    const char *id = attribute(parser, "id", "");
    parser->group = g_hash_table_lookup(parser->groups, id);
    if (parser->group)
        return;
    parser->group = g_new0(PropertyGroup, 1);
    parser->group->material = material ? *material : NO_INDEX;
    g_hash_table_insert(parser->groups, g_strdup(id), parser->group);
}

static void start_object(Parser *parser)
{
    parser->object = g_new0(PackageObject, 1);
    parser->object->name = g_intern_string(attribute(parser, "name", ""));
    g_hash_table_insert(parser->package->objects,
                        g_strconcat(parser->name, "#", attribute(parser, "id", ""), nullptr),
                        parser->object);
    parser->defaults.group = g_hash_table_lookup(parser->groups, attribute(parser, "pid", ""));
    parser->defaults.properties[0] = index_of(parser, "pindex", 0);
    parser->positions.count = parser->facets.count = 0;
}

static void read_facet(Parser *parser)
{
    const char *group = attribute(parser, "pid", nullptr);
    uint32_t first = index_of(parser, "p1", parser->defaults.properties[0]);
    Facet facet = { { index_of(parser, "v1", 0), index_of(parser, "v2", 0),
                      index_of(parser, "v3", 0) },
                    { first, index_of(parser, "p2", first), index_of(parser, "p3", first) },
                    group ? g_hash_table_lookup(parser->groups, group) : parser->defaults.group };
    for (int i = 0; i < 3; i++) {
        if (facet.vertices[i] >= parser->positions.count / 3 ||
            (facet.group && facet.properties[i] >= facet.group->values.count))
            parser->failed = !fail("a triangle uses a vertex or a colour that is not there");
    }
    array_push(&parser->facets, facet);
}

static void on_start(GMarkupParseContext *, const char *element, const char **keys,
                     const char **values, void *data, GError **)
{
    static const char *const GROUPS[] = { "basematerials", "colorgroup", "texture2dgroup",
                                          nullptr };
    Parser *parser = data;
    parser->keys = keys, parser->values = values;
    element = without_prefix(element);
    if (parser->failed)
        return;
    if (g_str_equal(element, "vertex")) {
        const float position[] = { number(parser, "x"), number(parser, "y"), number(parser, "z") };
        array_append(&parser->positions, position, G_N_ELEMENTS(position));
    } else if (g_str_equal(element, "triangle")) {
        read_facet(parser);
    } else if (g_str_equal(element, "object")) {
        start_object(parser);
    } else if (g_str_equal(element, "component") && parser->object) {
        array_push(&parser->object->components, read_component(parser));
    } else if (g_str_equal(element, "item") && g_hash_table_size(parser->package->parts) == 1) {
        array_push(&parser->package->build, read_component(parser));
    } else if (g_strv_contains(GROUPS, element)) {
        start_group(parser);
    } else if ((g_str_equal(element, "base") || g_str_equal(element, "color")) && parser->group) {
        array_push(&parser->group->values,
                   read_color(attribute(parser, "displaycolor", attribute(parser, "color", ""))));
    } else if (g_str_equal(element, "tex2coord") && parser->group) {
        array_push(&parser->group->values, (Light){ number(parser, "u"), 1 - number(parser, "v") });
    } else if (g_str_equal(element, "texture2d")) {
        read_texture(parser);
    } else if (g_str_equal(element, "multiproperties") || g_str_equal(element, "beamlattice")) {
        model_note(parser->package->model, "3MF's %s elements are not drawn", element);
    } else if (g_str_equal(element, "Relationship") &&
               g_str_has_suffix(attribute(parser, "Type", ""), "/3dmodel")) {
        parser->main_part = g_intern_string(attribute(parser, "Target", nullptr));
    }
}

enum { BARE_MATERIAL, WHITE_MATERIAL };

static uint32_t material_of(const Facet *facet)
{
    if (!facet->group)
        return BARE_MATERIAL;
    return facet->group->material == NO_INDEX ? WHITE_MATERIAL : facet->group->material;
}

// Of the facets that have this material.
static Primitive gather_facets(const Parser *parser, uint32_t material)
{
    Primitive primitive = { .topology = TOPOLOGY_TRIANGLES, .material = material };
    Attribute kind = material == WHITE_MATERIAL ? ATTRIBUTE_COLOR : ATTRIBUTE_UV;
    ARRAY(float) positions = {}, properties = {};
    array_each (facet, &parser->facets) {
        for (int i = 0; i < 3 && material_of(facet) == material; i++) {
            array_append(&positions, parser->positions.items + 3 * (size_t)facet->vertices[i], 3);
            if (facet->group)
                array_append(&properties, &facet->group->values.items[facet->properties[i]],
                             (size_t)ATTRIBUTE_WIDTHS[kind]);
            array_push(&primitive.indices, (uint32_t)primitive.vertex_count++);
        }
    }
    primitive.attributes.of[ATTRIBUTE_POSITION] = positions.items;
    primitive.attributes.of[kind] = properties.items;
    primitive_weld(&primitive);
    return primitive;
}

static void on_end(GMarkupParseContext *, const char *element, void *data, GError **)
{
    Parser *parser = data;
    if (parser->failed || !parser->object || !g_str_equal(without_prefix(element), "object"))
        return;
    Model *model = parser->package->model;
    g_autofree bool *is_done = g_new0(bool, model->materials.count);
    parser->object->first_primitive = model->primitives.count;
    array_each (facet, &parser->facets) {
        if (!is_done[material_of(facet)])
            array_push(&model->primitives, gather_facets(parser, material_of(facet)));
        is_done[material_of(facet)] = true;
    }
    parser->object->primitive_count = model->primitives.count - parser->object->first_primitive;
    parser->object = nullptr;
}

static void free_group(void *group)
{
    array_free(&((PropertyGroup *)group)->values);
    g_free(group);
}

// `main_part` is set if this part names that one.
static bool read_part(Package *package, const char *name, const char **main_part)
{
    static const GMarkupParser HANDLERS = { .start_element = on_start, .end_element = on_end };
    g_auto(Bytes) text = {};
    if (!zip_read(package->zip, name, MODEL_MAX_FILE_SIZE, &text) || !tidy_text(&text, nullptr))
        return false;
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_group);
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Parser parser = { .package = package, .name = name, .groups = groups, .images = images };
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&HANDLERS, 0, &parser, nullptr);
    g_autoptr(GError) error = nullptr;
    if (g_markup_parse_context_parse(context, (char *)text.items, (gssize)text.count, &error))
        g_markup_parse_context_end_parse(context, &error);
    array_free(&parser.positions);
    array_free(&parser.facets);
    *main_part = parser.main_part;
    return error ? fail("its part %s is damaged: %s", name, error->message) : !parser.failed;
}

static bool read_model_part(Package *package, const char *name)
{
    const char *unused;
    return !g_hash_table_add(package->parts, (char *)name) || read_part(package, name, &unused);
}

static void free_object(void *object)
{
    array_free(&((PackageObject *)object)->components);
    g_free(object);
}

bool package_open(Package *package, Model *model, GBytes *zip)
{
    *package =
        (Package){ model, zip, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_object),
                   .parts = g_hash_table_new(g_str_hash, g_str_equal) };
    array_push(&model->materials, model_bare_material(false));
    array_push(&model->materials, model_bare_material(true));
    const char *main_part = nullptr;
    if (!read_part(package, "_rels/.rels", &main_part))
        return false;
    return main_part ? read_model_part(package, main_part) : fail("it names no part as its model");
}

void package_close(Package *package)
{
    g_clear_pointer(&package->objects, g_hash_table_unref);
    g_clear_pointer(&package->parts, g_hash_table_unref);
    array_free(&package->build);
}

const PackageObject *package_object(Package *package, const Component *component)
{
    if (!read_model_part(package, component->part))
        return nullptr;
    g_autofree char *key = g_strconcat(component->part, "#", component->id, nullptr);
    const PackageObject *object = g_hash_table_lookup(package->objects, key);
    if (!object)
        fail("it uses object %s, which is missing from %s", component->id, component->part);
    return object;
}

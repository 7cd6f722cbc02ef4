// libFuzzer's entry to the parsers that we wrote. $FUZZ_PARSER picks one.
#include "base/csv.h"
#include "base/file.h"
#include "base/printable.h"
#include "check/suite.h"
#include "mesh/flatten.h"
#include "mesh/path_data.h"
#include "mesh/path_measure.h"
#include "output/destination.h"
#include "render/metadata.h"
#include "render/size.h"
#include "scene/shader_files.h"
#include "scene/shadertoy.h"

// GLib's own abandons its table each time that it grows, which would be reported as a leak.
const char *g_intern_string(const char *string)
{
    static GStringChunk *strings;
    if (!strings)
        strings = g_string_chunk_new(1 << 16);
    return string ? g_string_chunk_insert_const(strings, string) : nullptr;
}

static void require(bool condition)
{
    if (!condition)
        abort();
}

// Whatever a recipe is parsed from, it must print as safe text and come back the same.
static void check_recipe(const Metadata *metadata)
{
    g_autofree char *command = recipe_command(&metadata->recipe, metadata->frame),
                    *shown = printable_text(command);
    require(g_str_equal(command, shown));
    g_autofree char *text = metadata_write(metadata);
    Metadata back = {};
    require(metadata_parse(&back, text));
    g_autofree char *again = metadata_write(&back);
    require(g_str_equal(text, again));
    recipe_free(&back.recipe);
}

static void fuzz_options(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Metadata metadata = { .recipe.scene = "scene" };
    Range range = {};
    const OptionGroup groups[] = { { "", RECIPE_OPTIONS, &metadata.recipe },
                                   { "", RANGE_OPTIONS, &range },
                                   {} };
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    if (options_parse(groups, lines, operands) && range_complete(&range, 360))
        check_recipe(&metadata);
    recipe_free(&metadata.recipe);
    Destination destination;
    if (operands->len > 0 && *(char *)operands->pdata[0] &&
        destination_parse(&destination, operands->pdata[0]) && destination.kind == TO_SEQUENCE) {
        g_autofree char *path = destination_frame_path(&destination, 7),
                        *name = g_path_get_basename(path);
        require(destination_frame_of(&destination, name) == 7);
    }
}

// Whatever is accepted must be a size that a frame can have.
static void fuzz_size(const char *text)
{
    Size size;
    Paper paper;
    if (size_parse(text, &size, &paper) && (size.width || paper_pixels(paper, 300, &size)))
        require(MIN(size.width, size.height) >= 1 &&
                MAX(size.width, size.height) <= IMAGE_MAX_SIDE);
}

static void fuzz_parameters(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    float number = 1;
    double precise = 0;
    int count = 1, choice = 0;
    bool flag = false;
    FbColor color = {};
    FbVec3 vector = {};
    const char *file = nullptr;
    const FbParam specs[] = { FB_PARAM(number, "", .min = 0.5),
                              FB_PARAM(precise, ""),
                              FB_PARAM(count, ""),
                              FB_PARAM(choice, "", .choices = fb_material_names),
                              FB_PARAM(flag, ""),
                              FB_PARAM(color, ""),
                              FB_PARAM(vector, ""),
                              FB_PARAM(file, "") };
    Params params = {};
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++)
        require(params_add(&params, specs[i]));
    for (char **line = lines; *line; line++)
        params_set(&params, *line, nullptr);
    array_each (param, &params) {
        g_autofree char *plainest = g_strdup(param->text),
                        *setting = g_strconcat(param->spec.name, "=", plainest, nullptr);
        require(!plainest ||
                (params_set(&params, setting, nullptr) && g_str_equal(param->text, plainest)));
    }
    params_free(&params);
}

static void fuzz_suite(const char *text)
{
    g_auto(Suite) suite = {};
    if (!suite_parse(&suite, "my.suite", text))
        return;
    array_each (item, &suite.cases) {
        g_autofree char *path = case_frame_path("/golden", item, 0, ""),
                        *canonical = g_canonicalize_filename(path, nullptr);
        require(g_str_equal(path, canonical));
    }
}

static void fuzz_metadata(const char *text)
{
    Metadata metadata = {};
    if (metadata_parse(&metadata, text))
        check_recipe(&metadata);
    recipe_free(&metadata.recipe);
}

// tests/fuzz/run starts us in a folder of files to include. No path may lead out of it.
static void load_shader(const char *text, bool is_json)
{
    if (strstr(text, "..") || strstr(text, "\"/") || strstr(text, "</") || strstr(text, "'/") ||
        strstr(text, ":///") || (is_json && strchr(text, '\\')))
        return;
    Resources resources = {};
    ShaderGraph toy = {}, *graph = nullptr;
    if (!is_json)
        graph = graph_load(&resources, "shader.frag", text);
    else if (shadertoy_read(&toy, &resources.files, "toy.json", text))
        graph = &toy;
    if (graph && graph_prepare(graph, &resources, ".")) {
        g_free(shader_source(graph_image(graph)));
        shader_fail_to_compile(graph_image(graph), text);
    }
    graph_free(&toy);
    resources_free(&resources);
}

static void fuzz_shader(const char *text)
{
    load_shader(text, false);
}

static void fuzz_shadertoy(const char *text)
{
    load_shader(text, true);
}

// Whatever is accepted must be fit to measure, cut and flatten.
static void fuzz_path_data(const char *text)
{
    g_auto(Path) path = {}, part = {};
    if (!path_parse(&path, text) || path.segments.count == 0)
        return;
    PathDistances distances = {};
    double length = path_measure(&path, &distances);
    FbBox box = path_bounds(&path);
    require(length >= 0 && box.width >= 0 && box.height >= 0);
    path_trim(&path, &distances, 0.7 * length, 1.2 * length, &part);
    array_free(&distances);
    g_auto(Contours) contours = {};
    Flattening how = { 1, .tolerance = MAX(box.width, box.height) / 100, .is_stroked = true };
    path_flatten(&path, &how, &contours);
    path_flatten(&part, &how, &contours);
}

static void fuzz_table(const char *text)
{
    g_auto(Csv) csv = {};
    require(!csv_parse(&csv, text) || csv.cells.count == csv.columns * csv.lines.count);
}

static const struct {
    const char *name;
    void (*fuzz)(const char *text);
} PARSERS[] = {
    { "options", fuzz_options }, { "size", fuzz_size },       { "parameters", fuzz_parameters },
    { "suite", fuzz_suite },     { "recipe", fuzz_metadata }, { "table", fuzz_table },
    { "path", fuzz_path_data },  { "shader", fuzz_shader },   { "shadertoy", fuzz_shadertoy },
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t chosen = 0;
    while (g_strcmp0(PARSERS[chosen].name, g_getenv("FUZZ_PARSER")) != 0) {
        if (++chosen == G_N_ELEMENTS(PARSERS))
            die("FUZZ_PARSER must name one of the parsers in %s", __FILE__);
    }
    g_autofree char *text = text_from_bytes(data, size);
    if (text)
        PARSERS[chosen].fuzz(text);
    return 0;
}
